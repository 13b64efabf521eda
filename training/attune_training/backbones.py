"""Converts pretrained Hugging Face models into a reader and a listener that compute the same."""

from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from torch import Tensor, nn

from .listener import Listener, ListenerConfig
from .reader import Reader, ReaderConfig

READER_BACKBONE = "sentence-transformers/all-MiniLM-L6-v2"
LISTENER_BACKBONE = "google/flan-t5-small"
#: Their commits on Hugging Face, so that a change there changes nothing here.
REVISIONS = {
    READER_BACKBONE: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    LISTENER_BACKBONE: "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab",
}


def tokenizer_json(backbone: str) -> str:
    path = Path(backbone) / "tokenizer.json"
    if not path.exists():
        path = Path(hf_hub_download(backbone, path.name, revision=REVISIONS.get(backbone)))
    return path.read_text(encoding="utf-8")


def pretrained(backbone: str, *, writes: bool) -> Any:
    """An encoder, or a model that writes."""
    # It takes seconds to import, and a run from a weight folder has no need of it.
    from transformers import AutoModel, T5ForConditionalGeneration

    kind = T5ForConditionalGeneration if writes else AutoModel
    return kind.from_pretrained(backbone, revision=REVISIONS.get(backbone, "main"))


def _load(model: nn.Module, tensors: dict[str, Tensor]) -> None:
    """Loads the pretrained tensors. The model's new parameters keep their initial values."""
    model.load_state_dict(model.state_dict() | tensors)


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
    _load(reader, tensors)
    return reader


def listener_from_t5(t5: Any, kept: list[int]) -> Listener:
    """Takes a T5 v1.1 or Flan-T5 model, and the rows of its vocabulary to keep."""
    source, state = t5.config, t5.state_dict()
    config = ListenerConfig(
        vocabulary=len(kept),
        width=source.d_model,
        heads=source.num_heads,
        head_width=source.d_kv,
        feed_forward=source.d_ff,
        layers=source.num_layers,
        max_distance=source.relative_attention_max_distance,
        epsilon=source.layer_norm_epsilon,
    )
    tensors = {
        "words.weight": state["shared.weight"][kept],
        "feeling_scale": state["shared.weight"][kept].std()[None],
        "logits.weight": state["lm_head.weight"][kept],
    }
    attention = {"query": ["q"], "key_value": ["k", "v"], "output": ["o"]}
    feed_forward = {"gate": ["wi_0"], "up": ["wi_1"], "down": ["wo"]}
    for stack in ("encoder", "decoder"):
        sublayers = [("attention", "SelfAttention", attention)]
        if stack == "decoder":
            sublayers.append(("cross", "EncDecAttention", attention))
        sublayers.append(("feed_forward", "DenseReluDense", feed_forward))
        for layer in range(config.layers):
            for index, (kind, module, projections) in enumerate(sublayers):
                ours, theirs = f"{stack}.{kind}.{layer}", f"{stack}.block.{layer}.layer.{index}"
                tensors[f"{ours}.norm.weight"] = state[f"{theirs}.layer_norm.weight"]
                for name, parts in projections.items():
                    tensors[f"{ours}.{name}.weight"] = torch.cat(
                        [state[f"{theirs}.{module}.{part}.weight"] for part in parts]
                    )
        tensors[f"{stack}.norm.weight"] = state[f"{stack}.final_layer_norm.weight"]
        tensors[f"{stack}.distance_bias"] = _unbucket(getattr(t5, stack), config.max_distance)
    listener = Listener(config)
    _load(listener, tensors)
    return listener


@torch.no_grad()
def _unbucket(stack: Any, limit: int) -> Tensor:
    """T5's bucketed bias as one row for each distance i - j from -limit to limit."""
    size = 2 * limit + 1
    bias: Tensor = stack.block[0].layer[0].SelfAttention.compute_bias(size, size)  # [1, H, i, j]
    return bias[0, :, :, limit].T
