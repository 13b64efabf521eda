"""Writes what PyTorch computes with a `paper` set into `tests/fixtures/`, for TypeScript's tests.

Run `python -m attune_training.paper.fixtures` after any change to these models or their weights.
"""

import json
from pathlib import Path
from typing import Any

import torch
from torch.nn import functional as F

from ..fixtures import CONVERSATION, FIXTURES, TEXTS, UNREADABLE, _greedy, _randomise, _rounded
from ..labels import GROUPS
from ..listener.encoder_decoder.dialogue import collate
from ..listener.encoder_decoder.model import END
from .classifier import FIRST_FEELING, GROUP_OF, Classifier, ClassifierConfig, classify
from .generators import GeneratorConfig, PlainListener
from .replies import as_dialogue
from .study import read_pairs
from .weight_set import SHIPPED_PAPER, WeightSet, export_set, load_set
from .words import build_words

INFLECTED = [
    "The dogs were better; a dog is good, and it will be good.",
    "She WENT home, and I go home. We don't, they dont, I do.",
    "my dog's bowls... 3.5 of them, in the '90s: rock'n'roll <unknown> <end> ##s",
    "The children died, as a child can die?!",
]
EXCHANGES = [(CONVERSATION[i], CONVERSATION[i + 1]) for i in (0, 2, 4)] + [
    (text, INFLECTED[0]) for text in (TEXTS[1], TEXTS[8], "")
]


def write_tiny_set(folder: Path) -> None:
    """Awkward sizes, with segments, a memory and a classifier's limit that `TEXTS` overflow."""
    torch.manual_seed(0)
    words = build_words([*TEXTS, *CONVERSATION, *INFLECTED * 2], 101)
    classifier = Classifier(ClassifierConfig(words.size, 13, cells=11, dense=7, max_tokens=30))
    sizes: dict[str, Any] = {"width": 22, "heads": 3, "head_width": 5, "feed_forward": 33}
    sizes |= {"max_distance": 10, "sinusoid_width": 6, "memory_tokens": 32, "segment_tokens": 12}
    listener = PlainListener(GeneratorConfig(words.size, **sizes))
    _randomise(classifier)
    _randomise(listener)
    with torch.no_grad():
        # Enough for the text, and not the biases, to decide the group.
        classifier.words.weight *= 6
        classifier.dense.weight *= 8
        listener.feelings[: len(GROUP_OF)] = listener.feelings[FIRST_FEELING][GROUP_OF]
    export_set(folder, WeightSet(words, classifier, listener))


@torch.no_grad()
def expectations(folder: Path) -> dict[str, Any]:
    words, classifier, listener = load_set(folder)
    texts = TEXTS + UNREADABLE + INFLECTED + [TEXTS[8] * 2]
    encoded = [words.encode(text) for text in texts]
    replies = []
    for (text, reply), pair in zip(
        EXCHANGES, read_pairs(words, classifier, EXCHANGES), strict=True
    ):
        dialogue = as_dialogue(pair)
        logits = listener(collate([dialogue], listener.config))
        losses = F.cross_entropy(logits, torch.tensor([*pair.reply, END]), reduction="none")
        replies.append(
            {"text": text, "group": list(GROUPS)[pair.group], "reply": reply}
            | {"scores": _rounded(-losses), "greedy": _greedy(listener, dialogue[:1], 6)}
        )
    return {
        "tokens": [
            {"text": text, "ids": ids, "decoded": words.decode(ids)}
            for text, ids in zip(texts, encoded, strict=True)
        ],
        "readings": [
            {"text": text, "groups": _rounded(groups)}
            for text, groups in zip(texts, classify(classifier, encoded), strict=True)
        ],
        "replies": replies,
    }


if __name__ == "__main__":
    write_tiny_set(FIXTURES / "paper-tiny")
    for name, weights in [("tiny", FIXTURES / "paper-tiny"), ("shipped", SHIPPED_PAPER)]:
        (FIXTURES / f"paper-{name}.json").write_text(json.dumps(expectations(weights)) + "\n")
