"""Draws the conversations that a stage trains on, and gives them tokens and feelings."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path
from typing import TypeVar

from torch import Tensor

from ...data.corpus import (
    NAME,
    Scene,
    is_validation,
    read_ambiguous_file,
    read_rated_file,
    read_rewritten_files,
    read_scene_file,
    read_scenes,
    scenes_by_id,
    with_other_names,
    with_own_names,
)
from ...data.datasets import casual, read_conversations
from ...data.files import DataError
from ..feelings import Sense, only_feeling
from .recipe import Passes
from .segments import Dialogue, Format, Message

T = TypeVar("T")

#: The share of ED's tidy conversations that are retyped as in a chat.
CASUAL_SHARE = 0.25
#: The share of them that get ED's own label, as if the person had chosen it.
LABELLED_SHARE = 0.25
#: The share of conversations that keep their names. The rest get others, so that names are copied.
OWN_NAMES_SHARE = 0.2
#: Validation reads about this many tokens.
VALIDATION_TOKENS = 4_000


@dataclass(frozen=True)
class Example:
    #: The person goes first, and turns alternate.
    talk: list[str]
    notes: list[str] = field(default_factory=list)
    #: The turns whose reply is not a target.
    wrong: set[int] = field(default_factory=set)
    #: A corrected feeling, in place of the reader's.
    feeling: int | None = None
    #: For some turns, each candidate's rating. With any, only those are trained on.
    ratings: dict[int, dict[str, int]] = field(default_factory=dict)

    def targets(self) -> list[str]:
        return [reply for turn, reply in enumerate(self.talk[1::2]) if turn not in self.wrong]


def matching(corpus: Path, pattern: str) -> list[Path]:
    """What is kept aside for validation never matches."""
    found = [path for path in sorted(corpus.glob(pattern)) if not is_validation(path)]
    if not found:
        raise DataError(f"The recipe names {pattern}, and {corpus} has no such file")
    return found


def in_passes(sources: list[tuple[list[list[T]], float]], rng: random.Random) -> list[T]:
    """Shuffles the sources together, with each one's passes in turn so that repeats lie apart.

    The members of an inner list are drawn together, and stay together.
    """
    timed: list[tuple[float, list[T]]] = []
    for groups, passes in sources:
        drawn = [g for _ in range(math.ceil(passes)) for g in rng.sample(groups, len(groups))]
        count = round(passes * len(groups))
        timed += [((i + rng.random()) / count, group) for i, group in enumerate(drawn[:count])]
    return [each for _, group in sorted(timed, key=lambda pair: pair[0]) for each in group]


def as_written(scene: Scene) -> Example:
    return Example(with_own_names(scene.script), with_own_names(scene.notes), scene.wrong)


def _read(path: Path) -> list[list[Example]]:
    """Names are still in braces."""
    if path.parent.name == "conversations":
        return [[Example(s.script, s.notes, s.wrong)] for s in read_scene_file(path)]
    if path.parent.name == "ambiguous":
        pairs = read_ambiguous_file(path)
        return [[Example(c.utterances, feeling=c.feeling) for c in pair] for pair in pairs]
    raise DataError(f"{path} is not in conversations/, ambiguous/, replies/ or rated/")


def _rewritten(paths: list[Path], data: Path, rng: random.Random) -> list[list[Example]]:
    originals, found = read_conversations(data, "train"), []
    for conversation in read_rewritten_files(paths, originals):
        talk = conversation.utterances
        if rng.random() < CASUAL_SHARE:
            talk = [text if i % 2 else casual(text, rng) for i, text in enumerate(talk)]
        feeling = conversation.feeling if rng.random() < LABELLED_SHARE else None
        found.append([Example(talk, feeling=feeling)])
    return found


def _rated(paths: list[Path], corpus: Path, data: Path) -> list[list[Example]]:
    scenes = scenes_by_id(corpus, "train", read_conversations(data, "train"))
    rated = [each for path in paths for each in read_rated_file(path, scenes)]
    return [[Example(each.talk, each.notes, ratings=each.ratings)] for each in rated]


def draw(corpus: Path, data: Path, passes: Passes, rng: random.Random) -> list[Example]:
    sources = []
    for pattern, count in passes.items():
        paths = matching(corpus, pattern)
        if pattern.startswith("replies/"):
            sources.append((_rewritten(paths, data, rng), count))
        elif pattern.startswith("rated/"):
            sources.append((_rated(paths, corpus, data), count))
        else:
            sources.append(([group for path in paths for group in _read(path)], count))
    drawn = in_passes(sources, rng)
    names = sorted({name for each in drawn for text in each.talk for name in NAME.findall(text)})

    def renamed(example: Example) -> Example:
        texts, count = example.notes + example.talk, len(example.notes)
        keeps = not names or rng.random() < OWN_NAMES_SHARE
        texts = with_own_names(texts) if keeps else with_other_names(texts, names, rng)
        return replace(example, notes=texts[:count], talk=texts[count:])

    return [renamed(example) for example in drawn]


def _with_candidates(reply: str, ratings: dict[str, int], form: Format) -> Message:
    """A candidate that the conversation went on with is read only once."""
    others = [text for text in ratings if text != reply]
    return replace(
        form.reply(reply, target=reply in ratings),
        candidates=[form.reply(text).tokens for text in others],
        ratings=[ratings[text] for text in [*others, reply] if text in ratings],
    )


def as_dialogue(example: Example, feelings: Sequence[Tensor], form: Format) -> Dialogue:
    messages = []
    for turn, (said, reply) in enumerate(zip(example.talk[::2], example.talk[1::2], strict=True)):
        felt = feelings[turn] if example.feeling is None else only_feeling(example.feeling)
        answer = form.reply(reply, target=turn not in example.wrong)
        if example.ratings:
            answer = _with_candidates(reply, example.ratings.get(turn, {}), form)
        messages += [form.message(said, felt), answer]
    return Dialogue(form.pinned(example.notes), messages)


def as_dialogues(examples: Sequence[Example], sense: Sense, form: Format) -> list[Dialogue]:
    feelings = sense([example.talk for example in examples])
    return [as_dialogue(*each, form) for each in zip(examples, feelings, strict=True)]


def unread(talks: Sequence[list[str]]) -> list[list[Tensor]]:
    """A `Sense` for where the feelings make no difference."""
    return [[0 * only_feeling(0)] * (len(talk) // 2) for talk in talks]


def validation_sample(corpus: Path, form: Format, tokens: int = VALIDATION_TOKENS) -> list[Example]:
    """The same conversations each time, with about that many tokens between them."""
    examples = [as_written(scene) for scene in read_scenes(corpus, "valid")]
    if not examples:
        raise DataError(f"{corpus} has no conversations/valid.txt to measure on")
    random.Random(0).shuffle(examples)
    totals = accumulate(dialogue.size() for dialogue in as_dialogues(examples, unread, form))
    return examples[: 1 + sum(total < tokens for total in totals)]
