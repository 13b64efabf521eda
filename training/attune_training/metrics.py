"""The measures that guide training. `cli/evaluate/metrics.ts` takes the same on the product."""

import re

import torch
from torch import Tensor

from .data.datasets import Comment
from .labels import EMOTIONS

THRESHOLDS = torch.arange(1, 20) / 20


def count_words(text: str) -> int:
    """Words as MoEL counts them: punctuation split off, "do n't" as two, and one for the end."""
    return len(re.findall(r"[A-Za-z0-9]+(?=n't\b)|n't\b|'?[A-Za-z0-9]+|\.{2,}|[!-~]", text)) + 1


def emotion_targets(comments: list[Comment]) -> Tensor:
    targets = torch.zeros(len(comments), len(EMOTIONS))
    for row, comment in enumerate(comments):
        targets[row, comment.emotions] = 1
    return targets


def f1_by_label(probabilities: Tensor, targets: Tensor, thresholds: Tensor) -> Tensor:
    predicted = probabilities >= thresholds
    return 2 * (predicted * targets).sum(0) / (predicted.sum(0) + targets.sum(0)).clamp(min=1)


def best_thresholds(probabilities: Tensor, targets: Tensor) -> Tensor:
    """For each label, the lowest of the thresholds that give it the best F1."""
    scores = torch.stack([f1_by_label(probabilities, targets, t) for t in THRESHOLDS])
    return THRESHOLDS[scores.argmax(0)]
