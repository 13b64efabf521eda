"""Reads the model-written corpus. `docs/training.md` describes its files."""

import hashlib
import random
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from ..labels import FEELINGS
from .datasets import Conversation
from .files import DataError, read_lines, read_text

CORPUS = Path(__file__).parents[2] / "corpus"
NAME = re.compile(r"\{([^{}]+)\}")
BEST_RATING = 3
#: Marks a reply that a rater wrote, by mending a candidate.
MENDED = 4
#: In `rated/`, marks the candidate that the conversation went on with, in place of its own reply.
SAID = "said"
#: In `conversations/`, the start of a line that is a note, and of a reply that is wrong.
NOTE, WRONG = "note: ", "! "

#: A whole conversation: the person goes first, and turns alternate. Names are in braces.
Script = list[str]


@dataclass(frozen=True)
class Scene:
    """A conversation of `conversations/`, with all that its lines mark."""

    script: Script = field(default_factory=list)
    #: What the person asked Attune to keep on an earlier day.
    notes: list[str] = field(default_factory=list)
    #: The turns, counted from 0, whose reply is context to recover from and never a target.
    wrong: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class Rated:
    """A conversation, with rated candidates for some of its replies."""

    talk: list[str]
    #: For a turn, counted from 0: each candidate's rating, from 0 to `BEST_RATING`, or `MENDED`.
    ratings: dict[int, dict[str, int]]
    notes: list[str] = field(default_factory=list)


def is_validation(path: Path) -> bool:
    return path.stem.startswith("valid")


def _files(folder: Path, split: str) -> list[Path]:
    if not folder.is_dir():
        raise DataError(f"The corpus has no folder {folder}")
    return [path for path in sorted(folder.iterdir()) if is_validation(path) == (split == "valid")]


def lines_of_split(lines: list[str], split: str) -> list[str]:
    """Every fifteenth line is `valid`, and the rest `train`."""
    return [line for i, line in enumerate(lines) if (i % 15 == 0) == (split == "valid")]


def read_neutral(corpus: Path, split: str) -> list[str]:
    return lines_of_split(read_lines(corpus / "neutral.txt", str.strip), split)


def read_rewritten(corpus: Path, split: str, originals: list[Conversation]) -> list[Conversation]:
    return read_rewritten_files(_files(corpus / "replies", split), originals)


def read_rewritten_files(paths: list[Path], originals: list[Conversation]) -> list[Conversation]:
    """ED's training conversations, with the corpus's listener turns in place of ED's own."""
    by_id = {conversation.conv_id: conversation for conversation in originals}
    utterances: dict[str, list[str]] = defaultdict(list)

    def add(line: str) -> None:
        conv_id, turn, reply = line.split("\t")
        so_far = utterances[conv_id]
        if 2 * int(turn) != len(so_far) + 2:
            raise ValueError(f"turn {turn} is out of order")
        so_far += [by_id[conv_id].utterances[len(so_far)], reply.strip()]

    for path in paths:
        read_lines(path, add)
    return [Conversation(key, by_id[key].feeling, "", said) for key, said in utterances.items()]


def _add_line(scenes: list[Scene], line: str) -> None:
    """A blank line ends a conversation, and so does a note, since notes open one."""
    is_note = line.startswith(NOTE) and " | " not in line
    if scenes[-1].script and (is_note or not line):
        scenes.append(Scene())
    scene = scenes[-1]
    if is_note:
        scene.notes.append(line.removeprefix(NOTE))
    elif line.count(" | ") == 1:
        said, reply = line.split(" | ")
        if reply.startswith(WRONG):
            scene.wrong.add(len(scene.script) // 2)
        scene.script.extend([said, reply.removeprefix(WRONG)])
    elif line:
        raise ValueError("expected 'message | reply'")


def read_scene_file(path: Path) -> list[Scene]:
    scenes = [Scene()]
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        try:
            _add_line(scenes, line.strip())
        except ValueError as error:
            raise DataError(f"{path}, line {number}: {error}") from error
    return [scene for scene in scenes if scene.script]


def read_monologue_file(path: Path) -> list[Scene]:
    """The person's side alone, a conversation a line. The replies are left for a listener."""

    def parse(line: str) -> Scene:
        parts = line.strip().split(" | ")
        notes = [part.removeprefix(NOTE) for part in parts if part.startswith(NOTE)]
        messages = parts[len(notes) :]
        if not messages or any(message.startswith(NOTE) for message in messages):
            raise ValueError("expected any notes, and then the messages")
        return Scene([text for message in messages for text in (message, "")], notes)

    return read_lines(path, parse)


def read_any_scene_file(path: Path) -> list[Scene]:
    return (read_monologue_file if path.parent.name == "monologues" else read_scene_file)(path)


def read_scenes(corpus: Path, split: str) -> list[Scene]:
    return [s for path in _files(corpus / "conversations", split) for s in read_scene_file(path)]


def read_scripts(corpus: Path, split: str) -> list[Script]:
    """Every conversation's messages and replies, wrong ones too, without notes or marks."""
    return [scene.script for scene in read_scenes(corpus, split)]


def read_plain_scripts(corpus: Path, split: str) -> list[Script]:
    """Those that need no notes, and whose every reply can be a target."""
    return [s.script for s in read_scenes(corpus, split) if not s.notes and not s.wrong]


def read_ambiguous_file(path: Path) -> list[list[Conversation]]:
    """Two one-turn conversations for each line: `message | feeling: reply | feeling: reply`."""

    def parse(line: str) -> list[Conversation]:
        said, first, second = line.strip().split(" | ")
        answers = (answer.split(": ", 1) for answer in (first, second))
        return [
            Conversation("", FEELINGS.index(name), "", [said, reply]) for name, reply in answers
        ]

    return read_lines(path, parse)


def read_ambiguous(corpus: Path, split: str) -> list[Conversation]:
    files = _files(corpus / "ambiguous", split)
    pairs = [pair for path in files for pair in read_ambiguous_file(path)]
    return [conversation for pair in pairs for conversation in pair]


def scenes_by_id(corpus: Path, split: str, originals: list[Conversation]) -> dict[str, Scene]:
    """ED's conversations by `conv_id`, and the corpus's by the start of their SHA-256."""
    scenes = {c.conv_id: Scene(c.utterances[: len(c.utterances) // 2 * 2]) for c in originals}
    paths = [
        path for path in corpus.glob("monologues/*") if is_validation(path) == (split == "valid")
    ]
    for scene in [*read_scenes(corpus, split), *(s for p in paths for s in read_monologue_file(p))]:
        talk = with_own_names(scene.script)
        scenes[script_id(talk)] = Scene(talk, with_own_names(scene.notes), scene.wrong)
    return scenes


def script_id(talk: list[str]) -> str:
    return hashlib.sha256("\n".join(talk[::2]).encode()).hexdigest()[:8]


def read_rated_file(path: Path, scenes: dict[str, Scene]) -> list[Rated]:
    rated: dict[str, Rated] = {}

    def add(line: str) -> None:
        key, turn, rating, reply, *marks = (cell.strip() for cell in line.strip().split("\t"))
        scene = scenes[key]
        if not (0 < int(turn) <= len(scene.script) // 2 and 0 <= int(rating) <= MENDED):
            raise ValueError("the turn or the rating is out of range")
        if marks not in ([], [SAID]):
            raise ValueError(f"only '{SAID}' can follow the reply")
        each = rated.setdefault(key, Rated(scene.script.copy(), {}, scene.notes))
        each.ratings.setdefault(int(turn) - 1, {})[reply] = int(rating)
        if marks:
            each.talk[2 * int(turn) - 1] = reply

    read_lines(path, add)
    turns = [ratings for each in rated.values() for ratings in each.ratings.values()]
    if any(set(ratings.values()) == {MENDED} for ratings in turns):
        raise DataError(f"A turn in {path} has a mended reply and no rated one")
    return list(rated.values())


def read_rated(corpus: Path, split: str, originals: list[Conversation]) -> list[Rated]:
    scenes, paths = scenes_by_id(corpus, split, originals), _files(corpus / "rated", split)
    rated = [each for path in paths for each in read_rated_file(path, scenes)]
    if not rated:
        raise DataError(f"{corpus / 'rated'} has no {split} ratings. --rated-epochs 0 needs none")
    return rated


def with_own_names(script: Script) -> list[str]:
    return [NAME.sub(r"\1", text) for text in script]


def with_other_names(script: Script, names: list[str], rng: random.Random) -> list[str]:
    """Some are spliced from two names, so that a name has to be copied and can't be learnt."""

    def draw() -> str:
        first, second = rng.choice(names), rng.choice(names)
        return first[:3] + second[2:].lower() if rng.random() < 0.3 else first

    swaps: dict[str, str] = defaultdict(draw)
    return [NAME.sub(lambda name: swaps[name[1].lower()], text) for text in script]
