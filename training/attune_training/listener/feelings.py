"""The feelings that a listener is given for the person's messages."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional as F

from ..devices import device
from ..labels import FEELINGS
from ..reader.model import Reader, read
from ..reader.mood import follow_all
from ..weights import load_reader

#: For each conversation, the feelings that the product would give each of the person's messages.
Sense = Callable[[Sequence[list[str]]], list[list[Tensor]]]


def only_feeling(feeling: int) -> Tensor:
    return F.one_hot(torch.tensor(feeling), len(FEELINGS)).float()


def predicted(reader: tuple[Reader, Tokenizer], talks: Sequence[list[str]]) -> list[list[Tensor]]:
    """For each conversation, the feelings that the product would give each answered message."""
    readings = iter(read(*reader, [said for talk in talks for said in talk[:-1:2]]).feelings)
    return [follow_all(islice(readings, len(talk) // 2)) for talk in talks]


def sense_of(weights: Path) -> Sense:
    reader, tokenizer = load_reader(weights)
    return partial(predicted, (reader.to(device()), tokenizer))
