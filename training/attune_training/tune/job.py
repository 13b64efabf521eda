"""What the command needs of either model, and the table of figures that it prints."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from tokenizers import Tokenizer
from torch import Tensor

from ..checkpoint import Identity
from ..listener.decoder.model import Decoder
from ..listener.encoder_decoder.model import Listener
from ..reader.tuned import TunedReader

M = TypeVar("M", TunedReader, Listener, Decoder)


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    #: A format specification.
    style: str
    #: Whether it is a loss on the held-out lines, which training should lower.
    is_loss: bool = False

    def __str__(self) -> str:
        return format(self.value, self.style)


@dataclass(frozen=True)
class Job(Generic[M]):
    model: M
    tokenizer: Tokenizer
    groups: list[dict[str, Any]]
    batches: Sequence[Any]
    loss: Callable[[Any], Tensor]
    identity: Identity
    load: Callable[[Path], tuple[M, Tokenizer]]
    #: The figures on the held-out lines.
    measure: Callable[[M], list[Figure]]
    #: The figures on the corpus, which show what has been forgotten.
    measure_kept: Callable[[M], list[Figure]]

    def figures(self, model: M) -> list[Figure]:
        return self.measure(model) + self.measure_kept(model)


def table(before: list[Figure], after: list[Figure], unrounded: list[Figure]) -> str:
    width = max(len(figure.name) for figure in before)
    rows = [("", "Before", "After", "Unrounded")]
    rows += [
        (a.name, str(a), str(b), str(c)) for a, b, c in zip(before, after, unrounded, strict=True)
    ]
    return "\n".join(
        name.ljust(width) + "".join(c.rjust(11) for c in cells) for name, *cells in rows
    )


def warnings(before: list[Figure], after: list[Figure], unrounded: list[Figure]) -> list[str]:
    found = []
    for start, end, exact in zip(before, after, unrounded, strict=True):
        gain, exact_gain = start.value - end.value, start.value - exact.value
        if start.is_loss and exact_gain > 0 and gain < exact_gain / 2:
            found.append(
                f"{start.name}: most of the gain was rounded away. Raise --rate or --epochs."
            )
        elif start.is_loss and gain <= 0:
            found.append(f"{start.name} is no better. Add lines, or lower --rate or --epochs.")
    return found
