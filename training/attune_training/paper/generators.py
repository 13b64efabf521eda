"""Five generators at Goel et al.'s size: theirs, and the four that it is compared with.

The Transformers are made of the listener's blocks, so that the paper's runs on its engine.
"""

from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..labels import GROUPS, OWN_VOICE
from ..layers import Linear, product
from ..listener.encoder_decoder.model import (
    MASKED,
    Attention,
    Batch,
    Listener,
    ListenerConfig,
    Stack,
    sinusoid,
)
from .classifier import GROUP_OF

DROPOUT = 0.1
#: Every token of the context is in the message that is being answered.
NO_AGE = torch.zeros(1, 1, 1, dtype=torch.long)

Emotion = Literal["none", "prepended", "added"]


@dataclass(frozen=True)
class GeneratorConfig(ListenerConfig):
    width: int = 256
    heads: int = 8
    head_width: int = 32
    feed_forward: int = 512
    layers: int = 2
    #: It reads one message, so ages play no part.
    max_age: int = 1
    plain_norm: bool = True


class PlainListener(Listener):
    """The paper's generator as it is exported, and as the product runs it."""

    def embed(self, tokens: Tensor, feelings: Tensor) -> Tensor:
        """word + feeling, less its mean, over its standard deviation."""
        summed = self.words(tokens) + self.feeling_scale * product(feelings, self.feelings)
        return F.layer_norm(summed, [self.config.width], eps=self.config.epsilon)


class Generator(nn.Module):
    """Embeddings are multiplied by √width, as in Vaswani et al."""

    def __init__(self, config: GeneratorConfig, emotion: Emotion) -> None:
        super().__init__()
        self.config, self.emotion = config, emotion
        self.scale: float = config.width**0.5
        # A prepended group is a token of its own, after the words.
        tokens = config.vocabulary + len(GROUPS) * (emotion == "prepended")
        self.words = nn.Embedding(tokens, config.width)
        self.logits = Linear(config.width, config.vocabulary, bias=False)
        self.dropout = nn.Dropout(DROPOUT)
        nn.init.normal_(self.words.weight, std=0.5 / self.scale)

    def embed(self, tokens: Tensor) -> Tensor:
        words: Tensor = self.words(tokens)
        return words * self.scale

    def encode(self, batch: Batch) -> Tensor:
        """[B, S, width]"""
        raise NotImplementedError

    def decode(self, inputs: Tensor, mask: Tensor, encoded: Tensor, cross_mask: Tensor) -> Tensor:
        """[B, T, width]"""
        raise NotImplementedError

    def forward(self, batch: Batch) -> Tensor:
        """The logits at each reply token that is not padding: [tokens, vocabulary]."""
        x = self.decode(batch.reply_inputs, batch.reply_mask, self.encode(batch), batch.cross_mask)
        logits: Tensor = self.logits(x[batch.reply_targets >= 0])
        return logits


class Recurrent(Generator):
    """An LSTM encoder and decoder, with Luong's multiplicative attention."""

    def __init__(self, config: GeneratorConfig) -> None:
        super().__init__(config, "none")
        width, layers = config.width, config.layers
        self.encoder = nn.LSTM(width, width, layers, batch_first=True, dropout=DROPOUT)
        self.decoder = nn.LSTM(width, width, layers, batch_first=True, dropout=DROPOUT)
        self.query = Linear(width, width, bias=False)
        self.combine = Linear(2 * width, width)

    def encode(self, batch: Batch) -> Tensor:
        encoded: Tensor = self.encoder(self.dropout(self.embed(batch.context)))[0]
        return encoded

    def decode(self, inputs: Tensor, mask: Tensor, encoded: Tensor, cross_mask: Tensor) -> Tensor:
        states, _ = self.decoder(self.dropout(self.embed(inputs)))
        scores = product(self.query(states), encoded.mT).masked_fill(~cross_mask, MASKED)
        attended = product(scores.softmax(-1), encoded)
        out: Tensor = self.dropout(self.combine(torch.cat([states, attended], -1)).tanh())
        return out


class ScaledQuery(Linear):
    """Divides by √d, which the listener's attention leaves out."""

    def __init__(self, config: ListenerConfig) -> None:
        super().__init__(config.width, config.heads * config.head_width, bias=False)
        self.scale: float = config.head_width**-0.5

    def forward(self, input: Tensor) -> Tensor:
        return super().forward(input) * self.scale


class AbsoluteAttention(Attention):
    """Self-attention by content alone: the positions are in the embeddings."""

    def forward(self, x: Tensor, mask: Tensor, _distance_bias: Tensor) -> Tensor:
        normed = self.norm(x)
        queries, keys, values = self.project(normed, normed)
        return self.mix(product(queries, keys.mT), mask, values)


def _stack(config: GeneratorConfig, *, cross: bool, relative: bool) -> Stack:
    """A listener's stack with dropout and 1/√d. The biases that the paper lacks stay at zero."""
    stack = Stack(config, cross=cross)
    if not relative:
        stack.attention = nn.ModuleList(AbsoluteAttention(config) for _ in range(config.layers))
    for block in [*stack.attention, *stack.cross]:
        block.query = ScaledQuery(config)
    for block in [*stack.attention, *stack.cross, *stack.feed_forward]:
        block.register_forward_hook(lambda block, _, out: F.dropout(out, DROPOUT, block.training))
    for name, parameter in stack.named_parameters():
        if name.endswith(("distance_bias", "age_bias")):
            parameter.requires_grad_(False).zero_()
    return stack


class Transformer(Generator):
    """With `relative`, Transformer-XL. Without, Vaswani et al.'s, with sinusoids added."""

    def __init__(self, config: GeneratorConfig, emotion: Emotion, *, relative: bool) -> None:
        super().__init__(config, emotion)
        self.relative = relative
        self.encoder = _stack(config, cross=False, relative=relative)
        self.decoder = _stack(config, cross=True, relative=relative)
        # Drawn last, so that the variants of one seed share every other starting weight.
        if emotion == "added":
            self.groups = nn.Parameter(torch.randn(len(GROUPS), config.width) * 0.5 / self.scale)

    def feeling_table(self) -> Tensor:
        """[34, width]: each feeling has its group's embedding. Neutral and own voice have none."""
        return F.pad(self.groups[GROUP_OF] * self.scale, (0, 0, 0, OWN_VOICE + 1 - len(GROUP_OF)))

    def embed(self, tokens: Tensor) -> Tensor:
        if self.relative:
            return super().embed(tokens)
        length = tokens.shape[1]
        reach = ListenerConfig(0, max_distance=length, sinusoid_width=self.config.width)
        return super().embed(tokens) + sinusoid(reach)[length:-1]

    def encode(self, batch: Batch) -> Tensor:
        x = self.embed(batch.context)
        if self.emotion == "added":
            summed = x + product(batch.feelings, self.feeling_table())
            x = F.layer_norm(summed, [self.config.width], eps=self.config.epsilon)
        encoded: Tensor = self.encoder(self.dropout(x), batch.context_mask)
        return encoded

    def decode(self, inputs: Tensor, mask: Tensor, encoded: Tensor, cross_mask: Tensor) -> Tensor:
        x = self.dropout(self.embed(inputs))
        decoded: Tensor = self.decoder(x, mask, encoded, cross_mask, NO_AGE)
        return decoded

    @torch.no_grad()
    def as_listener(self) -> PlainListener:
        """The same function under the listener's tensor names, with the constants folded in."""
        state = {name: tensor for name, tensor in self.state_dict().items() if name != "groups"}
        for name, module in self.named_modules():
            if isinstance(module, ScaledQuery):
                state[f"{name}.weight"] = module.weight * module.scale
        state["words.weight"] = self.words.weight * self.scale
        listener = PlainListener(self.config)
        listener.load_state_dict(
            state | {"feelings": self.feeling_table(), "feeling_scale": torch.ones(1)}
        )
        return listener.eval()


class Exported(Generator):
    """Scores the weights that the product runs just as the others are scored."""

    def __init__(self, listener: PlainListener) -> None:
        super().__init__(GeneratorConfig(**vars(listener.config)), "added")
        self.listener, self.words, self.logits = listener, listener.words, listener.logits

    def encode(self, batch: Batch) -> Tensor:
        x = self.listener.embed(batch.context, batch.feelings)
        encoded: Tensor = self.listener.encoder(x, batch.context_mask)
        return encoded

    def decode(self, inputs: Tensor, mask: Tensor, encoded: Tensor, cross_mask: Tensor) -> Tensor:
        x: Tensor = self.listener.decoder(self.words(inputs), mask, encoded, cross_mask, NO_AGE)
        return x


#: The paper's own, which is shipped.
PAPER = "xl-added"
VARIANTS = [PAPER, "xl", "xl-prepended", "transformer", "lstm"]


def build_generator(variant: str, config: GeneratorConfig) -> Generator:
    if variant == "lstm":
        return Recurrent(config)
    emotions: dict[str, Emotion] = {PAPER: "added", "xl-prepended": "prepended"}
    return Transformer(config, emotions.get(variant, "none"), relative=variant != "transformer")
