"""The reader: a BERT-style encoder, mean-pooled, with a head for feelings and one for emotions."""

from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

from .labels import EMOTIONS, FEELINGS
from .heads import merge_heads, split_heads

PAD, CLS, SEP = 0, 2, 3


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


class Block(nn.Module):
    def __init__(self, config: ReaderConfig) -> None:
        super().__init__()
        self.heads = config.heads
        self.query = nn.Linear(config.width, config.width)
        self.key_value = nn.Linear(config.width, 2 * config.width)
        self.output = nn.Linear(config.width, config.width)
        self.attention_norm = nn.LayerNorm(config.width, config.epsilon)
        self.up = nn.Linear(config.width, config.feed_forward)
        self.down = nn.Linear(config.feed_forward, config.width)
        self.norm = nn.LayerNorm(config.width, config.epsilon)
        self.dropout = nn.Dropout(0.1)

    def forward(self, x: Tensor, present: Tensor) -> Tensor:
        keys, values = split_heads(self.key_value(x), 2 * self.heads).chunk(2, dim=1)
        queries = split_heads(self.query(x), self.heads)
        mixed = F.scaled_dot_product_attention(queries, keys, values, present[:, None, None])
        x = self.attention_norm(x + self.dropout(self.output(merge_heads(mixed))))
        out: Tensor = self.norm(x + self.down(F.gelu(self.up(x), approximate="tanh")))
        return out


class Reader(nn.Module):
    def __init__(self, config: ReaderConfig) -> None:
        super().__init__()
        self.config = config
        self.words = nn.Embedding(config.vocabulary, config.embedding_width)
        self.positions = nn.Parameter(torch.zeros(config.window_tokens, config.embedding_width))
        self.norm = nn.LayerNorm(config.embedding_width, config.epsilon)
        # ELECTRA's embeddings are narrower than its blocks.
        narrow = config.embedding_width != config.width
        self.widen = nn.Linear(config.embedding_width, config.width) if narrow else nn.Identity()
        self.blocks = nn.ModuleList(Block(config) for _ in range(config.layers))
        self.dropout = nn.Dropout(0.1)
        self.feelings = nn.Linear(config.width, len(FEELINGS))
        self.emotions = nn.Linear(config.width, len(EMOTIONS))

    def encode(self, tokens: Tensor) -> Tensor:
        x: Tensor = self.norm(self.words(tokens) + self.positions[: tokens.shape[1]])
        x = self.widen(self.dropout(x))
        for block in self.blocks:
            x = block(x, tokens != PAD)
        return x

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the feelings [B, 33] and of the emotions [B, 28]."""
        present = (tokens != PAD)[..., None]
        pooled = self.dropout((self.encode(tokens) * present).sum(1) / present.sum(1))
        return self.feelings(pooled), self.emotions(pooled)


def windows(tokens: list[int], config: ReaderConfig) -> list[list[int]]:
    """Cuts a text into as few windows as will hold it, of even size."""
    count = max(1, -(-len(tokens) // (config.window_tokens - 2)))
    cuts = [i * len(tokens) // count for i in range(count + 1)]
    return [[CLS, *tokens[cuts[i] : cuts[i + 1]], SEP] for i in range(count)]


def pad(rows: list[list[int]]) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=PAD)


@torch.no_grad()
def read(model: Reader, tokenizer: Tokenizer, texts: list[str]) -> tuple[Tensor, Tensor]:
    """The probabilities of the feelings and of the emotions, averaged over each text's windows."""
    model.eval()
    rows = [
        (index, window)
        for index, encoding in enumerate(tokenizer.encode_batch(texts))
        for window in windows(encoding.ids, model.config)
    ]
    rows.sort(key=lambda row: len(row[1]))
    feelings = torch.zeros(len(texts), len(FEELINGS))
    emotions = torch.zeros(len(texts), len(EMOTIONS))
    for start in range(0, len(rows), 64):
        indices, tokens = zip(*rows[start : start + 64], strict=True)
        feeling_logits, emotion_logits = model(pad(list(tokens)))
        feelings.index_add_(0, torch.tensor(indices), feeling_logits.softmax(-1))
        emotions.index_add_(0, torch.tensor(indices), emotion_logits.sigmoid())
    counts = torch.bincount(torch.tensor([index for index, _ in rows]))[:, None]
    return feelings / counts, emotions / counts
