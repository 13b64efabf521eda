"""Belkhir's classifier: two dense layers on a frozen encoder, with one GoEmotions label a text."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional as F

from ..backbones import pretrained, tokenizer_json
from ..data.datasets import Comment, read_comments
from ..data.files import DataError
from ..devices import mixed_precision
from ..labels import EMOTIONS
from ..loop import log
from ..reader.model import pad, read
from ..weights import load_reader
from .epochs import Recipe, Task, fit, in_batches
from .measures import Bootstrap, label_measures, macro_auroc

ENCODER = "google/electra-small-discriminator"
MAX_TOKENS = 64
DROPOUT = 0.1
RECIPE = Recipe(rate=1e-4, betas=(0.9, 0.999), epsilon=1e-8, batch=128)


class Encoded(NamedTuple):
    features: Tensor
    emotion: int


def single_label(data: Path, split: str) -> list[Comment]:
    """The official files lack the raters' votes, so a text with several labels is left out."""
    comments = [comment for comment in read_comments(data, split) if len(comment.emotions) == 1]
    if not comments:
        raise DataError(f"GoEmotions' {split} split in {data} has no text with one label")
    return comments


def encode(encoder: str, comments: Sequence[Comment]) -> list[Encoded]:
    """The mean of the last layer's states. The encoder is frozen, so once is enough."""
    try:
        tokenizer = Tokenizer.from_str(tokenizer_json(encoder))
        model = pretrained(encoder, writes=False).eval()
    except (OSError, ValueError) as error:
        raise DataError(f"Can't load {encoder}. Give another with --encoder.\n{error}") from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)

    def pooled(rows: list[list[int]]) -> list[Tensor]:
        present = pad([[1] * len(row) for row in rows])
        with mixed_precision(model):
            states = model(pad(rows), attention_mask=present).last_hidden_state.float()
        return list((states * present[..., None]).sum(1) / present.sum(1, keepdim=True))

    rows = [tokenizer.encode(comment.text).ids for comment in comments]
    features = in_batches(rows, lambda row: (len(row),), pooled)
    return [Encoded(row, c.emotions[0]) for row, c in zip(features, comments, strict=True)]


def _stacked(examples: Sequence[Encoded]) -> tuple[Tensor, Tensor]:
    features, emotions = zip(*examples, strict=True)
    return torch.stack(features), torch.tensor(emotions)


def measure_belkhir(
    data: Path, encoder: str, weights: Path, epochs: int, folder: Path, seed: int
) -> dict[str, Any]:
    """Trains the recipe, and scores it and the fine-tuned reader on the same test texts."""
    reader = load_reader(weights)
    comments = {split: single_label(data, split) for split in ("train", "dev", "test")}
    log(f"Encoding {sum(map(len, comments.values()))} texts with {encoder}")
    train, dev, test = (encode(encoder, texts) for texts in comments.values())

    torch.manual_seed(seed)
    width = len(train[0].features)
    head = nn.Sequential(
        nn.Linear(width, width), nn.ReLU(), nn.Dropout(DROPOUT), nn.Linear(width, len(EMOTIONS))
    )

    def losses(batch: list[Encoded]) -> Tensor:
        features, emotions = _stacked(batch)
        return F.cross_entropy(head(features).float(), emotions, reduction="none")

    task = Task(
        train, dev, losses, lambda _: (), (encoder, comments["train"], comments["dev"]), RECIPE
    )
    history = fit(head, task, epochs, folder / "belkhir", seed)

    features, truth = _stacked(test)
    scores = {
        "frozen": head(features).detach().softmax(-1),
        "reader": read(*reader, [comment.text for comment in comments["test"]]).emotions,
    }
    bootstrap = Bootstrap(range(len(test)))
    measures = {k: label_measures(v.argmax(1), truth, len(EMOTIONS)) for k, v in scores.items()}
    report: dict[str, Any] = {"encoder": encoder, "texts": len(test), "training": history.summary()}
    for model, own in measures.items():
        report[model] = {name: bootstrap.figure(measure) for name, measure in own.items()}
        report[model]["auroc"] = round(macro_auroc(scores[model], truth), 5)
    report["readerLessFrozen"] = {
        name: bootstrap.figure(measure, less=measures["frozen"][name])
        for name, measure in measures["reader"].items()
    }
    return report
