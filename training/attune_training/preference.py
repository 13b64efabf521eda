"""Learning from rated candidates: to write the better ones, and to give a verdict on any.

Writing is tuned by direct preference optimisation (Rafailov et al. 2023). The verdict is one more
token after a reply's END, so it needs no head of its own: END again for a good reply, else START.
It is a second task in training alone: in ranking it adds too little to pay for its pass.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import mean

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional as F

from .corpus import BEST_RATING, MENDED, Rated
from .devices import mixed_precision, shared
from .dialogue import collate, size
from .listener import END, START, Listener
from .listener_data import Dialogue, dialogue, predicted
from .loop import bucket
from .reader import Reader

#: A row's replies lie end to end, and attention costs the square of their length.
TURNS_A_ROW = 2
#: DPO's β. The larger it is, the nearer the listener stays to where it began.
BETA = 0.2
#: The weight of plainly imitating the best candidates, without which DPO lowers them all.
IMITATION = 0.5


@dataclass
class Comparison:
    """A conversation whose scored replies are candidates, each with an END before its verdict."""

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
    verdicts: Tensor  # [C, 2] the log-probabilities of START and of END


def _turns(model: Listener, batch: list[Comparison]) -> Iterator[Turn]:
    laid_out = collate([each.dialogue for each in batch], model.config)
    scores = model(laid_out).float().log_softmax(-1)
    targets = laid_out.reply_targets[laid_out.reply_targets >= 0]
    chosen = scores.gather(1, targets[:, None].to(scores.device))[:, 0].cpu()
    verdicts = scores[:, [START, END]].cpu()
    start = 0
    for message in (m for each in batch for m in each.dialogue if m.candidates):
        likelihoods, ends = [], []
        for tokens in message.candidates:
            likelihoods.append(chosen[start : start + len(tokens)].sum())
            ends.append(start + len(tokens))
            start += len(tokens) + 1
        lengths = torch.tensor([len(tokens) for tokens in message.candidates])
        yield Turn(torch.stack(likelihoods), lengths, verdicts[ends])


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
                candidates = [[*tokenizer.encode(text).ids, END] for text in each.ratings[turn]]
                row.dialogue[2 * turn + 1] = replace(context[2 * turn + 1], candidates=candidates)
                row.ratings.append(torch.tensor([*each.ratings[turn].values()]))
            compared.append(row)

    with torch.no_grad(), mixed_precision(model):
        for batch in _batches(compared):
            read = _turns(model, batch)
            for row in batch:
                row.reference = [next(read).likelihoods for _ in row.ratings]
    return compared


def _misordering(scores: Tensor, merits: Tensor) -> Tensor:
    """Bradley and Terry's loss over all pairs, each weighed by how far apart its merits are."""
    gaps = (merits[:, None] - merits).clamp(min=0)
    return -(gaps * F.logsigmoid(scores[:, None] - scores)).sum() / len(merits)


def _misjudging(verdicts: Tensor, merits: Tensor) -> Tensor:
    bad, good = verdicts.unbind(1)
    return _misordering(good - bad, merits) - (merits * good + (1 - merits) * bad).mean()


def _total_loss(model: Listener, batch: list[Comparison]) -> Tensor:
    given = [pair for each in batch for pair in zip(each.ratings, each.reference, strict=True)]
    losses = []
    for turn, (ratings, reference) in zip(_turns(model, batch), given, strict=True):
        merits, best = ratings.clamp(max=BEST_RATING) / BEST_RATING, ratings >= BEST_RATING
        writing = _misordering(BETA * (turn.likelihoods - reference), merits)
        imitating = -turn.likelihoods[best].sum() / turn.lengths[best].sum().clamp(min=1)
        # A verdict on mended replies would learn that whatever is unlike the listener is good.
        judging = _misjudging(turn.verdicts[ratings != MENDED], merits[ratings != MENDED])
        losses.append(writing + IMITATION * imitating + judging)
    return torch.stack(losses).sum()


def preference_loss(model: Listener, batch: list[Comparison]) -> Tensor:
    """The mean over the batch's turns."""
    return shared(partial(_total_loss, model), batch) / sum(len(each.ratings) for each in batch)


@torch.no_grad()
def picked(model: Listener, compared: list[Comparison]) -> str:
    """The mean rating of the candidate that each way would pick. None of them may be mended."""
    ways: dict[str, list[float]] = {"likelihood": [], "verdict": [], "chance": [], "rating": []}
    for batch in _batches(compared):
        given = [ratings for each in batch for ratings in each.ratings]
        for turn, ratings in zip(_turns(model, batch), given, strict=True):
            ways["likelihood"].append(ratings[(turn.likelihoods / turn.lengths).argmax()].item())
            ways["verdict"].append(ratings[turn.verdicts[:, 1].argmax()].item())
            ways["chance"].append(ratings.float().mean().item())
            ways["rating"].append(ratings.max().item())
    return ", ".join(f"by {way} {mean(found):.2f}" for way, found in ways.items())
