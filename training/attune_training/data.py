"""Reads EmpatheticDialogues (ED) and GoEmotions."""

import hashlib
import json
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from .labels import EMOTIONS, FEELINGS

T = TypeVar("T")


class DataError(Exception):
    """A data file is missing or malformed."""


@dataclass(frozen=True)
class Conversation:
    """One ED conversation. The speaker goes first, and turns alternate."""

    conv_id: str
    feeling: int
    situation: str
    utterances: list[str]


@dataclass(frozen=True)
class Comment:
    """One GoEmotions comment."""

    text: str
    emotions: list[int]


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


def _read_publishers_csv(path: Path) -> list[Conversation]:
    """One utterance a row. Quotes are not escaped, and a comma in a text is `_comma_`."""
    conversations: dict[str, Conversation] = {}

    def add(line: str) -> None:
        conv_id, _, label, situation, _, said, *_ = (
            cell.replace("_comma_", ",").strip() for cell in line.split(",")
        )
        if conv_id != "conv_id":
            first = Conversation(conv_id, FEELINGS.index(label), situation, [])
            conversations.setdefault(conv_id, first).utterances.append(said)

    read_lines(path, add)
    return list(conversations.values())


def read_conversations(data: Path, split: str) -> list[Conversation]:
    """From JSON Lines, or from the publisher's archive as it unpacks."""
    published = data / "empatheticdialogues" / f"{split}.csv"
    if published.exists():
        return _read_publishers_csv(published)

    def parse(line: str) -> Conversation:
        row = json.loads(line)
        feeling = FEELINGS.index(row["emotion"])
        return Conversation(row["conv_id"], feeling, row["situation"], row["utterances"])

    return read_lines(data / "empathetic-dialogues" / f"{split}.jsonl", parse)


def read_comments(data: Path, split: str) -> list[Comment]:
    def parse(line: str) -> Comment:
        text, labels = line.split("\t")[:2]
        emotions = [int(label) for label in labels.split(",")]
        if not all(0 <= emotion < len(EMOTIONS) for emotion in emotions):
            raise ValueError(f"no such emotion in {labels}")
        return Comment(text, emotions)

    return read_lines(data / "goemotions" / f"{split}.tsv", parse)


def seeded_sample(conversations: list[Conversation], count: int) -> list[Conversation]:
    """The conversations that `attune evaluate` scores: those whose seeded hashes sort first."""

    def key(conversation: Conversation) -> str:
        return hashlib.sha256(f"0:{conversation.conv_id}".encode()).hexdigest()

    return sorted(conversations, key=key)[:count]


def casual(text: str, rng: random.Random) -> str:
    """Retypes a tidy sentence as people type in a chat, so that tidiness carries no meaning."""
    text = text.lower().rstrip(".! ")
    if rng.random() < 0.5:
        text = re.sub(r"[.,!']", "", text)
    return text or "."
