"""Gives queries and keys their positions, so that both terms of a score are one dot product.

With p = W_rᵀ(q + v), the term p·R(i - j) equals p rotated by i, dotted with (0…0, 1…1) rotated
by j. Each query and key therefore gains S numbers.
"""

from dataclasses import dataclass

import torch
from torch import Tensor

from .config import DecoderConfig

SINUSOID_BASE = 10_000

#: The cosines and the signed sines that `rotate` needs, each [T, width].
Rotation = tuple[Tensor, Tensor]


def _rotation(positions: Tensor, width: int, base: float, like: Tensor) -> Rotation:
    rates = base ** -(torch.arange(0, width, 2, dtype=torch.float64) / width)
    angles = positions[:, None] * rates
    cos, sin = angles.cos().to(like), angles.sin().to(like)
    return torch.cat([cos, cos], dim=1), torch.cat([-sin, sin], dim=1)


@dataclass(frozen=True)
class Angles:
    rotary: Rotation
    sinusoid: Rotation

    @classmethod
    def at(cls, positions: Tensor, config: DecoderConfig, like: Tensor) -> "Angles":
        """On the device of `like`, and with its dtype."""
        return cls(
            _rotation(positions, config.head_width, config.rotary_base, like),
            _rotation(positions, config.sinusoid_width, SINUSOID_BASE, like),
        )


def rotate(x: Tensor, rotation: Rotation) -> Tensor:
    """Turns each pair (x[k], x[k + width / 2]) of [..., T, width]."""
    cos, sin = rotation
    return torch.addcmul(x * cos, x.roll(x.shape[-1] // 2, -1), sin)


def placed(states: Tensor, angles: Angles) -> tuple[Tensor, Tensor]:
    """Stored keys and values [2, G, K, D] as attention takes them: [G, K, D + S] and [G, K, D]."""
    keys, values = states.unbind()
    cos, sin = angles.sinusoid
    half = cos.shape[1] // 2
    waves = torch.cat([sin[:, :half], cos[:, half:]], dim=1).expand(len(keys), -1, -1)
    return torch.cat([rotate(keys, angles.rotary), waves], dim=2), values


def attention(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor) -> Tensor:
    """Takes `placed` keys and values, and a mask [T, K] to add to the scores. Gives [H, T, D]."""
    (heads, count, _), (groups, slots, width) = queries.shape, values.shape
    scores: Tensor = (queries * width**-0.5).reshape(groups, -1, keys.shape[2]) @ keys.mT
    weights = (scores.view(heads, count, slots) + mask).softmax(-1)
    return (weights.view(groups, -1, slots) @ values).view(heads, count, width)
