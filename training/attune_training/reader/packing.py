"""Lays out messages and their contexts as one batch with no padding.

A message attends to itself and its context, and a context only to itself. So a context is encoded
once, however many messages or spans are read after it.
"""

from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional as F

from ..data.labelled import Context

PAD, CLS, SEP = 0, 2, 3
#: How many of its last tokens are read from the question, the last message and the one before.
PART_TOKENS = (24, 40, 24)
CONTEXT_PARTS = len(PART_TOKENS)
#: Attention works on rows of about this many tokens, each with several groups.
ROW_TOKENS = 128


@dataclass(frozen=True)
class Group:
    """Messages that share a context."""

    #: Each token, with the part of the context that it is in.
    context: list[tuple[int, int]]
    #: With [CLS] and [SEP].
    messages: list[list[int]]

    def __len__(self) -> int:
        return len(self.context) + sum(map(len, self.messages))


def context_tokens(tokenizer: Tokenizer, context: Context, limit: int) -> list[tuple[int, int]]:
    """`models/reader/context.ts` does the same."""
    tokens: list[tuple[int, int]] = []
    for part, text in enumerate([context.question, *reversed(context.earlier[-2:])]):
        room = min(PART_TOKENS[part], limit - len(tokens) - 1)
        if room > 0 and (ids := tokenizer.encode(text).ids):
            tokens += [(token, part) for token in [*ids[-room:], SEP]]
    return tokens


@dataclass(frozen=True)
class Packed:
    """N tokens of M messages and their contexts, which attention sees as R rows of L slots."""

    tokens: Tensor  # [N]
    #: A row of the message's positions, which are followed by the context's for each part.
    places: Tensor  # [N]
    slots: Tensor  # [N], from 0 to R * L
    allowed: Tensor  # [R, L, L]
    pooling: Tensor  # [M, N]: takes the mean of each message's own tokens

    def to(self, device: torch.device) -> "Packed":
        return Packed(*(tensor.to(device) for tensor in vars(self).values()))

    def to_rows(self, x: Tensor) -> Tensor:
        rows, length, _ = self.allowed.shape
        slots = x.new_zeros(rows * length, x.shape[1]).index_copy_(0, self.slots, x)
        return slots.view(rows, length, -1)

    def from_rows(self, x: Tensor) -> Tensor:
        return x.flatten(0, 1).index_select(0, self.slots)


def pack(groups: list[Group], window_tokens: int, context_limit: int) -> Packed:
    length = max(ROW_TOKENS, *map(len, groups))
    used: list[int] = []
    # Messages are numbered from 1 and contexts from -1. An empty slot has 0.
    records: list[tuple[int, int, int, int]] = []  # token, place, its text, its context
    slots: list[int] = []
    count = 0
    for number, group in enumerate(groups, start=1):
        row = next((i for i, n in enumerate(used) if n + len(group) <= length), len(used))
        used += [0] * (row == len(used))
        slots += range(row * length + used[row], row * length + used[row] + len(group))
        used[row] += len(group)
        for i, (token, part) in enumerate(group.context):
            records.append((token, window_tokens + part * context_limit + i, -number, -number))
        for message in group.messages:
            count += 1
            records += [(token, i, count, -number) for i, token in enumerate(message)]

    tokens, places, texts, contexts = torch.tensor(records).T
    by_slot = torch.zeros(2, len(used) * length, dtype=torch.long)
    by_slot[:, slots] = torch.stack([texts, contexts])
    text, context = by_slot.view(2, -1, length, 1)
    own = (texts == torch.arange(1, count + 1)[:, None]).float()
    allowed = (text == text.mT) | (context == text.mT)
    return Packed(tokens, places, torch.tensor(slots), allowed, F.normalize(own, p=1))
