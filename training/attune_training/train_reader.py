"""The reader's recipe."""

import random
from dataclasses import dataclass
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional as F
from transformers import AutoModel

from .backbones import reader_from_bert, tokenizer_json
from .data import Comment, Conversation, casual, read_comments, read_conversations, read_neutral
from .labels import EMOTIONS, FEELINGS, NEUTRAL
from .loop import bucket, fit
from .metrics import best_thresholds, emotion_targets, f1_by_label
from .reader import Reader, pad, read, windows
from .vocabulary import reader_tokenizer

VOCABULARY = 18_000
BATCH_TOKENS = 1_000
LEARNING_RATE = 2e-4
HEAD_LEARNING_RATE = 2e-3
CASUAL_SHARE = 0.35
#: A multi-label loss is the sum of 28 small ones; this puts it level with the feelings' loss.
EMOTIONS_WEIGHT = 0.4
#: ED has few short, blunt messages. A comment whose one emotion is plainly a feeling stands in.
FEELING_OF_EMOTION = {
    "anger": "angry", "annoyance": "annoyed", "disappointment": "disappointed",
    "disgust": "disgusted", "embarrassment": "embarrassed", "excitement": "excited",
    "fear": "afraid", "gratitude": "grateful", "grief": "devastated", "joy": "joyful",
    "nervousness": "anxious", "optimism": "hopeful", "pride": "proud", "remorse": "guilty",
    "sadness": "sad", "surprise": "surprised",
}  # fmt: skip
STAND_IN_WEIGHT = 0.25


@dataclass(frozen=True)
class Example:
    tokens: list[int]
    feeling: int = 0
    feeling_weight: float = 0.0
    emotions: list[int] | None = None


def _epoch(
    number: int,
    conversations: list[Conversation],
    comments: list[Comment],
    neutral: list[str],
    model: Reader,
    tokenizer: Tokenizer,
    rng: random.Random,
) -> list[Example]:
    def encode(text: str) -> list[int]:
        typed = casual(text, rng) if rng.random() < CASUAL_SHARE else text
        return windows(tokenizer.encode(typed).ids, model.config)[0]

    # The first message mostly retells the situation, so an epoch takes one or the other.
    examples = [
        Example(encode(c.situation if (i + number) % 2 else c.utterances[0]), c.feeling, 1.0)
        for i, c in enumerate(conversations)
    ]
    examples += [Example(encode(text), NEUTRAL, 1.0) for text in neutral]
    for i, comment in enumerate(comments):
        names = [EMOTIONS[emotion] for emotion in comment.emotions]
        if names == ["neutral"] and (i + number) % 2:
            continue  # three comments in ten are these, and half of them teach as much
        tokens = windows(tokenizer.encode(comment.text).ids, model.config)[0]
        stand_in = FEELING_OF_EMOTION.get(names[0]) if len(names) == 1 else None
        feeling, weight = (FEELINGS.index(stand_in), STAND_IN_WEIGHT) if stand_in else (0, 0.0)
        examples.append(Example(tokens, feeling, weight, comment.emotions))
    return examples


def _loss(model: Reader, batch: list[Example], positive_weights: Tensor) -> Tensor:
    feelings, emotions = model(pad([example.tokens for example in batch]))
    feeling_losses = F.cross_entropy(
        feelings, torch.tensor([e.feeling for e in batch]), reduction="none", label_smoothing=0.05
    )
    # Rare emotions weigh more. Shifting the logits to match leaves the model itself calibrated.
    emotion_losses = F.binary_cross_entropy_with_logits(
        emotions + positive_weights.log(),
        emotion_targets([Comment("", e.emotions or []) for e in batch]),
        pos_weight=positive_weights,
        reduction="none",
    ).sum(1)
    feeling_weights = torch.tensor([e.feeling_weight for e in batch])
    emotion_weights = EMOTIONS_WEIGHT * torch.tensor([e.emotions is not None for e in batch])
    return (feeling_losses * feeling_weights + emotion_losses * emotion_weights).mean()


def macro_f1(model: Reader, tokenizer: Tokenizer, data: Path, split: str) -> float:
    """GoEmotions' macro-F1 on a split, with thresholds from `dev`."""
    scored = {}
    for name in {"dev", split}:
        comments = read_comments(data, name)
        _, emotions = read(model, tokenizer, [comment.text for comment in comments])
        scored[name] = (emotions, emotion_targets(comments))
    return f1_by_label(*scored[split], best_thresholds(*scored["dev"])).mean().item()


def _validate(model: Reader, tokenizer: Tokenizer, data: Path) -> str:
    conversations = read_conversations(data, "valid")
    feelings, _ = read(model, tokenizer, [c.utterances[0] for c in conversations])
    right = feelings[:, :NEUTRAL].argmax(1) == torch.tensor([c.feeling for c in conversations])
    neutral = read(model, tokenizer, read_neutral("valid"))[0].argmax(1) == NEUTRAL
    return (
        f"ED {right.float().mean():.1%}, neutral {neutral.float().mean():.1%}, "
        f"GoEmotions macro-F1 {macro_f1(model, tokenizer, data, 'dev'):.3f}"
    )


def train_reader(
    data: Path,
    backbone: str,
    start: tuple[Reader, Tokenizer] | None,
    epochs: int,
    checkpoint: Path,
    rng: random.Random,
) -> tuple[Reader, Tokenizer]:
    conversations = read_conversations(data, "train")
    comments, neutral = read_comments(data, "train"), read_neutral("train")
    shares = emotion_targets(comments).mean(0).clamp(min=1e-4)
    if start:
        model, tokenizer = start
    else:
        texts = [text for c in conversations for text in (c.situation, *c.utterances)]
        texts += [comment.text for comment in comments] + neutral
        tokenizer, kept = reader_tokenizer(tokenizer_json(backbone), texts, VOCABULARY)
        model = reader_from_bert(AutoModel.from_pretrained(backbone), kept)
        model.emotions.bias.data = shares.logit()

    batches = []
    for number in range(epochs):
        examples = _epoch(number, conversations, comments, neutral, model, tokenizer, rng)
        batches += bucket(examples, lambda e: (len(e.tokens),), BATCH_TOKENS, rng)

    heads = [*model.feelings.parameters(), *model.emotions.parameters()]
    body = [p for p in model.parameters() if not any(p is head for head in heads)]
    positive_weights = (0.1 / shares).sqrt().clamp(1, 6)
    fit(
        model,
        [{"params": body, "lr": LEARNING_RATE}, {"params": heads, "lr": HEAD_LEARNING_RATE}],
        batches,
        lambda batch: _loss(model, batch, positive_weights),
        lambda: _validate(model, tokenizer, data),
        checkpoint,
    )
    return model, tokenizer
