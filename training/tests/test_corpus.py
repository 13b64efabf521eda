"""The committed corpus keeps to its sizes and to the voice guide."""

import random
import re
from collections import Counter

import pytest

from attune_training.data import corpus
from attune_training.data.corpus import CORPUS
from attune_training.data.datasets import read_conversations
from attune_training.data.files import DataError, read_lines

SPLITS = ("train", "valid")
SCRIPTS = [script for split in SPLITS for script in corpus.read_scripts(CORPUS, split)]
AMBIGUOUS = [c for split in SPLITS for c in corpus.read_ambiguous(CORPUS, split)]
REWRITTEN = [
    row
    for path in (CORPUS / "replies").iterdir()
    for row in read_lines(path, lambda s: s.split("\t"))
]
REPLIES = [
    *(reply for _, _, reply in REWRITTEN),
    *(reply for script in SCRIPTS for reply in script[1::2]),
    *(conversation.utterances[1] for conversation in AMBIGUOUS),
]


def test_sizes():
    assert len({(conv_id, turn) for conv_id, turn, _ in REWRITTEN}) == len(REWRITTEN) >= 12_000
    assert sum(8 <= len(script) // 2 <= 20 for script in SCRIPTS) >= 600
    assert len({conversation.utterances[0] for conversation in AMBIGUOUS}) >= 500


def test_no_opening_takes_over():
    openings = Counter(tuple(re.findall(r"[\w']+", reply.lower())[:3]) for reply in REPLIES)
    assert max(openings.values()) <= 0.04 * len(REPLIES)


def test_replies_are_plain_and_ask_once_at_most():
    assert [reply for reply in REPLIES if reply.count("?") > 1 or not reply.isascii()] == []


def test_a_name_is_swapped_alike_throughout():
    script = ["I am {Ana} and this is {Bo}", "Hello {Ana}."]
    said, reply = corpus.with_other_names(script, ["Xi", "Yu", "Zo"], random.Random(1))
    assert reply == f"Hello {said.split()[2]}."
    assert "Ana" not in said


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_publishers_csv_is_read_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "empatheticdialogues").mkdir()
    rows = [
        "conv_id,utterance_idx,context,prompt,speaker_idx,utterance,selfeval,tags",
        'a,1,sad,It shut,1,Well_comma_ my "café shut,5|5,',
        "a,2,sad,It shut,2,Oh no.,5|5,,other|replies",
    ]
    (tmp_path / "empatheticdialogues/test.csv").write_bytes("\r\n".join(rows).encode(encoding))
    (conversation,) = read_conversations(tmp_path, "test")
    assert conversation.utterances == ['Well, my "café shut', "Oh no."]


def test_a_bad_line_is_named(tmp_path):
    (tmp_path / "conversations").mkdir()
    (tmp_path / "conversations/01.txt").write_text("hi | Hello.\nno reply here\n")
    with pytest.raises(DataError, match=r"01\.txt, line 2"):
        corpus.read_scripts(tmp_path, "train")


def test_notes_and_wrong_replies_are_marked(tmp_path):
    (tmp_path / "conversations").mkdir()
    path = tmp_path / "conversations/01.txt"
    path.write_text("note: I am {Jo}\nhe left | ! Lovely!\nwhat | I misread that.\n\nhi | Hello.\n")
    first, second = corpus.read_scenes(tmp_path, "train")
    assert (first.notes, first.wrong) == (["I am {Jo}"], {0})
    assert first.script == ["he left", "Lovely!", "what", "I misread that."]
    assert corpus.read_scripts(tmp_path, "train") == [first.script, second.script]
    assert corpus.read_plain_scripts(tmp_path, "train") == [second.script]

    path.write_text("hi | Hello.\nnote: I am {Jo}\nhi | Hello {Jo}.\n")
    assert [s.notes for s in corpus.read_scenes(tmp_path, "train")] == [[], ["I am {Jo}"]]
