"""`python -m attune_training.paper --data DIR` trains both papers' models and tests them."""

import argparse
import json
from pathlib import Path
from typing import Any

from ..command import positive, start
from ..data.files import DataError
from ..devices import process_count
from ..loop import log
from ..options import CHECKPOINTS, data_folder
from ..weights import SHIPPED
from .belkhir import ENCODER
from .experiments import Experiments, Options
from .weight_set import SHIPPED_PAPER, check_replaceable

PARTS = ["weights", "generators", "leak", "belkhir"]
REPORT = {"format": "attune-paper-report", "version": 1}
#: Goel et al.'s. Early stopping comes long before.
EPOCHS = 50


def parse(argv: list[str]) -> Options:
    parser = argparse.ArgumentParser(
        prog="python -m attune_training.paper",
        description="Train both papers' models as written, and test their claims.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--data", type=data_folder, required=True, help="has empathetic-dialogues/, goemotions/")
    add("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run")
    add("--out", type=Path, default=SHIPPED_PAPER, help="the weight set that `weights` writes")
    add("--checkpoints", type=Path, default=CHECKPOINTS / "paper", help="keeps every epoch")
    add("--report", type=Path, help="a JSON file to write after each part, as well as printing it")
    add("--epochs", type=positive, default=EPOCHS, help="at most, for each classifier")
    add(
        "--shipped-epochs",
        type=positive,
        default=EPOCHS,
        help="at most, for the exported generator",
    )
    add("--compared-epochs", type=positive, default=EPOCHS, help="at most, for each of the five")
    add("--leak-conversations", type=positive, help="a sample for `leak`, in place of them all")
    add("--encoder", default=ENCODER, help="the BERT-like model that `belkhir` freezes")
    add("--models", type=Path, default=SHIPPED, help="has the reader that `belkhir` is set beside")
    add("--seed", type=int, default=0, help="seeds the data's order and the starting weights")
    return Options(**vars(parser.parse_args(argv)))


def main(argv: list[str]) -> None:
    options = parse(argv)
    if process_count() > 1:
        raise DataError("This command runs in one process: start it without torchrun.")
    if "weights" in options.only:
        check_replaceable(options.out)
    if options.report:
        options.report.parent.mkdir(parents=True, exist_ok=True)
    experiments = Experiments(options)
    report: dict[str, Any] = REPORT | {"seed": options.seed}
    try:
        for part in dict.fromkeys(options.only):
            log(f"Part: {part}")
            report[part] = getattr(experiments, part)()
            if options.report:
                options.report.write_text(json.dumps(report, indent=2) + "\n")
    finally:
        # A part that fails does not take the figures of those before it along.
        if any(part in report for part in PARTS):
            print(json.dumps(report, indent=2))


if __name__ == "__main__":
    start(main)
