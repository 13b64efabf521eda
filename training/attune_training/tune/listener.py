"""Fine-tuning the listener."""

import random
from collections.abc import Callable
from pathlib import Path

from tokenizers import Tokenizer
from torch import Tensor

from ..checkpoint import digest
from ..data.corpus import read_plain_scripts, with_own_names
from ..devices import device
from ..labels import FEELINGS
from ..listener.encoder_decoder.dialogue import Message, remembered_from, size
from ..listener.encoder_decoder.examples import Dialogue
from ..listener.encoder_decoder.model import Listener
from ..listener.encoder_decoder.train import imitation_loss, listener_groups, perplexity_of
from ..listener.feelings import only_feeling
from ..loop import bucket
from ..reader.model import read
from ..reader.mood import follow
from ..reader.tuned import read_tuned
from ..weights import TUNED_READER, load_listener, load_reader, load_tuned_reader, read_manifest
from .job import Figure, Job
from .lines import counted
from .listener_lines import Said, Talk, read_talks
from .options import Options

#: Gives the feelings in each of some texts.
Sense = Callable[[list[str]], Tensor]


def _sense(folder: Path) -> Sense:
    """As the product will read them with this folder."""
    if "feelings" in read_manifest(folder).get(TUNED_READER, {}).get("gives", []):
        tuned, words = load_tuned_reader(folder)
        return lambda texts: read_tuned(tuned.to(device()), words, texts)["feelings"]
    reader, words = load_reader(folder)
    return lambda texts: read(reader.to(device()), words, texts).feelings


def as_dialogues(talks: list[Talk], tokenizer: Tokenizer, sense: Sense) -> list[Dialogue]:
    readings = iter(sense([m.text for talk in talks for m in talk.messages if not m.is_own]))
    dialogues: list[Dialogue] = []
    for talk in talks:
        dialogues.append([])
        felt = None
        for said in talk.messages:
            if not said.is_own:
                felt = follow(felt, next(readings))
                if said.feeling:
                    felt = only_feeling(FEELINGS.index(said.feeling))
            tokens = tokenizer.encode(said.text).ids
            dialogues[-1].append(Message(tokens, None if said.is_own else felt, said.target))
    return dialogues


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


def _draw(talks: list[Talk], replies: int, rng: random.Random) -> list[Talk]:
    """Conversations with about that many replies between them."""
    drawn = []
    for talk in rng.sample(talks, len(talks)):
        if replies <= 0:
            break
        drawn.append(talk)
        replies -= len(talk.replies())
    return drawn


def listener_job(options: Options) -> Job[Listener]:
    model, tokenizer = load_listener(options.start)
    train, held = read_talks(options, tokenizer)
    model.to(device())
    sense, rng = _sense(options.start), random.Random(options.seed)

    def rows(talks: list[Talk]) -> list[Dialogue]:
        dialogues = as_dialogues(talks, tokenizer, sense)
        return [row for each in dialogues for row in in_rows(each, model.config.memory_tokens)]

    def perplexity(name: str, talks: list[Talk]) -> Callable[[Listener], list[Figure]]:
        scored, replies = rows(talks), [reply for talk in talks for reply in talk.replies()]
        name += ": perplexity a word"
        if not talks:
            return lambda _: []
        return lambda m: [Figure(name, perplexity_of(m, scored, replies), ".2f", talks is held)]

    own, corpus = rows(train), _corpus_talks(options.corpus, "train")
    count = round(options.rehearsal * sum(len(talk.replies()) for talk in train))
    rehearsed = [_draw(corpus, count, rng) for _ in range(options.epochs)]
    batches = [
        batch
        for talks in rehearsed
        for batch in bucket(own + rows(talks), size, options.batch_tokens, rng)
    ]
    manifest = read_manifest(options.start)
    readers = digest(manifest["reader"], manifest.get(TUNED_READER))
    return Job(
        model,
        tokenizer,
        listener_groups(model, options.rate),
        batches,
        imitation_loss(model, batches),
        {"lines": digest(train), "corpus": digest(rehearsed), "reader": readers},
        load_listener,
        perplexity(f"Yours, {counted(len(held), 'line')}", held),
        perplexity("Corpus", _corpus_talks(options.corpus, "valid")),
    )
