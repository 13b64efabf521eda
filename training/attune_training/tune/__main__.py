"""`python -m attune_training.tune reader|listener FILE --out DIR`."""

import shutil
from pathlib import Path

import torch

from ..command import start
from ..data.files import DataError
from ..devices import device, is_leader
from ..listener.decoder.folder import has_decoder, replace_adapter
from ..listener.decoder.model import Decoder
from ..loop import fit, log
from ..weights import copy_models, export, load_reader
from .job import Job, M, table, warnings
from .listener import listener_job
from .listener_decoder import decoder_job
from .listener_lines import read_talks
from .options import Options, parse
from .reader import reader_job
from .reader_lines import read_labelled


def _train(job: Job[M], options: Options, out: Path) -> None:
    """The folder gets its name only when it is whole."""
    checkpoint = options.checkpoint or out.with_name(f"{out.name}.checkpoint")
    partial = out.with_name(f".{out.name}.partial")

    def train() -> None:
        def validate() -> str:
            return "; ".join(f"{f.name} {f}" for f in job.measure(job.model) if f.is_loss)

        identity = options.identity() | job.identity
        fit(job.model, job.groups, job.batches, job.loss, validate, checkpoint, identity)

    if not is_leader():
        return train()
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(partial, ignore_errors=True)
    try:
        copy_models(options.start, partial)
        before = job.figures(job.model)
        train()
        if isinstance(job.model, Decoder):
            replace_adapter(partial, job.model)
        else:
            export(partial, job.model, job.tokenizer)
        after = job.figures(job.load(partial)[0].to(device()))
        unrounded = job.figures(job.model)
        partial.replace(out)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    checkpoint.unlink()

    print(
        table(before, after, unrounded), *warnings(before, after, unrounded), sep="\n", flush=True
    )
    log(f"Wrote {out}. `attune` takes it as --models.")


def run(options: Options) -> None:
    if options.out is None:
        if options.model == "reader":
            read_labelled(options, load_reader(options.start)[1])
        else:
            read_talks(options)
        return

    out = options.out.resolve()
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise DataError(
            f"{options.out} exists already, and is left as it is. Choose a new --out. "
            "To add to a tuned folder, give it as --start."
        )
    if options.checkpoint and options.checkpoint.resolve().is_relative_to(out):
        raise DataError("--checkpoint must be outside --out")
    torch.manual_seed(options.seed)
    if options.model == "reader":
        _train(reader_job(options), options, out)
    elif has_decoder(options.start):
        _train(decoder_job(options), options, out)
    else:
        _train(listener_job(options), options, out)


if __name__ == "__main__":
    start(lambda argv: run(parse(argv)))
