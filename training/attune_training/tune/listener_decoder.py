"""Fine-tuning a decoder listener: its adapter is trained further, and its base stays as it is."""

import math
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tokenizers import Tokenizer
from torch import Tensor

from ..data.corpus import read_scenes
from ..devices import device
from ..listener.decoder.base import fast_dtype
from ..listener.decoder.batch import in_batches, in_rows
from ..listener.decoder.eight_bit import train_in_eight_bits
from ..listener.decoder.examples import Example, as_written, validation_sample
from ..listener.decoder.folder import load_decoder, load_format
from ..listener.decoder.loss import mean_loss, parameter_groups, total_nats
from ..listener.decoder.model import Decoder
from ..listener.decoder.segments import Dialogue, Format
from ..metrics import count_words
from .job import Figure, Job
from .lines import counted
from .listener_lines import Said, Talk, read_talks
from .listener_talks import feelings_in, identity_of, rehearsal, sense_in
from .options import Options

RATE = 3e-4


def _talk(example: Example) -> Talk:
    messages = [
        Said(text, is_own=i % 2 == 1, target=i % 2 == 1 and i // 2 not in example.wrong)
        for i, text in enumerate(example.talk)
    ]
    return Talk(messages, notes=example.notes)


def _dialogue(talk: Talk, feelings: list[Tensor | None], form: Format) -> Dialogue:
    messages = [
        form.reply(said.text, target=said.target) if felt is None else form.message(said.text, felt)
        for said, felt in zip(talk.messages, feelings, strict=True)
    ]
    return Dialogue(form.pinned(talk.notes), messages)


def _load(folder: Path) -> tuple[Decoder, Tokenizer]:
    loaded = load_decoder(folder, fast_dtype())
    return loaded.model, loaded.form.tokenizer


def decoder_job(options: Options) -> Job[Decoder]:
    train, held = read_talks(options)
    form, (model, tokenizer) = load_format(options.start), _load(options.start)
    train_in_eight_bits(model.to(device()))
    sense, rng = sense_in(options.start), random.Random(options.seed)

    def rows(talks: list[Talk]) -> list[Dialogue]:
        pairs = zip(talks, feelings_in(talks, sense), strict=True)
        return [row for pair in pairs for row in in_rows(_dialogue(*pair, form), form.config)]

    def perplexity(name: str, talks: list[Talk]) -> Callable[[Decoder], list[Figure]]:
        scored, name = rows(talks), f"{name}: perplexity a word"
        words = sum(count_words(reply) for talk in talks for reply in talk.replies())
        if not talks:
            return lambda _: []
        return lambda m: [
            Figure(name, math.exp(total_nats(m, scored) / words), ".2f", talks is held)
        ]

    corpus = [_talk(as_written(scene)) for scene in read_scenes(options.corpus, "train")]
    own, rehearsed = rows(train), rehearsal(corpus, train, options, rng)
    batches = []
    for talks in rehearsed:
        epoch = own + rows(talks)
        batches += in_batches(rng.sample(epoch, len(epoch)), options.batch_tokens)
    return Job(
        model,
        tokenizer,
        parameter_groups(model, RATE * options.rate),
        batches,
        partial(mean_loss, model),
        identity_of(train, rehearsed, options.start),
        _load,
        perplexity(f"Yours, {counted(len(held), 'line')}", held),
        perplexity("Corpus", [*map(_talk, validation_sample(options.corpus, form))]),
    )
