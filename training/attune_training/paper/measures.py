"""The measures, with bootstrap intervals.

Each is a function of counts that add up over texts, so a resample is one matrix product. Texts of
one conversation are drawn together, and every measure gets the same draws, so that differences
are paired.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TypedDict

import torch
from sacrebleu.metrics.bleu import BLEU
from torch import Tensor
from torch.nn import functional as F

RESAMPLES = 1000


@dataclass(frozen=True)
class Measure:
    counts: Tensor  # [texts, K]
    #: The figure, from the K sums.
    of: Callable[[list[float]], float]

    @property
    def value(self) -> float:
        return self.of(self.counts.double().sum(0).tolist())


class Figure(TypedDict):
    value: float
    #: The middle 95% of the resamples.
    interval: list[float]


class Bootstrap:
    def __init__(self, clusters: Sequence[Hashable], seed: int = 0) -> None:
        """Takes each text's conversation, or whatever else must be drawn as a whole."""
        ids = {cluster: i for i, cluster in enumerate(dict.fromkeys(clusters))}
        generator = torch.Generator().manual_seed(seed)
        draws = torch.randint(len(ids), (RESAMPLES, len(ids)), generator=generator)
        times = torch.zeros_like(draws).scatter_add_(1, draws, torch.ones_like(draws))
        self.weights = times[:, [ids[cluster] for cluster in clusters]].double()

    def _resampled(self, measure: Measure) -> Tensor:
        sums = (self.weights @ measure.counts.double()).tolist()
        return torch.tensor([measure.of(row) for row in sums], dtype=torch.double)

    def figure(self, measure: Measure, less: Measure | None = None) -> Figure:
        """A measure, or its paired difference from another."""
        value, values = measure.value, self._resampled(measure)
        if less is not None:
            value, values = value - less.value, values - self._resampled(less)
        ends = [float(values.quantile(share)) for share in (0.025, 0.975)]
        return {"value": round(value, 5), "interval": [round(end, 5) for end in ends]}


def _ratio(sums: list[float]) -> float:
    return sums[0] / sums[1] if sums[1] else 0.0


def mean(values: Sequence[float]) -> Measure:
    return Measure(torch.tensor([[value, 1.0] for value in values]), _ratio)


def perplexity(losses: Sequence[float], lengths: Sequence[int]) -> Measure:
    return Measure(torch.tensor([losses, lengths]).T, lambda sums: math.exp(_ratio(sums)))


def _sentence_bleu() -> BLEU:
    return BLEU(effective_order=True)


def corpus_bleu(replies: Sequence[str], references: Sequence[str]) -> Measure:
    """sacreBLEU's BLEU-4 with its defaults, from 0 to 1."""
    scores = map(_sentence_bleu().sentence_score, replies, ([text] for text in references))

    def of(sums: list[float]) -> float:
        counts = [round(total) for total in sums]
        return BLEU.compute_bleu(counts[:4], counts[4:8], counts[8], counts[9], "exp").score / 100

    return Measure(torch.tensor([[*s.counts, *s.totals, s.sys_len, s.ref_len] for s in scores]), of)


def mean_bleu(replies: Sequence[str], references: Sequence[Sequence[str]]) -> Measure:
    """Goel et al.'s: a reply's smoothed BLEU-4 against each reference alone, averaged."""
    bleu = _sentence_bleu()
    return mean(
        [
            sum(bleu.sentence_score(reply, [text]).score for text in texts) / len(texts) / 100
            for reply, texts in zip(replies, references, strict=True)
        ]
    )


def distinct(replies: Sequence[Sequence[Hashable]], n: int) -> Measure:
    """The share of all n-grams that are different.

    Counting afresh in a resample would come out low, as a resample repeats replies. So a reply is
    credited with the n-grams that it alone has, and the shared ones are spread evenly.
    """
    holders: dict[tuple[Hashable, ...], set[int]] = defaultdict(set)
    for row, reply in enumerate(replies):
        for start in range(len(reply) - n + 1):
            holders[tuple(reply[start : start + n])].add(row)
    own = Counter(min(rows) for rows in holders.values() if len(rows) == 1)
    shared = (len(holders) - own.total()) / len(replies)
    counts = [[own[row] + shared, max(0, len(reply) - n + 1)] for row, reply in enumerate(replies)]
    return Measure(torch.tensor(counts, dtype=torch.double), _ratio)


def label_measures(chosen: Tensor, truth: Tensor, labels: int) -> dict[str, Measure]:
    """Accuracy, and macro averages over all the labels. One that is never chosen scores 0."""
    said, true = F.one_hot(chosen, labels), F.one_hot(truth, labels)

    def macro(hits: Tensor, out_of: Tensor) -> Measure:
        return Measure(
            torch.cat([hits, out_of], dim=1),
            lambda sums: sum(_ratio(sums[i::labels]) for i in range(labels)) / labels,
        )

    return {
        "accuracy": mean((chosen == truth).tolist()),
        "precision": macro(said * true, said),
        "recall": macro(said * true, true),
        "f1": macro(2 * said * true, said + true),
    }


def macro_auroc(scores: Tensor, truth: Tensor) -> float:
    """How often a text with a label outscores one without, over the labels that some text has."""
    areas = []
    for label in truth.unique().tolist():  # type: ignore[no-untyped-call]
        has, lacks = scores[truth == label, label], scores[truth != label, label].sort().values
        below = torch.searchsorted(lacks, has) + torch.searchsorted(lacks, has, right=True)
        areas.append(float(below.double().mean()) / 2 / max(1, len(lacks)))
    return sum(areas) / len(areas)
