"""Reads the corpus's labelled messages. `docs/training.md` describes the files."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..labels import CUES, FEELINGS, LEVELS, READER_TOPICS
from .corpus import is_validation, lines_of_split
from .files import DataError, read_lines, read_text

QUESTION, ALTERNATIVE, NO_LABEL = "> ", "+ ", "-"
#: One message in so many is kept aside for validation.
VALID_EVERY = 20


@dataclass(frozen=True)
class Context:
    """What was said before a message."""

    #: The question that the message answers.
    question: str = ""
    #: The person's earlier messages, oldest first.
    earlier: tuple[str, ...] = ()


NO_CONTEXT = Context()


@dataclass(frozen=True)
class Labelled:
    """A message, labelled with what it adds to its context."""

    text: str
    level: str = "none"
    topic: str = "ordinary"
    cues: tuple[str, ...] = ()
    context: Context = NO_CONTEXT


@dataclass(frozen=True)
class Felt:
    text: str
    feelings: list[int]


def _files(corpus: Path, folder: str) -> Iterator[tuple[str, Path]]:
    return ((f"{folder}/{path.name}", path) for path in sorted((corpus / folder).glob("*")))


def _is_in(split: str, text: str) -> bool:
    """By the text, so that a message that is given in two contexts is in one split."""
    return (zlib.crc32(text.encode()) % VALID_EVERY == 0) == (split == "valid")


def _fields(line: str) -> tuple[list[str], str]:
    labels, _, text = line.partition(" | ")
    if not labels.split() or not text.strip():
        raise ValueError("expected 'labels | message'")
    return labels.split(), text.strip()


def _parse(line: str, context: Context) -> Labelled:
    labels, text = _fields(line)
    signs = [label for label in labels if "." in label]
    cues = () if labels == [NO_LABEL] else tuple(label for label in labels if "." not in label)
    level, _, topic = (signs or ["none.ordinary"])[0].partition(".")
    if len(signs) > 1 or level not in LEVELS or topic not in READER_TOPICS:
        raise ValueError(f"{' '.join(signs)} is not one level and one topic")
    if unknown := [cue for cue in cues if cue not in CUES]:
        raise ValueError(f"there is no cue {unknown[0]!r}")
    return Labelled(text, level, topic, cues, context)


def read_labelled_file(path: Path) -> list[Labelled]:
    messages, context = [], NO_CONTEXT
    for number, line in enumerate(map(str.strip, read_text(path).split("\n")), start=1):
        if not line:
            context = NO_CONTEXT
        elif line.startswith(QUESTION):
            context = replace(context, question=line.removeprefix(QUESTION))
        else:
            try:
                messages.append(_parse(line.removeprefix(ALTERNATIVE), context))
            except ValueError as error:
                raise DataError(f"{path}, line {number}: {error}") from error
            if not line.startswith(ALTERNATIVE):
                context = Context(earlier=(*context.earlier, messages[-1].text))
    return messages


def read_labelled(corpus: Path, split: str) -> dict[str, list[Labelled]]:
    """The messages of each file in `labelled/`, by its path in the corpus."""
    return {
        name: [m for m in read_labelled_file(path) if is_validation(path) or _is_in(split, m.text)]
        for name, path in _files(corpus, "labelled")
        if split == "valid" or not is_validation(path)
    }


def read_signs(corpus: Path, split: str) -> dict[str, list[Labelled]]:
    """The same for `safety/`, whose files are `level.topic.txt` or `level.topic.anything.txt`."""
    signs = {}
    for name, path in _files(corpus, "safety"):
        level, topic, *_ = *path.stem.split("."), ""
        if level not in LEVELS or topic not in READER_TOPICS:
            raise DataError(f"{path} is not named for a risk and a topic")
        lines = lines_of_split(read_lines(path, str.strip), split)
        signs[name] = [Labelled(text, level, topic) for text in lines]
    if not signs:
        raise DataError(f"The corpus has no files in {corpus / 'safety'}")
    return signs


def read_felt(corpus: Path, split: str) -> dict[str, list[Felt]]:
    """The same for `feelings/`."""

    def parse(line: str) -> Felt:
        names, text = _fields(line)
        return Felt(text, [FEELINGS.index(name) for name in names])

    return {
        name: [felt for felt in read_lines(path, parse) if _is_in(split, felt.text)]
        for name, path in _files(corpus, "feelings")
    }
