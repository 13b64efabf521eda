"""Measures what the base's rounding costs, and how much an adapter leans on each of its parts."""

import json
import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional as F

from ...devices import device
from ...metrics import count_words
from ...weights import checked
from ..feelings import Sense
from .adapter import Adapter
from .backbone import Backbone
from .base import Base
from .batch import in_batches, pack, scored_logits
from .examples import as_dialogues, validation_sample
from .loss import SCORING_TOKENS
from .model import Decoder
from .rounding import round_to_four_bits
from .shards import read_floats

#: The ends of the names of the parameters that each row sets to zero.
PARTS = {
    "u": ("content_bias",),
    "v": ("position_bias",),
    "W_r": ("position.weight",),
    "u, v and W_r": ("content_bias", "position_bias", "position.weight"),
    "the feelings": ("feelings",),
}


def _variants(backbone: Backbone, folder: Path, base: Base) -> Iterator[tuple[str, Decoder]]:
    """One model, changed in place. The float backbone comes first."""
    config, rows = base.format(folder).config, json.loads(checked(folder, base.rows))
    model = backbone.decoder(config, rows, torch.float32).to(device())
    yield "Float", model

    if base.method != "rounding":
        model.set_base(read_floats(folder, base.words, torch.float32))
        for number in range(config.layers):
            matrices = {name: t for name, t in backbone.layer(number).items() if t.ndim == 2}
            model.set_base({name: round_to_four_bits(t).floats() for name, t in matrices.items()})
        yield "Plain rounding", model

    model.set_base(read_floats(folder, base.shards(), torch.float32))
    yield "The base", model


def _adapted(model: Decoder, folder: Path, adapter: Adapter) -> Iterator[tuple[str, Decoder]]:
    adapter.load_into(model, folder)
    yield "With the adapter", model
    whole = {name: tensor.clone() for name, tensor in model.state_dict().items()}
    for part, ends in PARTS.items():
        model.load_state_dict({k: t * (not k.endswith(ends)) for k, t in whole.items()})
        yield f"  without {part}", model
    # Few conversations fill the memory, so they would not show a model that breaks as it slides.
    model.load_state_dict(whole)
    model.config = replace(model.config, memory_tokens=model.config.memory_tokens // 4)
    yield "  with 1/4 of the memory", model


@torch.no_grad()
def report(backbone: Backbone, folder: Path, corpus: Path, sense: Sense, tokens: int) -> list[str]:
    """A table's lines. In each half, the divergence is from the first row's predictions."""
    base = Base.read(folder)
    form, adapter = base.format(folder), Adapter.read(folder, base)
    sample = validation_sample(corpus, form, tokens)
    words = sum(count_words(reply) for example in sample for reply in example.targets())
    groups = in_batches(as_dialogues(sample, sense, form), SCORING_TOKENS)
    targets = torch.cat([pack(group, form.config).targets for group in groups])
    lines = [
        f"{len(targets):,} reply tokens in {len(sample)} validation conversations",
        f"{'':24}{'Nats a token':>14}{'Perplexity a word':>19}{'Divergence':>12}",
    ]

    def add_rows(variants: Iterator[tuple[str, Decoder]]) -> Decoder:
        first: Tensor | None = None
        for name, model in variants:
            batches = [pack(group, model.config) for group in groups]
            scores = torch.cat([scored_logits(model, b).log_softmax(1).cpu() for b in batches])
            first = scores if first is None else first
            nats = F.nll_loss(scores, targets).item()
            divergence = F.kl_div(scores, first, reduction="batchmean", log_target=True)
            perplexity = math.exp(nats * len(targets) / words)
            lines.append(f"{name:24}{nats:14.4f}{perplexity:19.2f}{divergence:12.4f}")
        return model

    model = add_rows(_variants(backbone, folder, base))
    if adapter.shards:
        add_rows(_adapted(model, folder, adapter))
    return lines
