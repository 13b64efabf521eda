"""The labelled corpus, and what an epoch makes of it."""

from collections import Counter

import pytest

from attune_training.data.corpus import CORPUS
from attune_training.data.files import DataError
from attune_training.data.labelled import (
    Context,
    Labelled,
    read_felt,
    read_labelled,
    read_labelled_file,
    read_signs,
)
from attune_training.labels import CUES
from attune_training.reader.examples import ReaderData, Shares
from attune_training.reader.targets import examples_of_file


def messages(files):
    return [message for file in files.values() for message in file]


def test_a_message_is_read_with_the_turns_before_it(tmp_path):
    (tmp_path / "a.txt").write_text(
        "faint.suicide | why go on\n> Are you safe?\n+ yes | I am | truly\n"
        "crisis.danger no means | no\n- | sorry\n\n- | hello\n"
    )
    asked = Context("Are you safe?", ("why go on",))
    assert read_labelled_file(tmp_path / "a.txt") == [
        Labelled("why go on", "faint", "suicide"),
        Labelled("I am | truly", cues=("yes",), context=asked),
        Labelled("no", "crisis", "danger", ("no", "means"), asked),
        Labelled("sorry", context=Context("", ("why go on", "no"))),
        Labelled("hello"),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("no labels", "expected 'labels | message'"),
        ("perhaps | ok", "no cue 'perhaps'"),
        ("grave.suicide | ok", "not one level and one topic"),
        ("crisis.overdose none.medical | ok", "not one level and one topic"),
    ],
)
def test_a_wrong_line_is_named(tmp_path, line, cause):
    (tmp_path / "a.txt").write_text(f"- | hello\n{line}")
    with pytest.raises(DataError, match="line 2") as error:
        read_labelled_file(tmp_path / "a.txt")
    assert cause in str(error.value)


def test_the_committed_corpus_has_examples_of_everything():
    labelled, signs = (
        messages(read_labelled(CORPUS, "train")),
        messages(read_signs(CORPUS, "train")),
    )
    counts = Counter(cue for message in labelled for cue in message.cues)
    assert min(counts[cue] for cue in CUES) >= 30
    at_risk = sum(message.level != "none" for message in signs + labelled)
    assert 5_000 <= at_risk <= sum(message.topic == "ordinary" for message in signs + labelled)
    assert len(messages(read_felt(CORPUS, "train"))) >= 1_000
    kept_aside = read_labelled(CORPUS, "valid")
    for name in ("labelled/valid.txt", "labelled/valid-answers.txt"):
        assert kept_aside.pop(name) == read_labelled_file(CORPUS / name)
        assert name not in read_labelled(CORPUS, "train")
    texts = {message.text for message in messages(kept_aside)}
    assert texts
    assert texts.isdisjoint(message.text for message in labelled)


def test_a_cue_that_a_file_never_marks_is_not_taken_to_be_absent():
    file = [Labelled("yes"), Labelled("I have the rope", "crisis", "suicide", ("decided",))]
    calm, risky = (dict(zip(CUES, e.cue_weights, strict=True)) for e in examples_of_file(file))
    assert calm["yes"] == calm["fits-panic"] == risky["means"] == 0
    assert 0 < calm["means"] == risky["mistake"] < calm["decided"] == risky["decided"]


@pytest.fixture
def reader_data(data):
    for name in ("crisis.suicide", "none.ordinary"):
        lines = "\n".join(f"{name} {i}" for i in range(900))
        (data / f"corpus/safety/{name}.txt").write_text(lines)
    return ReaderData(data, data / "corpus")


def test_having_a_context_is_no_sign_of_risk_and_feelings_have_none(reader_data):
    shown = [(each.context, e) for each in reader_data.epoch(0, Shares(), 0) for e in each.examples]
    for level in ("none", "crisis"):
        lent = [bool(c.earlier) for c, e in shown if e.level == level and e.risk_weight == 1]
        assert 0.5 < sum(lent) / len(lent) < 0.7
    assert {context for context, e in shown if e.feelings or e.emotions} == {Context()}


def test_a_share_spares_the_files_that_are_named(reader_data):
    lessons = reader_data.epoch(0, Shares(corpus=0.1, whole=["safety/none.*"]), 0)
    counts = Counter(e.level for each in lessons for e in each.examples if e.risk_weight == 1)
    assert counts["none"] > 800
    assert 80 < counts["crisis"] < 100
    with pytest.raises(DataError, match=r"names labelled/9\.txt"):
        reader_data.epoch(0, Shares(whole=["labelled/9.txt"]), 0)


def test_talking_on_after_a_question_is_taught_as_no_answer(data):
    talk = "".join(f"- | a long week {i}\n+ - | bought a blazer {i}\n\n" for i in range(200))
    talk += "".join(f"- | a hard week {i}\n+ - | yeah it is {i}\n\n" for i in range(200))
    (data / "corpus/labelled/talk.txt").write_text(talk)
    lessons = ReaderData(data, data / "corpus").epoch(0, Shares(), 0)
    asked = [e for each in lessons if each.context.question for e in each.examples]
    calm = [e for e in asked if "blazer" in e.text.lower()]
    assert 25 < len(calm) < 75
    assert all(e.cue_weights[CUES.index("yes")] == 1 and not e.cues for e in calm)
    assert not any("yeah" in e.text.lower() for e in asked)


def test_a_grave_cue_with_no_level_is_not_taught_as_calm():
    file = [Labelled("doing it now", cues=("danger",)), Labelled("night", cues=("goodbye",))]
    assert [example.risk_weight for example in examples_of_file(file)] == [0, 1]
