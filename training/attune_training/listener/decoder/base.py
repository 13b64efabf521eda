"""A base on disk: `base.json` in a listener's folder, and the files that it lists."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

import torch
from tokenizers import Tokenizer

from ... import devices
from ...checkpoint import digest
from ...data.files import DataError
from ...weights import camel, checked
from .config import DecoderConfig, Layout, Sampling, TokenIds
from .model import Decoder
from .segments import Format
from .shards import File, read_floats, write_whole

RECORD = "base.json"
VERSION = 1

Settings = TypeVar("Settings", DecoderConfig, Layout, TokenIds, Sampling)


def as_json(settings: Settings) -> dict[str, Any]:
    return {camel(name): value for name, value in asdict(settings).items()}


def from_json(kind: type[Settings], given: dict[str, Any]) -> Settings:
    values = {each.name: given[camel(each.name)] for each in fields(kind)}
    frozen: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in values.items()}
    return kind(**frozen)


def read_record(path: Path) -> dict[str, Any]:
    try:
        record: dict[str, Any] = dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError) as error:
        raise DataError(f"Can't read {path}: {error}") from error
    if record.pop("version", None) != VERSION:
        raise DataError(f"{path} is from another version of the trainer")
    return record


def write_record(path: Path, record: dict[str, Any]) -> None:
    write_whole(path, (json.dumps({"version": VERSION} | record, indent=2) + "\n").encode())


@dataclass
class Base:
    """All paths are relative to the listener's folder."""

    #: The publisher's `name` and `revision`, and its safetensors `file`.
    backbone: dict[str, Any]
    #: One of the recipe's `METHODS`.
    method: str
    config: dict[str, Any]
    tokens: dict[str, Any]
    tokenizer: File
    #: The backbone's embedding row for each token id, as JSON.
    rows: File
    layout: dict[str, Any] = field(default_factory=lambda: as_json(Layout()))
    #: The conversations that GPTQ is calibrated on, as JSON.
    sample: File | None = None
    #: The factors that the matrices are multiplied by before they are rounded.
    balance: File | None = None
    #: The shards of the embedding and the last norm.
    words: list[File] = field(default_factory=list)
    #: Each layer's shards.
    layers: list[list[File]] = field(default_factory=list)

    @classmethod
    def read(cls, folder: Path) -> "Base":
        return cls(**read_record(folder / RECORD))

    def write(self, folder: Path) -> None:
        write_record(folder / RECORD, asdict(self))

    def shards(self) -> list[File]:
        return [*self.words, *(file for files in self.layers for file in files)]

    def digest(self) -> str:
        return digest([file["sha256"] for file in self.shards()])

    def format(self, folder: Path) -> Format:
        return read_format(folder, asdict(self))

    def load(self, folder: Path, dtype: torch.dtype) -> Decoder:
        """With an adapter that changes nothing."""
        config = from_json(DecoderConfig, self.config)
        is_there = all((folder / file["path"]).exists() for file in self.shards())
        if sum(map(bool, self.layers)) < config.layers or not is_there:
            raise DataError(f"The base in {folder} is not whole. The step `base` makes the rest.")
        return on_base(folder, config, self.shards(), dtype)


def read_format(folder: Path, entry: dict[str, Any]) -> Format:
    return Format(
        Tokenizer.from_str(checked(folder, entry["tokenizer"]).decode()),
        from_json(TokenIds, entry["tokens"]),
        from_json(DecoderConfig, entry["config"]),
    )


def on_base(folder: Path, config: DecoderConfig, shards: list[File], dtype: torch.dtype) -> Decoder:
    model, tensors = Decoder(config), read_floats(folder, shards, dtype)
    if missing := dict(model.named_buffers()).keys() - tensors.keys():
        raise DataError(f"The base in {folder} has no {min(missing)}")
    model.set_base(tensors, dtype)
    return model.eval()


def fast_dtype() -> torch.dtype:
    """bfloat16 where the hardware has it."""
    if devices.device().type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = devices.HAS_BFLOAT16
    return torch.bfloat16 if is_native else torch.float32
