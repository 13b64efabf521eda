"""Reads and writes a segment at a time over a memory of keys and values, as the product does.

Several conversations go through the model together, since on a CPU a step costs about the same
for one token as for a dozen.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import torch
from torch import Tensor

from ...labels import FEELINGS
from .config import Sampling, TokenIds
from .model import Decoder
from .positions import Angles, attention, placed
from .segments import Message, cut, remembered_from

#: A segment's unrotated keys and values: [layers, 2, G, tokens, D].
States = Tensor
#: In place of a candidate's number, for the slots that every candidate sees.
SHARED = -1


@dataclass
class Memory:
    #: The pinned segment, and then the remembered ones.
    segments: list[States] = field(default_factory=list)

    def add(self, states: States, memory_tokens: int) -> None:
        pinned, *rest = *self.segments, states
        first = remembered_from([each.shape[3] for each in rest], memory_tokens)
        self.segments = [pinned, *rest[first:]]


class _Cache:
    """What one conversation attends to while a segment is read, or its candidates are written."""

    def __init__(self, model: Decoder, memory: Memory) -> None:
        config = model.config
        empty = model.words.new_empty(
            config.layers, 2, config.key_value_heads, 0, config.head_width
        )
        held = torch.cat([empty, *memory.segments], dim=3)
        self.start = held.shape[3]
        self.positions = torch.arange(self.start)
        self.owners = torch.full((self.start,), SHARED)
        angles = model.angles(self.positions)
        self.layers = [placed(states, angles) for states in held]
        #: Each layer's states for the last step's tokens.
        self.latest = list(empty)

    def extend(self, owners: Tensor, positions: Tensor) -> Tensor:
        """Adds a slot for each new token, and gives which slots each of them sees."""
        self.owners = torch.cat([self.owners, owners])
        self.positions = torch.cat([self.positions, positions])
        is_own = (self.owners == SHARED) | (self.owners == owners[:, None])
        return is_own & (self.positions <= positions[:, None])

    def mix(
        self, layer: int, angles: Angles, mask: Tensor, queries: Tensor, states: Tensor
    ) -> Tensor:
        self.latest[layer] = states
        pairs = zip(self.layers[layer], placed(states, angles), strict=True)
        keys, values = (torch.cat(pair, dim=1) for pair in pairs)
        self.layers[layer] = keys, values
        return attention(queries, keys, values, mask)


@dataclass(frozen=True)
class _Step:
    cache: _Cache
    tokens: list[int]
    owners: Tensor
    positions: Tensor
    feelings: Tensor | None = None


def _advance(model: Decoder, steps: Sequence[_Step]) -> Tensor:
    """The last layer's output for every step's tokens, in order."""
    sizes = [len(step.tokens) for step in steps]
    angles = [model.angles(step.positions) for step in steps]
    seen = [step.cache.extend(step.owners, step.positions) for step in steps]
    masks = [torch.where(each, 0.0, -torch.inf).to(model.words) for each in seen]

    def mix(layer: int, queries: Tensor, states: Tensor) -> Tensor:
        own_queries, own_states = torch.split(queries, sizes, 1), torch.split(states, sizes, 2)
        mixed = [
            step.cache.mix(layer, angles[i], masks[i], own_queries[i], own_states[i])
            for i, step in enumerate(steps)
        ]
        return torch.cat(mixed, dim=1)

    none = torch.zeros(len(FEELINGS))
    felt = [none if s.feelings is None else s.feelings for s in steps for _ in s.tokens]
    out: Tensor = model(
        torch.tensor([token for step in steps for token in step.tokens]),
        torch.stack(felt),
        torch.cat([step.positions for step in steps]),
        [partial(mix, layer) for layer in range(model.config.layers)],
    )
    return out


def _read_segments(model: Decoder, given: Sequence[tuple[Memory, Message]]) -> Tensor:
    steps = []
    for memory, segment in given:
        cache, count = _Cache(model, memory), len(segment.tokens)
        owners, positions = torch.full((count,), SHARED), cache.start + torch.arange(count)
        steps.append(_Step(cache, segment.tokens, owners, positions, segment.feelings))
    out = _advance(model, steps)
    for (memory, _), step in zip(given, steps, strict=True):
        memory.add(torch.stack(step.cache.latest), model.config.memory_tokens)
    return out


@torch.no_grad()
def open_memories(model: Decoder, pinned: Sequence[list[int]]) -> list[Memory]:
    memories = [Memory() for _ in pinned]
    _read_segments(model, [*zip(memories, map(Message, pinned), strict=True)])
    return memories


@torch.no_grad()
def remember(model: Decoder, memories: Sequence[Memory], messages: Sequence[Message]) -> Tensor:
    """Reads one message into each memory. Gives the last layer's output, a segment at a time."""
    cuts = [cut(message.tokens, model.config) for message in messages]
    outputs = []
    for number in range(max(map(len, cuts))):
        given = [
            (memory, Message(segments[number], message.feelings))
            for memory, message, segments in zip(memories, messages, cuts, strict=True)
            if number < len(segments)
        ]
        outputs.append(_read_segments(model, given))
    return torch.cat(outputs)


def draw_tokens(logits: Tensor, temperatures: Tensor, min_p: float) -> list[int]:
    """A token for each row. A temperature of 0 takes the likeliest."""
    logits = logits - logits.amax(1, keepdim=True)
    shares = (logits / temperatures.clamp(min=1e-9)[:, None]).exp()
    return torch.multinomial(shares * (shares >= min_p), 1)[:, 0].tolist()


@torch.no_grad()
def write(
    model: Decoder, memories: Sequence[Memory], ids: TokenIds, sampling: Sampling
) -> list[list[list[int]]]:
    """For each memory, a candidate at each of the temperatures. The memories are not changed.

    A candidate ends with `ids.end`, unless it ran out of room.
    """
    caches = [_Cache(model, memory) for memory in memories]
    written = [[[ids.newline] for _ in sampling.temperatures] for _ in memories]
    banned = torch.tensor([*(i for i in range(ids.special) if i != ids.end), ids.newline])
    for length in range(sampling.max_tokens):
        steps, rows = [], []
        for cache, candidates in zip(caches, written, strict=True):
            if going := [i for i, tokens in enumerate(candidates) if tokens[-1] != ids.end]:
                last = [candidates[i][-1] for i in going]
                positions = torch.full((len(going),), cache.start + length)
                steps.append(_Step(cache, last, torch.tensor(going), positions))
                rows += [candidates[i] for i in going]
        if not steps:
            break
        logits = model.logits(_advance(model, steps)).cpu()
        logits[:, banned] = -torch.inf
        if length < sampling.min_tokens:
            logits[:, ids.end] = -torch.inf
        temperatures = torch.tensor(sampling.temperatures)[torch.cat([s.owners for s in steps])]
        for row, token in zip(rows, draw_tokens(logits, temperatures, sampling.min_p), strict=True):
            row.append(token)
    return [[tokens[1:] for tokens in candidates] for candidates in written]
