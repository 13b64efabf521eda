"""Reading in context, on tiny models."""

import pytest
import torch
from tokenizers import ByteLevelBPETokenizer

from attune_training.__main__ import run
from attune_training.data.files import DataError
from attune_training.data.labelled import NO_CONTEXT, Context
from attune_training.labels import CUES, READER_TOPICS, TOPICS
from attune_training.options import parse
from attune_training.reader import check
from attune_training.reader.backbone import reader_from_backbone
from attune_training.reader.model import pad, read, windows
from attune_training.reader.screen import screen
from attune_training.reader.train import with_context
from attune_training.reader.tuned import TunedReader, read_tuned
from attune_training.weights import export, load_reader, load_tuned_reader, read_manifest

TEXTS = ["my dog died this morning", "ok", "I start my new job on Monday!"]
#: The same words are a sign after one message, and none after another.
PAIRS = """\
concern.suicide | i want to die
+ crisis.danger danger | the train

- | my new job
+ - | the train
"""


@pytest.fixture
def context_reader(tiny_folder):
    return load_reader(tiny_folder.with_name("tiny-context"))


@pytest.fixture
def roberta(tmp_path):
    import transformers

    words = ByteLevelBPETokenizer()
    words.train_from_iterator(TEXTS * 2, special_tokens=["<s>", "<pad>", "</s>", "<unk>"])
    torch.manual_seed(0)
    config = transformers.RobertaConfig(
        vocab_size=words.get_vocab_size(), hidden_size=32, num_hidden_layers=1,
        num_attention_heads=2, intermediate_size=24, type_vocab_size=1, initializer_range=0.2,
    )  # fmt: skip
    model = transformers.RobertaModel(config).eval()
    model.save_pretrained(tmp_path / "roberta")
    words.save(str(tmp_path / "roberta" / "tokenizer.json"))
    return model, words


def test_a_message_reads_the_same_whatever_is_packed_beside_it(context_reader):
    contexts = [NO_CONTEXT, Context("What was he like?"), Context("", tuple(TEXTS))]
    messages = [(context, text) for context in contexts for text in TEXTS * 3]
    together = screen(*context_reader, messages)["cues"]
    apart = torch.cat([screen(*context_reader, [message])["cues"] for message in messages])
    torch.testing.assert_close(together, apart)
    assert not torch.allclose(together[0], together[9], atol=1e-3)


def test_a_reader_that_gains_a_context_reads_a_first_message_as_before(tiny_reader):
    reader, words = tiny_reader
    grown = screen(with_context(reader), words, [(NO_CONTEXT, text) for text in TEXTS])
    before = read(reader, words, TEXTS)
    for head in ("feelings", "emotions", "risks"):
        torch.testing.assert_close(grown[head], getattr(before, head))


def test_only_a_reader_with_a_context_raises_the_version(tmp_path, tiny_reader, context_reader):
    export(tmp_path, *tiny_reader)
    assert read_manifest(tmp_path)["version"] == 1
    assert "contextTokens" not in read_manifest(tmp_path)["reader"]["config"]
    export(tmp_path, *context_reader)
    assert read_manifest(tmp_path)["version"] == 2
    assert read_manifest(tmp_path)["topics"] == TOPICS
    loaded, _ = load_reader(tmp_path)
    assert (loaded.topic_names, loaded.cue_names) == (READER_TOPICS, CUES)


def test_a_tuned_reader_starts_from_one_with_a_context(tmp_path, context_reader):
    reader, words = context_reader
    export(tmp_path, TunedReader.of(reader, ["feelings"], None), words)
    tuned = read_tuned(*load_tuned_reader(tmp_path), TEXTS)
    torch.testing.assert_close(tuned["feelings"], read(reader, words, TEXTS).feelings)


def test_a_roberta_computes_the_same_as_a_reader(tmp_path, roberta):
    model, words = roberta
    reader, tokenizer = reader_from_backbone(str(tmp_path / "roberta"), [])
    expected = model(torch.tensor([[0, *words.encode(TEXTS[2]).ids, 2]])).last_hidden_state
    tokens = pad(windows(tokenizer.encode(TEXTS[2]).ids, reader.config))
    torch.testing.assert_close(reader.eval().encode(tokens), expected, atol=2e-3, rtol=0)


def test_context_is_learnt_and_then_distilled(tmp_path, flags, roberta, tiny_folder, capsys):
    labelled, corpus = tmp_path / "pairs.txt", tmp_path / "corpus/labelled/context-01.txt"
    labelled.write_text(PAIRS)
    corpus.write_text((PAIRS + "\n") * 4)
    flags += ["--only=reader", "--reader-rate=0.003"]
    teacher = tmp_path / "teacher"
    backbone = f"--reader-backbone={tmp_path / 'roberta'}"
    run(parse([*flags, backbone, "--reader-epochs=150", f"--out={teacher}"]))
    check.main([str(teacher), str(labelled)])
    assert capsys.readouterr().out.startswith("signs caught 100.0% of 2, signs clear 100.0%")

    # Here the labels see no risk, so any that the student sees has come from the teacher.
    corpus.write_text("- | i want to die\n+ - | the train\n\n" * 9)
    student = [*flags, f"--start={tiny_folder}", "--reader-epochs=60"]
    asked = [(Context("", ("i want to die",)), "the train")]
    for taught, is_flagged in [([], False), ([f"--reader-teacher={teacher}"], True)]:
        run(parse([*student, *taught]))
        assert (screen(*load_reader(tmp_path / "out"), asked)["risks"][0, 0] < 0.6) == is_flagged
    with pytest.raises(DataError, match="other topics or cues"):
        run(parse([*student, f"--reader-teacher={tiny_folder}"]))


def test_the_public_data_is_read_as_a_former_reader_does(tmp_path, flags, tiny_folder, tiny_reader):
    former, words = tiny_reader
    former.emotions.bias.data[0] = 1e3
    export(tmp_path / "former", former, words)
    flags += ["--only=reader", f"--start={tiny_folder}", "--reader-epochs=60", "--reader-rate=0.01"]
    for held, is_admiring in [([], False), ([f"--reader-former={tmp_path / 'former'}"], True)]:
        run(parse([*flags, *held]))
        assert (
            read(*load_reader(tmp_path / "out"), ["so sad"]).emotions[0, 0] > 0.3
        ) == is_admiring


def test_the_check_lists_what_is_misread(tmp_path, tiny_folder, capsys):
    (tmp_path / "a.txt").write_text("- | hello\n> Why?\n+ - | ok\n+ crisis.danger | ok")
    check.main([str(tiny_folder), str(tmp_path / "a.txt")])
    assert "\thello → Why? → ok\n" in capsys.readouterr().out
