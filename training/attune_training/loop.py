"""The training loop: AdamW, a warm-up and linear decay, progress, and resumable checkpoints."""

import random
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

T = TypeVar("T")

WARM_UP = 0.04
REPORT_STEPS = 50
CHECKPOINT_STEPS = 200
#: Where the processor has them, 16-bit products are about twice as fast; elsewhere far slower.
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


def log(text: str) -> None:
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
) -> None:
    """Takes one step for each batch, going on from `checkpoint` if it exists."""
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    peaks = [group["lr"] for group in optimiser.param_groups]
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        torch.set_rng_state(saved["rng"])
        done = saved["step"]
        log(f"Going on from step {done} of {checkpoint}")

    steps, started, losses = len(batches), time.monotonic(), []
    for step in range(done + 1, steps + 1):
        rate = min(step / (WARM_UP * steps), (steps + 1 - step) / ((1 - WARM_UP) * steps), 1.0)
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * rate
        model.train()
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            value = loss(batches[step - 1])
        torch.autograd.backward(value)
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()

        losses.append(value.item())
        if step % REPORT_STEPS == 0:
            minutes = (time.monotonic() - started) / (step - done) * (steps - step) / 60
            mean = sum(losses[-REPORT_STEPS:]) / len(losses[-REPORT_STEPS:])
            log(f"step {step}/{steps}  loss {mean:.3f}  {minutes:.1f} min left")
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            state = {"model": model.state_dict(), "optimiser": optimiser.state_dict()}
            partial = checkpoint.with_suffix(".partial")
            torch.save(state | {"rng": torch.get_rng_state(), "step": step}, partial)
            partial.replace(checkpoint)
        if step * 4 // steps > (step - 1) * 4 // steps:
            log(f"step {step}/{steps}  validation: {validate()}")
    model.eval()
