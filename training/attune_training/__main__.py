"""`python -m attune_training --data DIR` trains both models and exports them."""

import torch

from .command import start
from .data.datasets import read_conversations, seeded_sample
from .devices import device, is_leader, wait_for_all
from .listener.encoder_decoder.train import as_predicted, perplexity, train_listener
from .options import Options, parse
from .reader.train import train_reader
from .reader.validation import macro_f1
from .weights import export, load_reader

SCORED_CONVERSATIONS = 500


def _retire_checkpoints(options: Options) -> None:
    """So that the next run starts afresh. Until both models are done, a run needs the reader's."""
    for model in [options.only] if options.only else ["reader", "listener"]:
        for checkpoint in options.checkpoints.glob(f"{model}*.pt"):
            checkpoint.replace(checkpoint.with_suffix(".done"))


def run(options: Options) -> None:
    """The test splits are read only after training, to record what quantisation then costs."""
    options.checkpoints.mkdir(parents=True, exist_ok=True)

    if options.only != "listener":
        torch.manual_seed(options.seed)
        reader = train_reader(options)
        if is_leader():
            export(options.out, *reader, {"macroF1": macro_f1(*reader, options.data, "test")})
        wait_for_all()

    if options.only != "reader":
        reader = load_reader(options.out)
        reader[0].to(device())
        torch.manual_seed(options.seed)
        model, tokenizer = train_listener(options, reader)
        if is_leader():
            sample = seeded_sample(read_conversations(options.data, "test"), SCORED_CONVERSATIONS)
            figure = perplexity(model, as_predicted(sample, tokenizer, reader))
            export(options.out, model, tokenizer, {"perplexity": figure})

    if is_leader():
        _retire_checkpoints(options)
    wait_for_all()


if __name__ == "__main__":
    start(lambda argv: run(parse(argv)))
