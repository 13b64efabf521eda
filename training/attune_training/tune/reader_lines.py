"""A line of a file for the reader: a text, with feelings, emotions or labels of one's own."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial

from tokenizers import Tokenizer

from ..data.files import DataError
from ..labels import EMOTIONS, FEELINGS
from ..loop import log
from ..reader.tuned import OwnLabels
from .lines import (
    BadLine,
    Row,
    as_read,
    folded,
    known,
    read_records,
    shown,
    split,
    tally,
    text_of,
    tidy,
)
from .options import Options

HEADS = ["feelings", "emotions", "labels"]
MOST_LABELS = 1_000


@dataclass(frozen=True)
class Labelled:
    text: str
    #: For each head that the line speaks of, the names that hold.
    names: dict[str, list[str]]

    def key(self) -> str:
        return self.text.rstrip(".!? ")

    def tags(self) -> list[str]:
        return [f"{head}: {name}" for head, names in self.names.items() for name in names]


def _name(head: str, value: object) -> str:
    if head == "feelings":
        return known(value, FEELINGS, 'a feeling (a name of your own goes under "label")')
    if head == "emotions":
        return known(value, EMOTIONS, 'an emotion (a name of your own goes under "label")')
    if isinstance(value, str) and tidy(value):
        return tidy(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # as pandas writes a column of whole numbers with a gap in it
    if isinstance(value, int):
        return shown(value)
    raise BadLine(f"a label must be a name or a whole number, not {shown(value)}")


def _names(row: Row, head: str) -> list[str] | None:
    one, many = row.pop(head.removesuffix("s"), None), row.pop(head, None)
    # `attune classify --json` writes its probabilities under the plural.
    if one is not None and many is not None and not isinstance(many, dict):
        raise BadLine(f'it has both "{head.removesuffix("s")}" and "{head}": keep one')
    value = many if one is None else one
    if value is None or (value == [] and head == "feelings"):
        return None
    return sorted({_name(head, each) for each in (value if isinstance(value, list) else [value])})


def _parse(tokenizer: Tokenizer, row: Row) -> Labelled:
    text = as_read(text_of(row.pop("text", None), '"text"'), tokenizer)
    if not text:
        raise BadLine('"text" has nothing that the reader can read: it reads the Latin alphabet')
    names = {head: found for head in HEADS if (found := _names(row, head)) is not None}
    if not names:
        others = f", only {', '.join(map(shown, row))}" if row else ""
        raise BadLine(f'it has no "feeling", "emotions" or "label"{others}')
    return Labelled(text, names)


def _spellings(records: list[Labelled]) -> dict[str, str]:
    """A label that is spelt in several ways is spelt as it most often is."""
    counts = Counter(name for record in records for name in record.names.get("labels", []))
    spellings: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (-counts[name], name)):
        if spellings.setdefault(folded(name), name) != name:
            log(f"Taking {shown(name)} as {shown(spellings[folded(name)])}")
    return spellings


def _respelt(record: Labelled, spellings: dict[str, str]) -> Labelled:
    if "labels" not in record.names:
        return record
    for name in record.names["labels"]:
        if folded(name) not in spellings:
            raise BadLine(f"no line to train on has the label {shown(name)}")
    labels = sorted({spellings[folded(name)] for name in record.names["labels"]})
    return replace(record, names=record.names | {"labels": labels})


def _own_labels(records: list[Labelled]) -> OwnLabels | None:
    given = [record.names["labels"] for record in records if "labels" in record.names]
    if not given:
        return None
    own = OwnLabels(sorted({n for names in given for n in names}), any(len(n) != 1 for n in given))
    if len(own.names) < (1 if own.multiple else 2):
        raise DataError("Every line has the same label, so there is nothing to tell apart")
    if len(own.names) > MOST_LABELS:
        raise DataError(f"There are {len(own.names):,} labels, and there may be {MOST_LABELS:,}")
    return own


def read_labelled(
    options: Options, tokenizer: Tokenizer
) -> tuple[list[Labelled], list[Labelled], OwnLabels | None]:
    """The lines to train on, the lines to measure on, and the labels of their own."""
    records = read_records(options.file, partial(_parse, tokenizer), options.encoding)
    spellings = _spellings(records)
    records = [_respelt(record, spellings) for record in records]
    own = _own_labels(records)
    for head in HEADS:
        if names := [name for record in records for name in record.names.get(head, [])]:
            log(f"{head.title()}: {tally(names)}")
    counts = Counter(name for record in records for name in record.names.get("labels", []))
    if lone := [name for name, count in counts.items() if count == 1]:
        log(f"Labels on just one line, which may be slips: {tally(lone)}")
    if own:
        log(f"A text takes {'any number' if own.multiple else 'just one'} of the labels")
    train, held = split(records, lambda row: _respelt(_parse(tokenizer, row), spellings), options)
    return train, held, own
