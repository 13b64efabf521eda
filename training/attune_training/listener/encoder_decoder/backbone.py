"""Converts a pretrained T5 into a listener that computes the same."""

from typing import Any

import torch
from torch import Tensor

from ...backbones import load_pretrained
from .model import Listener, ListenerConfig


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
    load_pretrained(listener, tensors)
    return listener


@torch.no_grad()
def _unbucket(stack: Any, limit: int) -> Tensor:
    """T5's bucketed bias as one row for each distance i - j from -limit to limit."""
    size = 2 * limit + 1
    bias: Tensor = stack.block[0].layer[0].SelfAttention.compute_bias(size, size)  # [1, H, i, j]
    return bias[0, :, :, limit].T
