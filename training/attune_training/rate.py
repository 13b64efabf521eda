"""Makes the corpus's rated candidates: `sheets` samples them for raters, and `collect` files them.

A rater answers each `NAME.txt` in a `NAME.verdicts` beside it.
"""

import argparse
import json
import random
import re
import sys
from pathlib import Path

import torch

from .data.corpus import BEST_RATING, CORPUS, MENDED, talks_by_id
from .data.datasets import read_conversations
from .data.files import DataError, read_lines, read_text
from .devices import mixed_precision
from .listener.encoder_decoder.dialogue import Message
from .listener.encoder_decoder.examples import dialogue
from .listener.encoder_decoder.sampling import Sampling, sample
from .listener.feelings import predicted
from .loop import log
from .options import data_folder
from .weights import SHIPPED, load_listener, load_reader

#: Warmer than the product's, so that a turn's candidates differ.
SAMPLING = Sampling(candidates=5, temperature=0.6, min_p=0.1)
CONTEXTS_A_BATCH = 48
#: The product also offers a reply without its last sentence.
SHORTENED_SHARE = 0.2

INSTRUCTIONS = """\
Each numbered item is a person's message and some candidate replies from an AI listener. The line
"said" is how the conversation went on, and is not rated. Judge from what is above the item alone.
Rate each candidate, reading every word of it:
3: a good listener could have said it. All of it is sensible, kind, natural and specific.
2: it is sensible and fits, but is plain, only echoes, or is a little stiff.
1: it would do for any message, or has a real flaw, such as a question that was already answered.
0: it is garbled, muddles who did what, invents a fact, has the wrong tone or ignores what is asked.
Answer with the number and one digit for each candidate in order, as in "7 30121". Where none earns
a 3, add " | " and a reply that would: the best candidate, with as few words changed as will do.
"""

#: For each conversation's id and turn from 0, the candidates.
Candidates = dict[tuple[str, int], list[str]]


def _candidates(talks: dict[str, list[str]], weights: Path, rng: random.Random) -> Candidates:
    model, tokenizer = load_listener(weights)
    contexts: dict[tuple[str, int], list[Message]] = {}
    feelings = predicted(load_reader(weights), list(talks.values()))
    for (key, talk), felt in zip(talks.items(), feelings, strict=True):
        messages = [Message(m.tokens, m.feelings) for m in dialogue(talk, felt, tokenizer)]
        contexts |= {(key, turn): messages[: 2 * turn + 1] for turn in range(len(felt))}

    def text(tokens: list[int]) -> str:
        whole: str = tokenizer.decode(tokens).strip()
        start = re.match(r"(.{20,}[.!]) ", whole)
        return start[1] if start and rng.random() < SHORTENED_SHARE else whole

    found: Candidates = {}
    order = sorted(contexts, key=lambda turn: sum(len(m.tokens) for m in contexts[turn]))
    for first in range(0, len(order), CONTEXTS_A_BATCH):
        log(f"{first} of {len(order)} turns")
        turns = order[first : first + CONTEXTS_A_BATCH]
        with mixed_precision(model):
            written = sample(model, [contexts[turn] for turn in turns], SAMPLING)
        for turn, replies in zip(turns, written, strict=True):
            found[turn] = list(dict.fromkeys(map(text, replies)))
    return found


def write_sheets(talks: dict[str, list[str]], weights: Path, folder: Path, count: int) -> None:
    torch.manual_seed(0)
    candidates = _candidates(talks, weights, random.Random(0))
    folder.mkdir(parents=True, exist_ok=True)
    for sheet in range(count):
        lines = [INSTRUCTIONS]
        items: list[tuple[str, int, list[str]]] = []
        for key in list(talks)[sheet::count]:
            lines.append("=====")
            for turn, (said, reply) in enumerate(
                zip(talks[key][::2], talks[key][1::2], strict=False)
            ):
                offered = candidates[key, turn]
                lines.append(f"#{len(items)} person: {said}")
                lines += [f" {chr(ord('a') + i)} {text}" for i, text in enumerate(offered)]
                lines.append(f"said: {reply}")
                items.append((key, turn + 1, offered))
        (folder / f"{sheet}.txt").write_text("\n".join(lines) + "\n")
        (folder / f"{sheet}.json").write_text(json.dumps(items))


def collect(sheet: Path) -> list[str]:
    """A sheet's answers, as the lines of a file in `rated/`."""
    items = json.loads(read_text(sheet.with_suffix(".json")))
    unanswered = {number for number, (_, _, offered) in enumerate(items) if offered}

    def parse(line: str) -> list[str]:
        answer, _, mended = line.strip().partition(" | ")
        number, _, digits = answer.lstrip("#").partition(" ")
        key, turn, offered = items[int(number)]
        if not re.fullmatch(f"[0-{BEST_RATING}]{{{len(offered)}}}", digits):
            raise ValueError(f"#{number} needs {len(offered)} ratings")
        unanswered.discard(int(number))
        ratings = dict(zip(offered, digits, strict=True))
        ratings.setdefault(mended, str(MENDED))
        return [f"{key}\t{turn}\t{rating}\t{text}" for text, rating in ratings.items() if text]

    verdicts = sheet.with_suffix(".verdicts")
    collected = [row for rows in read_lines(verdicts, parse) for row in rows]
    if unanswered:
        raise DataError(f"{verdicts} has no answer to #{min(unanswered)}")
    return collected


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m attune_training.rate", description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    add = steps.add_parser("sheets", help="sample candidates for every turn").add_argument
    add("folder", type=Path, help="where the sheets go")
    add("--ids", type=Path, required=True, help="a file with one conversation's id a line")
    add("--data", type=data_folder, required=True)
    add("--weights", type=Path, default=SHIPPED)
    add("--count", type=int, default=1, help="how many sheets")
    steps.add_parser("collect", help="print the ratings").add_argument("folder", type=Path)
    options = parser.parse_args(argv)

    if options.step == "sheets":
        originals = read_conversations(options.data, "train")
        known = talks_by_id(CORPUS, "train", originals) | talks_by_id(CORPUS, "valid", [])
        talks = dict(read_lines(options.ids, lambda key: (key, known[key])))
        write_sheets(talks, options.weights, options.folder, options.count)
    else:
        for sheet in sorted(options.folder.glob("*.json")):
            print(*collect(sheet), sep="\n")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except DataError as error:
        sys.exit(str(error))
