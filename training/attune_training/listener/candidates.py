"""Samples a listener's candidates at every turn of some conversations, for a rater to judge."""

import random
import re
from dataclasses import dataclass, replace
from pathlib import Path

from torch import Tensor

from ..data.corpus import Scene
from ..devices import device, mixed_precision
from ..loop import log
from ..weights import load_listener
from .decoder.base import fast_dtype
from .decoder.decoding import open_memories, remember, write
from .decoder.folder import Loaded, has_decoder, load_decoder
from .encoder_decoder.dialogue import Message
from .encoder_decoder.examples import dialogue
from .encoder_decoder.sampling import Sampling, sample
from .feelings import sense_of

#: The decoder's first candidate is as cool as the product's. These follow, so that they differ.
WARMER = (0.6, 0.8, 0.8)
CONVERSATIONS_A_BATCH = 32
#: A candidate must fit in one cell of a text file, whatever bytes were drawn.
GAPS = re.compile(r"[\s\x00-\x1f]+")

ENCODER_DECODER_SAMPLING = Sampling(candidates=5, temperature=0.6, min_p=0.1)
CONTEXTS_A_BATCH = 48
#: With an encoder-decoder, the product also offers a reply without its last sentence.
SHORTENED_SHARE = 0.2


@dataclass(frozen=True)
class Offer:
    candidates: list[str]
    #: The reply that the conversation went on with.
    said: str


def _over_own_history(
    loaded: Loaded, scenes: list[Scene], feelings: list[list[Tensor]], rng: random.Random
) -> list[list[Offer]]:
    """A conversation goes on with the coolest candidate, so the listener meets its own mistakes.

    A reply that a scene marks as wrong is kept, since the next message corrects it.
    """
    model, form, coolest = loaded.model, loaded.form, loaded.sampling.temperatures[0]
    sampling = replace(loaded.sampling, temperatures=(coolest, *WARMER))
    memories = open_memories(model, [form.pinned(scene.notes) for scene in scenes])
    found: list[list[Offer]] = [[] for _ in scenes]
    for turn in range(max(map(len, feelings))):
        going = [i for i, felt in enumerate(feelings) if turn < len(felt)]
        held = [memories[i] for i in going]
        messages = [form.message(scenes[i].script[2 * turn], feelings[i][turn]) for i in going]
        remember(model, held, messages)
        for i, written in zip(going, write(model, held, form.ids, sampling), strict=True):
            texts = [GAPS.sub(" ", form.decode(tokens)).strip() for tokens in written]
            texts = [*dict.fromkeys(filter(None, texts))]
            if turn in scenes[i].wrong or not texts:
                found[i].append(Offer([], scenes[i].script[2 * turn + 1]))
            else:
                found[i].append(Offer(rng.sample(texts, len(texts)), texts[0]))
        remember(model, held, [form.reply(found[i][-1].said) for i in going])
    return found


def _from_decoder(
    scenes: list[Scene], feelings: list[list[Tensor]], weights: Path, rng: random.Random
) -> list[list[Offer]]:
    loaded = load_decoder(weights, fast_dtype())
    loaded.model.to(device())
    # Conversations of like length go together, so that the batch stays full.
    order = sorted(range(len(scenes)), key=lambda i: len(feelings[i]))
    found: dict[int, list[Offer]] = {}
    for first in range(0, len(order), CONVERSATIONS_A_BATCH):
        log(f"{first} of {len(order)} conversations")
        chosen = order[first : first + CONVERSATIONS_A_BATCH]
        given = [scenes[i] for i in chosen], [feelings[i] for i in chosen]
        found |= dict(zip(chosen, _over_own_history(loaded, *given, rng), strict=True))
    return [found[i] for i in range(len(scenes))]


def _from_encoder_decoder(
    scenes: list[Scene], feelings: list[list[Tensor]], weights: Path, rng: random.Random
) -> list[list[Offer]]:
    """Over the conversations as they were written."""
    model, tokenizer = load_listener(weights)
    contexts: dict[tuple[int, int], list[Message]] = {}
    for i, (scene, felt) in enumerate(zip(scenes, feelings, strict=True)):
        messages = [Message(m.tokens, m.feelings) for m in dialogue(scene.script, felt, tokenizer)]
        contexts |= {(i, turn): messages[: 2 * turn + 1] for turn in range(len(felt))}

    def text(tokens: list[int]) -> str:
        whole: str = tokenizer.decode(tokens).strip()
        start = re.match(r"(.{20,}[.!]) ", whole)
        return start[1] if start and rng.random() < SHORTENED_SHARE else whole

    found: dict[tuple[int, int], list[str]] = {}
    order = sorted(contexts, key=lambda turn: sum(len(m.tokens) for m in contexts[turn]))
    for first in range(0, len(order), CONTEXTS_A_BATCH):
        log(f"{first} of {len(order)} turns")
        turns = order[first : first + CONTEXTS_A_BATCH]
        with mixed_precision(model):
            written = sample(model, [contexts[turn] for turn in turns], ENCODER_DECODER_SAMPLING)
        for turn, replies in zip(turns, written, strict=True):
            found[turn] = list(dict.fromkeys(map(text, replies)))
    return [
        [Offer(found[i, turn], said) for turn, said in enumerate(scene.script[1::2])]
        for i, scene in enumerate(scenes)
    ]


def offers(scenes: list[Scene], weights: Path, rng: random.Random) -> list[list[Offer]]:
    """For each conversation, one for each turn."""
    feelings = sense_of(weights)([scene.script for scene in scenes])
    sampler = _from_decoder if has_decoder(weights) else _from_encoder_decoder
    return sampler(scenes, feelings, weights, rng)
