"""Packs whole conversations into one row, under a mask that forgets as the product's memory does.

A token's position is its place in its conversation. Once memory has slid by n tokens, the product
puts the pinned segment straight before what is left. Only distances count, so here a copy of the
pinned keys is placed n positions later instead. A *slot* is a key at a position.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional as F

from ...labels import FEELINGS
from .config import DecoderConfig
from .model import ROW_STEP, Decoder, Mix
from .positions import Angles, attention, placed
from .segments import Dialogue, Message, cut, remembered_from

#: Attention runs for this many queries at a time, over only the slots that they can see.
BLOCK = 128


@dataclass(frozen=True)
class Batch:
    tokens: Tensor  # [T]
    feelings: Tensor  # [T, 33]
    positions: Tensor  # [T]
    slots: Tensor  # [K] the token whose key and value each slot holds
    slot_positions: Tensor  # [K]
    mask: Tensor  # [T, K]
    scored: Tensor  # [N] the tokens at which the next one is scored
    #: How many of those each target or candidate has, in order.
    lengths: list[int]

    @property
    def targets(self) -> Tensor:
        return self.tokens[self.scored + 1]


class _Packer:
    def __init__(self, config: DecoderConfig) -> None:
        self.config = config
        self.tokens: list[int] = []
        self.positions: list[int] = []
        self.felt: list[tuple[slice, Tensor]] = []
        self.slots: list[int] = []
        self.slot_positions: list[int] = []
        #: For each segment: its tokens, its own slots, and the earlier slots that it sees.
        self.views: list[tuple[slice, slice, list[slice]]] = []
        self.scored: list[range] = []

    def add_slots(self, first_token: int, count: int, position: int) -> slice:
        self.slots += range(first_token, first_token + count)
        self.slot_positions += range(position, position + count)
        return slice(len(self.slots) - count, len(self.slots))

    def add_segment(self, tokens: list[int], position: int, seen: list[slice]) -> slice:
        first = len(self.tokens)
        self.tokens += tokens
        self.positions += range(position, position + len(tokens))
        own = self.add_slots(first, len(tokens), position)
        self.views.append((slice(first, len(self.tokens)), own, seen))
        return own

    def add_dialogue(self, dialogue: Dialogue) -> None:
        first, count = len(self.tokens), len(dialogue.pinned)
        pinned_after = {0: self.add_segment(dialogue.pinned, -dialogue.gap, [])}

        def add_message(tokens: list[int], earlier: list[slice], is_scored: bool) -> list[slice]:
            if is_scored:
                self.scored.append(range(len(self.tokens), len(self.tokens) + len(tokens) - 1))
            for segment in cut(tokens, self.config):
                lengths = [slots.stop - slots.start for slots in earlier]
                kept = remembered_from(lengths, self.config.memory_tokens)
                slid = sum(lengths[:kept])
                if slid not in pinned_after:
                    pinned_after[slid] = self.add_slots(first, count, slid)
                seen = [pinned_after[slid], *earlier[kept:]]
                earlier = [*earlier, self.add_segment(segment, count + sum(lengths), seen)]
            return earlier

        history: list[slice] = []
        for message in dialogue.messages:
            for candidate in message.candidates:
                add_message(candidate, history, True)
            start = len(self.tokens)
            history = add_message(message.tokens, history, message.target)
            if message.feelings is not None:
                self.felt.append((slice(start, len(self.tokens)), message.feelings))


def pack(dialogues: Sequence[Dialogue], config: DecoderConfig) -> Batch:
    packer = _Packer(config)
    for dialogue in dialogues:
        packer.add_dialogue(dialogue)
    packer.add_segment([0] * (-len(packer.tokens) % ROW_STEP), 0, [])

    feelings = torch.zeros(len(packer.tokens), len(FEELINGS))
    for rows, felt in packer.felt:
        feelings[rows] = felt
    mask = torch.zeros(len(packer.tokens), len(packer.slots), dtype=torch.bool)
    for rows, own, seen in packer.views:
        mask[rows, own].fill_(True).tril_()
        for slots in seen:
            mask[rows, slots] = True
    return Batch(
        tokens=torch.tensor(packer.tokens),
        feelings=feelings,
        positions=torch.tensor(packer.positions),
        slots=torch.tensor(packer.slots),
        slot_positions=torch.tensor(packer.slot_positions),
        mask=mask,
        scored=torch.tensor([i for run in packer.scored for i in run], dtype=torch.long),
        lengths=[len(run) for run in packer.scored],
    )


def _mix(
    slots: Tensor,
    angles: Angles,
    blocks: list[tuple[slice, Tensor]],
    queries: Tensor,
    states: Tensor,
) -> Tensor:
    keys, values = placed(states.index_select(2, slots), angles)
    mixed = [
        attention(block, keys[:, seen], values[:, seen], mask)
        for block, (seen, mask) in zip(torch.split(queries, BLOCK, dim=1), blocks, strict=True)
    ]
    return torch.cat(mixed, dim=1)


def masked_mix(model: Decoder, batch: Batch) -> Mix:
    blocks = []
    for rows in torch.split(batch.mask, BLOCK):
        visible = rows.any(0).nonzero()
        # Rounded outward, to keep the shapes few.
        first, last = (int(visible[end]) // ROW_STEP * ROW_STEP for end in (0, -1))
        seen = slice(first, last + ROW_STEP)
        blocks.append((seen, torch.where(rows[:, seen], 0.0, -torch.inf).to(model.words)))
    slots = batch.slots.to(model.words.device)
    return partial(_mix, slots, model.angles(batch.slot_positions), blocks)


def scored_logits(model: Decoder, batch: Batch) -> Tensor:
    """[N, vocabulary], only where there is a target."""
    mixes = [masked_mix(model, batch)] * model.config.layers
    return model.logits(model(batch.tokens, batch.feelings, batch.positions, mixes)[batch.scored])


def token_losses(model: Decoder, batch: Batch) -> Tensor:
    """[N] negative log-likelihoods, in nats."""
    logits = scored_logits(model, batch)
    return F.cross_entropy(logits, batch.targets.to(logits.device), reduction="none")


def in_batches(dialogues: Sequence[Dialogue], tokens: int) -> list[list[Dialogue]]:
    """In order. A batch is closed when the next one would take it further from `tokens`."""
    batches: list[list[Dialogue]] = []
    used = 0
    for dialogue in dialogues:
        if not batches or used + dialogue.size() / 2 > tokens:
            batches.append([])
            used = 0
        batches[-1].append(dialogue)
        used += dialogue.size()
    return batches


def in_rows(dialogue: Dialogue, config: DecoderConfig) -> list[Dialogue]:
    """Cuts a conversation of over three memories' length, since a mask grows by the square.

    Each row is led by what memory holds at its first scored reply, and ends with its last.
    """
    parts: list[Message] = []
    for message in dialogue.messages:
        segments = [replace(message, tokens=tokens) for tokens in cut(message.tokens, config)]
        parts += [message] if message.is_scored() else segments
    context = [Message(part.tokens, part.feelings) for part in parts]
    rows: list[Dialogue] = []
    end, room = 0, 3 * config.memory_tokens
    for i in (i for i, part in enumerate(parts) if part.is_scored()):
        before = rows[-1].messages if rows else []
        longer = Dialogue(dialogue.pinned, before + parts[end : i + 1])
        if longer.size() <= room:
            rows[-1:] = [longer]
        else:
            first = remembered_from([len(m.tokens) for m in context[:i]], config.memory_tokens)
            rows.append(Dialogue(dialogue.pinned, [*context[first:i], parts[i]]))
        end = i + 1
    return rows
