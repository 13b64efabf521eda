import json
import shutil
from functools import partial

import pytest
import torch

from attune_training.data.files import DataError
from attune_training.fixtures import CONVERSATION
from attune_training.paper import experiments
from attune_training.paper.__main__ import main
from attune_training.paper.generators import VARIANTS, GeneratorConfig
from attune_training.paper.weight_set import load_set


@pytest.fixture
def data(tmp_path):
    for folder in ("empathetic-dialogues", "goemotions"):
        (tmp_path / "data" / folder).mkdir(parents=True)
    lines = [
        {"conv_id": f"c{i}", "emotion": ["sad", "proud"][i % 2], "situation": CONVERSATION[i]}
        | {"utterances": CONVERSATION[i : i + 4]}
        for i in range(6)
    ]
    for split in ("train", "valid", "test"):
        path = tmp_path / "data" / "empathetic-dialogues" / f"{split}.jsonl"
        path.write_text("\n".join(map(json.dumps, lines)))
    for split in ("train", "dev", "test"):
        rows = [f"{text}\t{i % 3}\tid" for i, text in enumerate(CONVERSATION)] + ["both\t1,2\tid"]
        (tmp_path / "data" / "goemotions" / f"{split}.tsv").write_text("\n".join(rows))
    return tmp_path / "data"


@pytest.fixture
def run(data, tmp_path, tiny_folder, monkeypatch):
    small = partial(GeneratorConfig, width=16, heads=2, head_width=4, feed_forward=8, layers=2)
    monkeypatch.setattr(experiments, "GeneratorConfig", small)
    monkeypatch.setattr("attune_training.paper.measures.RESAMPLES", 20)
    monkeypatch.setattr("attune_training.paper.replies.MAX_REPLY_TOKENS", 4)
    flags = {"--data": data, "--out": tmp_path / "out", "--checkpoints": tmp_path / "checkpoints"}
    flags |= {"--epochs": 1, "--shipped-epochs": 2, "--compared-epochs": 1, "--models": tiny_folder}
    return lambda *more: main([str(word) for pair in [*flags.items(), more] for word in pair])


@pytest.fixture
def encoder(tmp_path, tiny_reader):
    from transformers import ElectraConfig, ElectraModel

    torch.manual_seed(0)
    sizes = {"embedding_size": 6, "hidden_size": 8, "intermediate_size": 8, "vocab_size": 300}
    config = ElectraConfig(num_hidden_layers=1, num_attention_heads=2, **sizes)
    ElectraModel(config).save_pretrained(tmp_path / "electra")
    tiny_reader[1].save(str(tmp_path / "electra" / "tokenizer.json"))
    return tmp_path / "electra"


def test_one_command_trains_exports_and_scores_everything(run, encoder, tmp_path, capsys):
    run("--encoder", encoder, "--report", tmp_path / "new" / "report.json")
    report = json.loads(capsys.readouterr().out)
    assert report == json.loads((tmp_path / "new" / "report.json").read_text())

    weights, generators = report["weights"], report["generators"]
    assert load_set(tmp_path / "out").listener.config.plain_norm
    assert weights["generator"]["perplexity"]["value"] == pytest.approx(
        weights["unquantised"]["listener"]["perplexity"], rel=0.01
    )
    assert len(weights["generator"]["training"]["validationLosses"]) == 2
    assert generators["replies"] == 12
    for variant in VARIANTS:
        assert len(generators[variant]["training"]["validationLosses"]) == 1
        assert len(generators[variant]["samples"]) == 4
    assert generators["people"]["bleu"]["value"] == 1
    assert generators["differences"]["xl-added less xl"]["perplexity"]["value"] == pytest.approx(
        generators["xl-added"]["perplexity"]["value"] - generators["xl"]["perplexity"]["value"],
        abs=1e-4,
    )
    leak = report["leak"]
    assert (leak["byRow"]["seenInTraining"], leak["byConversation"]["seenInTraining"]) == (1, 0)
    assert report["belkhir"]["texts"] == len(CONVERSATION)
    for model in ("frozen", "reader"):
        assert list(report["belkhir"][model]) == ["accuracy", "precision", "recall", "f1", "auroc"]


def test_it_refuses_to_write_over_the_main_weights(run, tiny_folder, tmp_path):
    shutil.copytree(tiny_folder, tmp_path / "out")
    with pytest.raises(DataError, match="is not version 1 of attune-paper-weights"):
        run("--only", "weights")
    assert not (tmp_path / "checkpoints").exists()


def test_a_conversation_outside_the_groups_is_named(run, data):
    path = data / "empathetic-dialogues" / "valid.jsonl"
    path.write_text(path.read_text().replace("proud", "neutral", 1))
    with pytest.raises(DataError, match="c1 of the valid split"):
        run("--only", "leak")


def test_too_few_conversations_to_split(run):
    with pytest.raises(DataError, match="at least 3 conversations"):
        run("--only", "leak", "--leak-conversations", 2)


def test_an_encoder_that_does_not_load_is_named(run, encoder):
    (encoder / "model.safetensors").unlink()
    with pytest.raises(DataError, match="Give another with --encoder"):
        run("--only", "belkhir", "--encoder", encoder)
