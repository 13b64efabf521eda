"""The decoder's entry in a weight folder's manifest. `docs/listener.md` describes it."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch

from ...data.files import DataError
from ...weights import LARGE, checked, put_model, read_manifest
from . import adapter, base
from .adapter import Adapter, load_adapter, write_adapter
from .base import Base, as_json, from_json, on_base, read_format
from .config import Sampling
from .model import Decoder
from .segments import Format
from .shards import File, write_whole

Entry = dict[str, Any]


@dataclass(frozen=True)
class Loaded:
    model: Decoder
    form: Format
    sampling: Sampling


def has_decoder(weights: Path) -> bool:
    return bool(read_manifest(weights).get("listener", {}).get("architecture") == "decoder")


def _entry(weights: Path) -> Entry:
    if not has_decoder(weights):
        raise DataError(f"{weights} has no decoder listener")
    entry: Entry = read_manifest(weights)["listener"]
    return entry


def load_format(weights: Path) -> Format:
    return read_format(weights, _entry(weights))


def load_decoder(weights: Path, dtype: torch.dtype = torch.float32) -> Loaded:
    entry, form = _entry(weights), load_format(weights)
    model = on_base(weights, form.config, entry["base"], dtype)
    load_adapter(model, weights, entry["adapter"])
    return Loaded(model, form, from_json(Sampling, entry["sampling"]))


def export_decoder(folder: Path, weights: Path, name: str, sampling: Sampling) -> None:
    """Copies a listener's folder to `weights/name/`, and lists it in the manifest there.

    The records go too, so that training can go on from the copy. The one named `large` is
    listed beside the folder's own listener, and its base is left to be made where it is used.
    """
    made = Base.read(folder)
    trained = Adapter.read(folder, made)
    if not trained.shards:
        raise DataError(f"{folder} has no adapter yet. The step `train` makes one.")
    extras = [made.tokenizer, made.rows, *filter(None, [made.sample, made.balance])]
    # The adapter first: a run that is still going replaces its files every few minutes.
    for file in [*trained.shards, *extras, *([] if name == LARGE else made.shards())]:
        write_whole(weights / name / file["path"], checked(folder, file))
    base.write_record(weights / name / adapter.RECORD, asdict(trained))
    made.write(weights / name)

    def moved(file: File) -> File:
        return file | {"path": f"{name}/{file['path']}"}

    entry = {
        "architecture": "decoder",
        "config": made.config,
        "tokens": made.tokens,
        "sampling": as_json(sampling),
        "tokenizer": moved(made.tokenizer),
        "base": [*map(moved, made.shards())],
        "adapter": [*map(moved, trained.shards)],
    }
    if made.method != "gptq":
        balance = {"balance": moved(made.balance)} if made.balance else {}
        entry["source"] = made.backbone | {"rows": moved(made.rows)} | balance | made.layout
    put_model(weights, LARGE if name == LARGE else "listener", entry, {})


def replace_adapter(weights: Path, model: Decoder) -> None:
    entry = _entry(weights)
    subfolder = Path(entry["adapter"][0]["path"]).parent.as_posix()
    shards = write_adapter(model, weights, subfolder)
    put_model(weights, "listener", entry | {"adapter": shards}, {})
