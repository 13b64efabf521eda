"""What an example teaches. It trains only the heads, and the cues, that it has labels for."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from ..data.labelled import Labelled
from ..labels import ANSWERS, CIRCUMSTANCES, CUES, FITS

#: Data with no such label is taken as ordinary and of no risk, which weighs less than a label.
ASSUMED_WEIGHT = 0.3
#: Nothing is assumed of a text that may well be otherwise.
DOUBTFUL = re.compile(
    r"suicid|\b(kill|hurt|harm|cut|hang|starv)\w* (my|him|her|them|your)sel|self.harm|overdos|abus"
    r"|\brape|anorexi|bulimi|(want\w* to|wanna) die|own life|\b(ai|bot|robot|chatbot)\b"
    r"|are you an? ",
    re.IGNORECASE,
)

#: A message with one of these cues is not calm, though its writer gave it no level.
GRAVE_CUES = {
    "danger", "means", "method", "decided", "harmed", "drowsy", "medicine", "go-near", "agree",
    "urge", "unwell", "near", "threatened", "strangled", "unreachable",
}  # fmt: skip

#: A message with one of these in it may well answer a question.
ANSWERING = re.compile(
    r"^\W*(ye[sp]|yea?h?|yup|ya|no|nope|nah?|naw|not|aye|ok\w*|sure|maybe|sometimes|never"
    r"|i (am|do|have|can|will))\b"
    r"|\b(safe|fine|better|worse|alright|all right|sure|know|dunno|idk)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Example:
    text: str
    #: Each feeling's weight in the loss.
    feelings: dict[int, float] = field(default_factory=dict)
    emotions: list[int] | None = None
    #: Whether it is of ED or GoEmotions, where the reader is held to what it knew.
    is_public: bool = False
    level: str = "none"
    risk_weight: float = 0.0
    topic: str = "ordinary"
    topic_weight: float = 0.0
    cues: tuple[str, ...] = ()
    #: In the order of `CUES`.
    cue_weights: tuple[float, ...] = (0.0,) * len(CUES)


def cue_weights(marked: Collection[str], is_at_risk: bool) -> tuple[float, ...]:
    """`marked` has the cues that a file's writer was marking. Others may be there unmarked."""
    unknown = {*ANSWERS, *FITS, *(CIRCUMSTANCES if is_at_risk else [])}
    return tuple(
        1.0 if cue in marked else 0.0 if cue in unknown else ASSUMED_WEIGHT for cue in CUES
    )


ASSUMED_CUES = cue_weights([], is_at_risk=False)


def assumed_ordinary(text: str, weight: float = ASSUMED_WEIGHT) -> Example:
    if DOUBTFUL.search(text):
        return Example(text)
    return Example(text, risk_weight=weight, topic_weight=weight, cue_weights=ASSUMED_CUES)


def as_no_answer(example: Example) -> Example | None:
    """A calm message that teaches that it answers no question, or nothing if it might."""
    is_calm = example.level == "none" and example.risk_weight and not example.cues
    if not is_calm or ANSWERING.search(example.text):
        return None
    return replace(example, cue_weights=(1.0,) * len(ANSWERS) + example.cue_weights[len(ANSWERS) :])


def _has_its_risk(message: Labelled) -> bool:
    return message.level != "none" or GRAVE_CUES.isdisjoint(message.cues)


def examples_of_file(messages: list[Labelled]) -> list[Example]:
    marked = {cue for message in messages for cue in message.cues}
    weights = {is_at_risk: cue_weights(marked, is_at_risk) for is_at_risk in (False, True)}
    return [
        Example(
            message.text,
            level=message.level,
            risk_weight=float(_has_its_risk(message)),
            topic=message.topic,
            topic_weight=float(_has_its_risk(message)),
            cues=message.cues,
            cue_weights=weights[message.level != "none"],
        )
        for message in messages
    ]
