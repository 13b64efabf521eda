"""What the reader's and the listener's attention share."""

from torch import Tensor


def split_heads(x: Tensor, heads: int) -> Tensor:
    """[B, T, heads * D] to [B, heads, T, D]."""
    return x.view(*x.shape[:2], heads, -1).transpose(1, 2)


def merge_heads(x: Tensor) -> Tensor:
    """[B, heads, T, D] to [B, T, heads * D]."""
    return x.transpose(1, 2).flatten(2)
