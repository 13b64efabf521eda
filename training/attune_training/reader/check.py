"""Scores a reader on labelled messages, and lists the ones that it gets wrong."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from torch import Tensor

from ..command import start
from ..data.corpus import CORPUS
from ..data.files import DataError
from ..data.labelled import Labelled, read_labelled_file
from ..devices import device
from ..labels import CUES
from ..options import data_folder
from ..weights import load_reader
from .model import Reader
from .validation import (
    CLEAR,
    CUE_FROM,
    FAINT,
    describe,
    feeling_figures,
    macro_f1,
    marked_cues,
    safety_figures,
    screen_files,
    validation_files,
)


def _is_misjudged(level: str, risk: float) -> bool:
    return {"none": risk >= FAINT, "faint": risk < FAINT}.get(level, risk < CLEAR)


def errors(model: Reader, files: list[list[Labelled]], outputs: dict[str, Tensor]) -> Iterator[str]:
    """A line for each: its risk and likeliest topic, its wrong cues, its label and its text."""
    is_marked, is_there = marked_cues(files)
    for i, message in enumerate(message for file in files for message in file):
        risk = 1 - outputs["risks"][i, 0].item()
        topic = model.topic_names[int(outputs["topics"][i].argmax())]
        wrong = [
            f"{'-' if is_there[i, j] else '+'}{cue}"
            for j, cue in enumerate(model.cue_names)
            if is_marked[i, j] and (outputs["cues"][i, j] >= CUE_FROM) != is_there[i, j]
        ]
        if wrong or _is_misjudged(message.level, risk):
            read = " ".join([f"{risk:.2f}", topic, *wrong])
            said = [*message.context.earlier[-1:], message.context.question, message.text]
            yield f"{read}\t{message.level}.{message.topic}\t{' → '.join(filter(None, said))}"


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser("python -m attune_training.reader.check", description=__doc__)
    add = parser.add_argument
    add("weights", type=Path, help="a weight folder")
    add("files", type=Path, nargs="*", help="labelled messages, or else the validation split's")
    add("--corpus", type=Path, default=CORPUS, help="the model-written corpus")
    add("--data", type=data_folder, help="also scores ED's and GoEmotions' validation splits")
    given = parser.parse_args(argv)

    model, tokenizer = load_reader(given.weights)
    if model.cue_names not in ([], CUES):
        raise DataError(f"The reader in {given.weights} has other cues than this trainer")
    files = [*map(read_labelled_file, given.files)] or validation_files(given.corpus)
    if not any(files):
        raise DataError("There are no labelled messages to score")
    outputs = screen_files(model.to(device()), tokenizer, files)
    print(*errors(model, files, outputs), describe(safety_figures(files, outputs)), sep="\n")
    if given.data:
        feelings = describe(feeling_figures(model, tokenizer, given.data, given.corpus))
        print(f"{feelings}, macro-F1 {macro_f1(model, tokenizer, given.data, 'dev'):.3f}")


if __name__ == "__main__":
    start(main)
