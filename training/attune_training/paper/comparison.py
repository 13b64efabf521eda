"""Scores generators on the test split, alone and against each other."""

from collections.abc import Sequence
from typing import Any

from ..data.datasets import Conversation
from ..labels import GROUPS
from .classifier import Classifier
from .generators import PAPER, Generator
from .measures import Bootstrap, Measure, corpus_bleu, distinct, mean, mean_bleu, perplexity
from .replies import reply_losses, write_replies
from .study import exchanges, read_pairs, turns
from .words import UNKNOWN, Words

#: The subjects of the paper's four sample inputs, in our words, with the group that it detected.
SAMPLES = {
    "I just got a new job!": "excited",
    "We have our first baby on the way.": "grateful",
    "I hope I get a better mark in my maths test this time.": "grateful",
    "I am going skydiving this weekend.": "afraid",
}
#: What BLEU gives for not reading the message at all.
CONSTANT_REPLY = "I am so sorry to hear that."

#: The differences that the paper's claims rest on: the first, less the second.
DIFFERENCES = [
    (PAPER, "xl"),
    (PAPER, "xl-prepended"),
    (PAPER, "transformer"),
    (PAPER, "lstm"),
    ("xl-prepended", "xl"),
    ("xl", "transformer"),
]

Measures = dict[str, Measure]


class Comparison:
    def __init__(self, words: Words, classifier: Classifier, test: Sequence[Conversation]) -> None:
        self.words = words
        self.pairs = read_pairs(words, classifier, exchanges(test))
        self.samples = read_pairs(words, classifier, [(text, "") for text in SAMPLES])
        self.bootstrap = Bootstrap([c.conv_id for c, _ in turns(test)])
        self.references = [self._text(pair.reply) for pair in self.pairs]
        #: The paper's references, as far as its examples show: all but the message itself.
        self.others = [
            [self._text(words.encode(said)) for j, said in enumerate(c.utterances) if j != i - 1]
            for c, i in turns(test)
        ]

    def _text(self, ids: list[int]) -> str:
        """An unknown word stays one word, which no reply can match."""
        name = self.words.tokenizer.id_to_token
        return " ".join("UNKNOWN" if i == UNKNOWN else str(name(i)) for i in ids)

    def of_replies(self, replies: list[list[int]]) -> Measures:
        texts = [self._text(reply) for reply in replies]
        return {
            "bleu": corpus_bleu(texts, self.references),
            "meanBleu": mean_bleu(texts, self.others),
            "distinct1": distinct(replies, 1),
            "distinct2": distinct(replies, 2),
            "length": mean([len(reply) for reply in replies]),
        }

    def perplexity(self, model: Generator, shift: int = 0) -> Measure:
        """With `shift`, each message is given another group than its own."""
        pairs = [pair._replace(group=(pair.group + shift) % len(GROUPS)) for pair in self.pairs]
        return perplexity(reply_losses(model, pairs), [len(pair.reply) + 1 for pair in pairs])

    def measure(self, model: Generator) -> Measures:
        replies = write_replies(model, self.pairs)
        return {"perplexity": self.perplexity(model)} | self.of_replies(replies)

    def figures(self, measures: Measures, less: Measures | None = None) -> dict[str, Any]:
        return {
            name: self.bootstrap.figure(measure, less[name] if less else None)
            for name, measure in measures.items()
        }

    def sample_replies(self, model: Generator) -> list[dict[str, str]]:
        replies = map(self.words.decode, write_replies(model, self.samples))
        return [
            {"text": text, "papersGroup": SAMPLES[text], "group": list(GROUPS)[pair.group]}
            | {"reply": reply}
            for text, pair, reply in zip(SAMPLES, self.samples, replies, strict=True)
        ]

    def baselines(self) -> dict[str, Any]:
        """One reply to everything, and the people's own replies, which are the references."""
        constant = self.of_replies([self.words.encode(CONSTANT_REPLY)] * len(self.pairs))
        people = self.of_replies([pair.reply for pair in self.pairs])
        return {"constant": self.figures(constant), "people": self.figures(people)}

    def differences(self, measured: dict[str, Measures]) -> dict[str, Any]:
        return {f"{a} less {b}": self.figures(measured[a], measured[b]) for a, b in DIFFERENCES}
