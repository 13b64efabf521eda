"""What the reader's and the listener's layers share.

PyTorch compiles a new bfloat16 kernel for each shape of product, which takes longer than the
product does. So a linear layer rounds its rows up to a few sizes, and attention stays in float32.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

ROW_STEP = 32


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        if not torch.is_autocast_enabled("cpu"):
            return super().forward(input)
        rows = input.flatten(0, -2).bfloat16()
        output = super().forward(F.pad(rows, (0, 0, 0, -len(rows) % ROW_STEP)))
        return output[: len(rows)].unflatten(0, input.shape[:-1])  # type: ignore[no-any-return,no-untyped-call]


def product(a: Tensor, b: Tensor) -> Tensor:
    with torch.autocast("cuda" if a.is_cuda else "cpu", enabled=False):
        return a.float() @ b.float()


def split_heads(x: Tensor, heads: int) -> Tensor:
    """[B, T, heads * D] to [B, heads, T, D]."""
    return x.view(*x.shape[:2], heads, -1).transpose(1, 2)


def merge_heads(x: Tensor) -> Tensor:
    """[B, heads, T, D] to [B, T, heads * D]."""
    return x.transpose(1, 2).flatten(2)
