"""Turns notes, messages and replies into segments of tokens."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tokenizers import Tokenizer
from torch import Tensor

from .config import DecoderConfig, TokenIds


@dataclass(frozen=True)
class Message:
    """A message or a reply, with the tokens that open and close it."""

    tokens: list[int]
    #: [33] probabilities, or None for the listener's own.
    feelings: Tensor | None = None
    #: Whether the listener is scored on writing it.
    target: bool = False
    #: Replies that are scored in its place, and are not remembered.
    candidates: Sequence[list[int]] = ()
    #: The candidates' ratings, and then its own if it is a target.
    ratings: Sequence[int] = ()

    def is_scored(self) -> bool:
        return self.target or bool(self.candidates)


@dataclass(frozen=True)
class Dialogue:
    pinned: list[int]
    messages: list[Message] = field(default_factory=list)
    #: Positions left empty after the pinned segment. Only for one that fits in memory with them.
    gap: int = 0

    def size(self) -> int:
        """In tokens."""
        rows = [tokens for m in self.messages for tokens in (m.tokens, *m.candidates)]
        return len(self.pinned) + sum(map(len, rows))


@dataclass(frozen=True)
class Format:
    tokenizer: Tokenizer
    ids: TokenIds
    config: DecoderConfig

    def encode(self, text: str) -> list[int]:
        tokens: list[int] = self.tokenizer.encode(text).ids
        return tokens

    def decode(self, written: list[int]) -> str:
        text: str = self.tokenizer.decode([token for token in written if token != self.ids.end])
        return text.strip()

    def pinned(self, notes: Sequence[str] = ()) -> list[int]:
        """A note that is blank, or doesn't fit in what room is left, is passed over."""
        tokens = [self.ids.first]
        for note in map(self.encode, notes):
            if note and len(tokens) + len(note) < self.config.pinned_tokens:
                tokens += [*note, self.ids.newline]
        return tokens

    def message(self, text: str, feelings: Tensor) -> Message:
        return Message([self.ids.start, *self.encode(text), self.ids.end], feelings)

    def reply(self, text: str, *, target: bool = False) -> Message:
        return Message([self.ids.newline, *self.encode(text), self.ids.end], target=target)


def cut(tokens: list[int], config: DecoderConfig) -> list[list[int]]:
    """A message's segments."""
    step = config.segment_tokens
    return [tokens[start : start + step] for start in range(0, len(tokens), step)]


def remembered_from(lengths: Sequence[int], memory_tokens: int) -> int:
    """The first of the segments so far that memory still holds. It drops whole ones."""
    first, used = len(lengths), 0
    while first > 0 and used + lengths[first - 1] <= memory_tokens:
        first -= 1
        used += lengths[first]
    return first
