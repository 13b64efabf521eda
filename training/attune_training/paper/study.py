"""EmpatheticDialogues as Goel et al.'s two models see it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..data.datasets import Conversation, read_conversations
from ..data.files import DataError
from .classifier import GROUP_OF, Classifier, Labelled, classify
from .replies import Pair
from .words import Words, build_words

SPLITS = ("train", "valid", "test")
VOCABULARY = 4096


def read_splits(data: Path) -> dict[str, list[Conversation]]:
    splits = {split: read_conversations(data, split) for split in SPLITS}
    for split, conversations in splits.items():
        for conversation in conversations:
            if conversation.feeling >= len(GROUP_OF) or not conversation.utterances:
                raise DataError(
                    f"{conversation.conv_id} of the {split} split needs an utterance, "
                    "and one of EmpatheticDialogues' 32 labels"
                )
        if not any(turns(conversations)):
            raise DataError(f"The {split} split in {data} has no conversation with a reply")
    return splits


def words_of(train: Sequence[Conversation]) -> Words:
    return build_words((text for c in train for text in [c.situation, *c.utterances]), VOCABULARY)


def openings(
    words: Words, conversations: Sequence[Conversation], *, training: bool
) -> list[Labelled]:
    """Each first message, and in training each situation too: a chat never sees one."""
    return [
        Labelled(words.encode(text), GROUP_OF[c.feeling])
        for c in conversations
        for text in [c.utterances[0], *[c.situation] * training]
    ]


def turns(conversations: Sequence[Conversation]) -> Iterator[tuple[Conversation, int]]:
    """The index of each of the listener's utterances."""
    return ((c, i) for c in conversations for i in range(1, len(c.utterances), 2))


def read_pairs(words: Words, classifier: Classifier, said: Sequence[tuple[str, str]]) -> list[Pair]:
    """The generator is given the classifier's group, never the conversation's label."""
    messages = [words.encode(message) for message, _ in said]
    groups = classify(classifier, messages).argmax(-1).tolist()
    return [
        Pair(message, group, words.encode(reply))
        for message, group, (_, reply) in zip(messages, groups, said, strict=True)
    ]


def exchanges(conversations: Sequence[Conversation]) -> list[tuple[str, str]]:
    return [(c.utterances[i - 1], c.utterances[i]) for c, i in turns(conversations)]
