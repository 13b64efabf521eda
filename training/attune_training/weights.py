"""Writes and reads a weight folder: 8-bit safetensors shards under a manifest.

The format is described in `docs/formats.md`.
"""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load, save
from tokenizers import Tokenizer
from torch import Tensor

from .data import DataError
from .labels import EMOTIONS, FEELINGS, RISKS, TOPICS
from .listener import Listener, ListenerConfig
from .reader import Reader, ReaderConfig

FORMAT, VERSION = "attune-weights", 1
SHIPPED = Path(__file__).parents[2] / "public" / "weights"
SHARD_BYTES = 4_000_000
DTYPES = {torch.int8: "I8", torch.float32: "F32"}


def quantise(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Symmetric 8-bit values, and a scale for each row."""
    scales = matrix.abs().amax(1).clamp(min=1e-12) / 127
    return (matrix / scales[:, None]).round().to(torch.int8), scales


def _shards(model: Reader | Listener) -> list[dict[str, Tensor]]:
    """Every `.weight` matrix is quantised; the few vectors and tables beside them stay float."""
    shards: list[dict[str, Tensor]] = [{}]
    for name, tensor in model.state_dict().items():
        stored = {name: tensor.contiguous()}
        if tensor.ndim == 2 and name.endswith(".weight"):
            stored[name], stored[name.removesuffix("weight") + "scale"] = quantise(tensor)
        if shards[-1] and sum(t.nbytes for t in (shards[-1] | stored).values()) > SHARD_BYTES:
            shards.append({})
        shards[-1] |= stored
    return shards


def _camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(part.title() for part in rest)


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / "manifest.json"
    try:
        manifest: dict[str, Any] = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise DataError(f"Can't read {path}: {error}") from error
    if (manifest.get("format"), manifest.get("version")) != (FORMAT, VERSION):
        raise DataError(f"{path} is not version {VERSION} of {FORMAT}")
    return manifest


def export(
    folder: Path,
    model: Reader | Listener,
    tokenizer: Tokenizer,
    unquantised: dict[str, float] | None = None,
) -> None:
    """Replaces one model in the folder, and leaves the other's files as they are."""
    role = "reader" if isinstance(model, Reader) else "listener"
    (folder / role).mkdir(parents=True, exist_ok=True)
    manifest: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    if (folder / "manifest.json").exists():
        manifest = read_manifest(folder)
    stale = set((folder / role).iterdir())

    def write(stem: str, suffix: str, content: bytes) -> dict[str, Any]:
        digest = hashlib.sha256(content).hexdigest()
        path = f"{role}/{stem}-{digest[:8]}.{suffix}"
        (folder / path).write_bytes(content)
        stale.discard(folder / path)
        return {"path": path, "bytes": len(content), "sha256": digest}

    def describe(shard: dict[str, Tensor]) -> dict[str, Any]:
        return {name: {"dtype": DTYPES[t.dtype], "shape": t.shape} for name, t in shard.items()}

    manifest |= {"feelings": FEELINGS, "emotions": EMOTIONS, "risks": RISKS, "topics": TOPICS}
    manifest[role] = {
        "config": {_camel(name): value for name, value in asdict(model.config).items()},
        "unquantised": unquantised or {},
        "tokenizer": write("tokenizer", "json", tokenizer.to_str().encode()),
        "shards": [
            write(f"{i:02}", "safetensors", save(shard)) | {"tensors": describe(shard)}
            for i, shard in enumerate(_shards(model))
        ],
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, separators=(",", ":")) + "\n")
    for path in stale:
        path.unlink()


def _load(
    folder: Path, role: str, config: type[ReaderConfig | ListenerConfig]
) -> tuple[dict[str, Any], dict[str, Tensor], Tokenizer]:
    entry = read_manifest(folder).get(role)
    if entry is None:
        raise DataError(f"{folder} has no {role}: train it first")

    def checked(file: dict[str, Any]) -> bytes:
        content: bytes = (folder / file["path"]).read_bytes()
        if hashlib.sha256(content).hexdigest() != file["sha256"]:
            raise DataError(f"{folder / file['path']} does not match its hash")
        return content

    state = {name: t for shard in entry["shards"] for name, t in load(checked(shard)).items()}
    for name in [name for name, tensor in state.items() if tensor.dtype == torch.int8]:
        state[name] = state[name] * state.pop(name.removesuffix("weight") + "scale")[:, None]
    names = {_camel(name): name for name in config.__dataclass_fields__}
    fields = {names[name]: value for name, value in entry["config"].items()}
    return fields, state, Tokenizer.from_str(checked(entry["tokenizer"]).decode())


def load_reader(folder: Path) -> tuple[Reader, Tokenizer]:
    fields, state, tokenizer = _load(folder, "reader", ReaderConfig)
    model = Reader(ReaderConfig(**fields))
    model.load_state_dict(state)
    return model.eval(), tokenizer


def load_listener(folder: Path) -> tuple[Listener, Tokenizer]:
    fields, state, tokenizer = _load(folder, "listener", ListenerConfig)
    model = Listener(ListenerConfig(**fields))
    model.load_state_dict(state)
    return model.eval(), tokenizer
