"""The measures, with bootstrap intervals.

Each is a function of how many times each text counts, so a resample is a vector of weights. Texts
of one conversation are drawn together, and every measure gets the same draws, so that differences
are paired.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sacrebleu.metrics.bleu import BLEU
from scipy import stats
from sklearn import metrics
from torch import Tensor

RESAMPLES = 1000

Weights = NDArray[np.float64]  # [texts]


@dataclass(frozen=True)
class Measure:
    texts: int
    of: Callable[[Weights], float]

    @property
    def value(self) -> float:
        return self.of(np.ones(self.texts))


class Figure(TypedDict):
    value: float
    #: The middle 95% of the resamples.
    interval: list[float]


class Bootstrap:
    def __init__(self, clusters: Sequence[Hashable], seed: int = 0) -> None:
        """Takes each text's conversation, or whatever else must be drawn as a whole."""
        ids = {cluster: i for i, cluster in enumerate(dict.fromkeys(clusters))}
        self.cluster_of_text = np.array([ids[cluster] for cluster in clusters])
        self.clusters = np.arange(len(ids))
        self.seed = seed

    def figure(self, measure: Measure, less: Measure | None = None) -> Figure:
        """A measure, or its paired difference from another."""

        def statistic(drawn: NDArray[np.int_]) -> float:
            weights = np.bincount(drawn, minlength=len(drawn))[self.cluster_of_text].astype(float)
            return measure.of(weights) - (less.of(weights) if less else 0)

        value = statistic(self.clusters)
        ends = (value, value)
        if len(self.clusters) > 1:  # SciPy refuses to resample one observation.
            ends = stats.bootstrap(
                (self.clusters,),
                statistic,
                n_resamples=RESAMPLES,
                method="percentile",
                rng=self.seed,
            ).confidence_interval
        return {"value": round(value, 5), "interval": [round(float(end), 5) for end in ends]}


def _summed(counts: ArrayLike, of: Callable[[list[float]], float]) -> Measure:
    """A measure that `of` takes from the sums of each text's counts, which are [texts, K]."""
    table = np.asarray(counts, dtype=float)
    return Measure(len(table), lambda weights: of((weights @ table).tolist()))


def _ratio(sums: list[float]) -> float:
    return sums[0] / sums[1] if sums[1] else 0.0


def mean(values: Sequence[float]) -> Measure:
    return _summed([[value, 1.0] for value in values], _ratio)


def perplexity(losses: Sequence[float], lengths: Sequence[int]) -> Measure:
    return _summed(np.column_stack([losses, lengths]), lambda sums: math.exp(_ratio(sums)))


def _sentence_bleu() -> BLEU:
    return BLEU(effective_order=True)


def corpus_bleu(replies: Sequence[str], references: Sequence[str]) -> Measure:
    """sacreBLEU's BLEU-4 with its defaults, from 0 to 1."""
    scores = map(_sentence_bleu().sentence_score, replies, ([text] for text in references))

    def of(sums: list[float]) -> float:
        counts = [round(total) for total in sums]
        return BLEU.compute_bleu(counts[:4], counts[4:8], counts[8], counts[9], "exp").score / 100

    return _summed([[*s.counts, *s.totals, s.sys_len, s.ref_len] for s in scores], of)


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
    return _summed(counts, _ratio)


def label_measures(chosen: Tensor, truth: Tensor, labels: int) -> dict[str, Measure]:
    """Accuracy, and macro averages over all the labels. One that is never chosen scores 0."""
    pair = truth.numpy(), chosen.numpy()
    macro = {"labels": range(labels), "average": "macro", "zero_division": 0}

    def measure(score: Callable[..., float]) -> Measure:
        return Measure(len(truth), lambda weights: float(score(*pair, sample_weight=weights)))

    return {
        "accuracy": measure(metrics.accuracy_score),
        "precision": measure(partial(metrics.precision_score, **macro)),
        "recall": measure(partial(metrics.recall_score, **macro)),
        "f1": measure(partial(metrics.f1_score, **macro)),
    }


def macro_auroc(scores: Tensor, truth: Tensor) -> float:
    """Each label against the rest, averaged over the labels that some text has."""
    labels = np.unique(truth.numpy())
    has = truth.numpy()[:, None] == labels
    return float(metrics.roc_auc_score(has, scores.numpy()[:, labels], average="macro"))
