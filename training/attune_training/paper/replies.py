"""Trains a generator on pairs of a message and its reply, scores replies, and writes its own."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from ..labels import FEELINGS
from ..listener.encoder_decoder.dialogue import Message, collate
from ..listener.encoder_decoder.model import END, START, Batch
from .classifier import FIRST_FEELING
from .epochs import History, Task, fit, in_batches
from .generators import Generator, GeneratorConfig, build_generator
from .words import UNKNOWN

MAX_REPLY_TOKENS = 40


class Pair(NamedTuple):
    message: list[int]
    #: The group that the classifier reads in the message.
    group: int
    reply: list[int]


def as_dialogue(pair: Pair) -> list[Message]:
    feelings = torch.eye(len(FEELINGS))[FIRST_FEELING[pair.group]]
    return [Message(pair.message, feelings), Message(pair.reply, target=True)]


def _batch(model: Generator, pairs: Sequence[Pair]) -> Batch:
    if model.emotion == "prepended":
        first = model.config.vocabulary
        pairs = [pair._replace(message=[first + pair.group, *pair.message]) for pair in pairs]
    return collate([as_dialogue(pair) for pair in pairs], model.config)


def _size(pair: Pair) -> tuple[int, int]:
    return len(pair.message) // 4, len(pair.reply)


def token_losses(model: Generator, pairs: Sequence[Pair]) -> Tensor:
    """The negative log-likelihood of each reply's tokens and of its END, end to end."""
    batch = _batch(model, pairs)
    targets = batch.reply_targets[batch.reply_targets >= 0]
    return F.cross_entropy(model(batch).float(), targets, reduction="none")


def reply_losses(model: Generator, pairs: Sequence[Pair]) -> list[float]:
    """Each reply's total negative log-likelihood, in nats."""

    def totals(batch: list[Pair]) -> list[float]:
        lengths = [len(pair.reply) + 1 for pair in batch]
        return [float(part.sum()) for part in torch.split(token_losses(model, batch), lengths)]

    return in_batches(pairs, _size, totals)


def _greedy(model: Generator, pairs: list[Pair]) -> list[list[int]]:
    batch = _batch(model, [pair._replace(reply=[]) for pair in pairs])
    encoded = model.encode(batch)
    written = torch.full((len(pairs), MAX_REPLY_TOKENS + 2), END)
    written[:, 0] = START
    rows = torch.arange(len(pairs))  # those that have not ended
    for length in range(1, MAX_REPLY_TOKENS + 1):
        causal = torch.ones(1, length, length, dtype=torch.bool).tril()
        x = model.decode(written[rows, :length], causal, encoded[rows], batch.cross_mask[rows])
        logits = model.logits(x[:, -1])
        logits[:, [START, UNKNOWN]] = -torch.inf
        written[rows, length] = logits.argmax(-1)
        rows = rows[written[rows, length] != END]
        if len(rows) == 0:
            break
    return [row[1 : row.index(END)] for row in written.tolist()]


def write_replies(model: Generator, pairs: Sequence[Pair]) -> list[list[int]]:
    """The greedy reply to each pair's message."""
    return in_batches(pairs, _size, lambda batch: _greedy(model, batch))


def train_generator(
    variant: str,
    config: GeneratorConfig,
    train: Sequence[Pair],
    valid: Sequence[Pair],
    epochs: int,
    folder: Path,
    seed: int,
) -> tuple[Generator, History]:
    """Every variant sees the same batches in the same order."""
    torch.manual_seed(seed)
    model = build_generator(variant, config)
    task = Task(train, valid, lambda pairs: token_losses(model, pairs), _size, (train, valid))
    return model, fit(model, task, epochs, folder, seed)
