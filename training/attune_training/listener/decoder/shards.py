"""Tensors to and from safetensors files that are named by their hash."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load, save
from torch import Tensor

from ...weights import add_file, checked
from .config import SHARD_BYTES, Layout
from .rounding import FourBit, round_to_eight_bits

#: `path`, `bytes` and `sha256`.
File = dict[str, Any]


def _scale_name(name: str) -> str:
    return name.removesuffix("weight") + "scale"


def stored(name: str, value: Tensor | FourBit) -> dict[str, Tensor]:
    """A float `.weight` matrix is stored at 8 bits, and any other float tensor as it is."""
    if isinstance(value, FourBit):
        return {name: value.packed(), _scale_name(name): value.scales.contiguous()}
    value = value.detach().cpu().contiguous()
    if value.ndim == 2 and name.endswith(".weight"):
        return dict(zip([name, _scale_name(name)], round_to_eight_bits(value), strict=True))
    return {name: value}


def write_file(folder: Path, stem: str, suffix: str, content: bytes) -> File:
    file = add_file({}, stem, suffix, content)
    write_whole(folder / file["path"], content)
    return file


def write_whole(path: Path, content: bytes) -> None:
    """A run that is stopped leaves no half-written file under this name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def write_shards(
    folder: Path, stem: str, tensors: dict[str, Tensor | FourBit], shard_bytes: int = SHARD_BYTES
) -> list[File]:
    """In order. A shard is closed when the next matrix would take it past `shard_bytes`."""
    shards: list[dict[str, Tensor]] = [{}]
    for name, value in tensors.items():
        parts = stored(name, value)
        is_over = sum(t.nbytes for t in (shards[-1] | parts).values()) > shard_bytes
        if len(parts) > 1 and is_over and any(t.ndim == 2 for t in shards[-1].values()):
            shards.append({})
        shards[-1] |= parts
    return [
        write_file(folder, f"{stem}-{number}", "safetensors", save(shard))
        for number, shard in enumerate(shards)
    ]


def write_words_and_norm(folder: Path, floats: dict[str, Tensor], layout: Layout) -> list[File]:
    parts = torch.split(floats["words"], layout.word_rows)
    words = {f"words.{number}.weight": part for number, part in enumerate(parts)}
    tensors: dict[str, Tensor | FourBit] = {"norm.weight": floats["norm.weight"], **words}
    return write_shards(folder, "base/words", tensors, layout.shard_bytes)


def read_shards(folder: Path, files: Iterable[File]) -> dict[str, Tensor | FourBit]:
    """8-bit matrices come as floats."""
    raw = {name: t for file in files for name, t in load(checked(folder, file)).items()}
    found: dict[str, Tensor | FourBit] = {}
    for name, tensor in raw.items():
        if tensor.dtype == torch.uint8:
            found[name] = FourBit.unpacked(tensor, raw[_scale_name(name)])
        elif tensor.dtype == torch.int8:
            found[name] = tensor * raw[_scale_name(name)][:, None]
        elif not name.endswith(".scale"):
            found[name] = tensor
    return found


def read_floats(folder: Path, files: Iterable[File], dtype: torch.dtype) -> dict[str, Tensor]:
    """Matrices come in `dtype`, a shard at a time, with the embedding's parts joined."""
    found = {}
    for file in files:
        for name, value in read_shards(folder, [file]).items():
            tensor = value.floats() if isinstance(value, FourBit) else value
            found[name] = tensor.to(dtype) if tensor.ndim == 2 else tensor
    if count := sum(name.startswith("words.") for name in found):
        found["words"] = torch.cat([found.pop(f"words.{n}.weight") for n in range(count)])
    return found
