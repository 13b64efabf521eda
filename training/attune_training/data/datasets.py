"""Reads EmpatheticDialogues (ED) and GoEmotions."""

import hashlib
import json
import random
import re
from dataclasses import dataclass
from pathlib import Path

from ..labels import EMOTIONS, FEELINGS
from .files import read_lines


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
