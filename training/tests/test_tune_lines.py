"""Checking a file of one's own, and holding lines out."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from attune_training.data.files import DataError
from attune_training.reader.tuned import OwnLabels
from attune_training.tune import lines, listener_lines
from attune_training.tune.listener_lines import Said, read_talks
from attune_training.tune.options import parse
from attune_training.tune.reader_lines import read_labelled

GOOD = [{"text": f"café {i}", "label": "ab"[i % 2]} for i in range(20)]


def chat(*turns, **last):
    roles = {"u": "user", "a": "assistant", "s": "system"}
    messages = [{"role": roles[turn[0]], "content": turn[2:]} for turn in turns]
    messages[-1] |= last
    return {"messages": messages}


TALKS = [chat(f"u day {i}", "a Oh.") for i in range(10)]


@pytest.fixture
def labelled(tiny_reader):
    return lambda file, *flags: read_labelled(
        parse(["reader", str(file), "--check", *flags]), tiny_reader[1]
    )


@pytest.fixture
def talks(tiny_folder):
    flags = ["--check", f"--start={tiny_folder}"]
    return lambda file: read_talks(parse(["listener", str(file), *flags]))


def assert_each_is_named(read, jsonl, good, faults):
    with pytest.raises(DataError) as raised:
        read(jsonl([good, "", *(row for row, _ in faults)]))
    *named, summary = str(raised.value).split("\n")
    for number, (line, (_, cause)) in enumerate(zip(named, faults, strict=True), start=3):
        assert f"own.jsonl, line {number}: " in line
        assert cause in line
    assert summary.startswith(f"{len(faults)} bad lines of {len(faults) + 1}.")


def test_each_bad_line_for_the_reader_is_named(labelled, jsonl):
    faults = [
        ('{"text": "a", "label": "b"', "not valid JSON"),
        ('{"text": "a", "label": "b"},', "ends in a comma"),
        ("text,label", "one whole object on each line"),
        ('{"text": ' + "[" * 100_000, "too deep"),
        ({"label": "a"}, '"text" is missing'),
        ({"text": 5, "label": "a"}, "must be text in quotes, not 5"),
        ({"text": "你好", "label": "a"}, "Latin alphabet"),
        ({"text": "a" * 8001, "label": "a"}, "8,001 characters"),
        ({"text": "a", "lable": "a"}, 'or "label", only "lable"'),
        ({"text": "a", "feeling": "anxous"}, 'Did you mean "anxious"?'),
        ({"text": "a", "emotions": ["joy", 3]}, "3 is not an emotion"),
        ({"text": "a", "label": 0.5}, "a name or a whole number, not 0.5"),
        ({"text": "a", "label": "a", "labels": ["b"]}, "keep one"),
    ]
    assert_each_is_named(labelled, jsonl, GOOD[0], faults)


def test_each_bad_line_for_the_listener_is_named(talks, jsonl):
    faults = [
        (GOOD[0], 'needs "messages"'),
        ({"messages": ["hello"]}, "message 1: it must be an object"),
        (chat("u hello", "a Hi.", role="bot"), 'message 2: "bot" is not a role'),
        (chat("u  ", "a Hi."), 'message 1: "content" is missing or empty'),
        (chat("a Hi.", "u hello"), "no reply to learn"),
        (chat("u hello", "a 你好"), "Latin alphabet"),
        (chat("u hello", "a " + "q " * 600), "a reply may have 512"),
        (chat("u hello", "a Hi.", weight=0.5), "must be 0 or 1"),
        (chat("u hello", feeling="glad"), '"glad" is not a feeling'),
    ]
    assert_each_is_named(talks, jsonl, TALKS[0], faults)


def test_a_run_of_one_fault_is_named_once(labelled, jsonl):
    with pytest.raises(DataError, match=r"^[^\n]*, lines 2 to 501: [^\n]*\n500 bad lines of 501"):
        labelled(jsonl([GOOD[0], *["a,b"] * 500]))


@pytest.mark.parametrize(
    ("rows", "flags", "cause"),
    [
        ([], [], "is empty"),
        ([json.dumps(GOOD, indent=2)], [], "is a JSON array"),
        (GOOD[:9] * 3, [], "has 9 different lines, and training needs 10"),
        (GOOD[::2], [], "the same label"),
        ([row | {"label": row["text"]} for row in GOOD], [], "No line can be held out"),
        (GOOD, ["--valid-share=0"], "No line can be held out"),
    ],
)
def test_a_file_that_cannot_be_learnt_from_is_refused(labelled, jsonl, rows, flags, cause):
    with pytest.raises(DataError, match=cause):
        labelled(jsonl(rows), *flags)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode() + b"\x1a",
        lambda text: text.replace("\n", "\n\ufeff").encode(),
        lambda text: "\n".join(reversed(text.split("\n"))).encode(),
        lambda text: text.replace('"text"', '" Text"').replace('"a"', '"a "').encode(),
        lambda text: text.replace('"a"', '"A"', 2).encode(),
        lambda text: text.replace('"a"', '"a."', 1).replace('"b"', '"\uff42"', 1).encode(),
        lambda text: text.replace("é", "e\u0301\\ud83d").encode(),
    ],
)
def test_however_it_was_saved_it_reads_the_same(labelled, jsonl, tmp_path, saved):
    text = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in GOOD)
    (tmp_path / "saved.jsonl").write_bytes(saved(text))
    assert labelled(tmp_path / "saved.jsonl") == labelled(jsonl(GOOD))


def test_another_encoding_is_refused_until_it_is_named(labelled, jsonl, tmp_path):
    text = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in GOOD)
    (tmp_path / "saved.jsonl").write_bytes(text.encode("cp1252"))
    with pytest.raises(DataError, match=r"is not UTF-8 text.*--encoding"):
        labelled(tmp_path / "saved.jsonl")
    assert labelled(tmp_path / "saved.jsonl", "--encoding=windows-1252") == labelled(jsonl(GOOD))


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ([0, 1.0], OwnLabels(["0", "1"], multiple=False)),
        ([True, False], OwnLabels(["false", "true"], multiple=False)),
        ([["b"], "a"], OwnLabels(["a", "b"], multiple=False)),
        ([["b", "a"], "a"], OwnLabels(["a", "b"], multiple=True)),
        ([[], ["urgent"]], OwnLabels(["urgent"], multiple=True)),
    ],
)
def test_the_kind_of_labels_is_found(labelled, jsonl, labels, expected):
    rows = [row | {"label": labels[i % 2]} for i, row in enumerate(GOOD)]
    assert labelled(jsonl(rows))[2] == expected


def test_held_out_lines_are_in_proportion_and_have_no_twin_in_training(labelled, jsonl):
    rows = [{"text": f"day {i}", "label": "aab"[i % 3]} for i in range(30)]
    rows += [row | {"text": row["text"].upper() + "!"} for row in rows]
    train, held, _ = labelled(jsonl([*rows, {"text": "once", "label": "rare"}]))
    assert Counter(tag for r in held for tag in r.tags()) == {"labels: a": 8, "labels: b": 4}
    assert not {r.key() for r in train} & {r.key() for r in held}
    assert len(train) == 49


def test_a_file_to_measure_on_is_never_trained_on(labelled, jsonl):
    valid = jsonl([GOOD[0], {"text": "new", "label": "B"}], "valid.jsonl")
    train, held, _ = labelled(jsonl(GOOD), f"--valid={valid}")
    assert [(r.text, r.names["labels"]) for r in held] == [("cafe 0", ["a"]), ("new", ["b"])]
    assert sorted(r.text for r in train) == sorted(f"cafe {i}" for i in range(1, 20))
    jsonl([{"text": "new", "label": "c"}], "valid.jsonl")
    with pytest.raises(DataError, match='line 1: no line to train on has the label "c"'):
        labelled(jsonl(GOOD), f"--valid={valid}")


def test_only_the_listeners_own_answers_are_learnt(talks, jsonl):
    talk = chat(
        "s Be kind.", "a Hello.", "u hi", "u help", "a Ring 999.", "u ok", "a No.", "a Good."
    )
    talk["messages"][3] |= {"feeling": "Afraid", "content": [{"type": "text", "text": "help"}]}
    talk["messages"][4] |= {"source": "safety"}
    talk["messages"][6] |= {"weight": 0}
    read = max((t for part in talks(jsonl([talk, *TALKS])) for t in part), key=lambda t: t.prompts)
    assert read.replies() == ["Good."]
    assert len(read.messages) == 7
    assert read.messages[2] == Said("help", is_own=False, feeling="afraid")


def test_the_limits_are_the_products():
    root = Path(__file__).parents[2]
    paths = [*root.glob("common/*.ts"), *root.glob("workers/**/*.ts"), *root.glob("models/**/*.ts")]
    product = "".join(path.read_text("utf-8") for path in paths)
    assert f"MAX_MESSAGE_CHARACTERS = {lines.MAX_CHARACTERS};" in product
    assert re.search(rf"maxTokens: {listener_lines.WRITTEN_TOKENS}\b", product)
