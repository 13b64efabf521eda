"""The training loop: AdamW, a warm-up and linear decay, progress, and resumable checkpoints."""

import math
import random
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from . import devices
from .checkpoint import Identity, load_checkpoint, save_checkpoint, weights_digest
from .data.files import DataError

T = TypeVar("T")

WARM_UP = 0.04
#: Each is due after so many steps or so many seconds, whichever comes first.
REPORT_STEPS, REPORT_SECONDS = 50, 15
CHECKPOINT_STEPS, CHECKPOINT_SECONDS = 200, 120


def log(text: str) -> None:
    if devices.is_leader():
        print(text, file=sys.stderr, flush=True)


def bucket(
    examples: Sequence[T], size: Callable[[T], tuple[int, ...]], tokens: int, rng: random.Random
) -> list[list[T]]:
    """Shuffled batches of about `tokens` tokens, of examples so alike in size that little pads."""

    def order(example: T) -> tuple[int, ...]:
        first, *rest = size(example)
        return (first // 4, *rest)

    batches: list[list[T]] = [[]]
    used = 0
    for example in sorted(rng.sample(examples, len(examples)), key=order):
        if used >= tokens:
            batches.append([])
            used = 0
        batches[-1].append(example)
        used += sum(size(example))
    rng.shuffle(batches)
    return batches


def fit(
    model: nn.Module,
    groups: list[dict[str, Any]],
    batches: Sequence[T],
    loss: Callable[[T], Tensor],
    validate: Callable[[], str],
    checkpoint: Path,
    identity: Identity | None = None,
) -> None:
    """Takes one step for each batch, going on from `checkpoint` if this same run made it.

    `identity` has the options and the data. Several processes share the work of a `loss` that
    goes through `devices.shared`.
    """
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    peaks = [group["lr"] for group in optimiser.param_groups]
    steps, done, seed = len(batches), 0, int(torch.randint(2**62, ()))
    identity = (identity or {}) | {"steps": steps, "starting weights": weights_digest(model)}
    if saved := load_checkpoint(checkpoint, identity):
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        done, seed = saved["step"], saved["seed"]
        log(f"Going on from step {done} of {checkpoint}")
    count = devices.process_count()
    log(
        f"{steps} steps on {next(model.parameters()).device}"
        + f" in {count} processes" * (count > 1)
    )

    started = reported_at = saved_at = time.monotonic()
    losses: list[float] = []
    for step in range(done + 1, steps + 1):
        rate = min(step / (WARM_UP * steps), (steps + 1 - step) / ((1 - WARM_UP) * steps), 1.0)
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * rate
        # So that dropout needs no state from a checkpoint, on any device and in any process.
        torch.manual_seed(seed + step + steps * devices.rank())
        model.train()
        with devices.mixed_precision(model):
            value = loss(batches[step - 1])
        torch.autograd.backward(value)
        losses.append(devices.average(model, value))
        if not math.isfinite(losses[-1]):
            raise DataError(f"The loss at step {step} is {losses[-1]}: try a lower learning rate")
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if not devices.is_leader():
            continue

        now = time.monotonic()
        if step % REPORT_STEPS == 0 or step == steps or now - reported_at > REPORT_SECONDS:
            minutes = (now - started) / (step - done) * (steps - step) / 60
            log(f"step {step}/{steps}  loss {fmean(losses):.3f}  {minutes:.1f} min left")
            reported_at, losses = now, []
        if step % CHECKPOINT_STEPS == 0 or step == steps or now - saved_at > CHECKPOINT_SECONDS:
            state = {"model": model.state_dict(), "optimiser": optimiser.state_dict()}
            save_checkpoint(checkpoint, identity, state | {"step": step, "seed": seed})
            saved_at = time.monotonic()
        if step * 4 // steps > (step - 1) * 4 // steps:
            log(f"step {step}/{steps}  validation: {validate()}")
    model.eval()
