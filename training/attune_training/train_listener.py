"""The listener's recipe: a stage on the corpus, after an optional one on ED's own replies."""

import math
import random
from collections.abc import Callable
from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import T5ForConditionalGeneration

from .backbones import listener_from_t5, tokenizer_json
from .corpus import read_ambiguous, read_neutral, read_rewritten, read_scripts
from .data import Conversation, read_conversations, seeded_sample
from .dialogue import collate, size
from .listener import Listener
from .listener_data import Dialogue, VoiceData, dialogue, ed_epoch, labelled, predicted
from .loop import bucket, fit, log
from .metrics import count_words
from .options import Options
from .reader import Reader
from .vocabulary import listener_tokenizer
from .weights import load_listener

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

#: Conversations as text, for counting their words, and as the listener takes them.
Scored = list[tuple[list[str], Dialogue]]


@torch.no_grad()
def perplexity(model: Listener, scored: Scored) -> float:
    """Perplexity a word, on all listener turns."""
    batches = bucket([d for _, d in scored if d], size, BATCH_TOKENS, random.Random(0))
    nats = sum(model.loss(collate(batch, model.config)).item() for batch in batches)
    return math.exp(nats / sum(count_words(reply) for talk, _ in scored for reply in talk[1::2]))


def as_predicted(
    conversations: list[Conversation], tokenizer: Tokenizer, reader: tuple[Reader, Tokenizer]
) -> Scored:
    talks = [conversation.utterances for conversation in conversations]
    feelings = predicted(reader, talks)
    return [(t, dialogue(t, felt, tokenizer)) for t, felt in zip(talks, feelings, strict=True)]


def _parameter_groups(model: Listener) -> list[dict[str, Any]]:
    # Frozen: most words are rare in ED, and the ones that it trained would drift from the rest.
    model.words.requires_grad_(False)
    groups = []
    for name, parameter in model.named_parameters():
        if parameter.requires_grad:
            relative = RELATIVE_RATE * parameter.detach().square().mean().sqrt().item()
            rate = next((r for end, r in NEW_RATES.items() if name.endswith(end)), relative)
            groups.append({"params": [parameter], "lr": rate})
    return groups


def _stage(
    name: str,
    model: Listener,
    epochs: int,
    epoch: Callable[[random.Random], list[Dialogue]],
    valid: Scored,
    options: Options,
) -> None:
    log(f"Training the listener on {name}")
    rng = random.Random(options.seed)
    batches = [b for _ in range(epochs) for b in bucket(epoch(rng), size, BATCH_TOKENS, rng)]
    # The same divisor for every batch, so that each reply token weighs the same.
    reply_tokens = sum(size(each)[1] for batch in batches for each in batch) / len(batches)
    fit(
        model,
        _parameter_groups(model),
        batches,
        lambda batch: model.loss(collate(batch, model.config)) / reply_tokens,
        lambda: f"perplexity {perplexity(model, valid):.2f}",
        options.checkpoints / f"listener-{name}.pt",
    )


def train_listener(
    options: Options, reader: tuple[Reader, Tokenizer]
) -> tuple[Listener, Tokenizer]:
    corpus, backbone = options.corpus, options.listener_backbone
    conversations = read_conversations(options.data, "train")

    def voice(split: str) -> VoiceData:
        rewritten = read_rewritten(corpus, split, conversations)
        ambiguous = read_ambiguous(corpus, split)
        return VoiceData(rewritten, read_scripts(corpus, split), ambiguous, reader)

    train = voice("train")
    if options.start:
        model, tokenizer = load_listener(options.start)
    else:
        texts = [text for c in conversations for text in c.utterances]
        texts += read_neutral(corpus, "train") + train.texts()
        tokenizer, kept = listener_tokenizer(tokenizer_json(backbone), texts, VOCABULARY)
        model = listener_from_t5(T5ForConditionalGeneration.from_pretrained(backbone), kept)

    if epochs := options.ed_epochs:
        sample = seeded_sample(read_conversations(options.data, "valid"), 300)
        valid = [(c.utterances, dialogue(c.utterances, labelled(c), tokenizer)) for c in sample]
        _stage("ed", model, epochs, lambda r: ed_epoch(conversations, tokenizer, r), valid, options)
    if epochs := options.corpus_epochs:
        valid = voice("valid").as_written(tokenizer)
        _stage("corpus", model, epochs, lambda rng: train.epoch(tokenizer, rng), valid, options)
    return model, tokenizer
