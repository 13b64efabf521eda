"""Direct preference optimisation (Rafailov et al. 2023) on rated candidates."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import mean

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional as F

from ...data.corpus import BEST_RATING, Rated
from ...devices import mixed_precision, shared
from ...loop import bucket
from ...reader.model import Reader
from ..feelings import predicted
from .dialogue import collate, size
from .examples import Dialogue, dialogue
from .model import Listener

#: A row's replies lie end to end, and attention costs the square of their length.
TURNS_A_ROW = 2
#: DPO's β. The larger it is, the nearer the listener stays to where it began.
BETA = 0.2
#: The weight of plainly imitating the best candidates, without which DPO lowers them all.
IMITATION = 0.5


@dataclass
class Comparison:
    """A conversation whose scored replies are candidates."""

    dialogue: Dialogue
    #: For each turn with candidates, their ratings.
    ratings: list[Tensor]
    #: For each such turn, their log-likelihoods before this training.
    reference: list[Tensor] = field(default_factory=list)


@dataclass(frozen=True)
class Turn:
    """What the listener makes of one turn's candidates."""

    likelihoods: Tensor  # [C] in nats
    lengths: Tensor  # [C] in tokens


def _turns(model: Listener, batch: list[Comparison]) -> Iterator[Turn]:
    laid_out = collate([each.dialogue for each in batch], model.config)
    scores = model(laid_out).float().log_softmax(-1)
    targets = laid_out.reply_targets[laid_out.reply_targets >= 0]
    chosen = scores.gather(1, targets[:, None].to(scores.device))[:, 0].cpu()
    candidates = [m.candidates for each in batch for m in each.dialogue if m.candidates]
    lengths = [[len(tokens) + 1 for tokens in turn] for turn in candidates]
    for turn, sizes in zip(torch.split(chosen, [*map(sum, lengths)]), lengths, strict=True):
        likelihoods = [reply.sum() for reply in torch.split(turn, sizes)]
        yield Turn(torch.stack(likelihoods), torch.tensor(sizes))


def _batches(compared: list[Comparison]) -> list[list[Comparison]]:
    return bucket(compared, lambda each: size(each.dialogue), 3_000, random.Random(0))


def comparisons(
    model: Listener, rated: list[Rated], tokenizer: Tokenizer, reader: tuple[Reader, Tokenizer]
) -> list[Comparison]:
    compared = []
    for each, felt in zip(rated, predicted(reader, [r.talk for r in rated]), strict=True):
        context = [replace(m, target=False) for m in dialogue(each.talk, felt, tokenizer)]
        turns = sorted(each.ratings)
        for first in range(0, len(turns), TURNS_A_ROW):
            row = Comparison(context.copy(), [])
            for turn in turns[first : first + TURNS_A_ROW]:
                candidates = [tokenizer.encode(text).ids for text in each.ratings[turn]]
                row.dialogue[2 * turn + 1] = replace(context[2 * turn + 1], candidates=candidates)
                row.ratings.append(torch.tensor([*each.ratings[turn].values()]))
            compared.append(row)

    with torch.no_grad(), mixed_precision(model):
        for batch in _batches(compared):
            read = _turns(model, batch)
            for row in batch:
                row.reference = [next(read).likelihoods for _ in row.ratings]
    return compared


def _misordering(scores: Tensor, rewards: Tensor) -> Tensor:
    """Bradley and Terry's loss over all pairs, each weighed by how far apart its rewards are."""
    gaps = (rewards[:, None] - rewards).clamp(min=0)
    return -(gaps * F.logsigmoid(scores[:, None] - scores)).sum() / len(rewards)


def _total_loss(model: Listener, batch: list[Comparison]) -> Tensor:
    given = [pair for each in batch for pair in zip(each.ratings, each.reference, strict=True)]
    losses = []
    for turn, (ratings, reference) in zip(_turns(model, batch), given, strict=True):
        rewards, best = ratings.clamp(max=BEST_RATING) / BEST_RATING, ratings >= BEST_RATING
        writing = _misordering(BETA * (turn.likelihoods - reference), rewards)
        imitating = -turn.likelihoods[best].sum() / turn.lengths[best].sum().clamp(min=1)
        losses.append(writing + IMITATION * imitating)
    return torch.stack(losses).sum()


def preference_loss(model: Listener, batch: list[Comparison]) -> Tensor:
    """The mean over the batch's turns."""
    return shared(partial(_total_loss, model), batch) / sum(len(each.ratings) for each in batch)


@torch.no_grad()
def picked(model: Listener, compared: list[Comparison]) -> str:
    """The mean rating of the candidate that each way would pick. None of them may be mended."""
    ways: dict[str, list[float]] = {"likelihood": [], "chance": [], "rating": []}
    for batch in _batches(compared):
        given = [ratings for each in batch for ratings in each.ratings]
        for turn, ratings in zip(_turns(model, batch), given, strict=True):
            ways["likelihood"].append(ratings[(turn.likelihoods / turn.lengths).argmax()].item())
            ways["chance"].append(ratings.float().mean().item())
            ways["rating"].append(ratings.max().item())
    return ", ".join(f"by {way} {mean(found):.2f}" for way, found in ways.items())
