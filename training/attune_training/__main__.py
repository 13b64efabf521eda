"""`python -m attune_training --data DIR` trains both models and exports them."""

import sys

import torch

from .data import DataError, read_conversations, seeded_sample
from .options import Options, parse
from .train_listener import as_predicted, perplexity, train_listener
from .train_reader import macro_f1, train_reader
from .weights import export, load_reader

SCORED_CONVERSATIONS = 500


def _retire_checkpoints(options: Options, model: str) -> None:
    """So that the next run starts afresh."""
    for checkpoint in options.checkpoints.glob(f"{model}*.pt"):
        checkpoint.replace(checkpoint.with_suffix(".done"))


def run(options: Options) -> None:
    """The test splits are read only after training, to record what quantisation then costs."""
    options.checkpoints.mkdir(parents=True, exist_ok=True)

    if options.only != "listener":
        torch.manual_seed(options.seed)
        reader = train_reader(options)
        export(options.out, *reader, {"macroF1": macro_f1(*reader, options.data, "test")})
        _retire_checkpoints(options, "reader")

    if options.only != "reader":
        reader = load_reader(options.out)
        torch.manual_seed(options.seed)
        model, tokenizer = train_listener(options, reader)
        sample = seeded_sample(read_conversations(options.data, "test"), SCORED_CONVERSATIONS)
        figure = perplexity(model, as_predicted(sample, tokenizer, reader))
        export(options.out, model, tokenizer, {"perplexity": figure})
        _retire_checkpoints(options, "listener")


if __name__ == "__main__":
    try:
        run(parse(sys.argv[1:]))
    except DataError as error:
        sys.exit(str(error))
