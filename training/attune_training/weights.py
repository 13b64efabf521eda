"""Writes and reads a weight folder: 8-bit safetensors shards under a manifest.

The format is described in `docs/formats.md`.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load, save
from tokenizers import Tokenizer
from torch import Tensor

from .data.files import DataError
from .labels import EMOTIONS, FEELINGS, RISKS, TOPICS
from .listener.encoder_decoder.model import Listener, ListenerConfig
from .reader.model import Reader, ReaderConfig
from .reader.tuned import OwnLabels, TunedReader

FORMAT, VERSION = "attune-weights", 1
#: The version of a folder with a decoder or a reader of context, which an older product can't run.
LATEST_VERSION = 2
SHIPPED = Path(__file__).parents[2] / "public" / "weights"
TUNED_READER = "tunedReader"
#: The large listener, which a folder lists beside its own, without the files of its base.
LARGE = "large"
ROLES = ["reader", TUNED_READER, "listener"]
SHARD_BYTES = 4_000_000


def quantise(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Symmetric 8-bit values, and a scale for each row."""
    scales = matrix.abs().amax(1).clamp(min=1e-12) / 127
    return (matrix / scales[:, None]).round().to(torch.int8), scales


def _shards(state: dict[str, Tensor]) -> list[dict[str, Tensor]]:
    """Every `.weight` matrix is quantised; the few vectors and tables beside them stay float."""
    shards: list[dict[str, Tensor]] = [{}]
    for name, tensor in state.items():
        stored = {name: tensor.cpu().contiguous()}
        if tensor.ndim == 2 and name.endswith(".weight"):
            stored[name], stored[name.removesuffix("weight") + "scale"] = quantise(stored[name])
        if shards[-1] and sum(t.nbytes for t in (shards[-1] | stored).values()) > SHARD_BYTES:
            shards.append({})
        shards[-1] |= stored
    return shards


def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(part.title() for part in rest)


def read_manifest(folder: Path, format: str = FORMAT) -> dict[str, Any]:
    path = folder / "manifest.json"
    try:
        manifest: dict[str, Any] = dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError) as error:
        raise DataError(f"Can't read {path}: {error}") from error
    versions = [1, LATEST_VERSION] if format == FORMAT else [1]
    if manifest.get("format") != format or manifest.get("version") not in versions:
        raise DataError(f"{path} is not version {' or '.join(map(str, versions))} of {format}")
    return manifest


def add_file(files: dict[str, bytes], stem: str, suffix: str, content: bytes) -> dict[str, Any]:
    """Adds it to `files` under a name with its hash, and gives its entry in a manifest."""
    digest = hashlib.sha256(content).hexdigest()
    path = f"{stem}-{digest[:8]}.{suffix}"
    files[path] = content
    return {"path": path, "bytes": len(content), "sha256": digest}


def stored_model(
    files: dict[str, bytes],
    role: str,
    config: Any,
    state: dict[str, Tensor],
    unquantised: dict[str, float] | None = None,
) -> dict[str, Any]:
    """Adds a model's shards to `files`, and gives its entry in a manifest."""
    return {
        "config": {camel(name): value for name, value in asdict(config).items()},
        "unquantised": unquantised or {},
        "shards": [
            add_file(files, f"{role}/{i:02}", "safetensors", save(shard))
            for i, shard in enumerate(_shards(state))
        ],
    }


def files_of(entry: dict[str, Any]) -> list[dict[str, Any]]:
    shards = [file for part in ("shards", "base", "adapter") for file in entry.get(part, [])]
    return [entry["tokenizer"], *shards, *([entry["source"]["rows"]] if "source" in entry else [])]


def compact(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def write_files(folder: Path, files: dict[str, bytes], owned: Sequence[str] = ()) -> None:
    """Also deletes any other file with a hash in its name from the subfolders that are `owned`."""
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    for name in owned:
        for stale in set((folder / name).glob("*-????????.*")) - {folder / path for path in files}:
            stale.unlink()


def put_model(folder: Path, role: str, entry: dict[str, Any], files: dict[str, bytes]) -> None:
    """Replaces one model in the folder, and leaves the others' files as they are."""
    manifest: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    if (folder / "manifest.json").exists():
        manifest = read_manifest(folder)
    manifest |= {"feelings": FEELINGS, "emotions": EMOTIONS, "risks": RISKS, "topics": TOPICS}
    before = files_of(manifest[role]) if role in manifest else []
    manifest[role] = entry
    if entry.get("architecture") == "decoder" or "cues" in entry:
        manifest["version"] = max(manifest["version"], LATEST_VERSION)
    write_files(folder, files | {"manifest.json": compact(manifest)})
    for stale in {file["path"] for file in before} - {file["path"] for file in files_of(entry)}:
        if (folder / stale).resolve().is_relative_to(folder.resolve()):
            (folder / stale).unlink(missing_ok=True)


def export(
    folder: Path,
    model: Reader | Listener,
    tokenizer: Tokenizer,
    unquantised: dict[str, float] | None = None,
) -> None:
    """Quantises a model, and puts it in the folder in place of any of its kind."""
    role = "reader" if isinstance(model, Reader) else "listener"
    tuned: dict[str, Any] = {}
    if isinstance(model, TunedReader):
        role, tuned = TUNED_READER, {"gives": model.gives}
        if model.own:
            tuned["labels"] = asdict(model.own)
    files: dict[str, bytes] = {}
    entry = stored_model(files, role, model.config, model.state_dict(), unquantised)
    if isinstance(model, Reader) and model.config.context_tokens:
        entry |= {"topics": model.topic_names, "cues": model.cue_names}
    else:
        entry["config"].pop("contextTokens", None)
    entry["tokenizer"] = add_file(files, f"{role}/tokenizer", "json", tokenizer.to_str().encode())
    put_model(folder, role, entry | tuned, files)


def checked(folder: Path, file: dict[str, Any]) -> bytes:
    path: Path = folder / file["path"]
    try:
        content = path.read_bytes()
    except OSError as error:
        raise DataError(f"Can't read {path}: {error}") from error
    if hashlib.sha256(content).hexdigest() != file["sha256"]:
        raise DataError(f"{path} does not match its hash")
    return content


def copy_models(source: Path, folder: Path, roles: list[str] = ROLES) -> None:
    """Puts each of one folder's models into another, byte for byte."""
    manifest = read_manifest(source)
    for role in roles:
        if entry := manifest.get(role):
            files = {file["path"]: checked(source, file) for file in files_of(entry)}
            put_model(folder, role, entry, files)


def read_model(
    folder: Path, entry: dict[str, Any], config: Any
) -> tuple[dict[str, Any], dict[str, Tensor]]:
    """The fields for the dataclass `config`, and the tensors as floats."""
    shards = (load(checked(folder, shard)) for shard in entry["shards"])
    state = {name: tensor for shard in shards for name, tensor in shard.items()}
    for name in [name for name, tensor in state.items() if tensor.dtype == torch.int8]:
        state[name] = state[name] * state.pop(name.removesuffix("weight") + "scale")[:, None]
    names = {camel(name): name for name in config.__dataclass_fields__}
    return {names[name]: value for name, value in entry["config"].items()}, state


def _load(
    folder: Path, role: str, config: type[ReaderConfig | ListenerConfig]
) -> tuple[dict[str, Any], dict[str, Tensor], Tokenizer]:
    entry = read_manifest(folder).get(role)
    if entry is None:
        raise DataError(f"{folder} has no {role}: train it first")
    if entry.get("architecture") == "decoder":
        raise DataError(f"{folder} has a decoder: `python -m attune_training.listener` trains it")
    tokenizer = Tokenizer.from_str(checked(folder, entry["tokenizer"]).decode())
    return *read_model(folder, entry, config), tokenizer


def load_reader(folder: Path) -> tuple[Reader, Tokenizer]:
    fields, state, tokenizer = _load(folder, "reader", ReaderConfig)
    entry = read_manifest(folder)["reader"]
    model = Reader(ReaderConfig(**fields), entry.get("topics", TOPICS), entry.get("cues", []))
    model.load_state_dict(state)
    return model.eval(), tokenizer


def load_tuned_reader(folder: Path) -> tuple[TunedReader, Tokenizer]:
    fields, state, tokenizer = _load(folder, TUNED_READER, ReaderConfig)
    entry = read_manifest(folder)[TUNED_READER]
    own = OwnLabels(**entry["labels"]) if "labels" in entry else None
    model = TunedReader(ReaderConfig(**fields), entry["gives"], own)
    model.load_state_dict(state)
    return model.eval(), tokenizer


def load_listener(folder: Path) -> tuple[Listener, Tokenizer]:
    fields, state, tokenizer = _load(folder, "listener", ListenerConfig)
    model = Listener(ListenerConfig(**fields))
    model.load_state_dict(state)
    return model.eval(), tokenizer
