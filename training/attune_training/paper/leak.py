"""Whether a leak explains Goel et al.'s 95%: one classifier, on two ways to split the same rows.

The publisher's file has a row for each utterance, and each repeats its conversation's situation.
"""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from ..data.datasets import Conversation
from ..data.files import DataError
from .classifier import GROUP_OF, ClassifierConfig, Labelled, hits, train_classifier
from .measures import Bootstrap, mean
from .words import Words

Unit = Literal["row", "conversation"]


def split_rows(
    conversations: Sequence[Conversation], by: Unit, seed: int
) -> list[list[Conversation]]:
    """Rows for training, validation and test, 80/10/10. A row stands for its conversation."""
    if len(conversations) < 3:
        raise DataError("It takes at least 3 conversations to make three splits")
    units = [[c] * len(c.utterances) for c in conversations]
    if by == "row":
        units = [[row] for unit in units for row in unit]
    random.Random(seed).shuffle(units)
    tenth = max(1, len(units) // 10)
    parts = units[2 * tenth :], units[tenth : 2 * tenth], units[:tenth]
    return [[row for unit in part for row in unit] for part in parts]


def measure_leak(
    words: Words, conversations: Sequence[Conversation], epochs: int, folder: Path, seed: int
) -> dict[str, Any]:
    def labelled(rows: Sequence[Conversation]) -> list[Labelled]:
        return [Labelled(words.encode(c.situation), GROUP_OF[c.feeling]) for c in rows]

    def measure(by: Unit) -> dict[str, Any]:
        train, valid, test = split_rows(conversations, by, seed)
        config, kept = ClassifierConfig(words.size), folder / f"by-{by}"
        model, history = train_classifier(
            config, labelled(train), labelled(valid), epochs, kept, seed
        )
        seen = {c.situation for c in train}
        right = mean(hits(model, labelled(test)).tolist())
        return {
            "accuracy": Bootstrap([c.conv_id for c in test]).figure(right),
            "testRows": len(test),
            "seenInTraining": round(mean([c.situation in seen for c in test]).value, 5),
            "training": history.summary(),
        }

    return {
        "conversations": len(conversations),
        "byRow": measure("row"),
        "byConversation": measure("conversation"),
    }
