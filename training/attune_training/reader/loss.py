"""The reader's loss, on labels and on what other readers make of the same examples."""

from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional as F

from ..data.datasets import Comment
from ..data.labelled import NO_CONTEXT
from ..labels import CUES, FEELINGS, LEVELS, READER_TOPICS
from ..metrics import emotion_targets
from .examples import Lesson
from .model import Reader
from .packing import Group
from .screen import group_of, logits_of, screen
from .targets import Example

#: A multi-label loss is the sum of 28 small ones; this puts it level with the feelings' loss.
EMOTIONS_WEIGHT = 0.4
RISK_WEIGHT = 2.0
CUES_WEIGHT = 0.5
#: Most cues have some fifty examples among tens of thousands.
CUE_POSITIVE_WEIGHT = 4.0
#: How much of a target comes from another reader, where there is one, and not from the label.
TAUGHT_SHARE = 0.6


@dataclass(frozen=True)
class Loss:
    model: Reader
    tokenizer: Tokenizer
    #: Rare emotions weigh more.
    emotion_weights: Tensor
    #: An earlier reader, whose skill at the public data is held.
    former: tuple[Reader, Tokenizer] | None = None
    #: A reader of any size, whose risks, topics and cues are distilled on the corpus.
    teacher: tuple[Reader, Tokenizer] | None = None

    def _targets(self, lessons: list[Lesson], examples: list[Example]) -> dict[str, Tensor]:
        feelings = torch.tensor(
            [[e.feelings.get(i, 0.0) for i in range(len(FEELINGS))] for e in examples]
        )
        topics = torch.tensor([READER_TOPICS.index(e.topic) for e in examples])
        targets = {
            "feelings": 0.95 * feelings + 0.05 * feelings.mean(1, keepdim=True),
            "emotions": emotion_targets([Comment("", e.emotions or []) for e in examples]),
            "risks": torch.tensor([LEVELS[e.level] for e in examples]),
            "topics": F.one_hot(topics, len(READER_TOPICS)).float(),
            "cues": torch.tensor([[float(cue in e.cues) for cue in CUES] for e in examples]),
        }
        if self.former and (rows := [i for i, e in enumerate(examples) if e.is_public]):
            known = screen(*self.former, [(NO_CONTEXT, examples[i].text) for i in rows])
            known["feelings"] *= feelings[rows].sum(1, keepdim=True)
            for head in ("feelings", "emotions"):
                targets[head][rows] = targets[head][rows].lerp(known[head], TAUGHT_SHARE)
        if self.teacher and (rows := [i for i, e in enumerate(examples) if not e.is_public]):
            messages = [(lesson.context, e.text) for lesson in lessons for e in lesson.examples]
            taught = screen(*self.teacher, [messages[i] for i in rows])
            for head in ("risks", "topics", "cues"):
                targets[head][rows] = targets[head][rows].lerp(taught[head], TAUGHT_SHARE)
        return targets

    def total(self, lessons: list[Lesson]) -> Tensor:
        examples = [example for lesson in lessons for example in lesson.examples]
        targets = self._targets(lessons, examples)
        logits = logits_of(self.model, [self.group(lesson) for lesson in lessons])

        def one_of(head: str) -> Tensor:
            return F.cross_entropy(logits[head], targets[head], reduction="none")

        # Shifting the logits to match the weights leaves the model itself calibrated.
        emotions = F.binary_cross_entropy_with_logits(
            logits["emotions"] + self.emotion_weights.log(),
            targets["emotions"],
            pos_weight=self.emotion_weights,
            reduction="none",
        ).sum(1)
        cues = F.binary_cross_entropy_with_logits(
            logits["cues"],
            targets["cues"],
            weight=torch.tensor([e.cue_weights for e in examples]),
            pos_weight=torch.tensor(CUE_POSITIVE_WEIGHT),
            reduction="none",
        ).sum(1)
        return (
            one_of("feelings")
            + emotions * EMOTIONS_WEIGHT * torch.tensor([e.emotions is not None for e in examples])
            + one_of("risks") * RISK_WEIGHT * torch.tensor([e.risk_weight for e in examples])
            + one_of("topics") * torch.tensor([e.topic_weight for e in examples])
            + cues * CUES_WEIGHT
        ).sum()

    def group(self, lesson: Lesson) -> Group:
        texts = [example.text for example in lesson.examples]
        return group_of(self.model, self.tokenizer, lesson.context, texts)
