"""Writes the matcher, which compares a message with an organisation's examples.

It is the reader's backbone at 8 bits, with no training. The format is in `docs/formats.md`.
"""

import argparse
import sys
from pathlib import Path

from .backbones import READER_BACKBONE
from .command import start
from .loop import log
from .reader.backbone import reader_from_backbone
from .reader.model import Outputs
from .weights import SHIPPED, VERSION, add_file, compact, read_manifest, stored_model, write_files

FORMAT = "attune-matcher"
SHIPPED_MATCHER = SHIPPED / "matcher"


def export_matcher(folder: Path, backbone: str) -> None:
    if (folder / "manifest.json").exists():
        read_manifest(folder, FORMAT)
    # A service's own words are rare in a chat, so no piece is pruned.
    model, tokenizer = reader_from_backbone(backbone, [], sys.maxsize)
    state = {n: t for n, t in model.state_dict().items() if not n.startswith(Outputs._fields)}
    files: dict[str, bytes] = {}
    entry = stored_model(files, "encoder", model.config, state)
    del entry["config"]["contextTokens"]
    entry["tokenizer"] = add_file(files, "encoder/tokenizer", "json", tokenizer.to_str().encode())
    files["manifest.json"] = compact({"format": FORMAT, "version": VERSION} | entry)
    write_files(folder, files, ["encoder"])


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m attune_training.matcher", description=__doc__)
    parser.add_argument("--out", type=Path, default=SHIPPED_MATCHER, help="the folder to write")
    parser.add_argument("--backbone", default=READER_BACKBONE, help="a sentence encoder")
    given = parser.parse_args(argv)
    export_matcher(given.out, given.backbone)
    log(f"Wrote {given.out}")


if __name__ == "__main__":
    start(main)
