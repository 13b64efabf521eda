"""Reads a listener's recipe: its backbone, how its base is made, and its adapter's stages."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from ...data.files import DataError, read_text
from .backbone import Backbone

RECIPES = Path(__file__).parents[3] / "recipes"
VERSION = 1

#: For a pattern of corpus files, how many passes are made over them. 0.25 takes a quarter.
Passes = dict[str, float]


@dataclass(frozen=True)
class BaseRecipe:
    #: "gptq" or "rounding".
    method: str
    vocabulary: int
    #: What GPTQ is calibrated on.
    sample: Passes = field(default_factory=dict)
    seed: int = 0
    #: Values in place of the defaults of `DecoderConfig`, and of `Layout`.
    config: dict[str, int] = field(default_factory=dict)
    layout: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Stage:
    name: str
    seed: int
    #: The learning rate at its start and at its end.
    rates: list[float]
    passes: Passes
    #: The files of rated candidates. With any, `passes` is what is rehearsed between them.
    preferences: Passes = field(default_factory=dict)
    batch_tokens: int = 640


@dataclass(frozen=True)
class Recipe:
    backbone: Backbone
    base: BaseRecipe
    stages: list[Stage]


def recipe_path(text: str) -> Path:
    """A committed recipe's name, or a file."""
    named = RECIPES / f"{text}.toml"
    return named if named.exists() else Path(text)


def read_recipe(path: Path) -> Recipe:
    try:
        given = tomllib.loads(read_text(path))
        stages = [Stage(**stage) for stage in given.get("stage", [])]
        recipe = Recipe(Backbone(**given["backbone"]), BaseRecipe(**given["base"]), stages)
    except (tomllib.TOMLDecodeError, TypeError, KeyError) as error:
        raise DataError(f"{path} is not a listener's recipe: {error!r}") from error
    if given.get("version") != VERSION or recipe.base.method not in ("gptq", "rounding"):
        raise DataError(f'{path} needs `version = {VERSION}`, and the method "gptq" or "rounding"')
    names = [stage.name for stage in stages]
    for stage in stages:
        if names.count(stage.name) > 1 or len(stage.rates) != 2:
            raise DataError(f"{path}: {stage.name!r} needs a name of its own, and two rates")
    return recipe
