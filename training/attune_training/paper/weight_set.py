"""Writes and reads the `paper` weight set: the classifier, the generator, and their words.

The format is described in `docs/formats.md`.
"""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import load, save
from tokenizers import Tokenizer
from torch import Tensor, nn

from ..data import DataError
from ..labels import FEELINGS, GROUPS
from ..listener import ListenerConfig
from ..weights import DTYPES, SHIPPED, _camel, _shards
from .classifier import Classifier, ClassifierConfig
from .generators import GeneratorConfig, PlainListener
from .words import Words

FORMAT, VERSION = "attune-paper-weights", 1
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


def _stored(classifier: Classifier) -> nn.Module:
    state = {LSTM_NAMES.get(name, name): t for name, t in classifier.state_dict().items()}
    state["input.bias"] = state["input.bias"] + state.pop(SECOND_BIAS)
    layers: dict[str, nn.ParameterDict] = {}
    for name, tensor in state.items():
        layer, part = name.split(".")
        layers.setdefault(layer, nn.ParameterDict())[part] = nn.Parameter(tensor)
    return nn.ModuleDict(layers)


def check_replaceable(folder: Path) -> None:
    """Refuses a folder of other weights, whose manifest and listener an export would replace."""
    if (folder / "manifest.json").exists():
        _read_manifest(folder)


def export_set(
    folder: Path, models: WeightSet, unquantised: dict[str, dict[str, float]] | None = None
) -> int:
    """Replaces the set in the folder, and gives its size in bytes."""
    check_replaceable(folder)
    files: dict[str, bytes] = {}

    def add(stem: str, suffix: str, content: bytes) -> dict[str, Any]:
        digest = hashlib.sha256(content).hexdigest()
        path = f"{stem}-{digest[:8]}.{suffix}"
        files[path] = content
        return {"path": path, "bytes": len(content), "sha256": digest}

    def compact(value: object) -> bytes:
        return json.dumps(value, separators=(",", ":")).encode() + b"\n"

    def describe(shard: dict[str, Tensor]) -> dict[str, Any]:
        return {name: {"dtype": DTYPES[t.dtype], "shape": t.shape} for name, t in shard.items()}

    def entry(role: str, config: ClassifierConfig | ListenerConfig, model: Any) -> dict[str, Any]:
        return {
            "config": {_camel(name): value for name, value in asdict(config).items()},
            "unquantised": (unquantised or {}).get(role, {}),
            "tokenizer": add("words/tokenizer", "json", models.words.tokenizer.to_str().encode()),
            "shards": [
                add(f"{role}/{i:02}", "safetensors", save(shard)) | {"tensors": describe(shard)}
                for i, shard in enumerate(_shards(model))
            ],
        }

    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "groups": list(GROUPS),
        "feelings": FEELINGS,
        "lemmas": add("words/lemmas", "json", compact(models.words.lemmas)),
        "classifier": entry("classifier", models.classifier.config, _stored(models.classifier)),
        "listener": entry("listener", models.listener.config, models.listener),
    }
    files["manifest.json"] = compact(manifest)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    for name in FOLDERS:
        for stale in set((folder / name).glob("*-????????.*")) - {folder / path for path in files}:
            stale.unlink()
    return sum(map(len, files.values()))


def _read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / "manifest.json"
    try:
        manifest: dict[str, Any] = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise DataError(f"Can't read {path}: {error}") from error
    if (manifest.get("format"), manifest.get("version")) != (FORMAT, VERSION):
        raise DataError(f"{path} is not version {VERSION} of {FORMAT}")
    return manifest


def load_set(folder: Path) -> WeightSet:
    manifest = _read_manifest(folder)

    def checked(file: dict[str, Any]) -> bytes:
        content: bytes = (folder / file["path"]).read_bytes()
        if hashlib.sha256(content).hexdigest() != file["sha256"]:
            raise DataError(f"{folder / file['path']} does not match its hash")
        return content

    def read(role: str, config: Any) -> tuple[Any, dict[str, Tensor]]:
        entry = manifest[role]
        state = {name: t for shard in entry["shards"] for name, t in load(checked(shard)).items()}
        for name in [name for name, tensor in state.items() if tensor.dtype == torch.int8]:
            state[name] = state[name] * state.pop(name.removesuffix("weight") + "scale")[:, None]
        return config(**{n: entry["config"][_camel(n)] for n in config.__dataclass_fields__}), state

    config, state = read("classifier", ClassifierConfig)
    classifier = Classifier(config)
    state |= {ours: state.pop(stored) for ours, stored in LSTM_NAMES.items()}
    classifier.load_state_dict(state | {SECOND_BIAS: torch.zeros(4 * config.cells)})

    config, state = read("listener", GeneratorConfig)
    listener = PlainListener(config)
    listener.load_state_dict(state)

    tokenizer = Tokenizer.from_str(checked(manifest["listener"]["tokenizer"]).decode())
    words = Words(tokenizer, json.loads(checked(manifest["lemmas"])))
    return WeightSet(words, classifier.eval(), listener.eval())
