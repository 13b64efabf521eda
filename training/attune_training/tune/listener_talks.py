"""What tuning either kind of listener needs: the feelings in a conversation, and the rehearsal."""

import random
from collections.abc import Callable
from pathlib import Path

from torch import Tensor

from ..checkpoint import Identity, digest
from ..devices import device
from ..labels import FEELINGS
from ..listener.feelings import only_feeling
from ..reader.model import read
from ..reader.mood import follow
from ..reader.tuned import read_tuned
from ..weights import TUNED_READER, load_reader, load_tuned_reader, read_manifest
from .listener_lines import Talk
from .options import Options

#: Gives the feelings in each of some texts.
Sense = Callable[[list[str]], Tensor]


def sense_in(folder: Path) -> Sense:
    """As the product will read them with this folder."""
    if "feelings" in read_manifest(folder).get(TUNED_READER, {}).get("gives", []):
        tuned, words = load_tuned_reader(folder)
        return lambda texts: read_tuned(tuned.to(device()), words, texts)["feelings"]
    reader, words = load_reader(folder)
    return lambda texts: read(reader.to(device()), words, texts).feelings


def feelings_in(talks: list[Talk], sense: Sense) -> list[list[Tensor | None]]:
    """For each message of each conversation. The listener's own have none."""
    readings = iter(sense([m.text for talk in talks for m in talk.messages if not m.is_own]))
    found: list[list[Tensor | None]] = []
    for talk in talks:
        found.append([])
        felt = None
        for said in talk.messages:
            if not said.is_own:
                felt = follow(felt, next(readings))
                if said.feeling:
                    felt = only_feeling(FEELINGS.index(said.feeling))
            found[-1].append(None if said.is_own else felt)
    return found


def _draw(talks: list[Talk], replies: int, rng: random.Random) -> list[Talk]:
    """Conversations with about that many replies between them."""
    drawn = []
    for talk in rng.sample(talks, len(talks)):
        if replies <= 0:
            break
        drawn.append(talk)
        replies -= len(talk.replies())
    return drawn


def rehearsal(
    corpus: list[Talk], train: list[Talk], options: Options, rng: random.Random
) -> list[list[Talk]]:
    """The corpus's conversations that are mixed into each pass."""
    count = round(options.rehearsal * sum(len(talk.replies()) for talk in train))
    return [_draw(corpus, count, rng) for _ in range(options.epochs)]


def identity_of(train: list[Talk], rehearsed: list[list[Talk]], start: Path) -> Identity:
    manifest = read_manifest(start)
    readers = digest(manifest["reader"], manifest.get(TUNED_READER))
    return {"lines": digest(train), "corpus": digest(rehearsed), "reader": readers}
