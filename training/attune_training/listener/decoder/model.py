"""The decoder: a Llama block with Transformer-XL's u, v and W_r. `docs/listener.md` has the maths.

The base is held in buffers that are not saved, so the parameters and the `state_dict` are exactly
the adapter. Tokens come as one flat row of T, and the caller's `Mix` says what each attends to.
"""

from collections.abc import Callable, Sequence
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...labels import FEELINGS
from .config import DecoderConfig
from .positions import Angles, rotate

#: Attends. Takes queries [H, T, D + S] and the same tokens' unrotated keys and values
#: [2, G, T, D], for H heads that share G key heads. Gives [H, T, D].
Mix = Callable[[Tensor, Tensor], Tensor]

#: PyTorch compiles a bfloat16 kernel for each shape of product, so rows come in multiples of this.
ROW_STEP = 32


class Adapted(nn.Module):
    """A frozen matrix and a low-rank update: y = W x + B A x."""

    weight: Tensor

    def __init__(self, inputs: int, outputs: int, rank: int) -> None:
        super().__init__()
        self.register_buffer("weight", torch.empty(outputs, inputs), persistent=False)
        self.a = nn.Linear(inputs, rank, bias=False)
        self.b = nn.Linear(rank, outputs, bias=False)
        nn.init.zeros_(self.b.weight)
        #: A faster and slightly noisy W x, which is used only in training.
        self.rough: Callable[[Tensor], Tensor] | None = None

    def forward(self, x: Tensor) -> Tensor:
        dtype = self.weight.dtype
        x = x.to(dtype)
        narrow = F.linear(x, self.a.weight.to(dtype))
        frozen = self.rough(x) if self.rough and self.training else F.linear(x, self.weight)
        return frozen.addmm_(narrow, self.b.weight.to(dtype).T)


class Norm(nn.Module):
    weight: Tensor

    def __init__(self, config: DecoderConfig) -> None:
        super().__init__()
        self.epsilon = config.epsilon
        self.register_buffer("weight", torch.ones(config.width), persistent=False)

    def forward(self, x: Tensor) -> Tensor:
        return F.rms_norm(x, self.weight.shape, self.weight, self.epsilon)


class Layer(nn.Module):
    def __init__(self, config: DecoderConfig) -> None:
        super().__init__()
        self.config = config
        width, rank, inner = config.width, config.rank, config.heads * config.head_width
        shared = config.key_value_heads * config.head_width
        self.attention_norm = Norm(config)
        self.query_key_value = Adapted(width, inner + 2 * shared, rank)
        self.content_bias = nn.Parameter(torch.zeros(config.heads, config.head_width))  # u
        self.position_bias = nn.Parameter(torch.zeros(config.heads, config.head_width))  # v
        self.position = nn.Linear(config.sinusoid_width, inner, bias=False)  # W_r
        nn.init.zeros_(self.position.weight)
        self.output = Adapted(inner, width, rank)
        self.feed_forward_norm = Norm(config)
        self.gate_up = Adapted(width, 2 * config.feed_forward, rank)
        self.down = Adapted(config.feed_forward, width, rank)

    def attend(self, projected: Tensor, angles: Angles, mix: Mix) -> Tensor:
        """From `query_key_value`'s output to `output`'s input."""
        config, dtype = self.config, projected.dtype
        heads = projected.view(len(projected), -1, config.head_width).transpose(0, 1)
        queries, states = torch.split(heads, [config.heads, 2 * config.key_value_heads])
        w_r = self.position.weight.view(config.heads, config.head_width, -1).to(dtype)
        by_content = queries + self.content_bias[:, None].to(dtype)
        by_distance = (queries + self.position_bias[:, None].to(dtype)) @ w_r
        turned = [rotate(by_content, angles.rotary), rotate(by_distance, angles.sinusoid)]
        mixed = mix(torch.cat(turned, dim=2), states.view(2, -1, *states.shape[1:]))
        return mixed.transpose(0, 1).flatten(1)

    @staticmethod
    def gate(projected: Tensor) -> Tensor:
        """From `gate_up`'s output to `down`'s input."""
        gate, up = projected.chunk(2, dim=1)
        return F.silu(gate) * up

    def forward(self, x: Tensor, angles: Angles, mix: Mix) -> Tensor:
        x = x + self.output(self.attend(self.query_key_value(self.attention_norm(x)), angles, mix))
        out: Tensor = x + self.down(self.gate(self.gate_up(self.feed_forward_norm(x))))
        return out


class Decoder(nn.Module):
    words: Tensor

    def __init__(self, config: DecoderConfig) -> None:
        super().__init__()
        self.config = config
        self.register_buffer("words", torch.empty(config.vocabulary, config.width), False)
        self.feelings = nn.Parameter(torch.zeros(len(FEELINGS), config.width))
        self.layers = nn.ModuleList(Layer(config) for _ in range(config.layers))
        self.norm = Norm(config)

    def layer(self, number: int) -> Layer:
        return cast(Layer, self.layers[number])

    def set_base(self, tensors: dict[str, Tensor], dtype: torch.dtype = torch.float32) -> None:
        """Products are computed in the matrices' `dtype`. The rest has the adapter's."""
        for name, tensor in tensors.items():
            owner, _, field = name.rpartition(".")
            if tensor.shape != self.get_buffer(name).shape:
                raise ValueError(f"{name} has the shape {list(tensor.shape)}")
            held = dtype if tensor.ndim == 2 else self.feelings.dtype
            setattr(self.get_submodule(owner), field, tensor.to(self.feelings.device, held))

    def embed(self, tokens: Tensor, feelings: Tensor) -> Tensor:
        """normalise(word + feeling), put back at the word's own mean and deviation.

        Where the feelings [T, 33] are all zero, that is the word itself.
        """
        words = self.words[tokens.to(self.words.device)].to(self.feelings.dtype)
        variance, mean = torch.var_mean(words, dim=-1, correction=0, keepdim=True)
        summed = words + feelings.to(words) @ self.feelings
        normed = F.layer_norm(summed, [self.config.width], eps=self.config.epsilon)
        return normed * (variance + self.config.epsilon).sqrt() + mean

    def forward(
        self, tokens: Tensor, feelings: Tensor, positions: Tensor, mixes: Sequence[Mix]
    ) -> Tensor:
        """The last layer's output [T, width], given a `Mix` for each layer."""
        with torch.autocast(self.words.device.type, enabled=False):
            x, angles = self.embed(tokens, feelings), self.angles(positions)
            for layer, mix in zip(self.layers, mixes, strict=True):
                x = layer(x, angles, mix)
        return x

    def angles(self, positions: Tensor) -> Angles:
        return Angles.at(positions, self.config, self.words)

    def logits(self, x: Tensor) -> Tensor:
        with torch.autocast(self.words.device.type, enabled=False):
            rows = F.pad(self.norm(x), (0, 0, 0, -len(x) % ROW_STEP)).to(self.words.dtype)
            return F.linear(rows, self.words)[: len(x)].float()
