"""Reads `recipe.toml`, and lays out the part of the corpus that a stage trains on."""

import re
import shutil
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from .data.files import DataError, read_text

RECIPE = Path(__file__).parents[1] / "recipe.toml"
VERSION = 1
#: The flags that take a weight folder, and in a recipe the name of the stage that makes it.
STAGE_FLAGS = {"reader-teacher", "reader-former"}


@dataclass(frozen=True)
class Stage:
    name: str
    flags: dict[str, str | int | float]
    without: list[str] = field(default_factory=list)
    #: A teacher's stages go on from one another, and are left out of the other stages' line.
    is_teacher: bool = False


@dataclass(frozen=True)
class Recipe:
    stages: list[Stage]
    #: A decoder's recipe, for a listener that is made after the stages.
    listener: Path | None


def read_recipe(path: Path) -> Recipe:
    try:
        recipe = tomllib.loads(read_text(path))
        stages = [Stage(**stage) for stage in recipe.get("stage", [])]
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise DataError(f"{path} is not a recipe: {error}") from error
    if recipe.get("version") != VERSION or not stages:
        raise DataError(f"{path} needs `version = {VERSION}`, and a [[stage]] or more")
    names = [stage.name for stage in stages]
    for number, stage in enumerate(stages):
        if names.count(stage.name) > 1 or not re.fullmatch(r"[\w-]+", stage.name):
            raise DataError(f"{path}: {stage.name!r} must be a name of its own, with no spaces")
        if stage.flags.get("only") not in ("reader", "listener"):
            raise DataError(f"{path}: {stage.name} needs the flag `only`")
        for flag in stage.flags.keys() & STAGE_FLAGS:
            if stage.flags[flag] not in names[:number]:
                raise DataError(f"{path}: the {flag} of {stage.name} must be an earlier stage")
    return Recipe(stages, path.parent / recipe["listener"] if "listener" in recipe else None)


def matching(corpus: Path, patterns: list[str]) -> set[Path]:
    """A pattern that matches nothing is a mistake, which would change the recipe unseen."""
    for pattern in patterns:
        if not any(corpus.glob(pattern)):
            raise DataError(f"The recipe names {pattern}, and {corpus} has no such file")
    return {path for pattern in patterns for path in corpus.glob(pattern)}


def lay_out(stage: Stage, corpus: Path, folder: Path) -> None:
    """Writes the stage's corpus."""
    without = matching(corpus, stage.without)
    for path in sorted(corpus.rglob("*")):
        copy = folder / path.relative_to(corpus)
        (copy if path.is_dir() else copy.parent).mkdir(parents=True, exist_ok=True)
        if path.is_file() and path not in without:
            shutil.copyfile(path, copy)
