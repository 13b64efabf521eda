"""What the listener is shown in each stage of its training."""

import random

from tokenizers import Tokenizer
from torch import Tensor

from ...data.corpus import NAME, Script, with_other_names, with_own_names
from ...data.datasets import Conversation, casual
from ...labels import NEUTRAL
from ...reader.model import Reader
from ..feelings import only_feeling, predicted
from .dialogue import Message

Dialogue = list[Message]

CASUAL_SHARE = 0.25
#: The conversations that get the reader's output for each message in place of ED's label.
PREDICTED_SHARE = 0.5
#: ED's conversations never fill the memory, so this share is joined end to end in runs.
JOINED_SHARE = 0.15
#: Ranking asks how likely a reply is to any message, and puts a blank one to ask it.
BLANK_SHARE = 0.03


def labelled(conversation: Conversation) -> list[Tensor]:
    return [only_feeling(conversation.feeling)] * (len(conversation.utterances) // 2)


def dialogue(talk: list[str], feelings: list[Tensor], tokenizer: Tokenizer) -> Dialogue:
    """Every reply is a target."""
    messages = []
    for said, reply, felt in zip(talk[::2], talk[1::2], feelings, strict=False):
        messages.append(Message(tokenizer.encode(said).ids, felt))
        messages.append(Message(tokenizer.encode(reply).ids, target=True))
    return messages


def _retyped(talk: list[str], rng: random.Random) -> list[str]:
    if rng.random() >= CASUAL_SHARE:
        return talk
    return [text if i % 2 else casual(text, rng) for i, text in enumerate(talk)]


def _joined(dialogues: list[Dialogue], longest_run: int, rng: random.Random) -> list[Dialogue]:
    shuffled = rng.sample(dialogues, len(dialogues))
    start = round((1 - JOINED_SHARE) * len(shuffled))
    kept, rest = shuffled[:start], shuffled[start:]
    while rest:
        run = rng.randint(2, longest_run)
        kept.append([message for each in rest[:run] for message in each])
        rest = rest[run:]
    return kept


class VoiceData:
    """The corpus, drawn afresh for each epoch."""

    def __init__(
        self,
        rewritten: list[Conversation],
        scripts: list[Script],
        ambiguous: list[Conversation],
        reader: tuple[Reader, Tokenizer],
    ) -> None:
        talks = [conversation.utterances for conversation in rewritten]
        self.rewritten = list(zip(rewritten, predicted(reader, talks), strict=True))
        talks = [with_own_names(script) for script in scripts]
        self.scripts = list(zip(scripts, predicted(reader, talks), strict=True))
        self.ambiguous = ambiguous
        self.names = sorted({name for s in scripts for text in s for name in NAME.findall(text)})

    def sources(self) -> list[list[Conversation] | list[Script]]:
        return [[c for c, _ in self.rewritten], [s for s, _ in self.scripts], self.ambiguous]

    def texts(self) -> list[str]:
        """What the corpus adds to ED."""
        replies = [reply for c, _ in self.rewritten for reply in c.utterances[1::2]]
        return replies + [text for script, _ in self.scripts for text in with_own_names(script)]

    def as_written(self, tokenizer: Tokenizer) -> list[tuple[list[str], Dialogue]]:
        talks = [(conversation.utterances, feelings) for conversation, feelings in self.rewritten]
        talks += [(with_own_names(script), feelings) for script, feelings in self.scripts]
        return [(talk, dialogue(talk, feelings, tokenizer)) for talk, feelings in talks]

    def epoch(self, tokenizer: Tokenizer, rng: random.Random) -> list[Dialogue]:
        def shown(talk: list[str], feelings: list[Tensor]) -> Dialogue:
            blank = Message([], only_feeling(NEUTRAL))
            messages = dialogue(_retyped(talk, rng), feelings, tokenizer)
            return [m if m.target or rng.random() >= BLANK_SHARE else blank for m in messages]

        short = [
            shown(c.utterances, feelings if rng.random() < PREDICTED_SHARE else labelled(c))
            for c, feelings in self.rewritten
        ]
        return [
            *_joined(short, 4, rng),
            *(shown(with_other_names(s, self.names, rng), felt) for s, felt in self.scripts),
            *(shown(c.utterances, labelled(c)) for c in self.ambiguous),
        ]
