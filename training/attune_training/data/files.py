"""Reads text files, and names the line that is wrong."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


class DataError(Exception):
    """A data file is missing or malformed."""


def read_text(path: Path) -> str:
    """A file's text with plain line ends, however it was saved."""
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise DataError(f"Can't read {path}: {error}") from error
    try:
        text = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = raw.decode("cp1252", errors="replace")
    return re.sub(r"\r\n?", "\n", text)


def read_lines(path: Path, parse: Callable[[str], T]) -> list[T]:
    """Parses each line that is not blank, and names the first that can't be parsed."""
    records = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if line.strip():
            try:
                records.append(parse(line))
            except (ValueError, KeyError, IndexError, TypeError) as error:
                raise DataError(f"{path}, line {number}: {error!r}") from error
    return records
