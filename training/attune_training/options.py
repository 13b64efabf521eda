"""The trainer's command line."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from .backbones import LISTENER_BACKBONE, READER_BACKBONE
from .checkpoint import Identity
from .command import count, positive, share
from .data.corpus import CORPUS
from .weights import SHIPPED

CHECKPOINTS = Path(__file__).parents[1] / "checkpoints"


@dataclass(frozen=True)
class Options:
    data: Path
    corpus: Path
    out: Path
    only: str | None
    start: Path | None
    checkpoints: Path
    reader_backbone: str
    listener_backbone: str
    reader_epochs: int
    reader_rate: float
    reader_public: float
    reader_corpus: float
    reader_whole: str
    reader_teacher: Path | None
    reader_former: Path | None
    corpus_epochs: int
    rated_epochs: int
    batch_tokens: int | None
    seed: int

    def identity(self, *names: str) -> Identity:
        """These flags' values, and those that bear on both models."""
        names += ("batch_tokens", "seed")
        return {"--" + name.replace("_", "-"): getattr(self, name) for name in names}


def data_folder(text: str) -> Path:
    return Path(text, "data") if Path(text, "data").is_dir() else Path(text)


def parse(argv: list[str]) -> Options:
    parser = argparse.ArgumentParser(
        prog="python -m attune_training",
        description="Train, quantise and export the reader and the listener.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--data", type=data_folder, required=True, help="has empathetic-dialogues/, goemotions/")
    add("--corpus", type=Path, default=CORPUS, help="the model-written corpus")
    add("--out", type=Path, default=SHIPPED, help="the weight folder to write")
    add("--only", choices=["reader", "listener"], help="train one model and keep the other")
    add("--start", type=Path, help="a weight folder to go on from, in place of the backbones")
    add("--checkpoints", type=Path, default=CHECKPOINTS, help="where a stopped run goes on from")
    add("--reader-backbone", default=READER_BACKBONE, help="a BERT, ELECTRA or RoBERTa")
    add("--listener-backbone", default=LISTENER_BACKBONE, help="T5 v1.1-like")
    add("--reader-epochs", type=count, default=3, help="passes over the reader's data")
    add("--reader-rate", type=share, default=2e-4, help="its peak learning rate")
    add("--reader-public", type=share, default=1.0, help="a pass's share of ED and GoEmotions")
    add("--reader-corpus", type=share, default=1.0, help="a pass's share of the corpus")
    add("--reader-whole", default="", help="patterns of the files exempt from that share")
    add("--reader-teacher", type=Path, help="a weight folder whose reader is distilled")
    add("--reader-former", type=Path, help="one whose reading of ED and GoEmotions is kept")
    add("--corpus-epochs", type=count, default=3, help="the listener's passes over the corpus")
    add("--rated-epochs", type=count, default=1, help="its passes over the rated candidates")
    add("--batch-tokens", type=positive, help="a batch's size, in place of each stage's own")
    add("--seed", type=int, default=0, help="seeds the data's order and the new parameters")
    return Options(**vars(parser.parse_args(argv)))
