"""Reads a message in the light of the earlier ones, as `models/reader/mood.ts` does."""

from collections.abc import Iterable

from torch import Tensor

from ..labels import NEUTRAL

OPENNESS = 0.05
LINGER = 0.6


def follow(before: Tensor | None, reading: Tensor) -> Tensor:
    if before is None:
        return reading
    neutral = reading[NEUTRAL]
    felt = reading * (OPENNESS + before)
    felt[NEUTRAL] = 0
    followed = felt / felt.sum().clamp(min=1e-30) * (1 - neutral) + neutral * LINGER * before
    followed[NEUTRAL] += neutral * (1 - LINGER)
    return followed


def follow_all(readings: Iterable[Tensor]) -> list[Tensor]:
    """The feelings at each of a conversation's messages."""
    feelings: list[Tensor] = []
    for reading in readings:
        feelings.append(follow(feelings[-1] if feelings else None, reading))
    return feelings
