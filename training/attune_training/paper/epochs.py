"""The papers' training loop: Adam at a constant rate, stopped early on validation loss.

The rate never changes, so a short run is the start of a long one. Every epoch is kept: a run goes
on where it stopped, and a smaller budget is read from a larger one's checkpoints.
"""

import copy
import math
import random
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import torch
from torch import Tensor, nn

from ..checkpoint import Identity, digest, load_checkpoint, save_checkpoint, weights_digest
from ..data.files import DataError
from ..devices import mixed_precision
from ..loop import log

T = TypeVar("T")
R = TypeVar("R")

#: Training stops after this many epochs without a better validation loss.
PATIENCE = 2
REPORT_STEPS = 200


@dataclass(frozen=True)
class Recipe:
    """Goel et al.'s optimiser."""

    rate: float = 1e-3
    betas: tuple[float, float] = (0.9, 0.98)
    epsilon: float = 1e-9
    batch: int = 64


PAPERS_RECIPE = Recipe()


@dataclass(frozen=True)
class Task(Generic[T]):
    train: Sequence[T]
    valid: Sequence[T]
    #: The loss of each thing that a batch predicts: [predictions].
    losses: Callable[[list[T]], Tensor]
    #: Examples that are alike in this share a batch, so that little is padding.
    size: Callable[[T], tuple[int, ...]]
    #: Plain data that stands for the examples in a checkpoint.
    data: object
    recipe: Recipe = PAPERS_RECIPE


@dataclass(frozen=True)
class History:
    #: The validation loss after each epoch.
    losses: list[float]

    @property
    def best(self) -> int:
        """The epoch whose weights are used, from 1."""
        return self.losses.index(min(self.losses)) + 1

    @property
    def stopped_early(self) -> bool:
        return bool(self.losses) and len(self.losses) - self.best >= PATIENCE

    def summary(self) -> dict[str, object]:
        losses = [round(loss, 4) for loss in self.losses]
        return {"validationLosses": losses, "best": self.best, "stoppedEarly": self.stopped_early}


def chunks(examples: Sequence[T], count: int) -> list[list[T]]:
    return [list(examples[i : i + count]) for i in range(0, len(examples), count)]


def in_batches(
    examples: Sequence[T],
    size: Callable[[T], tuple[int, ...]],
    run: Callable[[list[T]], Iterable[R]],
) -> list[R]:
    """Runs batches of examples that are alike in size, and gives the results in the first order."""
    results: dict[int, R] = {}
    with torch.no_grad():
        for batch in chunks(sorted(range(len(examples)), key=lambda i: size(examples[i])), 128):
            results.update(zip(batch, run([examples[i] for i in batch]), strict=True))
    return [results[i] for i in range(len(examples))]


def _train_epoch(
    model: nn.Module, task: Task[T], optimiser: torch.optim.Optimizer, seed: int
) -> None:
    torch.manual_seed(seed)
    rng = random.Random(seed)
    ordered = sorted(rng.sample(task.train, len(task.train)), key=task.size)
    batches = chunks(ordered, task.recipe.batch)
    rng.shuffle(batches)
    model.train()
    for step, batch in enumerate(batches, start=1):
        with mixed_precision(model):
            # Over a constant: a mean would weigh the words of a batch of short replies the most.
            loss = task.losses(batch).sum() / task.recipe.batch
        torch.autograd.backward(loss)
        optimiser.step()
        optimiser.zero_grad()
        if step % REPORT_STEPS == 0:
            log(f"  step {step}/{len(batches)}")


@torch.no_grad()
def _validate(model: nn.Module, task: Task[T]) -> float:
    model.eval()
    with mixed_precision(model):
        batches = chunks(sorted(task.valid, key=task.size), task.recipe.batch)
        return float(torch.cat([task.losses(batch).float() for batch in batches]).mean())


def fit(model: nn.Module, task: Task[T], epochs: int, folder: Path, seed: int) -> History:
    """Leaves the model at the best of at most `epochs` epochs, each of which `folder` keeps."""
    recipe = task.recipe
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimiser = torch.optim.Adam(trained, recipe.rate, recipe.betas, recipe.epsilon, fused=True)
    folder.mkdir(parents=True, exist_ok=True)
    identity: Identity = {
        "--seed": seed,
        "data": digest(task.data),
        "recipe": digest(recipe),
        "starting weights": weights_digest(model),
    }
    history, best = History([]), model.state_dict()
    while len(history.losses) < epochs and not history.stopped_early:
        epoch, started = len(history.losses) + 1, time.monotonic()
        path = folder / f"{epoch}.pt"
        if saved := load_checkpoint(path, identity):
            model.load_state_dict(saved["model"])
            optimiser.load_state_dict(saved["optimiser"])
        else:
            _train_epoch(model, task, optimiser, 1000 * seed + epoch)
            saved = {"model": model.state_dict(), "optimiser": optimiser.state_dict()}
            saved["loss"] = _validate(model, task)
            if not math.isfinite(saved["loss"]):
                raise DataError(f"The loss of {folder.name} is {saved['loss']}: try another --seed")
            save_checkpoint(path, identity, saved)
        history.losses.append(saved["loss"])
        if history.best == epoch:
            best = copy.deepcopy(model.state_dict())
        took = time.monotonic() - started
        log(f"{folder.name}, epoch {epoch}: validation loss {saved['loss']:.4f} ({took:.0f} s)")
    model.load_state_dict(best)
    model.eval()
    return history
