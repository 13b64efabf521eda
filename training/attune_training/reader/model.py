"""The reader: a BERT-style encoder, mean-pooled, with a linear head for each label set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

from ..labels import EMOTIONS, FEELINGS, RISKS, TOPICS
from ..layers import Linear, merge_heads, split_heads
from .packing import CLS, CONTEXT_PARTS, PAD, SEP, Packed


@dataclass(frozen=True)
class ReaderConfig:
    vocabulary: int
    embedding_width: int
    width: int
    heads: int
    feed_forward: int
    layers: int
    #: A longer text is read in windows of this many tokens, [CLS] and [SEP] included.
    window_tokens: int = 128
    epsilon: float = 1e-12
    #: How much it reads of the turns before a message. The reader of version 1 reads none.
    context_tokens: int = 0


class Outputs(NamedTuple):
    feelings: Tensor  # [B, 33]
    emotions: Tensor  # [B, 28]
    risks: Tensor  # [B, 3]
    topics: Tensor  # [B, topics]


def _attend(heads: int, allowed: Tensor, queries: Tensor, keys_values: Tensor) -> Tensor:
    """`allowed` [B, T or 1, T] says which keys each query sees."""
    keys, values = split_heads(keys_values.float(), 2 * heads).chunk(2, dim=1)
    with torch.autocast("cuda" if queries.is_cuda else "cpu", enabled=False):
        mixed = F.scaled_dot_product_attention(
            split_heads(queries.float(), heads), keys, values, allowed[:, None]
        )
    return merge_heads(mixed)


class Block(nn.Module):
    def __init__(self, config: ReaderConfig) -> None:
        super().__init__()
        self.query = Linear(config.width, config.width)
        self.key_value = Linear(config.width, 2 * config.width)
        self.output = Linear(config.width, config.width)
        self.attention_norm = nn.LayerNorm(config.width, config.epsilon)
        self.up = Linear(config.width, config.feed_forward)
        self.down = Linear(config.feed_forward, config.width)
        self.norm = nn.LayerNorm(config.width, config.epsilon)
        self.dropout = nn.Dropout(0.1)

    def forward(self, x: Tensor, attend: Callable[[Tensor, Tensor], Tensor]) -> Tensor:
        mixed = attend(self.query(x), self.key_value(x))
        x = self.attention_norm(x + self.dropout(self.output(mixed)))
        out: Tensor = self.norm(x + self.down(F.gelu(self.up(x), approximate="tanh")))
        return out


class Reader(nn.Module):
    def __init__(
        self, config: ReaderConfig, topics: Sequence[str] = TOPICS, cues: Sequence[str] = ()
    ) -> None:
        super().__init__()
        self.config, self.topic_names, self.cue_names = config, list(topics), list(cues)
        self.words = nn.Embedding(config.vocabulary, config.embedding_width)
        self.positions = nn.Parameter(torch.zeros(config.window_tokens, config.embedding_width))
        self.norm = nn.LayerNorm(config.embedding_width, config.epsilon)
        # ELECTRA's embeddings are narrower than its blocks.
        narrow = config.embedding_width != config.width
        self.widen = Linear(config.embedding_width, config.width) if narrow else nn.Identity()
        self.blocks = nn.ModuleList(Block(config) for _ in range(config.layers))
        self.dropout = nn.Dropout(0.1)
        self.feelings = Linear(config.width, len(FEELINGS))
        self.emotions = Linear(config.width, len(EMOTIONS))
        self.risks = Linear(config.width, len(RISKS))
        self.topics = Linear(config.width, len(topics))
        if cues:
            self.cues = Linear(config.width, len(cues))
        if config.context_tokens:
            width = config.embedding_width
            self.context_positions = nn.Parameter(torch.zeros(config.context_tokens, width))
            self.context_parts = nn.Parameter(torch.zeros(CONTEXT_PARTS, width))

    def heads(self) -> list[Linear]:
        return [self.feelings, self.emotions, self.risks, self.topics]

    def _encode(self, embedded: Tensor, attend: Callable[[Tensor, Tensor], Tensor]) -> Tensor:
        x: Tensor = self.widen(self.dropout(self.norm(embedded)))
        for block in self.blocks:
            x = block(x, attend)
        return x

    def encode(self, tokens: Tensor) -> Tensor:
        attend = partial(_attend, self.config.heads, (tokens != PAD)[:, None])
        return self._encode(self.words(tokens) + self.positions[: tokens.shape[1]], attend)

    def forward(self, tokens: Tensor) -> list[Tensor]:
        """Each head's logits. The tokens and the logits are on the CPU, wherever the model is."""
        tokens = tokens.to(self.positions.device)
        present = (tokens != PAD)[..., None]
        pooled = self.dropout((self.encode(tokens) * present).sum(1) / present.sum(1))
        return [head(pooled).float().cpu() for head in self.heads()]

    def in_context(self, packed: Packed) -> dict[str, Tensor]:
        """Each head's logits for each of the packed messages, by the head's name."""
        packed = packed.to(self.positions.device)
        places: Tensor = self.positions
        if self.config.context_tokens:
            by_part = self.context_parts[:, None] + self.context_positions
            places = torch.cat([places, by_part.flatten(0, 1)])

        def attend(queries: Tensor, keys_values: Tensor) -> Tensor:
            rows = packed.to_rows(queries), packed.to_rows(keys_values)
            return packed.from_rows(_attend(self.config.heads, packed.allowed, *rows))

        encoded = self._encode(self.words(packed.tokens) + places[packed.places], attend)
        pooled = self.dropout(packed.pooling @ encoded)
        names = [*Outputs._fields, *["cues"] * bool(self.cue_names)]
        return {name: getattr(self, name)(pooled).float().cpu() for name in names}


def windows(tokens: list[int], config: ReaderConfig) -> list[list[int]]:
    """Cuts a text into as few windows as will hold it, of even size."""
    count = max(1, -(-len(tokens) // (config.window_tokens - 2)))
    cuts = [i * len(tokens) // count for i in range(count + 1)]
    return [[CLS, *tokens[cuts[i] : cuts[i + 1]], SEP] for i in range(count)]


def pad(rows: list[list[int]]) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=PAD)


@torch.no_grad()
def over_windows(
    model: Reader, tokenizer: Tokenizer, texts: list[str], multiple: list[bool]
) -> list[Tensor]:
    """Each head's probabilities, averaged over each text's windows.

    `multiple` says of each head whether its labels can hold together.
    """
    model.eval()
    rows = [
        (index, window)
        for index, encoding in enumerate(tokenizer.encode_batch(texts))
        for window in windows(encoding.ids, model.config)
    ]
    rows.sort(key=lambda row: len(row[1]))
    totals = [torch.zeros(len(texts), head.out_features) for head in model.heads()]
    for start in range(0, len(rows), 64):
        indices, tokens = zip(*rows[start : start + 64], strict=True)
        outputs = model(pad(list(tokens)))
        for total, logits, is_multiple in zip(totals, outputs, multiple, strict=True):
            shares = logits.sigmoid() if is_multiple else logits.softmax(-1)
            total.index_add_(0, torch.tensor(indices), shares)
    counts = torch.bincount(torch.tensor([index for index, _ in rows], dtype=torch.long))[:, None]
    return [total / counts for total in totals]


def read(model: Reader, tokenizer: Tokenizer, texts: list[str]) -> Outputs:
    multiple = [head == "emotions" for head in Outputs._fields]
    return Outputs(*over_windows(model, tokenizer, texts, multiple))
