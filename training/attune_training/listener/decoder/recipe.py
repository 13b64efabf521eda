"""Reads a listener's recipe: its backbone, how its base is made, and its adapter's stages."""

import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...data.files import DataError, read_text
from .backbone import Backbone

RECIPES = Path(__file__).parents[3] / "recipes"
VERSION = 1
#: How a base comes to 4 bits. Only GPTQ's can't be made again without Python.
METHODS = ("gptq", "balanced", "rounding")

#: For a pattern of corpus files, how many passes are made over them. 0.25 takes a quarter.
Passes = dict[str, float]


@dataclass(frozen=True)
class BaseRecipe:
    method: str
    vocabulary: int
    #: The folder of a base whose vocabulary this one takes, from the recipe's own folder.
    like: str | None = None
    #: What the method is calibrated on. Plain rounding needs nothing.
    sample: Passes = field(default_factory=dict)
    seed: int = 0
    #: Values in place of the defaults of `DecoderConfig`, `TokenIds` and `Layout`.
    config: dict[str, int] = field(default_factory=dict)
    tokens: dict[str, int] = field(default_factory=dict)
    layout: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Stage:
    name: str
    seed: int
    #: The learning rate at its start and at its end.
    rates: list[float]
    passes: Passes
    batch_tokens: int = 640


@dataclass(frozen=True)
class Recipe:
    backbone: Backbone
    base: BaseRecipe
    stages: list[Stage]

    def through(self, last: str | None) -> list[Stage]:
        names = [stage.name for stage in self.stages]
        if last is not None and last not in names:
            raise DataError(f"The recipe has no stage {last}. It has: {', '.join(names)}")
        return self.stages[: names.index(last) + 1] if last else self.stages


def recipe_path(text: str) -> Path:
    """A committed recipe's name, or a file."""
    named = RECIPES / f"{text}.toml"
    return named if named.exists() else Path(text)


def read_recipe(path: Path) -> Recipe:
    try:
        given = tomllib.loads(read_text(path))
        stages = [Stage(**stage) for stage in given.get("stage", [])]
        base = BaseRecipe(**given["base"])
        base = replace(base, like=base.like and str(path.parent / base.like))
        recipe = Recipe(Backbone(**given["backbone"]), base, stages)
    except (tomllib.TOMLDecodeError, TypeError, KeyError) as error:
        raise DataError(f"{path} is not a listener's recipe: {error!r}") from error
    if given.get("version") != VERSION or recipe.base.method not in METHODS:
        raise DataError(f"{path} needs `version = {VERSION}`, and a method of {', '.join(METHODS)}")
    names = [stage.name for stage in stages]
    for stage in stages:
        if names.count(stage.name) > 1 or len(stage.rates) != 2:
            raise DataError(f"{path}: {stage.name!r} needs a name of its own, and two rates")
    return recipe
