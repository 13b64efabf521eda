import json
from collections import Counter
from dataclasses import replace

import pytest
import torch

from attune_training.data.datasets import Conversation
from attune_training.data.files import DataError
from attune_training.fixtures import CONVERSATION, FIXTURES, _randomise
from attune_training.listener.encoder_decoder.dialogue import collate
from attune_training.listener.encoder_decoder.model import END
from attune_training.paper.classifier import Classifier, ClassifierConfig, classify
from attune_training.paper.epochs import PATIENCE, Recipe, Task, fit
from attune_training.paper.fixtures import expectations
from attune_training.paper.generators import (
    PAPER,
    VARIANTS,
    Exported,
    GeneratorConfig,
    build_generator,
)
from attune_training.paper.leak import split_rows
from attune_training.paper.replies import (
    MAX_REPLY_TOKENS,
    Pair,
    as_dialogue,
    reply_losses,
    train_generator,
    write_replies,
)
from attune_training.paper.weight_set import WeightSet, export_set, load_set
from attune_training.paper.words import UNKNOWN, build_words, lemma_table

SMALL = GeneratorConfig(20, width=16, heads=2, head_width=4, feed_forward=24)
PAIRS = [Pair([3, 4, 5], 2, [6, 7]), Pair([8] * 9, 7, [9, 10, 11, 12]), Pair([], 0, [13])]


def generator(variant):
    torch.manual_seed(0)
    model = build_generator(variant, SMALL)
    _randomise(model)
    return model.eval()


def test_words_are_lower_cased_and_lemmatised():
    words = build_words(["The dogs were good.", "A dog can be good, can't it?"], 100)
    assert words.decode(words.encode("The DOGS were good, can\u2019t it?")) == (
        "the dog be good, can't it?"
    )
    assert words.encode("zebra") == [UNKNOWN]
    assert END not in words.encode("<end> </s>")


def test_lemmas_keep_negation_and_are_words_of_the_texts():
    said = ["do", "don't", "dont", "thinking", "think", "went", "go"]
    table = lemma_table(Counter(said))
    assert [table[word] for word in ("don't", "dont", "went")] == ["don't", "dont", "go"]
    assert set(table.values()) <= set(said)


def test_a_form_of_a_lemma_that_did_not_fit_is_unknown():
    words = build_words(["go go went", "dog dogs"], 4)
    assert words.size == 4
    assert words.encode("went dogs") == [3, UNKNOWN]


def test_the_classifier_reads_past_no_padding_and_only_the_end_of_a_long_text():
    torch.manual_seed(0)
    model = Classifier(ClassifierConfig(20, 6, cells=5, dense=8, max_tokens=8))
    _randomise(model)
    texts = [[3, 4], [*range(3, 20)], [], [*range(13, 20)]]
    together = classify(model, texts)
    torch.testing.assert_close(together, torch.cat([classify(model, [text]) for text in texts]))
    torch.testing.assert_close(together[1], together[3])
    assert not torch.allclose(together[0], together[2])


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_batch_scores_and_writes_as_its_pairs_do_alone(variant):
    model = generator(variant)
    alone = [reply_losses(model, [pair])[0] for pair in PAIRS]
    assert reply_losses(model, PAIRS) == pytest.approx(alone, rel=1e-4)
    replies = write_replies(model, PAIRS)
    assert replies == [write_replies(model, [pair])[0] for pair in PAIRS]
    assert all(
        len(reply) <= MAX_REPLY_TOKENS and min(reply, default=3) > UNKNOWN for reply in replies
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_generator_sees_order_and_only_two_see_the_group(variant):
    pair = PAIRS[0]
    changed = [pair, pair._replace(group=5), pair._replace(message=[5, 4, 3])]
    plain, regrouped, reordered = (reply_losses(generator(variant), [p])[0] for p in changed)
    assert (regrouped != plain) == (variant in (PAPER, "xl-prepended"))
    assert abs(reordered - plain) > 1e-5


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_generator_learns_to_answer_by_the_message(variant, tmp_path, monkeypatch):
    monkeypatch.setattr("attune_training.devices.HAS_BFLOAT16", False)
    monkeypatch.setattr(
        "attune_training.paper.replies.Task", lambda *a: Task(*a, Recipe(0.02, batch=16))
    )
    pairs = [Pair([3, 4], 0, [5]), Pair([7, 8], 0, [9])]
    model, _ = train_generator(variant, SMALL, pairs * 160, pairs, 1, tmp_path, 0)
    assert write_replies(model, pairs) == [[5], [9]]


def test_the_export_computes_what_was_trained(tmp_path):
    model = generator(PAPER)
    batch = collate([as_dialogue(pair) for pair in PAIRS], SMALL)
    torch.testing.assert_close(model.as_listener()(batch), model(batch), atol=1e-4, rtol=1e-4)

    words = build_words(CONVERSATION, 20)
    classifier = Classifier(ClassifierConfig(20, 6, cells=5, dense=8))
    _randomise(classifier)
    size = export_set(tmp_path, WeightSet(words, classifier, model.as_listener()))
    assert size == sum(path.stat().st_size for path in tmp_path.rglob("*.*"))
    loaded = load_set(tmp_path)
    texts = [loaded.words.encode(text) for text in CONVERSATION]
    assert texts == [words.encode(text) for text in CONVERSATION]
    torch.testing.assert_close(
        classify(loaded.classifier, texts), classify(classifier, texts), atol=1e-3, rtol=0
    )
    assert reply_losses(Exported(loaded.listener).eval(), PAIRS) == pytest.approx(
        reply_losses(model, PAIRS), rel=0.01
    )


def test_a_damaged_file_is_named(tmp_path):
    export_set(tmp_path, load_set(FIXTURES / "paper-tiny"))
    next(tmp_path.glob("words/lemmas-*")).write_text("[]")
    with pytest.raises(DataError, match=r"lemmas-.* does not match its hash"):
        load_set(tmp_path)


@pytest.mark.parametrize(("name", "folder"), [("tiny", FIXTURES / "paper-tiny")])
def test_the_fixtures_are_what_pytorch_computes(name, folder):
    stored, fresh = json.loads((FIXTURES / f"paper-{name}.json").read_text()), expectations(folder)
    assert fresh["tokens"] == stored["tokens"]
    for part, key in [("readings", "groups"), ("replies", "scores")]:
        for ours, theirs in zip(fresh[part], stored[part], strict=True):
            assert ours[key] == pytest.approx(theirs[key], abs=1e-3)


def drifting(folder, epochs, target=1.0):
    """Training pulls a weight up by 0.1 an epoch, and validation wants it at 0.3."""
    model = torch.nn.Linear(1, 1, bias=False)
    torch.nn.init.zeros_(model.weight)

    def losses(batch):
        return (model.weight[0] - torch.tensor(batch)).abs()

    task = replace(Task([target], [0.3], losses, lambda _: (), target), recipe=Recipe(rate=0.1))
    return fit(model, task, epochs, folder, 0), model.weight.item()


def test_training_stops_early_and_keeps_the_best_epoch(tmp_path):
    history, weight = drifting(tmp_path, 50)
    assert (history.best, len(history.losses), history.stopped_early) == (3, 3 + PATIENCE, True)
    assert weight == pytest.approx(0.3, abs=1e-3)


def test_a_run_goes_on_from_a_shorter_one_and_is_read_from_a_longer_one(tmp_path):
    short = drifting(tmp_path / "resumed", 2)
    assert drifting(tmp_path / "resumed", 50) == drifting(tmp_path / "whole", 50)
    assert drifting(tmp_path / "resumed", 2) == short
    with pytest.raises(DataError, match="other options or data"):
        drifting(tmp_path / "resumed", 2, target=2.0)


def test_only_the_split_by_row_shares_conversations():
    conversations = [Conversation(str(i), 0, f"situation {i}", ["a"] * 4) for i in range(50)]
    for by, leaks in [("row", True), ("conversation", False)]:
        parts = split_rows(conversations, by, 0)
        assert [len(part) for part in parts] == [160, 20, 20]
        train, valid, test = ({c.conv_id for c in part} for part in parts)
        assert bool(train & test or train & valid or valid & test) == leaks
