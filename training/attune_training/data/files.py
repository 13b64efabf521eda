"""Reads text files, and names the line that is wrong."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import webencodings

T = TypeVar("T")
LINE_END = re.compile(r"\r\n?|\n")


class DataError(Exception):
    """A data file is missing or malformed."""


def read_text(path: Path, encoding: str | None = None) -> str:
    """A file's text, with plain line ends.

    `encoding` is the value of `--encoding`, for a command that has it. A byte order mark overrides
    it, as in a browser and in `cli/lines.ts`.
    """

    def refusal(before: str, cause: str, example: str) -> DataError:
        flag = f", or give its encoding, such as --encoding {example}" if encoding else ""
        line = len(LINE_END.split(before))
        return DataError(f"{path}, line {line} {cause}. Save the file as UTF-8{flag}.")

    try:
        text, _ = webencodings.decode(path.read_bytes(), encoding or "utf-8", errors="strict")
    except OSError as error:
        raise DataError(f"Can't read {path}: {error}") from error
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode("latin-1")
        raise refusal(before, f"is not {error.encoding.upper()} text", "windows-1252") from error
    if "\0" in text:
        raise refusal(text.partition("\0")[0], "has zero bytes, so it is not text", "utf-16le")
    return LINE_END.sub("\n", text)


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
