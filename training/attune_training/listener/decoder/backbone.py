"""Reads a pretrained Llama-like model as the decoder's base, straight from its safetensors."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from torch import Tensor

from ...data.files import DataError, read_text
from .config import DecoderConfig
from .model import Decoder

#: Each of a layer's tensors, and those of the backbone's whose rows it stacks.
LAYER_TENSORS = {
    "attention_norm": ["input_layernorm"],
    "query_key_value": ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"],
    "output": ["self_attn.o_proj"],
    "feed_forward_norm": ["post_attention_layernorm"],
    "gate_up": ["mlp.gate_proj", "mlp.up_proj"],
    "down": ["mlp.down_proj"],
}


@dataclass(frozen=True)
class Backbone:
    #: A repository on Hugging Face, or a folder with the same files.
    name: str
    revision: str

    def file(self, name: str) -> Path:
        if Path(self.name).is_dir():
            return Path(self.name, name)
        return Path(hf_hub_download(self.name, name, revision=self.revision))

    def config(self, vocabulary: int) -> DecoderConfig:
        source = json.loads(read_text(self.file("config.json")))
        if source.get("model_type") != "llama" or not source.get("tie_word_embeddings"):
            raise DataError(f"{self.name} is not a Llama-like model with a tied embedding")
        return DecoderConfig(
            vocabulary=vocabulary,
            width=source["hidden_size"],
            heads=source["num_attention_heads"],
            key_value_heads=source["num_key_value_heads"],
            head_width=source["hidden_size"] // source["num_attention_heads"],
            feed_forward=source["intermediate_size"],
            layers=source["num_hidden_layers"],
            rotary_base=source.get("rope_parameters", source)["rope_theta"],
            epsilon=source["rms_norm_eps"],
        )

    def _stacked(self, *names: str) -> Tensor:
        with safe_open(self.file("model.safetensors"), "pt") as file:
            return torch.cat([file.get_tensor(f"model.{name}.weight") for name in names]).float()

    def layer(self, number: int) -> dict[str, Tensor]:
        return {
            f"layers.{number}.{ours}.weight": self._stacked(
                *(f"layers.{number}.{name}" for name in theirs)
            )
            for ours, theirs in LAYER_TENSORS.items()
        }

    def words_and_norm(self, rows: list[int]) -> dict[str, Tensor]:
        """What is outside the layers: these rows of the embedding, and the last norm."""
        return {"words": self._stacked("embed_tokens")[rows], "norm.weight": self._stacked("norm")}

    def decoder(self, config: DecoderConfig, rows: list[int], dtype: torch.dtype) -> Decoder:
        """The backbone itself, unrounded, with an adapter that changes nothing."""
        model = Decoder(config).eval()
        model.set_base(self.words_and_norm(rows), dtype)
        for number in range(config.layers):
            model.set_base(self.layer(number), dtype)
        return model
