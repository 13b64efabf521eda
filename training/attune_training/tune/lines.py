"""Checks a JSON Lines file, and holds some of it out."""

import difflib
import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path
from typing import Any, Protocol, TypeVar

from tokenizers import Tokenizer

from ..checkpoint import digest
from ..data.files import DataError, read_text
from ..loop import log
from .options import Options

#: As in `common/conversation.ts`.
MAX_CHARACTERS = 8_000
FEWEST_LINES = 10

Row = dict[str, Any]


class BadLine(Exception):
    """Says what is wrong with a line, in words for whoever wrote it."""


class Record(Protocol):
    def key(self) -> str:
        """Lines with the same key are near enough the same, and are held out together."""

    def tags(self) -> list[str]:
        """What it teaches. Each tag is held out in proportion, and never wholly."""


R = TypeVar("R", bound=Record)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 60 else text[:57] + "..."


def tidy(text: str) -> str:
    """Also drops half of an emoji, which JSON can hold and no tokenizer takes."""
    return " ".join(unicodedata.normalize("NFC", text.encode(errors="ignore").decode()).split())


def folded(name: str) -> str:
    """What a name's spellings have in common: case, width and a last full stop don't count."""
    plain = unicodedata.normalize("NFKC", tidy(name)).casefold()
    return plain.rstrip(".") or plain


def as_read(text: str, tokenizer: Tokenizer) -> str:
    """So that texts which the model can't tell apart count as the same."""
    return str(tokenizer.normalizer.normalize_str(text))


def fields(value: object, what: str) -> Row:
    """An object's fields that hold something, by their names in lower case."""
    if not isinstance(value, dict):
        raise BadLine(f"{what} must be an object in braces, not {shown(value)}")
    return {
        tidy(name).lower(): held
        for name, held in value.items()
        if held is not None and not (isinstance(held, str) and not tidy(held))
    }


def text_of(value: object, what: str) -> str:
    if value is None:
        raise BadLine(f"{what} is missing or empty")
    if not isinstance(value, str):
        raise BadLine(f"{what} must be text in quotes, not {shown(value)}")
    if len(value) > MAX_CHARACTERS:
        raise BadLine(f"{what} has {len(value):,} characters, and may have {MAX_CHARACTERS:,}")
    return tidy(value)


def known(value: object, names: list[str], what: str) -> str:
    name = folded(value) if isinstance(value, str) else ""
    if name in names:
        return name
    near = difflib.get_close_matches(name, names, 1, 0.7)
    hint = f'Did you mean "{near[0]}"?' if near else f"Choose from {', '.join(names)}."
    raise BadLine(f"{shown(value)} is not {what}. {hint}")


def _row(line: str) -> Row:
    if not line.startswith("{"):
        raise BadLine("it doesn't start with {. JSON Lines has one whole object on each line")
    try:
        return fields(json.loads(line, strict=False), "a line")
    except json.JSONDecodeError as error:
        if line.endswith("},") and error.pos == len(line) - 1:
            raise BadLine("it ends in a comma, and JSON Lines has none between lines") from error
        raise BadLine(f"it is not valid JSON: {error.msg} (column {error.colno})") from error
    except (RecursionError, ValueError) as error:
        raise BadLine("it has a number too long, or brackets too deep, to read") from error


def read_records(path: Path, parse: Callable[[Row], R], encoding: str) -> list[R]:
    """Names every bad line. `parse` takes the fields that it uses out of the row."""
    records: list[R] = []
    causes: list[tuple[int, str | None]] = []
    unused: Counter[str] = Counter()
    text = read_text(path, encoding)
    if re.match(r"\s*\[\s*\{", text) and text.rstrip().endswith("]"):
        raise DataError(
            f"{path} is a JSON array, and not JSON Lines. `jq -c '.[]' FILE` puts each object on "
            "a line of its own."
        )
    for number, raw in enumerate(text.split("\n"), start=1):
        # Joining files leaves their byte order marks inside, and old tools end one with Ctrl-Z.
        if line := raw.strip("\ufeff\x1a").strip():
            try:
                row = _row(line)
                records.append(parse(row))
                unused.update(row.keys())
                causes.append((number, None))
            except BadLine as error:
                causes.append((number, str(error)))

    faults = []
    for cause, run in groupby(causes, key=lambda each: each[1]):
        first, *rest = (number for number, _ in run)
        if cause:
            where = f"lines {first} to {rest[-1]}" if rest else f"line {first}"
            faults.append(f"{path}, {where}: {cause}")
    if faults:
        bad = counted(len(causes) - len(records), "bad line")
        raise DataError("\n".join([*faults, f"{bad} of {len(causes):,}. Nothing was trained."]))
    if not records:
        raise DataError(f"{path} is empty")
    log(f"{path}: {counted(len(records), 'line')}, all good")
    if unused:
        log(f"Fields that are not used: {tally(unused.elements())}")
    return records


def tally(names: Iterable[str]) -> str:
    counts = Counter(names).most_common()
    listed = ", ".join(f"{shown(name)} {number:,}" for name, number in counts[:40])
    return listed + f", and {len(counts) - 40} more" * (len(counts) > 40)


def hold_out(records: list[R], share: float, seed: int) -> tuple[list[R], list[R]]:
    """The lines to train on, and those to measure on. The file's order changes neither."""
    by_key: dict[str, list[R]] = defaultdict(list)
    for record in sorted(records, key=digest):
        by_key[record.key()].append(record)
    groups = sorted(by_key.values(), key=lambda g: (g[0].tags(), digest(seed, g[0].key())))
    left = Counter(tag for record in records for tag in record.tags())
    train: list[R] = []
    held: list[R] = []
    for group in groups:
        tags = Counter(tag for record in group for tag in record.tags())
        is_due = len(held) + len(group) / 2 <= share * (len(train) + len(held) + len(group))
        if is_due and all(left[tag] > number for tag, number in tags.items()):
            held += group
            left.subtract(tags)
        else:
            train += group
    return train, held


def split(records: list[R], parse: Callable[[Row], R], options: Options) -> tuple[list[R], list[R]]:
    """`parse` reads the lines of `--valid`."""
    different = len({record.key() for record in records})
    if different < FEWEST_LINES:
        found = counted(different, "different line")
        raise DataError(f"{options.file} has {found}, and training needs {FEWEST_LINES} or more")
    if options.valid:
        held = read_records(options.valid, parse, options.encoding)
        keys = {record.key() for record in held}
        train = sorted((record for record in records if record.key() not in keys), key=digest)
        if len(train) < len(records):
            both = counted(len(records) - len(train), "line")
            log(f"Not training on {both} that {options.valid} has too")
    else:
        train, held = hold_out(records, options.valid_share, options.seed)
    if not train:
        raise DataError("Every line is held out, which leaves none to train on")
    if not held:
        raise DataError(
            "No line can be held out to measure on. Raise --valid-share, give each label more "
            "than one line, or give --valid FILE."
        )
    log(f"{counted(len(train), 'line')} to train on, and {len(held):,} held out")
    return train, held
