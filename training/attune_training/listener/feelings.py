"""The feelings that a listener is given for the person's messages."""

from collections.abc import Sequence
from itertools import islice

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional as F

from ..labels import FEELINGS
from ..reader.model import Reader, read
from ..reader.mood import follow_all


def only_feeling(feeling: int) -> Tensor:
    return F.one_hot(torch.tensor(feeling), len(FEELINGS)).float()


def predicted(reader: tuple[Reader, Tokenizer], talks: Sequence[list[str]]) -> list[list[Tensor]]:
    """For each conversation, the feelings that the product would give each answered message."""
    readings = iter(read(*reader, [said for talk in talks for said in talk[:-1:2]]).feelings)
    return [follow_all(islice(readings, len(talk) // 2)) for talk in talks]
