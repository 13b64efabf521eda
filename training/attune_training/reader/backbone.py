"""Converts a pretrained encoder into a reader that computes the same."""

import json
from collections.abc import Iterable
from typing import Any

import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from ..backbones import load_pretrained, pretrained, tokenizer_json
from ..data.files import DataError
from ..vocabulary import reader_tokenizer
from .model import Reader, ReaderConfig

VOCABULARY = 18_000
ENCODERS = ["bert", "electra", "roberta"]
#: RoBERTa's special pieces, in the order of the reader's [PAD], [UNK], [CLS] and [SEP].
ROBERTA_SPECIAL = ["<pad>", "<unk>", "<s>", "</s>"]


def _byte_level(source: str) -> tuple[Tokenizer, list[int]]:
    """RoBERTa's whole vocabulary, renumbered. Also gives each piece's row in the backbone."""
    model = json.loads(source)["model"]
    rows: dict[str, int] = model["vocab"]
    pieces = [*ROBERTA_SPECIAL, *sorted(rows.keys() - ROBERTA_SPECIAL, key=rows.__getitem__)]
    pairs = (pair.split(" ") if isinstance(pair, str) else pair for pair in model["merges"])
    merges = [(first, second) for first, second in pairs]
    tokenizer = Tokenizer(models.BPE({piece: i for i, piece in enumerate(pieces)}, merges))
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    return tokenizer, [rows[piece] for piece in pieces]


def reader_from_backbone(
    backbone: str, texts: Iterable[str], pieces: int = VOCABULARY
) -> tuple[Reader, Tokenizer]:
    """A WordPiece vocabulary is pruned to the pieces that the texts use most."""
    encoder, source = pretrained(backbone, writes=False), tokenizer_json(backbone)
    kind = encoder.config.model_type
    if kind not in ENCODERS:
        raise DataError(f"{backbone} is of the type {kind}, and not one of {', '.join(ENCODERS)}")
    tokenizer, kept = (
        _byte_level(source) if kind == "roberta" else reader_tokenizer(source, texts, pieces)
    )
    return reader_from_bert(encoder, kept), tokenizer


def reader_from_bert(bert: Any, kept: list[int]) -> Reader:
    """Takes one of `ENCODERS`, and the rows of its vocabulary to keep."""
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
    # RoBERTa counts its positions from after its padding token's number.
    first = source.pad_token_id + 1 if source.model_type == "roberta" else 0
    positions = state["embeddings.position_embeddings.weight"][first:][: config.window_tokens]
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
