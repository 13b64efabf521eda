"""The one command, on tiny models and a few lines of data; and the weight format."""

import json
import shutil

import pytest
import torch

from attune_training.__main__ import run
from attune_training.data import DataError
from attune_training.loop import fit
from attune_training.options import parse
from attune_training.weights import export, load_listener, quantise, read_manifest

CONVERSATION = {
    "conv_id": "a",
    "emotion": "sad",
    "situation": "My dog died.",
    "utterances": ["my dog died", "I am so sorry.", "thank you", "What was he like?"],
}
REPLIES = "a\t1\tI am so sorry.\na\t2\tWhat was he like?"
FILES = {
    **{
        f"empathetic-dialogues/{s}.jsonl": json.dumps(CONVERSATION)
        for s in ("train", "valid", "test")
    },
    **{f"goemotions/{s}.tsv": "so sad\t25\ta\nthanks\t15\tb" for s in ("train", "dev", "test")},
    **{f"corpus/replies/{s}.tsv": REPLIES for s in ("01", "valid")},
    **{f"corpus/conversations/{s}.txt": "I am {Ana} | Hello {Ana}." for s in ("01", "valid")},
    "corpus/ambiguous/01.txt": "he left | joyful: Good! | sad: I am sorry.",
    **{f"corpus/rated/{s}.tsv": "a\t1\t3\tI am so sorry.\na\t1\t0\tGood!" for s in ("01", "valid")},
    "corpus/neutral.txt": "ok\nhello",
    "corpus/safety/crisis.suicide.txt": "i want to die\ni want to end it",
    "corpus/safety/none.ordinary.txt": "it is killing me\ni am dead tired",
}


def test_one_command_trains_both_models_and_retrains_one(tmp_path, tiny_folder):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    folders = {"data": "", "corpus": "corpus", "out": "out", "checkpoints": "saved"}
    flags = [f"--{flag}={tmp_path / folder}" for flag, folder in folders.items()]

    run(parse([*flags, f"--start={tiny_folder}"]))
    first = read_manifest(tmp_path / "out")
    assert first["reader"]["shards"] != read_manifest(tiny_folder)["reader"]["shards"]

    stages = ["--only=listener", "--ed-share=1", "--corpus-epochs=60"]
    run(parse([*flags, f"--start={tmp_path / 'out'}", *stages]))
    second = read_manifest(tmp_path / "out")
    assert second["reader"] == first["reader"]
    before, after = (each["listener"]["unquantised"]["perplexity"] for each in (first, second))
    assert after < before / 2


def test_a_stopped_run_goes_on_to_the_same_weights(tmp_path):
    def train(checkpoint, stop_at=None):
        torch.manual_seed(0)
        model, seen = torch.nn.Linear(2, 1), []

        def loss(step):
            if step == stop_at:
                raise InterruptedError
            seen.append(step)
            return model(torch.rand(2)).float().square().sum()

        fit(model, [{"params": model.parameters(), "lr": 0.01}], range(250), loss, str, checkpoint)
        return model.weight, seen[0]

    whole, _ = train(tmp_path / "whole.pt")
    with pytest.raises(InterruptedError):
        train(tmp_path / "stopped.pt", stop_at=220)
    resumed, first_step = train(tmp_path / "stopped.pt")
    assert first_step == 200
    assert torch.equal(resumed, whole)


def test_quantising_errs_by_half_a_step_at_most():
    matrix = torch.randn(4, 50) * torch.tensor([[0.0], [1e-3], [1.0], [500.0]])
    values, scales = quantise(matrix)
    assert ((values * scales[:, None] - matrix).abs() <= 0.501 * scales[:, None]).all()


def test_weights_survive_a_round_trip(tmp_path, tiny_listener):
    export(tmp_path, *tiny_listener)
    torch.testing.assert_close(
        load_listener(tmp_path)[0].state_dict(), tiny_listener[0].state_dict()
    )


def test_a_damaged_shard_is_refused(tmp_path, tiny_folder):
    folder = shutil.copytree(tiny_folder, tmp_path / "weights")
    next(folder.glob("listener/*.safetensors")).write_bytes(b"<html>")
    with pytest.raises(DataError, match="does not match its hash"):
        load_listener(folder)
