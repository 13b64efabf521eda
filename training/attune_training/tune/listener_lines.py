"""A line of a file for the listener: a conversation, as `attune reply --json` writes one."""

from dataclasses import dataclass, field
from functools import partial

from tokenizers import Tokenizer

from ..data.files import DataError
from ..labels import FEELINGS
from ..listener.decoder.folder import has_decoder
from ..loop import log
from ..weights import checked, read_manifest
from .lines import (
    BadLine,
    Row,
    as_read,
    counted,
    fields,
    known,
    read_records,
    shown,
    split,
    text_of,
)
from .options import Options

#: The product stops an encoder-decoder's reply here. A decoder's limit is in its manifest.
WRITTEN_TOKENS = 44
#: A reply's attention takes memory by the square of its length.
MAX_REPLY_TOKENS = 512
#: The sources of fixed wording, which is not the listener's to write.
FIXED = ["safety", "script"]


@dataclass(frozen=True)
class Said:
    text: str
    is_own: bool
    #: Whether the listener learns to write it.
    target: bool = False
    #: Stands in for the reader's guess.
    feeling: str | None = None


@dataclass(frozen=True)
class Talk:
    messages: list[Said]
    #: How many system messages were left out.
    prompts: int = 0
    notes: list[str] = field(default_factory=list)

    def replies(self) -> list[str]:
        return [message.text for message in self.messages if message.target]

    def key(self) -> str:
        """Up to the first reply, since some files have a line for each stage of a conversation."""
        end = next(i for i, message in enumerate(self.messages) if message.target) + 1
        return "\n".join(message.text for message in self.messages[:end]).casefold()

    def tags(self) -> list[str]:
        return []


def _content(value: object) -> str:
    """Chat APIs also give it as a list of parts."""
    if isinstance(value, list) and all(isinstance(part, dict) for part in value):
        value = " ".join(text_of(part.get("text"), 'a part\'s "text"') for part in value) or None
    return text_of(value, '"content"')


def _said(value: object, answers: bool, tokenizer: Tokenizer) -> Said | None:
    message = fields(value, "it")
    roles = ["user", "assistant", "system", "developer"]
    role = known(text_of(message.get("role"), '"role"'), roles, "a role")
    if role in roles[2:]:
        return None
    text = as_read(_content(message.get("content")), tokenizer)
    if role == "user":
        feeling = known(message["feeling"], FEELINGS, "a feeling") if "feeling" in message else None
        return Said(text, is_own=False, feeling=feeling)
    weight = message.get("weight", 1)
    if weight not in (0, 1):
        raise BadLine(f'"weight" must be 0 or 1, not {shown(weight)}')
    target = answers and weight == 1 and message.get("source") not in FIXED
    length = len(tokenizer.encode(text).ids)
    if target and length == 0:
        raise BadLine("it has nothing that the listener can write: it writes the Latin alphabet")
    if target and length > MAX_REPLY_TOKENS:
        raise BadLine(f"it has {length:,} tokens, and a reply may have {MAX_REPLY_TOKENS}")
    return Said(text, is_own=True, target=target)


def _notes(value: object, tokenizer: Tokenizer) -> list[str]:
    if not isinstance(value, list):
        raise BadLine(f'"notes" must be a list of texts, not {shown(value)}')
    return [as_read(text_of(note, "a note"), tokenizer) for note in value]


def _parse(tokenizer: Tokenizer, takes_notes: bool, row: Row) -> Talk:
    given = row.pop("messages", None)
    if not isinstance(given, list):
        raise BadLine('it needs "messages": a list of {"role": ..., "content": ...}')
    messages: list[Said] = []
    answers = False
    for number, value in enumerate(given, start=1):
        try:
            said = _said(value, answers, tokenizer)
        except BadLine as error:
            raise BadLine(f"message {number}: {error}") from error
        if said:
            messages.append(said)
            answers = answers or not said.is_own
    notes = _notes(row.pop("notes", []), tokenizer) if takes_notes else []
    talk = Talk(messages, len(given) - len(messages), notes)
    if not talk.replies():
        raise BadLine('it has no reply to learn: an "assistant" message after a "user" one')
    return talk


def read_talks(options: Options) -> tuple[list[Talk], list[Talk]]:
    """The conversations to train on, and those to measure on."""
    entry = read_manifest(options.start).get("listener")
    if entry is None:
        raise DataError(f"{options.start} has no listener: train it first")
    tokenizer = Tokenizer.from_str(checked(options.start, entry["tokenizer"]).decode())
    is_decoder = has_decoder(options.start)
    written = entry["sampling"]["maxTokens"] if is_decoder else WRITTEN_TOKENS
    parse = partial(_parse, tokenizer, is_decoder)
    talks = read_records(options.file, parse, options.encoding)
    lengths = [len(tokenizer.encode(reply).ids) for talk in talks for reply in talk.replies()]
    log(f"Replies to learn: {len(lengths):,}")
    if long := sum(length >= written for length in lengths):
        log(f"Longer than the {written} tokens that Attune writes: {long:,}")
    if prompts := sum(talk.prompts for talk in talks):
        log(f"Leaving out {counted(prompts, 'system message')}: the listener takes no prompt")
    return split(talks, parse, options)
