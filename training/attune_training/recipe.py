"""Reads `recipe.toml`, and lays out the part of the corpus that a stage trains on."""

import random
import re
import shutil
import tomllib
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from .data.corpus import is_validation
from .data.files import DataError, read_text

RECIPE = Path(__file__).parents[1] / "recipe.toml"
VERSION = 1


@dataclass(frozen=True)
class Stage:
    name: str
    flags: dict[str, str | int | float]
    without: list[str] = field(default_factory=list)
    whole: list[str] = field(default_factory=list)
    sample: float = 1.0


def read_recipe(path: Path) -> list[Stage]:
    try:
        recipe = tomllib.loads(read_text(path))
        stages = [Stage(**stage) for stage in recipe.get("stage", [])]
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise DataError(f"{path} is not a recipe: {error}") from error
    if recipe.get("version") != VERSION or not stages:
        raise DataError(f"{path} needs `version = {VERSION}`, and a [[stage]] or more")
    names = [stage.name for stage in stages]
    for stage in stages:
        if names.count(stage.name) > 1 or not re.fullmatch(r"[\w-]+", stage.name):
            raise DataError(f"{path}: {stage.name!r} must be a name of its own, with no spaces")
        if stage.flags.get("only") not in ("reader", "listener") or not 0 <= stage.sample <= 1:
            raise DataError(f"{path}: {stage.name} needs the flag `only`, and a sample of 0 to 1")
    return stages


def matching(corpus: Path, patterns: list[str]) -> set[Path]:
    """A pattern that matches nothing is a mistake, which would change the recipe unseen."""
    for pattern in patterns:
        if not any(corpus.glob(pattern)):
            raise DataError(f"The recipe names {pattern}, and {corpus} has no such file")
    return {path for pattern in patterns for path in corpus.glob(pattern)}


def _conversations(path: Path) -> list[str]:
    """A file of the listener's, in pieces that can be joined again with blank lines."""
    text = read_text(path)
    if path.parent.name == "conversations":
        return re.split(r"\n\s*\n", text.strip())
    lines = [line for line in text.split("\n") if line.strip()]
    if path.parent.name == "ambiguous":
        return lines
    return ["\n".join(turns) for _, turns in groupby(lines, lambda line: line.split("\t")[0])]


def lay_out(stage: Stage, corpus: Path, folder: Path) -> None:
    """Writes the stage's corpus. What is kept aside for validation is never sampled."""
    without, whole = matching(corpus, stage.without), matching(corpus, stage.whole)
    for path in sorted(corpus.rglob("*")):
        copy = folder / path.relative_to(corpus)
        (copy if path.is_dir() else copy.parent).mkdir(parents=True, exist_ok=True)
        if path.is_dir() or path in without:
            continue
        is_listeners = path.parent.name in ("replies", "conversations", "ambiguous")
        if stage.sample == 1 or not is_listeners or path in whole or is_validation(path):
            shutil.copyfile(path, copy)
            continue
        pieces = _conversations(path)
        rng = random.Random(f"{stage.flags.get('seed', 0)} {path.parent.name} {path.name}")
        kept = rng.sample(pieces, round(stage.sample * len(pieces)))
        copy.write_text("\n\n".join(kept) + "\n", encoding="utf-8")
