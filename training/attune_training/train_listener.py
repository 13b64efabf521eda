"""The listener's recipe."""

import math
import random
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional as F
from transformers import T5ForConditionalGeneration

from .backbones import listener_from_t5, tokenizer_json
from .data import Conversation, casual, read_conversations, read_neutral, seeded_sample
from .dialogue import Message, collate, size
from .labels import FEELINGS
from .listener import Listener
from .loop import bucket, fit, log
from .metrics import count_words
from .own_life import tells_own_life
from .reader import Reader, read
from .vocabulary import listener_tokenizer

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
#: The conversations that get the reader's output for each message in place of ED's label.
PREDICTED_SHARE = 0.35
CASUAL_SHARE = 0.2
#: ED's conversations never fill the memory, so this share is joined end to end in runs of 2 to 8.
JOINED_SHARE = 0.15

Predictions = dict[str, Tensor]


def predict(reader: tuple[Reader, Tokenizer], conversations: list[Conversation]) -> Predictions:
    """The reader's feelings for each of the speakers' messages."""
    texts = sorted({text for c in conversations for text in c.utterances[:-1:2]})
    return dict(zip(texts, read(*reader, texts)[0], strict=True))


def _dialogue(
    conversation: Conversation,
    tokenizer: Tokenizer,
    predictions: Predictions | None,
    training: random.Random | None = None,
) -> list[Message]:
    """Training retypes some messages casually, and leaves out replies about a life of one's own."""
    label = F.one_hot(torch.tensor(conversation.feeling), len(FEELINGS)).float()
    retyping = training if training and training.random() < CASUAL_SHARE else None
    messages = []
    utterances = conversation.utterances
    for said, reply in zip(utterances[::2], utterances[1::2], strict=False):
        typed = casual(said, retyping) if retyping else said
        target = not (training and tells_own_life(reply))
        messages += [
            Message(tokenizer.encode(typed).ids, predictions[said] if predictions else label),
            Message(tokenizer.encode(reply).ids, target=target),
        ]
    return messages


def _epoch(
    conversations: list[Conversation],
    tokenizer: Tokenizer,
    reader: tuple[Reader, Tokenizer],
    rng: random.Random,
) -> list[list[Message]]:
    shuffled = rng.sample(conversations, len(conversations))
    count = round(PREDICTED_SHARE * len(shuffled))
    predictions = predict(reader, shuffled[:count])
    dialogues = [
        _dialogue(conversation, tokenizer, predictions if i < count else None, rng)
        for i, conversation in enumerate(shuffled)
    ]
    dialogues = [d for d in dialogues if any(message.target for message in d)]
    rng.shuffle(dialogues)
    start, joined = round((1 - JOINED_SHARE) * len(dialogues)), []
    alone, rest = dialogues[:start], dialogues[start:]
    while rest:
        run = rng.randint(2, 8)
        joined.append([message for dialogue in rest[:run] for message in dialogue])
        rest = rest[run:]
    return alone + joined


@torch.no_grad()
def perplexity(
    model: Listener,
    tokenizer: Tokenizer,
    conversations: list[Conversation],
    predictions: Predictions | None,
) -> float:
    """Perplexity a word on all listener turns, with the predicted feelings or else the true."""
    dialogues = [_dialogue(c, tokenizer, predictions) for c in conversations]
    batches = bucket([d for d in dialogues if d], size, BATCH_TOKENS, random.Random(0))
    nats = sum(model.loss(collate(batch, model.config)).item() for batch in batches)
    words = sum(count_words(reply) for c in conversations for reply in c.utterances[1::2])
    return math.exp(nats / words)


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


def train_listener(
    data: Path,
    backbone: str,
    start: tuple[Listener, Tokenizer] | None,
    reader: tuple[Reader, Tokenizer],
    epochs: int,
    checkpoint: Path,
    rng: random.Random,
) -> tuple[Listener, Tokenizer]:
    conversations = read_conversations(data, "train")
    if start:
        model, tokenizer = start
    else:
        texts = [text for c in conversations for text in c.utterances] + read_neutral("train")
        tokenizer, kept = listener_tokenizer(tokenizer_json(backbone), texts, VOCABULARY)
        model = listener_from_t5(T5ForConditionalGeneration.from_pretrained(backbone), kept)

    replies = [reply for c in conversations for reply in c.utterances[1::2]]
    log(f"Leaving out {sum(map(tells_own_life, replies))} of {len(replies)} replies")
    batches = []
    for _ in range(epochs):
        batches += bucket(_epoch(conversations, tokenizer, reader, rng), size, BATCH_TOKENS, rng)

    valid = seeded_sample(read_conversations(data, "valid"), 300)
    predictions = predict(reader, valid)
    # The same divisor for every batch, so that each reply token weighs the same.
    reply_tokens = sum(size(dialogue)[1] for batch in batches for dialogue in batch) / len(batches)
    fit(
        model,
        _parameter_groups(model),
        batches,
        lambda batch: model.loss(collate(batch, model.config)) / reply_tokens,
        lambda: f"perplexity {perplexity(model, tokenizer, valid, predictions):.2f}",
        checkpoint,
    )
    return model, tokenizer
