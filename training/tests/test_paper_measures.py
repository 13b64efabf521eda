import math
import random

import pytest
import sacrebleu
import torch

from attune_training.paper.measures import (
    Bootstrap,
    corpus_bleu,
    distinct,
    label_measures,
    macro_auroc,
    mean,
    mean_bleu,
    perplexity,
)


def test_corpus_bleu_is_sacrebleus():
    replies = ["i be so sorry to hear that .", "that be great", "", "what kind of dog be it ?"]
    references = ["oh i be sorry to hear that !", "good for you", "why ?", "what kind of dog ?"]
    expected = sacrebleu.corpus_bleu(replies, [references]).score / 100
    assert expected > 0.1
    assert corpus_bleu(replies, references).value == pytest.approx(expected)


def test_the_papers_bleu_is_a_mean_over_references_and_not_the_best_of_them():
    same = "i be so sorry to hear that"
    assert mean_bleu([same, same], [[same, "no"], [same]]).value == pytest.approx(0.75)


def test_distinct_counts_each_gram_once():
    replies = [[1, 2, 1, 2], [1, 2, 3], [4], []]
    assert distinct(replies, 1).value == pytest.approx(4 / 8)
    assert distinct(replies, 2).value == pytest.approx(3 / 5)
    assert distinct([[], []], 2).value == 0


def test_distincts_interval_is_around_its_value():
    rng = random.Random(0)
    replies = [rng.choices(range(40), k=5) for _ in range(200)]
    figure = Bootstrap(range(200)).figure(distinct(replies, 2))
    assert figure["interval"][0] < figure["value"] < figure["interval"][1]


def test_perplexity_is_over_tokens_and_not_over_replies():
    assert perplexity([math.log(2), 3 * math.log(32)], [1, 3]).value == pytest.approx(16)


def test_an_interval_is_as_wide_as_theory_says_and_wider_for_repeated_rows():
    values = [0, 0, 0, 0, 1, 1, 1, 1] * 50
    for clusters, count in [(range(400), 400), ([i // 4 for i in range(400)], 100)]:
        margin = 1.96 * 0.5 / count**0.5
        interval = Bootstrap(clusters).figure(mean(values))["interval"]
        assert interval == pytest.approx([0.5 - margin, 0.5 + margin], abs=0.012)


def test_a_difference_is_paired():
    values = [float(i) for i in range(100)]
    figure = Bootstrap(range(100)).figure(mean([v + 1 for v in values]), less=mean(values))
    assert figure == {"value": 1, "interval": [1, 1]}


def test_macro_measures():
    measures = label_measures(torch.tensor([0, 0, 0, 1, 1]), torch.tensor([0, 0, 1, 1, 2]), 3)
    assert {name: measure.value for name, measure in measures.items()} == pytest.approx(
        {"accuracy": 0.6, "precision": (2 / 3 + 1 / 2) / 3, "recall": 1.5 / 3, "f1": 1.3 / 3}
    )


def test_auroc_counts_a_tie_as_half():
    scores = torch.tensor([[0.9, 0.1], [0.4, 0.2], [0.4, 0.8], [0.1, 0.9]])
    assert macro_auroc(scores, torch.tensor([0, 0, 1, 1])) == pytest.approx((3.5 / 4 + 1) / 2)
