"""Goel et al.'s classifier: embedding, LSTM, dense layer, and a softmax over the 8 groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..labels import FEELINGS, GROUPS
from ..listener.encoder_decoder.model import END
from ..reader.model import pad
from .epochs import History, Task, fit, in_batches
from .words import UNKNOWN

#: The group of each of ED's 32 feelings.
GROUP_OF = [i for i, members in enumerate(GROUPS.values()) for _ in members]
#: The first feeling of each group.
FIRST_FEELING = [FEELINGS.index(members[0]) for members in GROUPS.values()]

DROPOUT = 0.5
WORD_DROPOUT = 0.1


@dataclass(frozen=True)
class ClassifierConfig:
    vocabulary: int
    width: int = 256
    cells: int = 300
    dense: int = 100
    #: Of a longer text, the end is read.
    max_tokens: int = 256


class Labelled(NamedTuple):
    tokens: list[int]
    group: int


class Classifier(nn.Module):
    def __init__(self, config: ClassifierConfig) -> None:
        super().__init__()
        self.config = config
        self.words = nn.Embedding(config.vocabulary, config.width)
        self.lstm = nn.LSTM(config.width, config.cells, batch_first=True)
        self.dense = nn.Linear(config.cells, config.dense)
        self.groups = nn.Linear(config.dense, len(GROUPS))
        self.dropout = nn.Dropout(DROPOUT)
        nn.init.uniform_(self.words.weight, -0.05, 0.05)
        # An open forget gate, so that the first words reach the last state from the start.
        nn.init.constant_(self.get_parameter("lstm.bias_ih_l0")[config.cells : 2 * config.cells], 2)

    def forward(self, texts: Sequence[list[int]]) -> Tensor:
        """The logits from the state after each text's END: [texts, 8]."""
        rows = [[*tokens, END][-self.config.max_tokens :] for tokens in texts]
        ids = pad(rows)
        if self.training:
            ids = ids.masked_fill(torch.rand(ids.shape) < WORD_DROPOUT, UNKNOWN)
        states, _ = self.lstm(self.dropout(self.words(ids)))
        last = states[torch.arange(len(rows)), torch.tensor([len(row) - 1 for row in rows])]
        logits: Tensor = self.groups(self.dropout(self.dense(self.dropout(last)).relu()))
        return logits


def classify(model: Classifier, texts: Sequence[list[int]]) -> Tensor:
    """Each text's probabilities: [texts, 8]."""
    return torch.stack(in_batches(texts, lambda tokens: (len(tokens),), model.eval())).softmax(-1)


def hits(model: Classifier, examples: Sequence[Labelled]) -> Tensor:
    """Whether each example's group is the likeliest."""
    chosen = classify(model, [example.tokens for example in examples]).argmax(-1)
    return chosen == torch.tensor([example.group for example in examples])


def train_classifier(
    config: ClassifierConfig,
    train: Sequence[Labelled],
    valid: Sequence[Labelled],
    epochs: int,
    folder: Path,
    seed: int,
) -> tuple[Classifier, History]:
    torch.manual_seed(seed)
    model = Classifier(config)

    def losses(batch: list[Labelled]) -> Tensor:
        texts, groups = zip(*batch, strict=True)
        return F.cross_entropy(model(texts).float(), torch.tensor(groups), reduction="none")

    task = Task(train, valid, losses, lambda example: (len(example.tokens) // 2,), (train, valid))
    return model, fit(model, task, epochs, folder, seed)
