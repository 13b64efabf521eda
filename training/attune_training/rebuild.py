"""Trains both models from their backbones, through the stages that made the shipped weights."""

import argparse
import json
import shutil
from pathlib import Path

from .__main__ import run
from .backbones import LISTENER_BACKBONE, READER_BACKBONE, TEACHER_BACKBONE
from .checkpoint import Identity, check_identity, digest
from .command import start
from .data.corpus import CORPUS
from .data.datasets import read_comments, read_conversations
from .data.files import DataError, read_text
from .devices import is_leader, leave_the_others, wait_for_all
from .listener.__main__ import main as listener_step
from .listener.decoder.recipe import read_recipe as read_decoder_recipe
from .loop import log
from .options import CHECKPOINTS, Options, data_folder, parse
from .recipe import RECIPE, STAGE_FLAGS, Recipe, Stage, lay_out, matching, read_recipe
from .weights import SHIPPED, copy_models


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m attune_training.rebuild",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--data", type=data_folder, required=True, help="has the publishers' files")
    add("--out", type=Path, default=SHIPPED, help="the weight folder to write, at the very end")
    add("--recipe", type=Path, default=RECIPE, help="the stages")
    add("--corpus", type=Path, default=CORPUS, help="the model-written corpus")
    add("--checkpoints", type=Path, default=CHECKPOINTS, help="where a stopped run goes on from")
    add("--reader-backbone", default=READER_BACKBONE, help="BERT-like")
    add("--teacher-backbone", default=TEACHER_BACKBONE, help="for a reader that is distilled")
    add("--listener-backbone", default=LISTENER_BACKBONE, help="for an encoder-decoder's stages")
    return parser.parse_args(argv)


def _identity(given: argparse.Namespace, recipe: Recipe) -> Identity:
    """It reads every split, so that a missing one shows now and not after hours."""
    files = sorted(path for path in given.corpus.rglob("*") if path.is_file())
    conversations = [read_conversations(given.data, s) for s in ("train", "valid", "test")]
    comments = [read_comments(given.data, s) for s in ("train", "dev", "test")]
    return {
        "recipe": digest(recipe.stages, recipe.listener and read_decoder_recipe(recipe.listener)),
        "corpus": digest([(path.name, read_text(path)) for path in files]),
        "data": digest(conversations, comments),
        "--reader-backbone": given.reader_backbone,
        "--teacher-backbone": given.teacher_backbone,
        "--listener-backbone": given.listener_backbone,
    }


def _claim(work: Path, identity: Identity) -> None:
    record = work / "identity.json"
    if record.exists():
        check_identity(work, json.loads(read_text(record)), identity)
    elif work.exists() and any(work.iterdir()):
        raise DataError(f"{work} holds something else. Choose other --checkpoints.")
    else:
        work.mkdir(parents=True, exist_ok=True)
        record.write_text(json.dumps(identity))


def _before(stages: list[Stage], number: int) -> list[Stage]:
    """The stages that this one goes on from, the latest last."""
    return [stage for stage in stages[:number] if stage.is_teacher == stages[number].is_teacher]


def _options(given: argparse.Namespace, stages: list[Stage], work: Path) -> list[Options]:
    """A stage works in `NAME.partial/`, and is done when its weights are in `NAME/`."""
    plan: list[Options] = []
    for number, stage in enumerate(stages):
        folder = work / f"{stage.name}.partial"
        before = _before(stages, number)
        flags = {
            "reader-backbone": given.teacher_backbone
            if stage.is_teacher
            else given.reader_backbone,
            "listener-backbone": given.listener_backbone,
            **stage.flags,
            **{flag: work / str(stage.flags[flag]) for flag in stage.flags.keys() & STAGE_FLAGS},
            "data": given.data,
            "corpus": folder / "corpus",
            "out": folder / "weights",
            "checkpoints": folder,
        }
        if any(earlier.flags["only"] == flags["only"] for earlier in before):
            flags["start"] = work / before[-1].name
        plan.append(parse([f"--{name}={value}" for name, value in flags.items()]))
        matching(given.corpus, stage.without)
    return plan


def _make_decoder(given: argparse.Namespace, recipe: Path, folder: Path, weights: Path) -> None:
    """Each step goes on from where it stopped. The export has the reader in `weights` too."""
    sources = [str(recipe), str(folder), f"--corpus={given.corpus}", f"--data={given.data}"]
    listener_step(["base", *sources])
    listener_step(["train", *sources, f"--weights={weights}"])
    listener_step(["export", str(folder), f"--weights={weights}", f"--out={given.out}"])


def main(argv: list[str]) -> None:
    given = _parse(argv)
    recipe, work = read_recipe(given.recipe), given.checkpoints / "rebuild"
    stages = recipe.stages
    if recipe.listener and given.listener_backbone != LISTENER_BACKBONE:
        raise DataError(f"{recipe.listener} names the backbone: drop --listener-backbone")
    plan = _options(given, stages, work)
    if given.out.resolve().is_relative_to(work.resolve()):
        raise DataError(f"--out must be outside {work}, which is deleted at the end")
    if is_leader():
        _claim(work, _identity(given, recipe))
    wait_for_all()

    for number, (stage, options) in enumerate(zip(stages, plan, strict=True)):
        is_done = (work / stage.name).exists()
        log(f"Stage {number + 1} of {len(stages)}: {stage.name}" + ", done already" * is_done)
        if is_done:
            continue
        if is_leader():
            lay_out(stage, given.corpus, options.corpus)
            if before := _before(stages, number):
                copy_models(work / before[-1].name, options.out)
        wait_for_all()
        run(options)
        if is_leader():
            options.out.replace(work / stage.name)
            shutil.rmtree(options.checkpoints)
        wait_for_all()

    wait_for_all()
    if not is_leader():
        return
    if recipe.listener:
        leave_the_others()
        _make_decoder(given, recipe.listener, work / "decoder.partial", work / stages[-1].name)
    else:
        copy_models(work / stages[-1].name, given.out)
        log(f"Wrote {given.out}")
    shutil.rmtree(work)


if __name__ == "__main__":
    start(main)
