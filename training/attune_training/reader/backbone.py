"""Converts a pretrained encoder into a reader that computes the same."""

from typing import Any

import torch

from ..backbones import load_pretrained
from .model import Reader, ReaderConfig


def reader_from_bert(bert: Any, kept: list[int]) -> Reader:
    """Takes a BERT or an ELECTRA encoder, and the rows of its vocabulary to keep."""
    source, state = bert.config, bert.state_dict()
    words = state["embeddings.word_embeddings.weight"]
    config = ReaderConfig(
        vocabulary=len(kept),
        embedding_width=words.shape[1],
        width=source.hidden_size,
        heads=source.num_attention_heads,
        feed_forward=source.intermediate_size,
        layers=source.num_hidden_layers,
        epsilon=source.layer_norm_eps,
    )
    positions = state["embeddings.position_embeddings.weight"][: config.window_tokens]
    tensors = {
        "words.weight": words[kept],
        "positions": positions + state["embeddings.token_type_embeddings.weight"][0],
    }
    names = {"norm": ["embeddings.LayerNorm"]}
    if config.embedding_width != config.width:
        names["widen"] = ["embeddings_project"]
    for layer in range(config.layers):
        for ours, theirs in {
            "query": ["attention.self.query"],
            "key_value": ["attention.self.key", "attention.self.value"],
            "output": ["attention.output.dense"],
            "attention_norm": ["attention.output.LayerNorm"],
            "up": ["intermediate.dense"],
            "down": ["output.dense"],
            "norm": ["output.LayerNorm"],
        }.items():
            names[f"blocks.{layer}.{ours}"] = [f"encoder.layer.{layer}.{name}" for name in theirs]
    for ours, theirs in names.items():
        for part in ("weight", "bias"):
            tensors[f"{ours}.{part}"] = torch.cat([state[f"{name}.{part}"] for name in theirs])
    reader = Reader(config)
    load_pretrained(reader, tensors)
    return reader
