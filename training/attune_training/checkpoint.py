"""Checkpoints that record what they were made with, so that no other run goes on from them."""

import hashlib
import pickle
from pathlib import Path
from typing import Any

import torch
from torch import nn

from .data.files import DataError

VERSION = 1

#: All that decides a run, under names that the person who started it will know.
Identity = dict[str, str | int | float | None]


def digest(*data: object) -> str:
    """Stands for plain data, whose `repr` shows all of it."""
    return hashlib.sha256(ascii(data).encode()).hexdigest()[:12]


def weights_digest(model: nn.Module) -> str:
    hashed = hashlib.sha256()
    for tensor in model.state_dict().values():
        hashed.update(tensor.cpu().contiguous().numpy().data)
    return hashed.hexdigest()[:12]


def check_identity(path: Path, recorded: Identity, identity: Identity) -> None:
    changes = [
        f"\n  {name}: {recorded.get(name)} then, {identity.get(name)} now"
        for name in recorded | identity
        if recorded.get(name) != identity.get(name)
    ]
    if changes:
        raise DataError(
            f"{path} is from a run with other options or data:{''.join(changes)}\n"
            "Put them back to go on from it, or delete it to start afresh."
        )


def save_checkpoint(path: Path, identity: Identity, state: dict[str, Any]) -> None:
    partial = path.with_name(path.name + ".partial")
    torch.save(state | {"version": VERSION, "identity": identity}, partial)
    partial.replace(path)


def load_checkpoint(path: Path, identity: Identity) -> dict[str, Any] | None:
    if not path.exists():
        return None
    try:
        saved = torch.load(path, map_location="cpu")
    except (OSError, EOFError, RuntimeError, LookupError, pickle.UnpicklingError) as error:
        raise DataError(
            f"{path} is damaged, or is no checkpoint. Move it away to start afresh."
        ) from error
    if not isinstance(saved, dict) or saved.get("version") != VERSION:
        raise DataError(
            f"{path} is from another version of the trainer, so its options can't be checked. "
            "Finish its run with that version, or delete it to start afresh."
        )
    check_identity(path, saved["identity"], identity)
    return saved
