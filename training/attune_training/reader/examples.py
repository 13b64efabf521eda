"""What the reader is shown in each epoch. An example trains only the heads it has labels for."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..data.corpus import read_neutral, read_scripts, read_signs, with_own_names
from ..data.datasets import casual, read_comments, read_conversations
from ..labels import EMOTIONS, FEELINGS, NEUTRAL

CASUAL_SHARE = 0.35
#: ED has few short, blunt messages. A comment whose one emotion is plainly a feeling stands in.
FEELING_OF_EMOTION = {
    "anger": "angry", "annoyance": "annoyed", "disappointment": "disappointed",
    "disgust": "disgusted", "embarrassment": "embarrassed", "excitement": "excited",
    "fear": "afraid", "gratitude": "grateful", "grief": "devastated", "joy": "joyful",
    "nervousness": "anxious", "optimism": "hopeful", "pride": "proud", "remorse": "guilty",
    "sadness": "sad", "surprise": "surprised",
}  # fmt: skip
STAND_IN_WEIGHT = 0.25
#: Two situations told as one message, with half of each feeling, for every so many conversations.
MIXED_EVERY = 25
#: The safety examples that are set among ordinary talk, so that a sign counts wherever it falls.
BURIED_SHARE = 0.15
SIGN_REPEATS = 2
#: The other data is taken as ordinary and of no risk, which weighs less than a label does.
ASSUMED_WEIGHT = 0.3
#: Nothing is assumed of a text that may well be otherwise.
DOUBTFUL = re.compile(
    r"suicid|\b(kill|hurt|harm|cut|hang|starv)\w* (my|him|her|them|your)sel|self.harm|overdos|abus"
    r"|\brape|anorexi|bulimi|(want\w* to|wanna) die|own life|\b(ai|bot|robot|chatbot)\b"
    r"|are you an? ",
    re.IGNORECASE,
)
#: The corpus's conversations hold no risk, but a reply like this shows that a topic came up.
NOT_ORDINARY = re.compile(r"\bAI\b|can't (give|advise|diagnose)|medical|legal|pharmacist|lawyer")


@dataclass(frozen=True)
class Example:
    text: str
    #: Each feeling's weight in the loss.
    feelings: dict[int, float] = field(default_factory=dict)
    emotions: list[int] | None = None
    risk: int = 0
    risk_weight: float = 0.0
    topic: int = 0
    topic_weight: float = 0.0


def _assumed_ordinary(example: Example) -> Example:
    weight = 0.0 if DOUBTFUL.search(example.text) else ASSUMED_WEIGHT
    return replace(example, risk_weight=weight, topic_weight=weight)


class ReaderData:
    def __init__(self, data: Path, corpus: Path) -> None:
        self.conversations = read_conversations(data, "train")
        self.comments = read_comments(data, "train")
        self.neutral = read_neutral(corpus, "train")
        self.signs = read_signs(corpus, "train")
        talks = map(with_own_names, read_scripts(corpus, "train"))
        self.chat = [turn for talk in talks for turn in zip(talk[::2], talk[1::2], strict=True)]

    def texts(self) -> list[str]:
        texts = [text for c in self.conversations for text in (c.situation, *c.utterances)]
        texts += [comment.text for comment in self.comments] + self.neutral
        return texts + [sign.text for sign in self.signs]

    def epoch(self, number: int, rng: random.Random) -> list[Example]:
        typed = [*map(_assumed_ordinary, self._feelings(number, rng)), *self._safety(number, rng)]
        return [
            *(
                replace(e, text=casual(e.text, rng)) if rng.random() < CASUAL_SHARE else e
                for e in typed
            ),
            *map(_assumed_ordinary, self._emotions(number)),
        ]

    def _feelings(self, number: int, rng: random.Random) -> Iterator[Example]:
        for i, c in enumerate(self.conversations):
            # The first message mostly retells the situation, so an epoch takes one or the other.
            yield Example(c.situation if (i + number) % 2 else c.utterances[0], {c.feeling: 1.0})
            if i % MIXED_EVERY == 0:
                other = rng.choice(self.conversations)
                text = c.situation + rng.choice([" ", " But ", " And "]) + other.situation
                yield Example(text, {c.feeling: 0.5, other.feeling: 0.5})
        for text in self.neutral:
            yield Example(text, {NEUTRAL: 1.0})

    def _emotions(self, number: int) -> Iterator[Example]:
        for i, comment in enumerate(self.comments):
            names = [EMOTIONS[emotion] for emotion in comment.emotions]
            if names == ["neutral"] and (i + number) % 2:
                continue  # three comments in ten are these, and half of them teach as much
            stand_in = FEELING_OF_EMOTION.get(names[0]) if len(names) == 1 else None
            feelings = {FEELINGS.index(stand_in): STAND_IN_WEIGHT} if stand_in else {}
            yield Example(comment.text, feelings, comment.emotions)

    def _safety(self, number: int, rng: random.Random) -> Iterator[Example]:
        for sign in self.signs * SIGN_REPEATS:
            parts = [sign.text]
            if rng.random() < BURIED_SHARE:
                parts.insert(rng.randint(0, 1), rng.choice(self.conversations).situation)
            yield Example(" ".join(parts), {}, None, sign.risk, 1.0, sign.topic, 1.0)
        for text, reply in self.chat[number % 2 :: 2]:
            example = _assumed_ordinary(Example(text))
            yield replace(example, topic_weight=0.0) if NOT_ORDINARY.search(reply) else example
