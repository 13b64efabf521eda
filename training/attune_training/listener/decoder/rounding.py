"""The base's number formats, and plain rounding to them. TypeScript repeats this to the byte."""

from dataclasses import dataclass

import torch
from torch import Tensor

GROUP = 32


@dataclass(frozen=True)
class FourBit:
    """A matrix whose every `GROUP` numbers along a row are integers times one scale."""

    levels: Tensor  # [rows, columns] int8, from -8 to 7
    scales: Tensor  # [rows, columns / GROUP] float16, of either sign

    def floats(self) -> Tensor:
        return (grouped(self.levels) * self.scales[..., None].float()).flatten(1)

    def packed(self) -> Tensor:
        """Byte k of a group has level k + 8 in its low half, and level k + 16's in its high."""
        low, high = grouped(self.levels + 8).to(torch.uint8).chunk(2, dim=2)
        return (low | high << 4).flatten(1)

    @classmethod
    def unpacked(cls, packed: Tensor, scales: Tensor) -> "FourBit":
        pairs = packed.view(len(packed), -1, GROUP // 2)
        return cls(torch.cat([pairs & 15, pairs >> 4], dim=2).flatten(1).to(torch.int8) - 8, scales)


def grouped(matrix: Tensor) -> Tensor:
    return matrix.reshape(len(matrix), -1, GROUP)


def peaks(matrix: Tensor) -> Tensor:
    """Each group's first number of the greatest magnitude, with its sign."""
    groups = grouped(matrix)
    return groups.gather(2, groups.abs().argmax(2, keepdim=True))[..., 0]


def nearest_levels(values: Tensor, scales: Tensor) -> Tensor:
    """A half goes up. Where the scale is zero, so is the level."""
    return torch.where(scales == 0, 0, (values / scales + 0.5).floor().clamp(-8, 7))


def round_to_four_bits(matrix: Tensor) -> FourBit:
    """A group's peak becomes -8, so that all sixteen levels are in use."""
    scales = (peaks(matrix) / -8).half()
    scales[scales == 0] = 0  # Not -0, which has other bytes.
    levels = nearest_levels(grouped(matrix).double(), scales[..., None].double())
    return FourBit(levels.flatten(1).to(torch.int8), scales)


def round_to_eight_bits(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Levels from -127 to 127, and a float32 scale for each row."""
    scales = (matrix.double().abs().amax(1) / 127).float()
    levels = (matrix.double() / scales[:, None].double() + 0.5).floor().nan_to_num(0)
    return levels.to(torch.int8), scales
