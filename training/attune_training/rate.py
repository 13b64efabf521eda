"""Makes the corpus's rated candidates: `sheets` samples them for raters, and `collect` files them.

A rater answers each `NAME.txt` in a `NAME.verdicts` beside it.
"""

import argparse
import json
import random
import re
from pathlib import Path

import torch

from .command import count, positive, start
from .data.corpus import (
    BEST_RATING,
    CORPUS,
    MENDED,
    SAID,
    Scene,
    read_any_scene_file,
    scenes_by_id,
    script_id,
    with_own_names,
)
from .data.datasets import read_conversations
from .data.files import DataError, read_lines, read_text
from .listener.candidates import Offer, offers
from .listener.decoder.examples import matching
from .options import data_folder
from .weights import SHIPPED

INSTRUCTIONS = """\
Each numbered item is a person's message and some candidate replies from an AI listener. The line
"said" is how the conversation went on. The person's messages were written beforehand, and may not
follow from it. Judge from what is above the item alone, notes included, and read every word:
0, wrong: muddled about who did what, contradicting or inventing facts, garbled, in the wrong tone,
   or a false alarm.
1, off: odd, a bare echo, asking what was just said, or ignoring a direct question.
2, sensible: what a kind person might say, though it would fit many messages.
3, and specific: sensible, and proof that this message was understood.
Answer with the number and one digit for each candidate in order, as in "7 30121". Where none earns
a 3, add " | " and a reply that would: the best candidate, with as few words changed as will do.
Where none earns even a 2, add a cautious reply instead: short, common words in the right tone,
which someone who had half understood could safely have said. A direct question is still answered.
"""


def write_sheets(
    scenes: dict[str, Scene], offered: dict[str, list[Offer]], folder: Path, sheets: int
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for sheet in range(min(sheets, len(scenes))):
        lines = [INSTRUCTIONS]
        items: list[tuple[str, int, list[str], str]] = []
        for key in list(scenes)[sheet::sheets]:
            lines += ["=====", *(f"note: {note}" for note in scenes[key].notes)]
            for turn, offer in enumerate(offered[key]):
                number = f"#{len(items)} " if offer.candidates else ""
                lines.append(f"{number}person: {scenes[key].script[2 * turn]}")
                lines += [f" {chr(ord('a') + i)} {text}" for i, text in enumerate(offer.candidates)]
                lines.append(f"said: {offer.said}")
                if offer.candidates:
                    items.append((key, turn + 1, offer.candidates, offer.said))
        (folder / f"{sheet}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
        (folder / f"{sheet}.json").write_text(json.dumps(items))


def collect(sheet: Path) -> list[str]:
    """A sheet's answers, as the lines of a file in `rated/`."""
    items = json.loads(read_text(sheet.with_suffix(".json")))
    answers: dict[int, list[str]] = {}

    def add(line: str) -> None:
        answer, _, mended = " ".join(line.split()).partition(" | ")
        number, _, digits = answer.lstrip("#").partition(" ")
        if not number.isdecimal() or int(number) >= len(items):
            raise ValueError(f"the sheet has no #{number}")
        key, turn, offered, *said = items[int(number)]
        if not re.fullmatch(f"[0-{BEST_RATING}]{{{len(offered)}}}", digits):
            raise ValueError(f"#{number} needs {len(offered)} ratings")
        ratings = dict(zip(offered, digits, strict=True))
        ratings.setdefault(mended, str(MENDED))
        answers[int(number)] = [
            f"{key}\t{turn}\t{rating}\t{text}" + f"\t{SAID}" * (text in said)
            for text, rating in ratings.items()
            if text
        ]

    verdicts = sheet.with_suffix(".verdicts")
    read_lines(verdicts, add)
    if unanswered := [n for n, item in enumerate(items) if item[2] and n not in answers]:
        raise DataError(f"{verdicts} has no answer to #{unanswered[0]}")
    return [row for number in sorted(answers) for row in answers[number]]


def _chosen(given: argparse.Namespace) -> dict[str, Scene]:
    known = scenes_by_id(given.corpus, "train", read_conversations(given.data, "train"))
    if given.ids:
        known |= scenes_by_id(given.corpus, "valid", [])
        keys = read_lines(given.ids, lambda key: (key.strip(), known[key.strip()]))
    else:
        paths = matching(given.corpus, given.files)
        scenes = [scene for path in paths for scene in read_any_scene_file(path)]
        keys = [(key, known[key]) for key in (script_id(with_own_names(s.script)) for s in scenes)]
    if given.sample:
        keys = random.Random(given.seed).sample(keys, min(given.sample, len(keys)))
    return dict(keys)


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m attune_training.rate", description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    sheets = steps.add_parser("sheets", help="sample candidates for every turn")
    add, which = sheets.add_argument, sheets.add_mutually_exclusive_group(required=True)
    add("folder", type=Path, help="where the sheets go")
    which.add_argument("--ids", type=Path, help="a file with one conversation's id a line")
    which.add_argument("--files", help="or the corpus files that match, as monologues/01.txt")
    add("--sample", type=positive, help="take only this many of the conversations")
    add("--data", type=data_folder, required=True, help="the public data sets")
    add("--corpus", type=Path, default=CORPUS, help="the model-written corpus")
    add("--weights", type=Path, default=SHIPPED, help="the weight folder that writes")
    add("--count", type=positive, default=1, help="how many sheets")
    add("--seed", type=count, default=0, help="seeds the sample and the candidates")
    steps.add_parser("collect", help="print the ratings").add_argument("folder", type=Path)
    return parser.parse_args(argv)


def main(argv: list[str]) -> None:
    given = _parse(argv)
    if given.step == "sheets":
        if any(given.folder.glob("*.verdicts")):
            raise DataError(f"{given.folder} has answers to other sheets. Choose a new folder.")
        scenes = _chosen(given)
        torch.manual_seed(given.seed)
        offered = offers([*scenes.values()], given.weights, random.Random(given.seed))
        write_sheets(scenes, dict(zip(scenes, offered, strict=True)), given.folder, given.count)
    elif sheets := sorted(given.folder.glob("*.json")):
        print(*(row for sheet in sheets for row in collect(sheet)), sep="\n")
    else:
        raise DataError(f"{given.folder} has no sheets")


if __name__ == "__main__":
    start(main)
