"""Fine-tuning the tiny models, and running the result in the product."""

import math
import re
import shutil

import pytest
import torch
from conftest import TINY_DECODER

from attune_training import devices, loop
from attune_training.data.files import DataError
from attune_training.listener.encoder_decoder.dialogue import Message, collate, size
from attune_training.metrics import count_words
from attune_training.reader.tuned import read_tuned
from attune_training.tune.__main__ import run
from attune_training.tune.job import Figure, warnings
from attune_training.tune.listener import in_rows
from attune_training.tune.options import parse
from attune_training.tune.reader import head_figures
from attune_training.weights import export, load_reader, load_tuned_reader, read_manifest

WORDS = ["my", "the", "his", "a", "that", "new", "late", "long", "quiet", "whole", "gentle", "two"]
LABELLED = [
    {"text": f"{word} {thing}", "feeling": feeling, "label": label}
    for word in WORDS
    for thing, feeling, label in [("dog died", "sad", "pets"), ("train", "annoyed", "Züge")]
]
REPLY = "I am so sorry. What was he like?"
TALKS = [
    {"messages": [{"role": "user", "content": f"{w} dog"}, {"role": "assistant", "content": REPLY}]}
    for w in WORDS
]


@pytest.fixture
def tune(data, tiny_folder, jsonl, capsys):
    """Gives each printed figure's columns, by the end of its name."""

    def call(model, rows, *flags, out="out"):
        folders = [f"--start={tiny_folder}", f"--corpus={data / 'corpus'}", f"--out={data / out}"]
        run(parse([model, str(jsonl(rows)), *folders, *flags]))
        found = re.findall(r"^(\w+).*: (.+?)((?: +[\d.]+%?){3})$", capsys.readouterr().out, re.M)
        return {f"{a} {b}": [float(n.rstrip("%")) for n in c.split()] for a, b, c in found}

    return call


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_tuned_reader_gives_own_labels_in_the_product_and_leaves_risk_alone(
    tune, tmp_path, tiny_folder, attune
):
    figures = tune("reader", LABELLED, "--epochs=30", "--rate=20", "--rehearsal=0")
    assert figures["Labels accuracy"][0] <= 60
    assert figures["Labels accuracy"][1] == figures["Feelings accuracy"][1] == 100

    out = tmp_path / "out"
    manifest = read_manifest(out)
    assert manifest.pop("tunedReader")["labels"] == {"names": ["Züge", "pets"], "multiple": False}
    assert manifest == read_manifest(tiny_folder)
    assert files(out / "reader") == files(tiny_folder / "reader")

    texts = ["your dog died", "your train", "my train was late. " * 9]
    rows = [{"text": text} for text in texts]
    first, tuned = (
        attune("classify", "--json", "--models", f, rows=rows) for f in (tiny_folder, out)
    )
    assert [row["label"] for row in tuned[:2]] == ["pets", "Züge"]
    assert [(r["risk"], r["emotions"]) for r in tuned] == [
        (r["risk"], r["emotions"]) for r in first
    ]
    for head, expected in read_tuned(*load_tuned_reader(out), texts).items():
        given = torch.tensor([[*row[head].values()] for row in tuned])
        torch.testing.assert_close(given, expected, atol=1e-3, rtol=0)


def test_a_text_can_take_several_labels_and_emotions(tune, tmp_path, attune):
    kinds = [("dog died", ["a", "b"], ["grief", "sadness"]), ("train", [], [])]
    rows = [{"text": f"{w} {t}", "labels": n, "emotions": e} for w in WORDS for t, n, e in kinds]
    figures = tune("reader", rows, "--epochs=40", "--rate=20", "--rehearsal=0")
    assert figures["Labels all right"][1] == figures["Emotions all right"][1] == 100
    dog, train = attune("classify", "--json", "--models", tmp_path / "out", rows=rows[:2])
    assert (sorted(dog["label"]), train["label"]) == (["a", "b"], [])
    assert dog["emotions"]["grief"] > 0.5 > train["emotions"]["grief"]


def test_a_tuned_listener_writes_its_reply_in_the_product(tune, tmp_path, tiny_folder, attune):
    # The random reader would take most messages for faint signs.
    calm = shutil.copytree(tiny_folder, tmp_path / "calm")
    reader, tokenizer = load_reader(calm)
    reader.risks.bias.data[0] += 10
    export(calm, reader, tokenizer, {})
    tune("reader", LABELLED, f"--start={calm}", out="first")
    flags = ["--epochs=60", "--rate=20", "--rehearsal=0", f"--start={tmp_path / 'first'}"]
    before, after, _ = tune("listener", TALKS, *flags)["Yours perplexity a word"]
    assert after < 1.5 < 100 < before

    out = tmp_path / "out"
    assert files(out / "tunedReader") == files(tmp_path / "first" / "tunedReader")
    asked = {"messages": [{"role": "user", "content": "our dog"}]}
    [answered] = attune("reply", "--json", "--seed", "1", "--models", out, rows=[asked])
    assert answered["messages"][1] == {"role": "assistant", "content": REPLY, "source": "local"}


def test_rehearsal_keeps_what_the_listener_knew(tune):
    without, rehearsed = (
        tune("listener", TALKS, "--rate=20", f"--rehearsal={share}", out=share) for share in "01"
    )
    assert rehearsed["Corpus perplexity a word"][1] < without["Corpus perplexity a word"][1] / 2


def test_the_figures_are_the_exported_weights(tune, tiny_listener, monkeypatch):
    monkeypatch.setattr(
        "attune_training.weights.quantise",
        lambda matrix: (torch.zeros_like(matrix, dtype=torch.int8), torch.ones(len(matrix))),
    )
    _, after, unrounded = tune("listener", TALKS, "--rate=20")["Yours perplexity a word"]
    pieces = tiny_listener[1]
    tokens = len(pieces.encode(REPLY).ids) + 1
    at_random = pieces.get_vocab_size() ** (tokens / count_words(REPLY))
    assert after == pytest.approx(at_random, rel=1e-4)
    assert unrounded < 0.9 * at_random


@pytest.mark.parametrize(("model", "rows"), [("reader", LABELLED), ("listener", TALKS)])
def test_a_stopped_run_goes_on_only_as_it_was(tune, tmp_path, monkeypatch, model, rows):
    flags = ["--epochs=6", "--rate=10"]
    tune(model, rows, *flags, out="whole")
    save, average, steps = loop.save_checkpoint, devices.average, []

    def save_and_stop(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(loop, "CHECKPOINT_STEPS", 4)
        patch.setattr(loop, "save_checkpoint", save_and_stop)
        with pytest.raises(KeyboardInterrupt):
            tune(model, rows, *flags)
    assert [path.name for path in tmp_path.glob("*out*")] == ["out.checkpoint"]
    with pytest.raises(DataError, match=r"--rate: 10\.0 then, 5\.0 now"):
        tune(model, rows, *flags, "--rate=5")
    with pytest.raises(DataError, match="lines: "):
        tune(model, rows[2:], *flags)

    monkeypatch.setattr(devices, "average", lambda *given: steps.append(1) or average(*given))
    total = torch.load(tmp_path / "out.checkpoint")["identity"]["steps"]
    tune(model, rows, *flags)
    assert len(steps) == total - 4
    assert files(tmp_path / "out") == files(tmp_path / "whole")
    assert not (tmp_path / "out.checkpoint").exists()


def test_a_folder_that_holds_anything_is_left_alone(tune, tmp_path):
    before = files(tmp_path / "corpus")
    with pytest.raises(DataError, match="exists already"):
        tune("reader", LABELLED, out="corpus")
    assert files(tmp_path / "corpus") == before


def test_held_out_lines_must_have_what_is_trained(tune, jsonl):
    valid = jsonl([{"text": "thanks", "emotion": "gratitude"}], "valid.jsonl")
    with pytest.raises(DataError, match="No held-out line has feelings or labels"):
        tune("reader", LABELLED, f"--valid={valid}")


def test_a_heads_figures():
    shares = torch.tensor([[0.8, 0.1, 0.1], [0.6, 0.4, 0.0], [0.2, 0.7, 0.1]])
    truth = torch.eye(3)[[0, 1, 1]]
    values = [figure.value for figure in head_figures("", shares, truth, multiple=False)]
    assert values == pytest.approx([2 / 3, 2 / 3, -math.log(0.8 * 0.4 * 0.7) / 3])


@pytest.mark.parametrize(
    ("after", "unrounded", "expected"),
    [(1.2, 1.0, ""), (2.0, 1.0, "rounded away"), (2.5, 2.5, "no better")],
)
def test_a_run_that_did_not_help_says_so(after, unrounded, expected):
    columns = ([Figure("loss", value, "", is_loss=True)] for value in (2.0, after, unrounded))
    assert [expected in warning for warning in warnings(*columns)] == [True] * bool(expected)


def test_a_long_conversation_is_cut_into_rows_that_keep_every_reply(tiny_listener):
    felt, config = torch.ones(33) / 33, tiny_listener[0].config
    dialogue = [Message([4] * 500, felt), Message([5] * 50, target=True)]
    for turn in range(100):
        dialogue += [Message([6] * 5, felt), Message([10 + turn] * 7, target=True)]
    rows = in_rows(dialogue, config.memory_tokens)
    assert [m.tokens for r in rows for m in r if m.target] == [m.tokens for m in dialogue[1::2]]
    assert max(size(row)[0] for row in rows) <= 3 * config.memory_tokens
    batch = collate(rows, config)
    assert batch.cross_mask.any(2)[batch.reply_targets >= 0].all()


def test_tuning_a_decoder_changes_only_its_adapter(tune, tmp_path):
    rows = [talk | {"notes": ["I am Jo"]} for talk in TALKS]
    flags = ["--epochs=40", "--rate=30", "--rehearsal=0.1", f"--start={TINY_DECODER}"]
    before, after, _ = tune("listener", rows, *flags)["Yours perplexity a word"]
    assert after < 3 < 100 < before

    start, out = read_manifest(TINY_DECODER), read_manifest(tmp_path / "out")
    [adapter] = out["listener"].pop("adapter")
    assert [adapter] != start["listener"].pop("adapter")
    assert out == start
    assert [*tmp_path.glob("out/standard/adapter/*")] == [tmp_path / "out" / adapter["path"]]
    with pytest.raises(DataError, match='"notes" must be a list'):
        tune("listener", [TALKS[0] | {"notes": "Jo"}, *TALKS], flags[-1], out="other")
