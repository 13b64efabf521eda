"""Reads messages in their contexts, as the product's `Reader.screen` reads a window."""

from collections.abc import Sequence
from itertools import groupby

import torch
from tokenizers import Tokenizer
from torch import Tensor

from ..data.labelled import Context
from .model import Reader, windows
from .packing import Group, context_tokens, pack

BATCH_TOKENS = 1_500
#: The heads whose labels can hold together.
MULTIPLE = ("emotions", "cues")


def group_of(model: Reader, tokenizer: Tokenizer, context: Context, texts: list[str]) -> Group:
    """Of a long text, it takes the first window."""
    messages = [windows(tokenizer.encode(text).ids, model.config)[0] for text in texts]
    return Group(context_tokens(tokenizer, context, model.config.context_tokens), messages)


def logits_of(model: Reader, groups: list[Group]) -> dict[str, Tensor]:
    return model.in_context(pack(groups, model.config.window_tokens, model.config.context_tokens))


@torch.no_grad()
def probabilities(model: Reader, groups: list[Group]) -> dict[str, Tensor]:
    """Each head's probabilities for each of the groups' messages."""
    model.eval()
    batches: list[list[Group]] = [[]]
    for group in groups:
        if sum(map(len, batches[-1])) >= BATCH_TOKENS:
            batches.append([])
        batches[-1].append(group)
    outputs = [logits_of(model, batch) for batch in batches]
    logits = {head: torch.cat([output[head] for output in outputs]) for head in outputs[0]}
    return {head: x.sigmoid() if head in MULTIPLE else x.softmax(-1) for head, x in logits.items()}


def screen(
    model: Reader, tokenizer: Tokenizer, messages: Sequence[tuple[Context, str]]
) -> dict[str, Tensor]:
    groups = []
    for context, run in groupby(messages, lambda message: message[0]):
        texts = [text for _, text in run]
        groups += [
            group_of(model, tokenizer, context, texts[i : i + 6]) for i in range(0, len(texts), 6)
        ]
    return probabilities(model, groups)
