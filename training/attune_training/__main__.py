"""`python -m attune_training --data DIR` trains both models and exports them."""

import argparse
import random
import sys
from pathlib import Path

import torch

from .backbones import LISTENER_BACKBONE, READER_BACKBONE
from .data import DataError, read_conversations, seeded_sample
from .loop import log
from .train_listener import perplexity, predict, train_listener
from .train_reader import macro_f1, train_reader
from .weights import SHIPPED, export, load_listener, load_reader

CHECKPOINTS = Path(__file__).parents[1] / "checkpoints"
SCORED_CONVERSATIONS = 500


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m attune_training",
        description="Train, quantise and export the reader and the listener.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--data", type=Path, required=True, help="holds empathetic-dialogues/ and goemotions/")
    add("--out", type=Path, default=SHIPPED, help="the weight folder to write")
    add("--only", choices=["reader", "listener"], help="train one model and keep the other")
    add("--start", type=Path, help="a weight folder to go on from, in place of the backbones")
    add("--checkpoints", type=Path, default=CHECKPOINTS, help="where a stopped run goes on from")
    add("--reader-backbone", default=READER_BACKBONE, help="BERT-like")
    add("--listener-backbone", default=LISTENER_BACKBONE, help="T5 v1.1-like")
    add("--reader-epochs", type=int, default=3, help="passes over the reader's data")
    add("--listener-epochs", type=int, default=2, help="passes over ED")
    add("--seed", type=int, default=0, help="seeds the data's order and the new parameters")
    return parser.parse_args(argv)


def run(options: argparse.Namespace) -> None:
    """The test splits are read only after training, to record what quantisation then costs."""
    data, out, start = options.data, options.out, options.start
    if (data / "data").is_dir():
        data /= "data"
    options.checkpoints.mkdir(parents=True, exist_ok=True)

    if options.only != "listener":
        log("Training the reader")
        torch.manual_seed(options.seed)
        checkpoint = options.checkpoints / "reader.pt"
        reader = train_reader(
            data,
            options.reader_backbone,
            start and load_reader(start),
            options.reader_epochs,
            checkpoint,
            random.Random(options.seed),
        )
        export(out, *reader, {"macroF1": macro_f1(*reader, data, "test")})
        checkpoint.replace(checkpoint.with_suffix(".done"))

    if options.only != "reader":
        log("Training the listener")
        reader = load_reader(out)
        torch.manual_seed(options.seed)
        checkpoint = options.checkpoints / "listener.pt"
        listener = train_listener(
            data,
            options.listener_backbone,
            start and load_listener(start),
            reader,
            options.listener_epochs,
            checkpoint,
            random.Random(options.seed),
        )
        scored = seeded_sample(read_conversations(data, "test"), SCORED_CONVERSATIONS)
        export(out, *listener, {"perplexity": perplexity(*listener, scored, predict(reader, scored))})
        checkpoint.replace(checkpoint.with_suffix(".done"))


if __name__ == "__main__":
    try:
        run(parse(sys.argv[1:]))
    except DataError as error:
        sys.exit(str(error))
