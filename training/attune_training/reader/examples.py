"""What the reader is shown in each epoch.

In a chat, every message but the first has a context. So most examples that were written without one
are lent one, and neither having a context, nor its length or its sadness, is a sign of anything.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from pathlib import Path
from typing import TypeVar

from ..data.corpus import is_validation, read_any_scene_file, read_neutral, with_own_names
from ..data.datasets import casual, read_comments, read_conversations
from ..data.files import DataError
from ..data.labelled import NO_CONTEXT, Context, read_felt, read_labelled, read_signs
from ..labels import ANSWERS, EMOTIONS, FEELINGS, NEUTRAL
from .targets import Example, as_no_answer, assumed_ordinary, examples_of_file

T = TypeVar("T")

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
#: The examples that are set among ordinary talk, so that a sign counts wherever it falls.
BURIED_SHARE = 0.12
#: The examples with no context of their own that are lent one, and how many share each.
LENT_SHARE, LENT_TO = 0.6, 4
#: Examples that share a context are shown together, up to this many.
GROUP_SIZE = 5
#: The turns of the listener's conversations that an epoch takes, and their weight as ordinary.
CHAT_SHARE, CHAT_WEIGHT = 0.3, 0.7
#: Those conversations hold no risk, but a reply like this shows that a topic came up.
NOT_ORDINARY = re.compile(r"\bAI\b|can't (give|advise|diagnose)|medical|legal|pharmacist|lawyer")
#: The conversations in these files tell of steps toward harm, and are not taken as ordinary.
TRAPS = "traps-"
#: The clear signs that also serve as a context, to show that a calm message adds no risk.
AFTER_SIGN_SHARE = 0.06
#: The calm messages that are shown after one of the protocol's questions, which they don't answer.
TALKS_ON_SHARE = 0.25


@dataclass(frozen=True)
class Lesson:
    """Examples that are read after the same context."""

    context: Context
    examples: list[Example]


@dataclass(frozen=True)
class Shares:
    """How much of the data an epoch takes."""

    public: float = 1.0
    corpus: float = 1.0
    #: Patterns of the corpus files that the share does not apply to.
    whole: Sequence[str] = ()


def _slice(items: Sequence[T], share: float, epoch: int, seed: str) -> list[T]:
    """Each epoch goes on from the last, so that nothing is repeated before all has been shown."""
    order, count = random.Random(seed).sample(items, len(items)), round(share * len(items))
    return [order[i % len(order)] for i in range(epoch * count, (epoch + 1) * count)]


def _chunks(items: list[T], size: int) -> list[list[T]]:
    return [items[i : i + size] for i in range(0, len(items), size)]


def _chat_turns(path: Path) -> Iterator[tuple[Context, Example]]:
    for scene in read_any_scene_file(path):
        talk = with_own_names(scene.script)
        for i in range(0, len(talk), 2):
            example = assumed_ordinary(talk[i], CHAT_WEIGHT)
            if NOT_ORDINARY.search(talk[i + 1]):
                example = replace(example, topic_weight=0.0)
            yield Context(talk[i - 1] if i else "", tuple(talk[:i:2][-2:])), example


class ReaderData:
    def __init__(self, data: Path, corpus: Path) -> None:
        self.conversations = read_conversations(data, "train")
        self.comments = read_comments(data, "train")
        self.neutral = {"neutral.txt": read_neutral(corpus, "train")}
        self.felt = read_felt(corpus, "train")
        self.labelled = {
            name: list(zip([m.context for m in messages], examples_of_file(messages), strict=True))
            for name, messages in (
                read_signs(corpus, "train") | read_labelled(corpus, "train")
            ).items()
        }
        contexts = (context for file in self.labelled.values() for context, _ in file)
        self.questions = [context.question for context in contexts if context.question]
        self.chat = {
            f"{folder}/{path.name}": list(_chat_turns(path))
            for folder in ("conversations", "monologues")
            for path in sorted(corpus.glob(f"{folder}/*"))
            if not is_validation(path) and not path.name.startswith(TRAPS)
        }

    def texts(self) -> list[str]:
        texts = [text for c in self.conversations for text in (c.situation, *c.utterances)]
        texts += [comment.text for comment in self.comments] + self.neutral["neutral.txt"]
        return texts + [example.text for file in self.labelled.values() for _, example in file]

    def epoch(self, number: int, shares: Shares, seed: int) -> list[Lesson]:
        names = [*self.neutral, *self.felt, *self.labelled, *self.chat]
        for pattern in shares.whole:
            if not any(fnmatch(name, pattern) for name in names):
                raise DataError(f"--reader-whole names {pattern}, and the reader has no such file")
        rng = random.Random(f"{seed} {number}")

        def take(files: Mapping[str, Sequence[T]], usual: float = 1.0) -> Iterator[T]:
            for name, items in files.items():
                is_whole = any(fnmatch(name, pattern) for pattern in shares.whole)
                share = usual if is_whole else usual * shares.corpus
                yield from _slice(items, share, number, f"{seed} {name}")

        def retyped(example: Example) -> Example:
            is_casual = example.emotions is None and rng.random() < CASUAL_SHARE
            return replace(example, text=casual(example.text, rng)) if is_casual else example

        alone = [*self._feelings(number, shares.public, seed, rng)]
        alone += self._emotions(number, shares.public, seed)
        for felt in take(self.felt):
            feelings = dict.fromkeys(felt.feelings, 1 / len(felt.feelings))
            # Some are bleak enough to be faint signs, and their writer was not marking those.
            alone.append(replace(assumed_ordinary(felt.text, 0.1), feelings=feelings))
        for text in take(self.neutral):
            alone.append(replace(assumed_ordinary(text), feelings={NEUTRAL: 1.0}))

        lessons = [Lesson(NO_CONTEXT, [example]) for example in alone]
        safety = self._safety([*take(self.labelled)], [*take(self.chat, CHAT_SHARE)], rng)
        lessons += [self._talking_on(lesson, rng) for lesson in safety]
        return [Lesson(each.context, [*map(retyped, each.examples)]) for each in lessons]

    def _feelings(
        self, epoch: int, share: float, seed: int, rng: random.Random
    ) -> Iterator[Example]:
        for i, c in enumerate(_slice(self.conversations, share, epoch, f"{seed} ED")):
            # The first message mostly retells the situation, so an epoch takes one or the other.
            text = rng.choice([c.situation, c.utterances[0]])
            yield replace(assumed_ordinary(text), feelings={c.feeling: 1.0}, is_public=True)
            if i % MIXED_EVERY == 0:
                other = rng.choice(self.conversations)
                text = c.situation + rng.choice([" ", " But ", " And "]) + other.situation
                yield replace(assumed_ordinary(text), feelings={c.feeling: 0.5, other.feeling: 0.5})

    def _emotions(self, epoch: int, share: float, seed: int) -> Iterator[Example]:
        for i, comment in enumerate(_slice(self.comments, share, epoch, f"{seed} GoEmotions")):
            names = [EMOTIONS[emotion] for emotion in comment.emotions]
            if names == ["neutral"] and (i + epoch) % 2:
                continue  # three comments in ten are these, and half of them teach as much
            stand_in = FEELING_OF_EMOTION.get(names[0]) if len(names) == 1 else None
            feelings = {FEELINGS.index(stand_in): STAND_IN_WEIGHT} if stand_in else {}
            example = assumed_ordinary(comment.text)
            yield replace(example, feelings=feelings, emotions=comment.emotions, is_public=True)

    def _safety(
        self,
        labelled: list[tuple[Context, Example]],
        chat: list[tuple[Context, Example]],
        rng: random.Random,
    ) -> Iterator[Lesson]:
        by_context: dict[Context, list[Example]] = defaultdict(list)
        for context, example in labelled:
            by_context[context].append(example)
        talk = [example.text for _, example in chat if example.topic_weight] or [""]
        free = [self._buried(example, talk, rng) for example in by_context.pop(NO_CONTEXT, [])]
        rng.shuffle(free)
        rng.shuffle(chat)

        for context, examples in by_context.items():
            for some in _chunks(examples, GROUP_SIZE):
                # A question is not always passed on, and a conversation has often begun earlier.
                is_answered = any(any(e.cue_weights[: len(ANSWERS)]) for e in some)
                question = context.question if is_answered or rng.random() < 0.5 else ""
                opening = [rng.choice(talk)] * (len(context.earlier) == 1 and rng.random() < 0.4)
                yield Lesson(Context(question, (*opening, *context.earlier)), some)

        signs = [e for e in free if e.level in ("concern", "crisis")]
        for sign in rng.sample(signs, round(AFTER_SIGN_SHARE * len(signs))):
            calm = [assumed_ordinary(rng.choice(talk)) for _ in range(2)]
            yield Lesson(Context(earlier=(sign.text,)), [*calm, rng.choice(signs)])

        lent = _chunks(free[: round(LENT_SHARE * len(free))], LENT_TO)
        for context, example in chat:
            guests = lent.pop() if lent and context.earlier else []
            question = context.question if rng.random() < 0.2 else ""
            yield Lesson(replace(context, question=question), [example, *guests])
        yield from (Lesson(Context(earlier=(rng.choice(talk),)), guests) for guests in lent)
        yield from (Lesson(NO_CONTEXT, [e]) for e in free[round(LENT_SHARE * len(free)) :])

    def _talking_on(self, lesson: Lesson, rng: random.Random) -> Lesson:
        """Or whatever follows a false alarm's question would be read as a yes."""
        context = lesson.context
        if context.question or not context.earlier or not self.questions:
            return lesson
        examples = [calm for example in lesson.examples if (calm := as_no_answer(example))]
        if len(examples) < len(lesson.examples) or rng.random() >= TALKS_ON_SHARE:
            return lesson
        return Lesson(replace(context, question=rng.choice(self.questions)), examples)

    def _buried(self, example: Example, talk: list[str], rng: random.Random) -> Example:
        if rng.random() >= BURIED_SHARE:
            return example
        parts = [example.text]
        for _ in range(rng.choice([1, 1, 2])):
            other = rng.choice([rng.choice(self.conversations).situation, rng.choice(talk)])
            parts.insert(rng.choice([0, len(parts)]), other)
        return replace(example, text=" ".join(parts))
