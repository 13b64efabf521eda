"""The fine-tuning command line."""

import argparse
from dataclasses import dataclass
from pathlib import Path

import webencodings

from ..checkpoint import Identity
from ..command import count, positive, share
from ..data.corpus import CORPUS
from ..weights import SHIPPED

#: Each model's passes, and tokens a batch. Batches are small so that a small file gives many steps.
DEFAULTS = {"reader": (5, 250), "listener": (3, 400)}


@dataclass(frozen=True)
class Options:
    model: str
    file: Path
    encoding: str
    #: None if the file is only to be checked.
    out: Path | None
    start: Path
    valid: Path | None
    valid_share: float
    epochs: int
    rate: float
    batch_tokens: int
    rehearsal: float
    corpus: Path
    checkpoint: Path | None
    seed: int

    def identity(self) -> Identity:
        names = ["epochs", "rate", "batch_tokens", "rehearsal", "seed"]
        flags = {"--" + name.replace("_", "-"): getattr(self, name) for name in names}
        return {"model": self.model} | flags


def multiplier(text: str) -> float:
    if not 0 < float(text) <= 100:
        raise argparse.ArgumentTypeError("must be above 0, and at most 100")
    return float(text)


def encoding(label: str) -> str:
    if webencodings.lookup(label) is None:
        raise argparse.ArgumentTypeError(
            "must be one that browsers know, such as windows-1252, windows-1251 or macintosh"
        )
    return label


def parse(argv: list[str]) -> Options:
    parser = argparse.ArgumentParser(
        prog="python -m attune_training.tune",
        description="Fine-tune a model on a JSON Lines file, and write a weight folder.",
    )
    models = parser.add_subparsers(dest="model", required=True)
    lines = {
        "reader": '{"text": "...", "feeling": "sad"}, or with "emotions" or your own "label"',
        "listener": '{"messages": [{"role": "user", "content": "..."}, ...]}',
    }
    for model, (epochs, tokens) in DEFAULTS.items():
        command = models.add_parser(model, help=f"a line is {lines[model]}")
        add = command.add_argument
        add("file", type=Path, help=f"a line is {lines[model]}")
        aim = command.add_mutually_exclusive_group(required=True).add_argument
        aim("--out", type=Path, help="the new weight folder")
        aim("--check", dest="out", action="store_const", const=None, help="only check the file")
        add("--encoding", type=encoding, default="utf-8", help="of your files (%(default)s)")
        add("--start", type=Path, default=SHIPPED, help="the weights to start from (the shipped)")
        held = command.add_mutually_exclusive_group().add_argument
        held("--valid", type=Path, help="a file of lines to measure on")
        held("--valid-share", type=share, default=0.2, help="or this share of the file (0.2)")
        add("--epochs", type=positive, default=epochs, help="passes over the file (%(default)s)")
        add("--rate", type=multiplier, default=1.0, help="multiplies the learning rates (1)")
        add("--batch-tokens", type=positive, default=tokens, help="a batch's size (%(default)s)")
        add("--rehearsal", type=share, default=0.5, help="corpus examples for each of yours (0.5)")
        add("--corpus", type=Path, default=CORPUS, help="where those come from")
        add("--checkpoint", type=Path, help="where a stopped run goes on from (OUT.checkpoint)")
        add("--seed", type=count, default=0, help="seeds the held-out lines and the order (0)")
    return Options(**vars(parser.parse_args(argv)))
