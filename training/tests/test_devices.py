"""Two processes train what one does, and no loss takes the model to be on the CPU."""

import json
import math
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
import torch._lazy.ts_backend

from attune_training import devices
from attune_training.data.corpus import Rated
from attune_training.data.files import DataError
from attune_training.listener.encoder_decoder.examples import dialogue, predicted
from attune_training.listener.encoder_decoder.preference import comparisons, preference_loss
from attune_training.listener.encoder_decoder.train import imitation_loss
from attune_training.weights import load_listener, load_reader, load_tuned_reader

TRAINING = Path(__file__).parents[1]
LOOPBACK = next(name for _, name in socket.if_nameindex() if name.startswith("lo"))
TORCHRUN = ["-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
TORCHRUN += ["--nproc-per-node=2"]


def python(*arguments):
    settings = {"GLOO_SOCKET_IFNAME": LOOPBACK, "CUDA_VISIBLE_DEVICES": "", "OMP_NUM_THREADS": "1"}
    environment = os.environ | settings | {"PYTHONPATH": str(TRAINING)}
    command = [sys.executable, *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr
    return done


def flat(load, folder):
    return torch.nn.utils.parameters_to_vector(load(folder)[0].parameters())


def test_two_processes_train_what_one_does(data, tiny_folder):
    recipe = data / "recipe.toml"
    common = f"batch-tokens = 90, start = '{tiny_folder}'"
    recipe.write_text(f"""
        version = 1
        [[stage]]
        name = "a"
        flags = {{ only = "reader", reader-epochs = 9, {common} }}
        [[stage]]
        name = "b"
        flags = {{ only = "listener", rated-epochs = 6, {common} }}
    """)
    shared = [f"--corpus={data / 'corpus'}"]
    tuning = [*shared, f"--start={tiny_folder}", "--rate=10", "--epochs=2"]
    logs = {}
    for name, launcher in {"one": [], "two": TORCHRUN}.items():
        rebuilding = [f"--data={data}", f"--recipe={recipe}", f"--checkpoints={data}", *shared]
        commands = [["rebuild", *rebuilding, f"--out={data / name / 'rebuilt'}"]] + [
            [m, str(TRAINING / "examples" / f"{m}.jsonl"), *tuning, f"--out={data / name / m}"]
            for m in ("reader", "listener")
        ]
        (data / "commands.json").write_text(json.dumps(commands))
        logs[name] = python(*launcher, TRAINING / "tests/in_processes.py", data / "commands.json")

    assert logs["two"].stderr.count("on cpu in 2 processes") == 5
    assert logs["two"].stdout.count("Before") == 2
    one, two = (
        [*map(float, re.findall(r"validation: (?:perplexity|.*loss|.*word) ([\d.]+)", log.stderr))]
        for log in logs.values()
    )
    assert len(one) >= 12
    # An untrained model's perplexities are huge, and are compared as losses.
    assert [*map(math.log, two)] == pytest.approx([*map(math.log, one)], abs=0.01)

    for folder, load, load_start in [
        ("rebuilt", load_reader, load_reader),
        ("rebuilt", load_listener, load_listener),
        ("reader", load_tuned_reader, load_reader),
        ("listener", load_listener, load_listener),
    ]:
        one, two = (flat(load, data / name / folder) for name in logs)
        start = flat(load_start, tiny_folder)
        assert (two - one).norm() < 0.05 * (one[: len(start)] - start).norm()


def test_each_process_takes_its_own_part_of_a_batch(monkeypatch):
    monkeypatch.setattr(devices, "process_count", lambda: 2)
    parts = []
    for rank, batch in [(0, [1, 10, 100]), (1, [1, 10, 100]), (1, [1])]:
        monkeypatch.setattr(devices, "rank", lambda rank=rank: rank)
        parts.append(devices.shared(lambda mine: torch.tensor(sum(mine)), batch).item())
    assert parts == [202, 20, 0]


def test_the_documented_torchrun_command_works(data, tiny_folder):
    tune = ["-m", "--", "attune_training.tune", "reader", TRAINING / "examples" / "reader.jsonl"]
    folders = ["--start", tiny_folder, "--corpus", data / "corpus", "--out", data / "out"]
    assert "in 2 processes" in python(*TORCHRUN, *tune, *folders, "--epochs", "1").stderr
    assert load_tuned_reader(data / "out")[0].gives == ["feelings", "labels"]


def test_each_process_takes_its_own_gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setenv("LOCAL_RANK", "1")
    assert devices.device() == torch.device("cuda:1")
    monkeypatch.setenv("LOCAL_RANK", "2")
    with pytest.raises(DataError, match="there are 2"):
        devices.device()


def test_the_losses_are_the_same_on_another_device(tiny_folder, monkeypatch):
    """PyTorch's lazy device stands in for a GPU: its tensors too can't be mixed with the CPU's."""
    torch._lazy.ts_backend.init()
    monkeypatch.setattr(devices, "HAS_BFLOAT16", False)

    def chunk(x, count, dim):
        """The lazy device can't multiply what its own `chunk` gives, in PyTorch 2.13."""
        size = x.shape[dim] // count
        return [x.narrow(dim, i * size, size) for i in range(count)]

    monkeypatch.setattr(torch.Tensor, "chunk", chunk)
    talk, found = ["my dog died", "I am so sorry."], []
    for device in ("cpu", "lazy"):
        reader, (listener, pieces) = load_reader(tiny_folder), load_listener(tiny_folder)
        reader[0].to(device)
        listener.to(device)
        batch = [dialogue(talk, predicted(reader, [talk])[0], pieces)]
        rated = comparisons(listener, [Rated(talk, {0: {"Oh.": 3, "Good!": 0}})], pieces, reader)
        losses = [imitation_loss(listener, [batch])(batch), preference_loss(listener, rated)]
        found.append([loss.item() for loss in losses])
    assert found[1] == pytest.approx(found[0], rel=1e-4)
