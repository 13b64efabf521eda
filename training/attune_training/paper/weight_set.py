"""Writes and reads the `paper` weight set: the classifier, the generator, and their words.

The format is described in `docs/formats.md`.
"""

import json
from pathlib import Path
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor

from ..labels import FEELINGS, GROUPS
from ..weights import (
    SHIPPED,
    VERSION,
    add_file,
    checked,
    compact,
    read_manifest,
    read_model,
    stored_model,
    write_files,
)
from .classifier import Classifier, ClassifierConfig
from .generators import GeneratorConfig, PlainListener
from .words import Words

FORMAT = "attune-paper-weights"
SHIPPED_PAPER = SHIPPED / "paper"
FOLDERS = ("words", "classifier", "listener")

#: The stored names of `nn.LSTM`'s tensors. Its two biases are stored as their sum.
LSTM_NAMES = {
    "lstm.weight_ih_l0": "input.weight",
    "lstm.bias_ih_l0": "input.bias",
    "lstm.weight_hh_l0": "recurrent.weight",
}
SECOND_BIAS = "lstm.bias_hh_l0"


class WeightSet(NamedTuple):
    words: Words
    classifier: Classifier
    listener: PlainListener


def _stored(classifier: Classifier) -> dict[str, Tensor]:
    state = {LSTM_NAMES.get(name, name): t for name, t in classifier.state_dict().items()}
    state["input.bias"] = state["input.bias"] + state.pop(SECOND_BIAS)
    return state


def check_replaceable(folder: Path) -> None:
    """Refuses a folder of other weights, whose manifest and listener an export would replace."""
    if (folder / "manifest.json").exists():
        read_manifest(folder, FORMAT)


def export_set(
    folder: Path, models: WeightSet, unquantised: dict[str, dict[str, float]] | None = None
) -> int:
    """Replaces the set in the folder, and gives its size in bytes."""
    check_replaceable(folder)
    words, classifier, listener = models
    files: dict[str, bytes] = {}
    tokenizer = add_file(files, "words/tokenizer", "json", words.tokenizer.to_str().encode())
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "groups": list(GROUPS),
        "feelings": FEELINGS,
        "lemmas": add_file(files, "words/lemmas", "json", compact(words.lemmas)),
    }
    for role, config, state in [
        ("classifier", classifier.config, _stored(classifier)),
        ("listener", listener.config, listener.state_dict()),
    ]:
        entry = stored_model(files, role, config, state, (unquantised or {}).get(role))
        manifest[role] = entry | {"tokenizer": tokenizer}
    files["manifest.json"] = compact(manifest)
    write_files(folder, files, FOLDERS)
    return sum(map(len, files.values()))


def load_set(folder: Path) -> WeightSet:
    manifest = read_manifest(folder, FORMAT)

    fields, state = read_model(folder, manifest["classifier"], ClassifierConfig)
    classifier = Classifier(ClassifierConfig(**fields))
    state |= {ours: state.pop(stored) for ours, stored in LSTM_NAMES.items()}
    classifier.load_state_dict(state | {SECOND_BIAS: torch.zeros(4 * classifier.config.cells)})

    fields, state = read_model(folder, manifest["listener"], GeneratorConfig)
    listener = PlainListener(GeneratorConfig(**fields))
    listener.load_state_dict(state)

    tokenizer = Tokenizer.from_str(checked(folder, manifest["listener"]["tokenizer"]).decode())
    words = Words(tokenizer, json.loads(checked(folder, manifest["lemmas"])))
    return WeightSet(words, classifier.eval(), listener.eval())
