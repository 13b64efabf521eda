"""Reads EmpatheticDialogues (ED), GoEmotions and the committed corpus."""

import hashlib
import json
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from .labels import EMOTIONS, FEELINGS

CORPUS = Path(__file__).parent.parent / "corpus"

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


def read_lines(path: Path, parse: Callable[[str], T]) -> list[T]:
    """Parses each line that is not blank, and names the first that can't be parsed."""
    try:
        raw = path.read_bytes()
        text = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise DataError(f"Can't read {path}: {error}") from error
    records = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        if line.strip():
            try:
                records.append(parse(line))
            except (ValueError, KeyError, IndexError, TypeError) as error:
                raise DataError(f"{path}, line {number}: {error!r}") from error
    return records


def read_conversations(data: Path, split: str) -> list[Conversation]:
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


def read_neutral(split: str) -> list[str]:
    """The model-written neutral messages: every fifteenth is `valid`, and the rest `train`."""
    messages = read_lines(CORPUS / "neutral.txt", str.strip)
    return [text for i, text in enumerate(messages) if (i % 15 == 0) == (split == "valid")]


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
