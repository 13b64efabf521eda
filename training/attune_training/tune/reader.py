"""Fine-tuning a copy of the reader."""

import random
from dataclasses import dataclass
from functools import partial

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional as F

from ..checkpoint import digest
from ..data.corpus import read_scripts, with_own_names
from ..data.files import DataError
from ..devices import device, shared
from ..labels import EMOTIONS, FEELINGS
from ..loop import bucket, log
from ..metrics import f1_by_label
from ..reader.loss import EMOTIONS_WEIGHT
from ..reader.model import pad, windows
from ..reader.train import reader_groups
from ..reader.tuned import TunedReader, read_tuned
from ..weights import TUNED_READER, load_reader, load_tuned_reader, read_manifest
from .job import Figure, Job
from .lines import counted
from .options import Options
from .reader_lines import HEADS, Labelled, read_labelled

LEARNING_RATE = 1e-4
HEAD_LEARNING_RATE = 5e-3

#: For each head that a text trains, the probabilities that it should give.
Targets = dict[str, Tensor]


@dataclass(frozen=True)
class Window:
    tokens: list[int]
    targets: Targets
    #: A long text's windows weigh as much together as a short text does.
    weight: float


def _targets(model: TunedReader, record: Labelled) -> Targets:
    known = {"feelings": FEELINGS, "emotions": EMOTIONS, "labels": model.own and model.own.names}
    targets = {}
    for head in model.gives:
        if head in record.names:
            target = torch.tensor([float(name in record.names[head]) for name in known[head] or []])
            targets[head] = target if model.is_multiple(head) else F.normalize(target, 1, 0)
    return targets


def _total_loss(model: TunedReader, batch: list[Window]) -> Tensor:
    total = torch.zeros(())
    for head, logits in zip(model.gives, model(pad([w.tokens for w in batch])), strict=True):
        blank = torch.zeros(logits.shape[1])
        targets = torch.stack([w.targets.get(head, blank) for w in batch])
        if model.is_multiple(head):
            each = F.binary_cross_entropy_with_logits(logits, targets, reduction="none").sum(1)
            each = each * (EMOTIONS_WEIGHT if head == "emotions" else 1)
        else:
            each = F.cross_entropy(logits, targets, reduction="none")
        total = total + (each * torch.tensor([w.weight * (head in w.targets) for w in batch])).sum()
    return total


def head_figures(name: str, shares: Tensor, targets: Tensor, multiple: bool) -> list[Figure]:
    """Macro-F1 is over the labels that some held-out line has."""
    truth = (targets > 0).float()
    if multiple:
        chosen = shares >= 0.5
        right = (chosen == truth).all(1)
        loss = F.binary_cross_entropy(shares.clamp(0, 1), truth, reduction="none").sum(1)
    else:
        chosen = F.one_hot(shares.argmax(1), shares.shape[1]).bool()
        right = (chosen * truth).any(1)
        loss = -(targets * shares.clamp(min=1e-30).log()).sum(1)
    scores = f1_by_label(chosen.float(), truth, torch.tensor(0.5))[truth.any(0)]
    return [
        Figure(
            f"{name}: {'all right' if multiple else 'accuracy'}", right.float().mean().item(), ".1%"
        ),
        Figure(f"{name}: macro-F1", scores.sum().item() / max(len(scores), 1), ".3f"),
        Figure(f"{name}: loss", loss.mean().item(), ".3f", is_loss=True),
    ]


def _measure(tokenizer: Tokenizer, held: list[Labelled], model: TunedReader) -> list[Figure]:
    targets, figures = [_targets(model, record) for record in held], []
    for head, shares in read_tuned(model, tokenizer, [record.text for record in held]).items():
        if rows := [i for i, each in enumerate(targets) if head in each]:
            truth = torch.stack([targets[i][head] for i in rows])
            name = f"{head.title()}, {counted(len(rows), 'line')}"
            figures += head_figures(name, shares[rows], truth, model.is_multiple(head))
    return figures


def _start_from_counts(model: TunedReader, targets: list[Targets]) -> None:
    """The new head begins by giving each label's share of the lines, whatever the text."""
    given = torch.stack([each["labels"] for each in targets if "labels" in each])
    shares = (given.sum(0) + 0.5) / (len(given) + 1)
    model.labels.bias.data = shares.logit() if model.is_multiple("labels") else shares.log()


def _corpus_messages(options: Options, split: str) -> list[str]:
    return [text for s in read_scripts(options.corpus, split) for text in with_own_names(s)[::2]]


def reader_job(options: Options) -> Job[TunedReader]:
    reader, tokenizer = load_reader(options.start)
    train, held, own = read_labelled(options, tokenizer)
    if TUNED_READER in read_manifest(options.start):
        log(f"The tuned reader in {options.start} is replaced, and is not built upon")
    gives = [head for head in HEADS if any(head in record.names for record in train)]
    if not any(head in record.names for head in gives for record in held):
        raise DataError(f"No held-out line has {' or '.join(gives)}, so nothing can be measured")
    model = TunedReader.of(reader, gives, own if "labels" in gives else None)
    targets = [_targets(model, record) for record in train]
    if model.own:
        _start_from_counts(model, targets)
    model.to(device())

    # A head that had a job before rehearses it: on the corpus, it is to read as it does now.
    old_heads, rng = [head for head in gives if head != "labels"], random.Random(options.seed)
    count = round(options.rehearsal * len(train)) if old_heads else 0
    messages = _corpus_messages(options, "train") if count else []
    rehearsed = [rng.sample(messages, min(count, len(messages))) for _ in range(options.epochs)]
    batches: list[list[Window]] = []
    for texts in rehearsed:
        now = read_tuned(model, tokenizer, texts)
        examples = [(r.text, target) for r, target in zip(train, targets, strict=True)]
        examples += [(text, {h: now[h][i] for h in old_heads}) for i, text in enumerate(texts)]
        rows = []
        for text, target in examples:
            cut = windows(tokenizer.encode(text).ids, model.config)
            rows += [Window(tokens, target, 1 / len(cut)) for tokens in cut]
        batches += bucket(rows, lambda row: (len(row.tokens),), options.batch_tokens, rng)

    others = _corpus_messages(options, "valid") if old_heads else []
    first = read_tuned(model, tokenizer, others)

    def measure_kept(tuned: TunedReader) -> list[Figure]:
        now = read_tuned(tuned, tokenizer, others)
        same = {head: now[head].argmax(1) == first[head].argmax(1) for head in old_heads}
        return [
            Figure(f"Corpus: top {head[:-1]} unchanged", hits.float().mean().item(), ".1%")
            for head, hits in same.items()
            if others
        ]

    weight = sum(window.weight for batch in batches for window in batch) / len(batches)
    return Job(
        model,
        tokenizer,
        reader_groups(model, options.rate * LEARNING_RATE, options.rate * HEAD_LEARNING_RATE),
        batches,
        lambda batch: shared(partial(_total_loss, model), batch) / weight,
        {"lines": digest(train), "corpus": digest(rehearsed)},
        load_tuned_reader,
        partial(_measure, tokenizer, held),
        measure_kept,
    )
