"""The trainer opens a weight folder as release 0.1.0 wrote it."""

import json
from pathlib import Path

import pytest

from attune_training.reader.tuned import read_tuned
from attune_training.weights import load_listener, load_reader, load_tuned_reader

RELEASED = Path(__file__).parents[2] / "tests" / "fixtures" / "released"


def test_its_models_load_and_read_as_they_did():
    assert load_reader(RELEASED / "tuned")[0].cue_names == []
    assert load_listener(RELEASED / "tuned")[0].config.layers == 2
    readings = json.loads((RELEASED / "tuned.json").read_text())["readings"]
    found = read_tuned(*load_tuned_reader(RELEASED / "tuned"), [each["text"] for each in readings])
    for row, reading in zip(found["feelings"].tolist(), readings, strict=True):
        assert row == pytest.approx(reading["feelings"], abs=1e-4)
