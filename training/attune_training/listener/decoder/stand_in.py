"""Writes `tests/fixtures/stand-in/`: a tiny decoder that says stock sentences, whatever it is told.

Its replies pass the filters, so tests of all that is around the listener use it in place of the
real one. Run `python -m attune_training.listener.decoder.stand_in` after a change to the format.
"""

import random
import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from tokenizers import Tokenizer
from transformers import LlamaForCausalLM

from ...data.corpus import CORPUS, read_neutral
from ...fixtures import FIXTURES
from .adapter import Adapter
from .base import Base
from .config import Sampling
from .fixture import pretrained_tokenizer, tiny_llama, untrained
from .folder import export_decoder
from .recipe import BaseRecipe
from .vocabulary import prune, token_ids

#: No two are so alike that the filters would take one for a repeat of the other.
SENTENCES = [
    "Thank you for telling me.",
    "That matters to you.",
    "Take all the time you need.",
    "There is room for that here.",
    "It makes sense to say so.",
    "We can stay with this.",
    "Go on when you are ready.",
    "Some days are like that.",
    "A lot has been going on.",
    "One thing at a time.",
    "Your own words will do.",
    "This seems to be on your mind.",
    "Talking can make things clear.",
    "Nothing has to be put right now.",
    "Many people would feel the same.",
    "Start from any part of it.",
    "Both can be true at once.",
    "Small things count as well.",
    "Feelings often come and go.",
    "Only you know how it was.",
]
VOCABULARY = 512
STEPS, ROWS, ROW_TOKENS, RATE = 300, 4, 256, 5e-3
IGNORED = -100


def _row(tokenizer: Tokenizer, messages: list[str], rng: random.Random) -> list[tuple[int, int]]:
    """A conversation's tokens, each with its label."""
    ids = token_ids(tokenizer)
    row = [(ids.first, IGNORED)]
    while len(row) < ROW_TOKENS:
        said = [ids.start, *tokenizer.encode(rng.choice(messages)).ids, ids.end, ids.newline]
        reply = tokenizer.encode(" ".join(rng.sample(SENTENCES, rng.choice([1, 2])))).ids
        row += [(token, IGNORED) for token in said] + [(t, t) for t in [*reply, ids.end]]
    return row[:ROW_TOKENS]


def _teach(model: LlamaForCausalLM, tokenizer: Tokenizer) -> None:
    messages, rng = read_neutral(CORPUS, "train"), random.Random(0)
    optimiser = torch.optim.AdamW(model.parameters(), RATE)
    for step in range(STEPS):
        rows = torch.tensor([_row(tokenizer, messages, rng) for _ in range(ROWS)])
        tokens, labels = rows.unbind(2)
        # Far apart, so that it is as sure at every distance that its memory holds.
        positions = torch.randint(1, 5, tokens.shape).cumsum(1) if step % 2 else None
        mask = torch.ones_like(tokens)
        model(tokens, mask, positions, labels=labels).loss.backward()
        optimiser.param_groups[0]["lr"] = RATE * (1 - step / STEPS)
        optimiser.step()
        optimiser.zero_grad()


def write_stand_in(weights: Path) -> None:
    texts = [*SENTENCES, " ".join(["", *SENTENCES])]
    tokenizer, rows = prune(pretrained_tokenizer(), texts, VOCABULARY)
    model = tiny_llama(len(rows))
    _teach(model, tokenizer)
    with TemporaryDirectory() as temporary, chdir(temporary):
        model.to(torch.bfloat16).save_pretrained("stand-in")
        tokenizer.save("stand-in/tokenizer.json")
        folder = Path("work")
        decoder = untrained("stand-in", BaseRecipe("rounding", len(rows)), texts, folder)
        Adapter(Base.read(folder).digest()).save(decoder, folder)
        export_decoder(folder, weights, "listener", Sampling(temperatures=(0.8, 1.0)))


if __name__ == "__main__":
    torch.manual_seed(0)
    shutil.rmtree(FIXTURES / "stand-in", ignore_errors=True)
    write_stand_in(FIXTURES / "stand-in")
