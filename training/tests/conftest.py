from pathlib import Path

import pytest

from attune_training.weights import load_listener, load_reader

TINY = Path(__file__).parents[2] / "tests" / "fixtures" / "tiny"


@pytest.fixture
def tiny_folder():
    return TINY


@pytest.fixture
def tiny_reader():
    return load_reader(TINY)


@pytest.fixture
def tiny_listener():
    return load_listener(TINY)
