"""Samples replies from the listener, many conversations at a time, with a key-value cache."""

from dataclasses import dataclass, field
from typing import cast

import torch
from torch import Tensor

from ...layers import product, split_heads
from .dialogue import Message, collate
from .model import END, SPECIAL_TOKENS, START, CrossAttention, Listener, RelativeAttention, sinusoid


@dataclass(frozen=True)
class Sampling:
    candidates: int
    temperature: float
    #: A token is never drawn if it is less likely than this share of the likeliest.
    min_p: float
    min_tokens: int = 6
    max_tokens: int = 36


@dataclass
class _Layer:
    """A decoder layer that takes one token at a time, for B conversations of L candidates each."""

    attention: RelativeAttention
    cross: CrossAttention
    encoded: Tensor
    steps: int
    cache: Tensor = field(init=False)  # [2, B * L, H, steps, D]

    def __post_init__(self) -> None:
        config = self.attention.config
        self.table = split_heads(self.attention.position(sinusoid(config)[None]), config.heads)
        source = split_heads(self.cross.key_value(self.encoded), 2 * config.heads)
        self.source_keys, self.source_values = (
            half.float().contiguous() for half in source.chunk(2, dim=1)
        )

    def attend(self, x: Tensor, step: int, distance_bias: Tensor) -> Tensor:
        attention, limit = self.attention, self.attention.config.max_distance
        normed = attention.norm(x).flatten(0, 1)[:, None]
        queries, key, value = attention.project(normed, normed)
        if step == 0:
            self.cache = torch.empty(2, *key.shape[:2], self.steps, key.shape[3])
        self.cache[0, :, :, step], self.cache[1, :, :, step] = key[:, :, 0], value[:, :, 0]
        keys, values = self.cache[:, :, :, : step + 1]
        distances = torch.arange(step, -1, -1).clamp(max=limit) + limit
        by_head = (queries + attention.position_bias[:, None]).transpose(0, 2)
        scores = product(by_head, self.table[:, :, distances].mT).transpose(0, 2)
        scores = scores + distance_bias[distances].T[:, None]
        scores = scores + product(queries + attention.content_bias[:, None], keys.mT)
        return attention.mix(scores, torch.ones(1, 1, 1, dtype=torch.bool), values).view_as(x)

    def cross_attend(self, x: Tensor, mask: Tensor, ages: Tensor) -> Tensor:
        cross, config = self.cross, self.cross.config
        queries = split_heads(cross.query(cross.norm(x)), config.heads)
        by_age = cross.age_bias[ages.clamp(0, config.max_age)].permute(0, 3, 1, 2)
        return cross.mix(product(queries, self.source_keys.mT) + by_age, mask, self.source_values)


def _draw(logits: Tensor, step: int, sampling: Sampling) -> Tensor:
    banned = [t for t in range(SPECIAL_TOKENS) if t != END or step < sampling.min_tokens]
    logits[:, banned] = -torch.inf
    likeliest, tokens = logits.topk(min(40, logits.shape[1]))
    weights = ((likeliest.float() - likeliest[:, :1]) / sampling.temperature).exp()
    return tokens.gather(1, (weights * (weights >= sampling.min_p)).multinomial(1))


@torch.no_grad()
def sample(
    model: Listener, contexts: list[list[Message]], sampling: Sampling
) -> list[list[list[int]]]:
    """For each context, the candidates that came to an end, without their END."""
    batch = collate([[*context, Message([], target=True)] for context in contexts], model.config)
    encoded = model.encoder(model.embed(batch.context, batch.feelings), batch.context_mask)
    decoder = model.decoder
    layers = [
        _Layer(
            cast(RelativeAttention, own), cast(CrossAttention, cross), encoded, sampling.max_tokens
        )
        for own, cross in zip(decoder.attention, decoder.cross, strict=True)
    ]
    written = torch.full((len(contexts), sampling.candidates, 1), START)
    for step in range(sampling.max_tokens):
        x = model.words(written[:, :, -1])
        for layer, feed_forward in zip(layers, decoder.feed_forward, strict=True):
            x = x + layer.attend(x, step, decoder.distance_bias)
            x = x + layer.cross_attend(x, batch.cross_mask, batch.ages)
            x = x + feed_forward(x)
        drawn = _draw(model.logits(decoder.norm(x)).flatten(0, 1), step, sampling)
        written = torch.cat([written, drawn.view(len(contexts), -1, 1)], dim=2)
        if (written == END).any(2).all():
            break
    return [
        [t[1 : t.index(END)] for t in candidates if END in t] for candidates in written.tolist()
    ]
