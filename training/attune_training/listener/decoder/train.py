"""Trains an adapter through a recipe's stages, going on from wherever its folder has got to."""

import math
import random
import time
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import torch
from torch import nn

from ...checkpoint import digest
from ...data.files import DataError
from ...devices import device
from ...loop import log
from ..feelings import Sense
from .adapter import Adapter, Progress
from .base import Base, fast_dtype
from .batch import in_batches, in_rows
from .config import DecoderConfig
from .eight_bit import train_in_eight_bits
from .examples import Example, as_dialogues, draw, unread, validation_sample
from .loss import mean_loss, parameter_groups, total_nats, weight_of
from .model import Decoder
from .recipe import Recipe, Stage
from .segments import Dialogue, Format
from .stopping import StopSignal

#: Adam starts afresh with each stage and each run, so the rate rises over this many steps.
WARM_UP_STEPS = 15
#: The share of conversations that are moved away from their pinned segment.
GAP_SHARE = 0.3
SAVE_SECONDS = 180
REPORT_STEPS, VALIDATE_STEPS = 10, 250


@dataclass(frozen=True)
class Sources:
    corpus: Path
    data: Path
    sense: Sense


def plan(stage: Stage, sources: Sources, form: Format) -> tuple[list[list[Example]], str]:
    """The stage's batches, and their digest."""
    drawn = draw(sources.corpus, sources.data, stage.passes, random.Random(stage.seed))
    dialogues = as_dialogues(drawn, unread, form)
    kept = [(e, d) for e, d in zip(drawn, dialogues, strict=True) if weight_of([d])]
    if not kept:
        raise DataError(f"The stage {stage.name} draws no conversation: give it more passes")
    examples = (example for example, _ in kept)
    groups = in_batches([dialogue for _, dialogue in kept], stage.batch_tokens)
    batches = [[next(examples) for _ in group] for group in groups]
    texts = [[(e.talk, e.notes, sorted(e.wrong), e.feeling, e.ratings) for e in b] for b in batches]
    return batches, digest(stage.rates, texts)


def _with_gap(dialogue: Dialogue, config: DecoderConfig, rng: random.Random) -> Dialogue:
    """Few of the corpus's conversations fill the memory, so W_r would never meet the distances at
    which a long conversation sees its notes. Skipping positions teaches them at no cost."""
    room = config.memory_tokens - dialogue.size()
    is_moved = room > 0 and rng.random() < GAP_SHARE
    return replace(dialogue, gap=rng.randint(0, room)) if is_moved else dialogue


@dataclass(frozen=True)
class _Run:
    model: Decoder
    form: Format
    adapter: Adapter
    folder: Path
    sources: Sources
    stop: StopSignal

    def backward(self, examples: list[Example], rng: random.Random) -> tuple[float, int]:
        """Gives the loss a token, and how many tokens were read."""
        dialogues = as_dialogues(examples, self.sources.sense, self.form)
        rows = [row for each in dialogues for row in in_rows(each, self.form.config)]
        rows = [_with_gap(row, self.form.config, rng) for row in rows]
        self.model.train()
        loss = 0.0
        # A row at a time where they are long, to bound the memory that activations take.
        for part in in_batches(rows, 2 * self.form.config.memory_tokens):
            share = mean_loss(self.model, part) * weight_of(part) / weight_of(rows)
            torch.autograd.backward(share)
            loss += share.item()
        if not math.isfinite(loss):
            raise DataError(f"The loss is {loss}: try lower rates")
        return loss, sum(row.size() for row in rows)

    def validate(self) -> float:
        sample = validation_sample(self.sources.corpus, self.form)
        dialogues = as_dialogues(sample, self.sources.sense, self.form)
        return round(total_nats(self.model, dialogues) / weight_of(dialogues), 4)

    def through(self, stage: Stage, batches: list[list[Example]], progress: Progress) -> None:
        groups = parameter_groups(self.model, 1.0)
        factors = [group["lr"] for group in groups]
        optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
        first_step, first_tokens, losses = progress.step, progress.tokens, []
        started = saved_at = time.monotonic()
        for step in range(first_step + 1, progress.steps + 1):
            with self.stop.at_once():
                loss, tokens = self.backward(
                    batches[step - 1], random.Random(f"{stage.seed} {step}")
                )
            rate = stage.rates[0] + (stage.rates[1] - stage.rates[0]) * (step - 1) / progress.steps
            for group, factor in zip(optimiser.param_groups, factors, strict=True):
                group["lr"] = factor * rate * min(1, (step - first_step) / WARM_UP_STEPS)
            nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            progress.step, progress.tokens = step, progress.tokens + tokens
            losses.append(loss)

            place, is_last = f"{stage.name} {step}/{progress.steps}", step == progress.steps
            if step % REPORT_STEPS == 0 or is_last:
                speed = (progress.tokens - first_tokens) / (time.monotonic() - started)
                read = f"{progress.tokens:,} tokens, {speed:.0f} a second"
                log(f"{time.strftime('%T')} {place}  loss {fmean(losses):.3f}  {read}")
                losses.clear()
            if step % VALIDATE_STEPS == 0 or is_last:
                with self.stop.at_once():
                    progress.loss = self.validate()
                log(f"{place}  validation loss {progress.loss:.4f}")
            if time.monotonic() - saved_at > SAVE_SECONDS or is_last:
                self.adapter.save(self.model, self.folder)
                saved_at = time.monotonic()


def _progress(adapter: Adapter, stage: Stage, steps: int, data: str) -> Progress:
    found = next((each for each in adapter.stages if each.name == stage.name), None)
    if found is None:
        adapter.stages.append(found := Progress(stage.name, data, steps))
    if found.data != data:
        raise DataError(
            f"The stage {stage.name} has other settings or text than when it stopped, at step "
            f"{found.step}. Put them back to go on, or rename it to run all of it from here."
        )
    return found


def train(
    recipe: Recipe, folder: Path, sources: Sources, until: str | None = None, exact: bool = False
) -> None:
    """Runs the stages that are not done, up to and including the one named `until`."""
    base = Base.read(folder)
    adapter, form = Adapter.read(folder, base), base.format(folder)
    done = {each.name for each in adapter.stages if each.step == each.steps}
    stages = [stage for stage in recipe.through(until) if stage.name not in done]
    # All are drawn now, so that a missing file shows at once and a later edit changes nothing.
    plans = [plan(stage, sources, form) for stage in stages]
    validation_sample(sources.corpus, form)
    if not stages:
        return log(f"{folder} has been through these stages already")

    torch.manual_seed(stages[0].seed)
    model = base.load(folder, fast_dtype())
    adapter.load_into(model, folder)
    model.to(device())
    if not exact:
        train_in_eight_bits(model)
    adapter.base = base.digest()
    with StopSignal() as stop:
        run = _Run(model, form, adapter, folder, sources, stop)
        try:
            for stage, (batches, data) in zip(stages, plans, strict=True):
                progress = _progress(adapter, stage, len(batches), data)
                log(f"{stage.name}: from step {progress.step} of {progress.steps}, on {device()}")
                run.through(stage, batches, progress)
        except KeyboardInterrupt:
            adapter.save(model, folder)
            raise
