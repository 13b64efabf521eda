"""The reader's recipe."""

import random
from dataclasses import replace
from typing import Any

import torch
from tokenizers import Tokenizer

from ..checkpoint import digest, weights_digest
from ..data.files import DataError
from ..devices import device, shared
from ..labels import CUES, READER_TOPICS
from ..loop import fit, log
from ..metrics import emotion_targets
from ..options import Options
from ..weights import load_reader
from .backbone import reader_from_backbone
from .examples import Lesson, ReaderData, Shares
from .loss import Loss
from .model import Reader
from .validation import validate

CONTEXT_TOKENS = 64
BATCH_TOKENS = 1_000
#: The heads and the context's embeddings learn so many times faster than the encoder.
HEAD_RATE = 10
#: A new topic's output starts as a copy of the nearest old one's.
NEAREST_TOPIC = {"overdose": "danger", "poisoning": "friend", "illness": "medical"}
#: A new cue starts out as rare as cues are.
CUE_BIAS = -5.0


def with_context(reader: Reader, context_tokens: int = CONTEXT_TOKENS) -> Reader:
    """A copy with a context and all of the trainer's labels, which keeps what the reader knows."""
    context_tokens = reader.config.context_tokens or min(
        context_tokens, reader.config.window_tokens
    )
    config = replace(reader.config, context_tokens=context_tokens)
    grown, state = Reader(config, READER_TOPICS, CUES), reader.state_dict()
    if not reader.config.context_tokens:
        # Few messages reach the last positions, so they set a context apart from the first step.
        state["context_positions"] = state["positions"][-context_tokens:]
        state["context_parts"] = torch.randn_like(grown.context_parts) * state["positions"].std()
    topics, cues = reader.topic_names, reader.cue_names
    rows = [topics.index(name if name in topics else NEAREST_TOPIC[name]) for name in READER_TOPICS]
    for part, new in [("weight", torch.zeros(config.width)), ("bias", torch.tensor(CUE_BIAS))]:
        state[f"topics.{part}"] = state[f"topics.{part}"][rows]
        state[f"cues.{part}"] = torch.stack(
            [state[f"cues.{part}"][cues.index(cue)] if cue in cues else new for cue in CUES]
        )
    grown.load_state_dict(state)
    return grown


def reader_groups(model: Reader, rate: float, head_rate: float) -> list[dict[str, Any]]:
    heads = [parameter for head in model.heads() for parameter in head.parameters()]
    heads += [p for name, p in model.named_parameters() if name.startswith(("cues", "context"))]
    body = [p for p in model.parameters() if not any(p is head for head in heads)]
    return [{"params": body, "lr": rate}, {"params": heads, "lr": head_rate}]


def _batches(lessons: list[Lesson], loss: Loss, tokens: int) -> list[list[Lesson]]:
    batches: list[list[Lesson]] = []
    used = tokens
    for lesson in lessons:
        if used >= tokens:
            batches.append([])
            used = 0
        batches[-1].append(lesson)
        used += len(loss.group(lesson))
    return batches


def train_reader(options: Options) -> tuple[Reader, Tokenizer]:
    log("Training the reader")
    data, backbone = ReaderData(options.data, options.corpus), options.reader_backbone
    frequencies = emotion_targets(data.comments).mean(0).clamp(1e-4, 1 - 1e-4)
    if options.start:
        start, tokenizer = load_reader(options.start)
    else:
        start, tokenizer = reader_from_backbone(backbone, data.texts())
        start.emotions.bias.data = frequencies.logit()
    model = with_context(start).to(device())
    former = load_reader(options.reader_former) if options.reader_former else None
    if not former and options.start and options.reader_public < 1:
        former = start, tokenizer
    if former:
        former[0].to(device())
        # Or the words in this run's data would drift away from those that it lacks.
        model.words.requires_grad_(False)
    teacher = load_reader(options.reader_teacher) if options.reader_teacher else None
    if teacher and (teacher[0].to(device()).topic_names, teacher[0].cue_names) != (
        READER_TOPICS,
        CUES,
    ):
        raise DataError(f"The reader in {options.reader_teacher} has other topics or cues to teach")
    loss = Loss(model, tokenizer, (0.1 / frequencies).sqrt().clamp(1, 6), former, teacher)

    shares = Shares(options.reader_public, options.reader_corpus, options.reader_whole.split())
    rng, batches = random.Random(options.seed), []
    for number in range(options.reader_epochs):
        lessons = data.epoch(number, shares, options.seed)
        rng.shuffle(lessons)
        batches += _batches(lessons, loss, options.batch_tokens or BATCH_TOKENS)

    flags = ["reader_epochs", "reader_rate", "reader_public", "reader_corpus", "reader_whole"]
    others = {"teacher": teacher, "former": former}
    fit(
        model,
        reader_groups(model, options.reader_rate, HEAD_RATE * options.reader_rate),
        batches,
        lambda batch: shared(loss.total, batch) / sum(len(lesson.examples) for lesson in batch),
        lambda: validate(model, tokenizer, options.data, options.corpus),
        options.checkpoints / "reader.pt",
        options.identity(*flags)
        | {"data": digest(vars(data))}
        | {name: other and weights_digest(other[0]) for name, other in others.items()},
    )
    return model, tokenizer
