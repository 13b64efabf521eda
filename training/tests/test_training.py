"""The one command, on tiny models and a few lines of data; and the weight format."""

import shutil

import pytest
import torch

from attune_training.__main__ import run
from attune_training.data.files import DataError
from attune_training.loop import fit
from attune_training.options import parse
from attune_training.weights import export, load_listener, quantise, read_manifest


def test_one_command_trains_both_models_and_retrains_one(tmp_path, tiny_folder, flags):
    run(parse([*flags, f"--start={tiny_folder}"]))
    first = read_manifest(tmp_path / "out")
    assert first["reader"]["shards"] != read_manifest(tiny_folder)["reader"]["shards"]

    stages = ["--only=listener", "--corpus-epochs=60"]
    run(parse([*flags, f"--start={tmp_path / 'out'}", *stages]))
    second = read_manifest(tmp_path / "out")
    assert second["reader"] == first["reader"]
    before, after = (each["listener"]["unquantised"]["perplexity"] for each in (first, second))
    assert after < before / 2


@pytest.mark.parametrize(
    ("model", "change", "named"),
    [
        ("reader", "--seed=1", "--seed: 0 then, 1 now"),
        ("reader", "--reader-epochs=4", "--reader-epochs: 3 then, 4 now"),
        ("reader", "corpus/neutral.txt", "data: "),
        ("listener", "--corpus-epochs=2", "--corpus-epochs: 3 then, 2 now"),
        ("listener", "--rated-epochs=2", "--rated-epochs: 1 then, 2 now"),
        ("listener", "corpus/conversations/01.txt", "data: "),
        ("listener", "corpus/rated/01.tsv", "ratings: "),
    ],
)
def test_another_runs_checkpoint_is_refused(tmp_path, tiny_folder, flags, model, change, named):
    shutil.copytree(tiny_folder, tmp_path / "out")
    flags += [f"--start={tiny_folder}", f"--only={model}"]
    run(parse(flags))
    for checkpoint in (tmp_path / "saved").glob("*.done"):
        checkpoint.replace(checkpoint.with_suffix(".pt"))

    if change.startswith("--"):
        flags.append(change)
    else:
        (tmp_path / change).write_text((tmp_path / change).read_text().replace("o", "a"))
    with pytest.raises(DataError, match=named):
        run(parse(flags))


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: path.write_bytes(b""), "is damaged"),
        (lambda path: path.write_text("my notes"), "is damaged"),
        (lambda path: torch.save({"step": 200}, path), "another version"),
    ],
)
def test_an_unreadable_checkpoint_is_named_and_kept(tmp_path, write, cause):
    write(tmp_path / "a.pt")
    model = torch.nn.Linear(2, 1)
    with pytest.raises(DataError, match=cause):
        fit(model, [{"params": model.parameters()}], [0], model, str, tmp_path / "a.pt")
    assert (tmp_path / "a.pt").exists()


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
