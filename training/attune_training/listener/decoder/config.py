"""What a decoder's weights say about themselves: sizes, token ids and sampling settings."""

from dataclasses import dataclass

SHARD_BYTES = 7_000_000


@dataclass(frozen=True)
class DecoderConfig:
    vocabulary: int
    width: int
    heads: int
    key_value_heads: int
    head_width: int
    feed_forward: int
    layers: int
    rotary_base: float
    epsilon: float = 1e-5
    #: Of the adapter's update to each matrix.
    rank: int = 16
    #: The length of R(i - j).
    sinusoid_width: int = 16
    #: The most that is remembered, beside the pinned segment and the one being read or written.
    memory_tokens: int = 512
    #: A longer message is cut into segments of this length.
    segment_tokens: int = 128
    #: The most that the pinned segment holds, its first token included.
    pinned_tokens: int = 192


@dataclass(frozen=True)
class Layout:
    """How a base is cut into files."""

    shard_bytes: int = SHARD_BYTES
    #: The embedding is stored in parts of this many rows.
    word_rows: int = 6_144


@dataclass(frozen=True)
class TokenIds:
    #: Opens the pinned segment.
    first: int
    #: Opens a message of the person's.
    start: int
    #: Closes a message or a reply.
    end: int
    #: Opens a reply, and closes a note.
    newline: int
    #: The ids below this are special: no text gives one, and only `end` may be written.
    special: int


@dataclass(frozen=True)
class Sampling:
    #: One for each attempt, coolest first.
    temperatures: tuple[float, ...] = (0.4, 0.8)
    #: A token is never drawn if, after the temperature, it has less than this share of the
    #: likeliest's probability.
    min_p: float = 0.1
    min_tokens: int = 4
    max_tokens: int = 80
