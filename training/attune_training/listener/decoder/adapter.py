"""An adapter on disk: `adapter.json` in a listener's folder, and the shards that it lists.

It is all that a stopped run needs to go on, on any machine. No optimiser state is kept.
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch

from ...data.files import DataError
from ...loop import log
from .base import Base, read_record, write_record
from .model import Decoder
from .shards import File, read_floats, write_shards

RECORD = "adapter.json"


@dataclass
class Progress:
    """How far a stage has got."""

    name: str
    #: A digest of the stage's settings and text. The feelings are left out, so that a run can go
    #: on with a reader that has been retrained.
    data: str
    steps: int
    step: int = 0
    tokens: int = 0
    #: The last validation loss, in nats a token.
    loss: float | None = None


@dataclass
class Adapter:
    #: The digest of the base that it was trained on.
    base: str
    shards: list[File] = field(default_factory=list)
    stages: list[Progress] = field(default_factory=list)

    @classmethod
    def read(cls, folder: Path, base: Base) -> "Adapter":
        """An empty one, if the folder has none yet."""
        if not (folder / RECORD).exists():
            return cls(base.digest())
        record = read_record(folder / RECORD)
        if record["base"] != base.digest():
            log(f"The adapter in {folder} was trained on a base with other bytes than this one")
        stages = [Progress(**stage) for stage in record["stages"]]
        return cls(record["base"], record["shards"], stages)

    def load_into(self, model: Decoder, folder: Path) -> None:
        if self.shards:
            load_adapter(model, folder, self.shards)

    def save(self, model: Decoder, folder: Path) -> None:
        """The old shards go only when the record names the new, so a kill loses neither."""
        self.shards = write_adapter(model, folder, "adapter")
        write_record(folder / RECORD, asdict(self))
        for stale in {*(folder / "adapter").iterdir()} - {folder / f["path"] for f in self.shards}:
            stale.unlink()


def write_adapter(model: Decoder, folder: Path, subfolder: str) -> list[File]:
    return write_shards(folder, f"{subfolder}/adapter", dict(model.state_dict()))


def load_adapter(model: Decoder, folder: Path, shards: Iterable[File]) -> None:
    try:
        model.load_state_dict(read_floats(folder, shards, torch.float32))
    except RuntimeError as error:
        raise DataError(f"The adapter in {folder} does not fit its base: {error}") from error
