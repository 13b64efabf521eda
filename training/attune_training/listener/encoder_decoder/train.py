"""The listener's recipe: a stage on the corpus, then one on rated candidates of its own."""

import random
from collections.abc import Callable
from functools import partial
from operator import call
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor

from ...backbones import pretrained, tokenizer_json
from ...checkpoint import Identity, digest, weights_digest
from ...data.corpus import (
    read_ambiguous,
    read_neutral,
    read_plain_scripts,
    read_rated,
    read_rewritten,
)
from ...data.datasets import Conversation, read_conversations
from ...devices import device, shared
from ...loop import bucket, fit, log
from ...metrics import count_words
from ...options import Options
from ...reader.model import Reader
from ...vocabulary import listener_tokenizer
from ...weights import load_listener
from ..feelings import predicted
from .backbone import listener_from_t5
from .dialogue import collate, size
from .examples import Dialogue, VoiceData, dialogue
from .model import Listener
from .preference import Comparison, comparisons, picked, preference_loss

VOCABULARY = 10_000
BATCH_TOKENS = 1_400
#: T5's tensors differ in scale by 500 times, so each one's rate is this share of its own RMS.
RELATIVE_RATE = 3e-3
#: The parameters that T5 lacks have no scale to go by, and get rates of their own.
NEW_RATES = {
    "feelings": 1e-2,
    "age_bias": 1e-2,
    "content_bias": 1e-3,
    "position_bias": 1e-3,
    "position.weight": 1e-3,
}
RATED_BATCH_TOKENS = 2_000
#: The rated stage's rates, as a share of those above.
RATED_RATE = 0.5
#: Its batches of the corpus, for each batch of rated candidates.
REHEARSAL = 0.25

#: Conversations as text, for counting their words, and as the listener takes them.
Scored = list[tuple[list[str], Dialogue]]


@torch.no_grad()
def perplexity_of(model: Listener, dialogues: list[Dialogue], replies: list[str]) -> float:
    """Perplexity a word. `replies` are the dialogues' targets, as text."""
    batches = bucket(dialogues, size, BATCH_TOKENS, random.Random(0))
    nats = sum(model.loss(collate(batch, model.config)).item() for batch in batches)
    return torch.tensor(nats / sum(map(count_words, replies)), dtype=torch.float64).exp().item()


def perplexity(model: Listener, scored: Scored) -> float:
    """On all listener turns."""
    replies = [reply for talk, _ in scored for reply in talk[1::2]]
    return perplexity_of(model, [dialogue for _, dialogue in scored if dialogue], replies)


def as_predicted(
    conversations: list[Conversation], tokenizer: Tokenizer, reader: tuple[Reader, Tokenizer]
) -> Scored:
    talks = [conversation.utterances for conversation in conversations]
    feelings = predicted(reader, talks)
    return [(t, dialogue(t, felt, tokenizer)) for t, felt in zip(talks, feelings, strict=True)]


def listener_groups(model: Listener, scale: float = 1.0) -> list[dict[str, Any]]:
    # Frozen: most words are rare in ED, and the ones that it trained would drift from the rest.
    model.words.requires_grad_(False)
    groups = []
    for name, parameter in model.named_parameters():
        if parameter.requires_grad:
            relative = RELATIVE_RATE * parameter.detach().square().mean().sqrt().item()
            rate = next((r for end, r in NEW_RATES.items() if name.endswith(end)), relative)
            groups.append({"params": [parameter], "lr": scale * rate})
    return groups


def imitation_loss(
    model: Listener, batches: list[list[Dialogue]]
) -> Callable[[list[Dialogue]], Tensor]:
    # The same divisor for every batch, so that each reply token weighs the same.
    reply_tokens = sum(size(each)[1] for batch in batches for each in batch) / len(batches)

    def total(batch: list[Dialogue]) -> Tensor:
        return model.loss(collate(batch, model.config))

    return lambda batch: shared(total, batch) / reply_tokens


def corpus_stage(
    model: Listener,
    batches: list[list[Dialogue]],
    valid: Scored,
    options: Options,
    identity: Identity,
) -> None:
    log("Training the listener on the corpus")
    fit(
        model,
        listener_groups(model),
        batches,
        imitation_loss(model, batches),
        lambda: f"perplexity {perplexity(model, valid):.2f}",
        options.checkpoints / "listener-corpus.pt",
        identity,
    )


def rated_stage(
    model: Listener,
    rated: list[Comparison],
    rehearsal: list[list[Dialogue]],
    validate: Callable[[], str],
    options: Options,
    identity: Identity,
) -> None:
    """Batches of the corpus go in between, so that the listener keeps its voice and its memory."""
    log("Training the listener on the rated candidates")
    rng, imitation = random.Random(options.seed), imitation_loss(model, rehearsal)
    tokens = options.batch_tokens or RATED_BATCH_TOKENS
    steps: list[Callable[[], Tensor]] = []
    for _ in range(options.rated_epochs):
        batches = bucket(rated, lambda each: size(each.dialogue), tokens, rng)
        steps += [partial(preference_loss, model, batch) for batch in batches]
    rehearsed = rng.choices(rehearsal, k=round(REHEARSAL * len(steps)))
    steps += [partial(imitation, batch) for batch in rehearsed]
    rng.shuffle(steps)
    groups = listener_groups(model, RATED_RATE)
    fit(model, groups, steps, call, validate, options.checkpoints / "listener-rated.pt", identity)


def train_listener(
    options: Options, reader: tuple[Reader, Tokenizer]
) -> tuple[Listener, Tokenizer]:
    corpus, backbone = options.corpus, options.listener_backbone
    conversations = read_conversations(options.data, "train")
    rng, tokens = random.Random(options.seed), options.batch_tokens or BATCH_TOKENS

    def voice(split: str) -> VoiceData:
        rewritten = read_rewritten(corpus, split, conversations)
        ambiguous = read_ambiguous(corpus, split)
        return VoiceData(rewritten, read_plain_scripts(corpus, split), ambiguous, reader)

    train = voice("train")
    if options.start:
        model, tokenizer = load_listener(options.start)
    else:
        texts = [text for c in conversations for text in c.utterances]
        texts += read_neutral(corpus, "train") + train.texts()
        tokenizer, kept = listener_tokenizer(tokenizer_json(backbone), texts, VOCABULARY)
        model = listener_from_t5(pretrained(backbone, writes=True), kept)
    model.to(device())
    valid = voice("valid").as_written(tokenizer)

    def epoch() -> list[list[Dialogue]]:
        return bucket(train.epoch(tokenizer, rng), size, tokens, rng)

    identity = options.identity("corpus_epochs") | {
        "reader": weights_digest(reader[0]),
        "data": digest(conversations, train.sources()),
    }
    if options.corpus_epochs:
        batches = [batch for _ in range(options.corpus_epochs) for batch in epoch()]
        corpus_stage(model, batches, valid, options, identity)
    if options.rated_epochs:
        rated = [read_rated(corpus, split, conversations) for split in ("train", "valid")]
        compared, kept_aside = (comparisons(model, each, tokenizer, reader) for each in rated)

        def validate() -> str:
            return f"perplexity {perplexity(model, valid):.2f}, {picked(model, kept_aside)}"

        identity |= options.identity("rated_epochs") | {"ratings": digest(rated[0])}
        rated_stage(model, compared, epoch(), validate, options, identity)
    return model, tokenizer
