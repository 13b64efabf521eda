"""Multiplies by a frozen matrix in 8-bit integers, to train faster on a CPU without bfloat16.

Both sides are first turned by the same orthogonal matrix, which leaves the product as it was and
spreads the few huge activations that would otherwise take up the whole range (Ashkboos et al.
2024, QuaRot).
"""

from functools import cache, reduce
from typing import Any

import torch
from torch import Tensor

from .model import Adapted, Decoder

#: The rotation mixes this many neighbouring numbers.
BLOCK = 32
#: AVX2 adds pairs of products in 16 bits, so one side of them must keep to 7.
INPUT_PEAK, WEIGHT_PEAK = 63, 127


@cache
def _hadamard() -> Tensor:
    pair = torch.tensor([[1.0, 1.0], [1.0, -1.0]]) / 2**0.5
    return reduce(torch.kron, [pair] * (BLOCK.bit_length() - 1))


def _levels(rows: Tensor, peak: int) -> tuple[Tensor, Tensor]:
    """The turned rows, from -peak to peak and not yet rounded, and each one's scale [rows, 1]."""
    turned = (rows.reshape(-1, BLOCK) @ _hadamard()).view(rows.shape)
    scales = torch.maximum(turned.amax(1), -turned.amin(1)).clamp_(min=1e-30)[:, None] / peak
    return turned.div_(scales), scales


class _Packed:
    def __init__(self, matrix: Tensor) -> None:
        levels, scales = _levels(matrix, WEIGHT_PEAK)
        self.packed = torch.ops.onednn.qlinear_prepack(levels.round_().to(torch.int8), None)
        self.scales, self.zeros = scales[:, 0], torch.zeros(len(matrix), dtype=torch.long)

    def times(self, x: Tensor) -> Tensor:
        levels, scales = _levels(x, INPUT_PEAK)
        # Unsigned, as oneDNN wants them. The half makes the conversion round to the nearest.
        unsigned = levels.add_(INPUT_PEAK + 0.5).to(torch.uint8)
        given = unsigned, 1.0, INPUT_PEAK, self.packed, self.scales, self.zeros, None
        out: Tensor = torch.ops.onednn.qlinear_pointwise(
            *given, 1.0, 0, torch.float32, "none", [], ""
        )
        return out.mul_(scales)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, matrix: "EightBit") -> Tensor:
        context.matrix = matrix
        return matrix.ahead.times(x)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return context.matrix.back.times(gradient), None


class EightBit:
    def __init__(self, matrix: Tensor) -> None:
        self.ahead, self.back = _Packed(matrix), _Packed(matrix.T)

    def __call__(self, x: Tensor) -> Tensor:
        out: Tensor = _Product.apply(x, self)  # type: ignore[no-untyped-call]
        return out


def train_in_eight_bits(model: Decoder) -> None:
    """Where that is the fastest way: on an x86 processor that would otherwise use float32."""
    has_kernels = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    if has_kernels and model.words.is_cpu and model.words.dtype == torch.float32:
        for module in model.modules():
            if isinstance(module, Adapted):
                module.rough = EightBit(module.weight)
