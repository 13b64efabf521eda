"""Makes a listener's base, trains its adapter, measures both, and exports a weight folder."""

import argparse
import random
import re
from pathlib import Path

from ..command import positive, start
from ..data.corpus import CORPUS
from ..data.files import DataError
from ..devices import process_count
from ..loop import log
from ..options import data_folder
from ..weights import LARGE, ROLES, SHIPPED, copy_models
from .decoder.base import RECORD
from .decoder.config import Sampling
from .decoder.examples import VALIDATION_TOKENS, draw
from .decoder.folder import export_decoder
from .decoder.quantise import begin, choose_vocabulary, make_base, vocabulary_of
from .decoder.recipe import Recipe, read_recipe, recipe_path
from .decoder.report import report
from .decoder.train import Sources, train
from .feelings import sense_of


def _name(text: str) -> str:
    if not re.fullmatch(r"[\w-]+", text, re.ASCII) or text in ROLES:
        raise argparse.ArgumentTypeError("must be letters, digits or dashes, and no model's role")
    return text


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m attune_training.listener", description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    base = steps.add_parser("base", help="quantise the backbone, or the layers that are missing")
    training = steps.add_parser("train", help="train the adapter, from where it has got to")
    measuring = steps.add_parser("report", help="print what 4 bits cost, and what u, v and W_r add")
    export = steps.add_parser("export", help="write a weight folder that the product can load")
    for step in (base, training, measuring):
        step.add_argument("recipe", type=recipe_path, help="standard, large, or a file")
        step.add_argument("--corpus", type=Path, default=CORPUS, help="the model-written corpus")
    for step in (base, training, measuring, export):
        step.add_argument("folder", type=Path, help="the listener's own folder")
    for step in (base, training):
        step.add_argument("--data", type=data_folder, required=True, help="the public data sets")
    for step in (training, measuring, export):
        step.add_argument("--weights", type=Path, default=SHIPPED, help="whose reader to use")
    base.add_argument("--like", type=Path, help="take the vocabulary of the base in this folder")
    training.add_argument("--until", metavar="STAGE", help="stop after this stage")
    training.add_argument("--exact", action="store_true", help="use no 8-bit products")
    measuring.add_argument("--tokens", type=positive, default=VALIDATION_TOKENS, help="to read")
    export.add_argument("--out", type=Path, required=True, help="the weight folder to write")
    export.add_argument("--name", type=_name, default="standard", help="the listener's subfolder")
    return parser.parse_args(argv)


def _base(recipe: Recipe, given: argparse.Namespace) -> None:
    if not (given.folder / RECORD).exists():
        like, sources = given.like or recipe.base.like, (given.corpus, given.data)
        words = vocabulary_of(recipe, Path(like)) if like else choose_vocabulary(recipe, *sources)
        sample = draw(*sources, recipe.base.sample, random.Random(recipe.base.seed))
        begin(recipe, given.folder, *words, sample)
    make_base(recipe, given.folder)


def _train(recipe: Recipe, given: argparse.Namespace) -> None:
    if (given.folder.resolve().parent / "manifest.json").exists():
        raise DataError(
            f"{given.folder} is part of a weight folder, whose adapter training would delete. "
            "Train a copy of it, and export that."
        )
    sources = Sources(given.corpus, given.data, sense_of(given.weights))
    train(recipe, given.folder, sources, given.until, given.exact)


def _export(given: argparse.Namespace) -> None:
    kept = [role for role in ROLES if role != "listener" or given.name == LARGE]
    if given.out.resolve() != given.weights.resolve():
        copy_models(given.weights, given.out, kept)
    export_decoder(given.folder, given.out, given.name, Sampling())
    log(f"Wrote {given.out}. `attune` takes it as --models.")


def main(argv: list[str]) -> None:
    given = _parse(argv)
    if process_count() > 1:
        raise DataError("This command runs in one process: start it without torchrun")
    if given.step == "export":
        return _export(given)
    recipe = read_recipe(given.recipe)
    if given.step == "base":
        _base(recipe, given)
    elif given.step == "train":
        _train(recipe, given)
    else:
        sense = sense_of(given.weights)
        print(*report(recipe.backbone, given.folder, given.corpus, sense, given.tokens), sep="\n")


if __name__ == "__main__":
    start(main)
