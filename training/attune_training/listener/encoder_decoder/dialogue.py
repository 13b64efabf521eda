"""Lays conversations out for the listener: segments, what is remembered, and the masks."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional as F

from ...labels import OWN_VOICE
from .model import END, START, Batch, ListenerConfig


@dataclass(frozen=True)
class Message:
    tokens: list[int]
    #: [33] probabilities, or None for the listener's own message.
    feelings: Tensor | None = None
    #: Whether the listener is scored on writing this message.
    target: bool = False
    #: Replies that are scored in this message's place, and are not remembered.
    candidates: Sequence[list[int]] = ()

    @property
    def scored(self) -> list[list[int]]:
        return [self.tokens] * self.target + list(self.candidates)


def remembered_from(lengths: list[int], memory_tokens: int) -> int:
    """The first of the segments so far that memory still holds. It drops whole ones."""
    first, used = len(lengths), 0
    while first > 0 and used + lengths[first - 1] <= memory_tokens:
        first -= 1
        used += lengths[first]
    return first


def split(dialogue: list[Message]) -> tuple[list[Message], list[int]]:
    """The messages that some target answers, and the index of each target."""
    targets = [i for i, message in enumerate(dialogue) if message.scored]
    return dialogue[: targets[-1]], targets


def size(dialogue: list[Message]) -> tuple[int, int]:
    """The tokens of context, and the tokens of replies."""
    context, targets = split(dialogue)
    return (
        sum(len(message.tokens) + 1 for message in context),
        sum(len(reply) + 1 for i in targets for reply in dialogue[i].scored),
    )


def collate(dialogues: list[list[Message]], config: ListenerConfig) -> Batch:
    rows = len(dialogues)
    source, target = (max(lengths) for lengths in zip(*map(size, dialogues), strict=True))
    batch = Batch(
        context=torch.zeros(rows, source, dtype=torch.long),
        feelings=torch.zeros(rows, source, OWN_VOICE + 1),
        context_mask=torch.zeros(rows, source, source, dtype=torch.bool),
        reply_inputs=torch.zeros(rows, target, dtype=torch.long),
        reply_targets=torch.full((rows, target), -1),
        reply_mask=torch.zeros(rows, target, target, dtype=torch.bool),
        cross_mask=torch.zeros(rows, target, source, dtype=torch.bool),
        ages=torch.zeros(rows, target, source, dtype=torch.long),
    )
    for row, dialogue in enumerate(dialogues):
        _fill(batch, row, dialogue, config)
    return batch


def _fill(batch: Batch, row: int, dialogue: list[Message], config: ListenerConfig) -> None:
    context, _ = split(dialogue)
    lengths: list[int] = []  # of each segment so far
    message_of = torch.zeros(batch.context.shape[1], dtype=torch.long)
    written = 0

    def remembered() -> slice:
        return slice(sum(lengths[: remembered_from(lengths, config.memory_tokens)]), sum(lengths))

    for index, message in enumerate(dialogue):
        for scored in message.scored:
            reply = slice(written, written + len(scored) + 1)
            batch.reply_inputs[row, reply] = torch.tensor([START, *scored])
            batch.reply_targets[row, reply] = torch.tensor([*scored, END])
            batch.reply_mask[row, reply, reply].fill_(True).tril_()
            batch.cross_mask[row, reply, remembered()] = True
            batch.ages[row, reply] = index - 1 - message_of
            written = reply.stop
        if index == len(context):
            break
        for tokens in torch.split(torch.tensor([*message.tokens, END]), config.segment_tokens):
            memory = remembered()
            segment = slice(memory.stop, memory.stop + len(tokens))
            batch.context[row, segment] = tokens
            batch.context_mask[row, segment, memory.start : segment.stop] = True
            batch.feelings[row, segment] = (
                F.one_hot(torch.tensor(OWN_VOICE))
                if message.feelings is None
                else F.pad(message.feelings, (0, 1))
            )
            message_of[segment] = index
            lengths.append(len(tokens))
