"""Fine-tuning an encoder-decoder listener."""

import random
from collections.abc import Callable
from pathlib import Path

from tokenizers import Tokenizer
from torch import Tensor

from ..data.corpus import read_plain_scripts, with_own_names
from ..devices import device
from ..listener.encoder_decoder.dialogue import Message, remembered_from, size
from ..listener.encoder_decoder.examples import Dialogue
from ..listener.encoder_decoder.model import Listener
from ..listener.encoder_decoder.train import imitation_loss, listener_groups, perplexity_of
from ..loop import bucket
from ..weights import load_listener
from .job import Figure, Job
from .lines import counted
from .listener_lines import Said, Talk, read_talks
from .listener_talks import feelings_in, identity_of, rehearsal, sense_in
from .options import Options


def _dialogue(talk: Talk, feelings: list[Tensor | None], tokenizer: Tokenizer) -> Dialogue:
    return [
        Message(tokenizer.encode(said.text).ids, felt, said.target)
        for said, felt in zip(talk.messages, feelings, strict=True)
    ]


def in_rows(dialogue: Dialogue, memory_tokens: int) -> list[Dialogue]:
    """Cuts a long conversation into rows, each led by what memory would hold at its start."""
    context = [Message(m.tokens[1 - memory_tokens :], m.feelings) for m in dialogue]
    lengths = [len(message.tokens) + 1 for message in context]
    rows, start = [], 0
    for end in range(1, len(dialogue) + 1):
        if end == len(dialogue) or sum(lengths[start:end]) >= memory_tokens:
            lead = context[remembered_from(lengths[:start], memory_tokens) : start]
            rest = [dialogue[i] if dialogue[i].target else context[i] for i in range(start, end)]
            if any(message.target for message in rest):
                rows.append(lead + rest)
            start = end
    return rows


def _corpus_talks(corpus: Path, split: str) -> list[Talk]:
    return [
        Talk([Said(text, is_own=i % 2 == 1, target=i % 2 == 1) for i, text in enumerate(talk)])
        for talk in map(with_own_names, read_plain_scripts(corpus, split))
    ]


def listener_job(options: Options) -> Job[Listener]:
    model, tokenizer = load_listener(options.start)
    train, held = read_talks(options)
    model.to(device())
    sense, rng = sense_in(options.start), random.Random(options.seed)

    def rows(talks: list[Talk]) -> list[Dialogue]:
        dialogues = [
            _dialogue(*pair, tokenizer)
            for pair in zip(talks, feelings_in(talks, sense), strict=True)
        ]
        return [row for each in dialogues for row in in_rows(each, model.config.memory_tokens)]

    def perplexity(name: str, talks: list[Talk]) -> Callable[[Listener], list[Figure]]:
        scored, replies = rows(talks), [reply for talk in talks for reply in talk.replies()]
        name += ": perplexity a word"
        if not talks:
            return lambda _: []
        return lambda m: [Figure(name, perplexity_of(m, scored, replies), ".2f", talks is held)]

    own, corpus = rows(train), _corpus_talks(options.corpus, "train")
    rehearsed = rehearsal(corpus, train, options, rng)
    batches = [
        batch
        for talks in rehearsed
        for batch in bucket(own + rows(talks), size, options.batch_tokens, rng)
    ]
    return Job(
        model,
        tokenizer,
        listener_groups(model, options.rate),
        batches,
        imitation_loss(model, batches),
        identity_of(train, rehearsed, options.start),
        load_listener,
        perplexity(f"Yours, {counted(len(held), 'line')}", held),
        perplexity("Corpus", _corpus_talks(options.corpus, "valid")),
    )
