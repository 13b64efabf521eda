"""What the adapter is trained on: imitating the corpus, and preferring its better-rated replies.

Candidates are compared by their mean log-likelihood a token, with no reference model (Meng et al.
2024, SimPO). That saves a pass over the data, and a run needs only its adapter to go on.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from ...data.corpus import BEST_RATING
from ...devices import shared
from .batch import in_batches, pack, token_losses
from .model import Decoder
from .segments import Dialogue

#: What a reply costs, by its rating: wrong, off, sensible, specific, and mended.
COSTS = torch.tensor([1.0, 0.4, 0.1, 0.0, 0.0])
#: The odds that one reply is preferred rise by e to this, for each nat a token between them.
SHARPNESS = 2.5
#: By how many log-odds the better one should lead.
MARGIN = 1.0
#: The weight of plainly imitating the best candidates, without which all of them get less likely.
IMITATION = 0.5
#: A rated turn weighs as much as a reply of this many tokens.
TURN_TOKENS = 20
#: These start at zero and are added to numbers of about 1, so they learn at a multiple of the rate.
RATE_FACTORS = {"feelings": 3.0, "content_bias": 3.0, "position_bias": 3.0}
SCORING_TOKENS = 1_024


def parameter_groups(model: Decoder, rate: float) -> list[dict[str, Any]]:
    groups: dict[float, list[Tensor]] = {}
    for name, parameter in model.named_parameters():
        groups.setdefault(RATE_FACTORS.get(name.rpartition(".")[2], 1.0), []).append(parameter)
    return [{"params": parameters, "lr": rate * factor} for factor, parameters in groups.items()]


def preference_loss(nats: Tensor, ratings: Tensor) -> Tensor:
    """For one turn, given each candidate's mean nats a token. A pair weighs its gap in cost."""
    costs = COSTS[ratings]
    gaps = (costs - costs[:, None]).clamp(min=0)
    misordering = -(gaps * F.logsigmoid(SHARPNESS * (nats - nats[:, None]) - MARGIN)).sum()
    best = ratings >= BEST_RATING
    return misordering / len(nats) + IMITATION * nats[best].sum() / best.sum().clamp(min=1)


def weight_of(dialogues: Sequence[Dialogue]) -> int:
    """How many tokens `total_loss` is summed over."""
    scored = [m for dialogue in dialogues for m in dialogue.messages if m.is_scored()]
    return sum(TURN_TOKENS if m.ratings else len(m.tokens) - 1 for m in scored)


def total_loss(model: Decoder, dialogues: Sequence[Dialogue]) -> Tensor:
    batch = pack(dialogues, model.config)
    replies = iter(torch.split(token_losses(model, batch).cpu(), batch.lengths))
    losses = []
    for message in (m for dialogue in dialogues for m in dialogue.messages):
        if message.ratings:
            nats = torch.stack([next(replies).mean() for _ in message.ratings])
            losses.append(TURN_TOKENS * preference_loss(nats, torch.tensor(message.ratings)))
        elif message.target:
            losses.append(next(replies).sum())
    return torch.stack(losses).sum()


def mean_loss(model: Decoder, dialogues: list[Dialogue]) -> Tensor:
    """A token. Several processes share the work."""
    return shared(partial(total_loss, model), dialogues) / weight_of(dialogues)


@torch.no_grad()
def total_nats(model: Decoder, dialogues: Sequence[Dialogue]) -> float:
    """On the targets, with the exact products that the product computes."""
    model.eval()
    return sum(total_loss(model, batch).item() for batch in in_batches(dialogues, SCORING_TOKENS))
