"""The listener: an emotion-aware Transformer-XL encoder-decoder.

A whole conversation goes through in one pass, under a mask that forgets just as the product's
segment memory does. `models/listener/` is the same model, a segment at a time.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...labels import OWN_VOICE
from ...layers import Linear, merge_heads, product, split_heads

START, END = 0, 1
SPECIAL_TOKENS = 3
MASKED = -1e9


@dataclass(frozen=True)
class ListenerConfig:
    vocabulary: int
    width: int = 512
    heads: int = 6
    head_width: int = 64
    feed_forward: int = 1024
    layers: int = 8
    #: Distances in tokens are clamped to this, either way.
    max_distance: int = 128
    #: Ages in messages are clamped to this.
    max_age: int = 16
    sinusoid_width: int = 64
    memory_tokens: int = 512
    segment_tokens: int = 128
    epsilon: float = 1e-6


@dataclass(frozen=True)
class Batch:
    """Padded conversations: S tokens of context each, and T tokens of replies end to end."""

    context: Tensor  # [B, S] token ids
    feelings: Tensor  # [B, S, 34] the feelings of each token's message
    context_mask: Tensor  # [B, S, S] what each context token may attend to
    reply_inputs: Tensor  # [B, T]
    reply_targets: Tensor  # [B, T] negative in the padding
    reply_mask: Tensor  # [B, T, T]
    cross_mask: Tensor  # [B, T, S]
    ages: Tensor  # [B, T, S] messages between a context token and the one being answered

    def to(self, device: torch.device) -> "Batch":
        return Batch(**{name: tensor.to(device) for name, tensor in vars(self).items()})


def sinusoid(config: ListenerConfig) -> Tensor:
    """R for each signed distance: [2 * max_distance + 1, sinusoid_width]."""
    distances = torch.arange(-config.max_distance, config.max_distance + 1.0)
    rates = 10_000 ** -(torch.arange(0, config.sinusoid_width, 2) / config.sinusoid_width)
    angles = distances[:, None] * rates
    return torch.cat([angles.sin(), angles.cos()], dim=1)


class Attention(nn.Module):
    """The projections that self-attention and cross-attention both have."""

    def __init__(self, config: ListenerConfig) -> None:
        super().__init__()
        inner = config.heads * config.head_width
        self.config = config
        self.norm = nn.RMSNorm(config.width, config.epsilon)
        self.query = Linear(config.width, inner, bias=False)
        self.key_value = Linear(config.width, 2 * inner, bias=False)
        self.output = Linear(inner, config.width, bias=False)

    def project(self, normed: Tensor, source: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        heads = self.config.heads
        keys, values = split_heads(self.key_value(source), 2 * heads).chunk(2, dim=1)
        return split_heads(self.query(normed), heads), keys, values

    def mix(self, scores: Tensor, mask: Tensor, values: Tensor) -> Tensor:
        weights = scores.masked_fill(~mask[:, None], MASKED).softmax(-1)
        mixed: Tensor = self.output(merge_heads(product(weights, values)))
        return mixed


class RelativeAttention(Attention):
    """Scores (q + u)·k + (q + v)·W_r R(i - j) + b(i - j). Like T5, it does not divide by √d."""

    def __init__(self, config: ListenerConfig) -> None:
        super().__init__(config)
        inner = config.heads * config.head_width
        self.content_bias = nn.Parameter(torch.zeros(config.heads, config.head_width))  # u
        self.position_bias = nn.Parameter(torch.zeros(config.heads, config.head_width))  # v
        self.position = Linear(config.sinusoid_width, inner, bias=False)  # W_r
        nn.init.zeros_(self.position.weight)

    def forward(self, x: Tensor, mask: Tensor, distance_bias: Tensor) -> Tensor:
        normed = self.norm(x)
        queries, keys, values = self.project(normed, normed)
        length, limit = x.shape[1], self.config.max_distance
        reach = min(length - 1, limit)
        in_reach = slice(limit - reach, limit + reach + 1)
        positions = torch.arange(length, device=x.device)
        distances = (positions[:, None] - positions).clamp(-reach, reach) + reach

        waves = sinusoid(self.config)[None, in_reach].to(x.device)
        table = split_heads(self.position(waves), self.config.heads)
        by_distance = product(queries + self.position_bias[:, None], table.mT)
        by_distance = by_distance + distance_bias[in_reach].T[:, None]
        by_content = product(queries + self.content_bias[:, None], keys.mT)
        scores = by_content + by_distance.gather(-1, distances.expand_as(by_content))
        return self.mix(scores, mask, values)


class CrossAttention(Attention):
    """Attends to the remembered segments, with a learned bias by the age of their message."""

    def __init__(self, config: ListenerConfig) -> None:
        super().__init__(config)
        ages = torch.arange(config.max_age + 1.0)[:, None].repeat(1, config.heads)
        self.age_bias = nn.Parameter(-0.3 * ages)

    def forward(self, x: Tensor, encoded: Tensor, mask: Tensor, ages: Tensor) -> Tensor:
        queries, keys, values = self.project(self.norm(x), encoded)
        by_age = F.embedding(ages.clamp(0, self.config.max_age), self.age_bias).permute(0, 3, 1, 2)
        return self.mix(product(queries, keys.mT) + by_age, mask, values)


class FeedForward(nn.Module):
    def __init__(self, config: ListenerConfig) -> None:
        super().__init__()
        self.norm = nn.RMSNorm(config.width, config.epsilon)
        self.gate = Linear(config.width, config.feed_forward, bias=False)
        self.up = Linear(config.width, config.feed_forward, bias=False)
        self.down = Linear(config.feed_forward, config.width, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        normed = self.norm(x)
        out: Tensor = self.down(F.gelu(self.gate(normed), approximate="tanh") * self.up(normed))
        return out


class Stack(nn.Module):
    """The encoder or the decoder."""

    def __init__(self, config: ListenerConfig, *, cross: bool) -> None:
        super().__init__()
        layers = range(config.layers)
        self.distance_bias = nn.Parameter(torch.zeros(2 * config.max_distance + 1, config.heads))
        self.attention = nn.ModuleList(RelativeAttention(config) for _ in layers)
        self.cross = nn.ModuleList(CrossAttention(config) for _ in layers if cross)
        self.feed_forward = nn.ModuleList(FeedForward(config) for _ in layers)
        self.norm = nn.RMSNorm(config.width, config.epsilon)

    def forward(self, x: Tensor, mask: Tensor, *source: Tensor) -> Tensor:
        for layer, attention in enumerate(self.attention):
            x = x + attention(x, mask, self.distance_bias)
            if self.cross:
                x = x + self.cross[layer](x, *source)
            x = x + self.feed_forward[layer](x)
        normed: Tensor = self.norm(x)
        return normed


class Listener(nn.Module):
    feeling_scale: Tensor

    def __init__(self, config: ListenerConfig) -> None:
        super().__init__()
        self.config = config
        self.words = nn.Embedding(config.vocabulary, config.width)
        self.feelings = nn.Parameter(torch.zeros(OWN_VOICE + 1, config.width))
        self.register_buffer("feeling_scale", torch.ones(1))
        self.encoder = Stack(config, cross=False)
        self.decoder = Stack(config, cross=True)
        self.logits = Linear(config.width, config.vocabulary, bias=False)

    def embed(self, tokens: Tensor, feelings: Tensor) -> Tensor:
        """normalise(word + s·feeling), put back at the word's own mean and deviation."""
        words: Tensor = self.words(tokens)
        variance, mean = torch.var_mean(words, dim=-1, correction=0, keepdim=True)
        summed = words + self.feeling_scale * product(feelings, self.feelings)
        normed = F.layer_norm(summed, [self.config.width], eps=self.config.epsilon)
        return normed * (variance + self.config.epsilon).sqrt() + mean

    def forward(self, batch: Batch) -> Tensor:
        """The logits at each reply token that is not padding: [tokens, vocabulary]."""
        batch = batch.to(self.feelings.device)
        encoded = self.encoder(self.embed(batch.context, batch.feelings), batch.context_mask)
        decoded = self.decoder(
            self.words(batch.reply_inputs), batch.reply_mask, encoded, batch.cross_mask, batch.ages
        )
        logits: Tensor = self.logits(decoded[batch.reply_targets >= 0])
        return logits

    def loss(self, batch: Batch) -> Tensor:
        """The replies' total negative log-likelihood, in nats."""
        targets = batch.reply_targets[batch.reply_targets >= 0]
        return F.cross_entropy(self(batch), targets.to(self.feelings.device), reduction="sum")
