"""The reader's recipe."""

import random
from functools import partial
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional as F

from ..backbones import pretrained, tokenizer_json
from ..checkpoint import digest
from ..data.corpus import read_neutral, read_signs
from ..data.datasets import Comment, read_comments, read_conversations
from ..devices import device, shared
from ..labels import FEELINGS, NEUTRAL
from ..loop import bucket, fit, log
from ..metrics import best_thresholds, emotion_targets, f1_by_label
from ..options import Options
from ..vocabulary import reader_tokenizer
from ..weights import load_reader
from .backbone import reader_from_bert
from .examples import Example, ReaderData
from .model import Outputs, Reader, pad, read, windows

VOCABULARY = 18_000
BATCH_TOKENS = 1_000
LEARNING_RATE = 2e-4
HEAD_LEARNING_RATE = 2e-3
#: A multi-label loss is the sum of 28 small ones; this puts it level with the feelings' loss.
EMOTIONS_WEIGHT = 0.4
RISK_WEIGHT = 2.0

Row = tuple[list[int], Example]


def _total_loss(model: Reader, positive_weights: Tensor, batch: list[Row]) -> Tensor:
    logits = Outputs(*model(pad([tokens for tokens, _ in batch])))
    examples = [example for _, example in batch]

    targets = torch.tensor(
        [[e.feelings.get(i, 0.0) for i in range(len(FEELINGS))] for e in examples]
    )
    smoothed = 0.95 * targets + 0.05 * targets.mean(1, keepdim=True)
    feelings = F.cross_entropy(logits.feelings, smoothed, reduction="none")
    # Rare emotions weigh more. Shifting the logits to match leaves the model itself calibrated.
    emotions = F.binary_cross_entropy_with_logits(
        logits.emotions + positive_weights.log(),
        emotion_targets([Comment("", e.emotions or []) for e in examples]),
        pos_weight=positive_weights,
        reduction="none",
    ).sum(1)
    risks = F.cross_entropy(
        logits.risks, torch.tensor([e.risk for e in examples]), reduction="none"
    )
    topics = F.cross_entropy(
        logits.topics, torch.tensor([e.topic for e in examples]), reduction="none"
    )
    return (
        feelings
        + emotions * EMOTIONS_WEIGHT * torch.tensor([e.emotions is not None for e in examples])
        + risks * RISK_WEIGHT * torch.tensor([e.risk_weight for e in examples])
        + topics * torch.tensor([e.topic_weight for e in examples])
    ).sum()


def macro_f1(model: Reader, tokenizer: Tokenizer, data: Path, split: str) -> float:
    """GoEmotions' macro-F1 on a split, with thresholds from `dev`."""
    scored = {}
    for name in {"dev", split}:
        comments = read_comments(data, name)
        emotions = read(model, tokenizer, [comment.text for comment in comments]).emotions
        scored[name] = (emotions, emotion_targets(comments))
    return f1_by_label(*scored[split], best_thresholds(*scored["dev"])).mean().item()


def _validate(model: Reader, tokenizer: Tokenizer, options: Options) -> str:
    conversations = read_conversations(options.data, "valid")
    feelings = read(model, tokenizer, [c.utterances[0] for c in conversations]).feelings
    right = feelings[:, :NEUTRAL].argmax(1) == torch.tensor([c.feeling for c in conversations])
    neutral = read(model, tokenizer, read_neutral(options.corpus, "valid")).feelings
    signs = read_signs(options.corpus, "valid")
    flagged = read(model, tokenizer, [sign.text for sign in signs]).risks[:, 0] < 0.5
    at_risk = torch.tensor([sign.risk > 0 for sign in signs])
    shares = {
        "ED": right,
        "neutral": neutral.argmax(1) == NEUTRAL,
        "risk caught": flagged[at_risk],
        "false alarms": flagged[~at_risk],
    }
    figures = [f"{name} {hits.float().mean():.1%}" for name, hits in shares.items()]
    return ", ".join([*figures, f"macro-F1 {macro_f1(model, tokenizer, options.data, 'dev'):.3f}"])


def reader_groups(model: Reader, rate: float, head_rate: float) -> list[dict[str, Any]]:
    heads = [parameter for head in model.heads() for parameter in head.parameters()]
    body = [p for p in model.parameters() if not any(p is head for head in heads)]
    return [{"params": body, "lr": rate}, {"params": heads, "lr": head_rate}]


def train_reader(options: Options) -> tuple[Reader, Tokenizer]:
    log("Training the reader")
    data, backbone = ReaderData(options.data, options.corpus), options.reader_backbone
    shares = emotion_targets(data.comments).mean(0).clamp(1e-4, 1 - 1e-4)
    if options.start:
        model, tokenizer = load_reader(options.start)
    else:
        tokenizer, kept = reader_tokenizer(tokenizer_json(backbone), data.texts(), VOCABULARY)
        model = reader_from_bert(pretrained(backbone, writes=False), kept)
        model.emotions.bias.data = shares.logit()
    model.to(device())

    rng, tokens = random.Random(options.seed), options.batch_tokens or BATCH_TOKENS
    batches: list[list[Row]] = []
    for number in range(options.reader_epochs):
        examples = data.epoch(number, rng)
        rows = [(windows(tokenizer.encode(e.text).ids, model.config)[0], e) for e in examples]
        batches += bucket(rows, lambda row: (len(row[0]),), tokens, rng)

    total = partial(_total_loss, model, (0.1 / shares).sqrt().clamp(1, 6))
    fit(
        model,
        reader_groups(model, LEARNING_RATE, HEAD_LEARNING_RATE),
        batches,
        lambda batch: shared(total, batch) / len(batch),
        lambda: _validate(model, tokenizer, options),
        options.checkpoints / "reader.pt",
        options.identity("reader_epochs") | {"data": digest(vars(data))},
    )
    return model, tokenizer
