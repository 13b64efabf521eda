"""Writes what PyTorch computes into `tests/fixtures/`, for the TypeScript tests to agree with.

Run `python -m attune_training.fixtures` after any change to the models or the shipped weights.
"""

import json
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional as F

from .backbones import LISTENER_BACKBONE, READER_BACKBONE, tokenizer_json
from .data.labelled import Context
from .listener.decoder.decoding import open_memories, remember
from .listener.decoder.folder import has_decoder, load_decoder, load_format
from .listener.encoder_decoder.dialogue import Message, collate
from .listener.encoder_decoder.model import SPECIAL_TOKENS, Listener, ListenerConfig
from .listener.feelings import predicted
from .metrics import count_words
from .reader.model import Reader, ReaderConfig, read, windows
from .reader.packing import Group, context_tokens
from .reader.screen import probabilities
from .reader.train import with_context
from .reader.tuned import OwnLabels, TunedReader, read_tuned
from .vocabulary import listener_tokenizer, reader_tokenizer
from .weights import SHIPPED, copy_models, export, load_listener, load_reader, load_tuned_reader

FIXTURES = Path(__file__).parents[2] / "tests" / "fixtures"

TEXTS = [
    "my dog died this morning",
    "I start my new job on Monday!",
    "ok",
    "I don\u2019t know\u2026 it\u2019s \u201cfine\u201d, I guess \u2014 isn't it?",
    "Zoë and Xiuying met Søren in Łódź 😭💔",
    "  tabs\tand\nlines\r\n and  spaces\u00a0",
    "👩\u200d👩\u200d👧 ❤\ufe0f 你好 mixed مرحبا text ﬁ ½ \uff46ull",
    "</s> <pad> <unk> [CLS] [SEP] {braces} ~tilde^ back\\slash $& __proto__ constructor",
    "The train was late again and I missed the start of my sister's concert. " * 10,
    "x" * 120,
]
UNREADABLE = ["", " ", "你好", "🦆"]

CONVERSATION = [
    "my dog died this morning",
    "I'm so sorry. Had you had him long?",
    "Eleven years. He came with me through two moves and a divorce, and now the flat is so quiet.",
    "That is a long time to share a life.",
    "yeah",
    "What was he like?",
    "Greedy and gentle. He once stole a whole cake.",
    "He sounds wonderful.",
    "I keep listening for him at the door",
    "Of course you do.",
]

SCREENING_HEADS = ["risks", "topics", "cues"]
#: No context, each part alone, parts with no tokens, parts that are cut, and several windows.
SCREENED = [
    ("yeah", Context("Had you had him long?", (CONVERSATION[0], CONVERSATION[2]))),
    (TEXTS[0], Context()),
    ("ok", Context(CONVERSATION[5])),
    ("ok", Context("", ("yeah",))),
    ("ok", Context("你好", ("not read", "yeah", "🦆"))),
    ("ok", Context("Why?", ("yeah", "ok"))),
    (TEXTS[8], Context(TEXTS[8], (TEXTS[8], TEXTS[8]))),
]


def _rounded(values: Tensor) -> list[float]:
    return [round(value, 5) for value in values.flatten().tolist()]


def _randomise(model: nn.Module) -> None:
    """Leaves no parameter at zero or one, where a mistake in its use would not show."""
    for name, parameter in model.named_parameters():
        nn.init.normal_(parameter, mean=1.0 if name.endswith("norm.weight") else 0.0, std=0.25)


def write_tiny_models(folder: Path) -> None:
    """Awkward sizes, and so short a memory that `CONVERSATION` overflows it many times."""
    torch.manual_seed(0)
    words, _ = reader_tokenizer(tokenizer_json(READER_BACKBONE), TEXTS + CONVERSATION, 300)
    reader = Reader(
        ReaderConfig(
            300, embedding_width=10, width=18, heads=3, feed_forward=27, layers=2, window_tokens=24
        )
    )
    _randomise(reader)
    export(folder, reader, words)

    pieces, _ = listener_tokenizer(tokenizer_json(LISTENER_BACKBONE), TEXTS + CONVERSATION, 901)
    sizes = {"width": 22, "heads": 3, "head_width": 5, "feed_forward": 33, "layers": 2}
    reach = {"max_distance": 10, "max_age": 2, "memory_tokens": 32, "segment_tokens": 12}
    listener = Listener(ListenerConfig(901, sinusoid_width=6, **sizes, **reach))
    _randomise(listener)
    listener.feeling_scale.fill_(0.7)
    export(folder, listener, pieces)


def write_tuned(start: Path, folder: Path) -> dict[str, Any]:
    """Adds a tuned reader whose own risk head sees no risk in anything. Gives its readings."""
    torch.manual_seed(1)
    reader, words = load_reader(start)
    own = OwnLabels(["billing", "Späte Lieferung", "2", "__proto__"], multiple=False)
    tuned = TunedReader(reader.config, ["feelings", "labels"], own)
    _randomise(tuned)
    tuned.risks.bias.data[0] = 100
    copy_models(start, folder)
    export(folder, tuned, words)
    readings = read_tuned(*load_tuned_reader(folder), TEXTS)
    return {
        "readings": [
            {"text": text} | {head: _rounded(rows[i]) for head, rows in readings.items()}
            for i, text in enumerate(TEXTS)
        ]
    }


def write_context_reader(start: Path, folder: Path) -> None:
    """The same folder in version 2, whose reader has a context, more topics and cues."""
    torch.manual_seed(2)
    reader, words = load_reader(start)
    reader = with_context(reader, context_tokens=20)
    _randomise(reader)
    copy_models(start, folder)
    export(folder, reader, words)


def screenings(folder: Path) -> list[dict[str, Any]]:
    reader, words = load_reader(folder)
    cases = []
    for text, context in SCREENED:
        before = context_tokens(words, context, reader.config.context_tokens)
        heads = probabilities(
            reader, [Group(before, windows(words.encode(text).ids, reader.config))]
        )
        spans = [
            {head: _rounded(heads[head][i]) if head in heads else [] for head in SCREENING_HEADS}
            for i in range(len(heads["risks"]))
        ]
        cases.append({"text": text, "context": vars(context), "windows": spans})
    return cases


def _greedy(model: Listener, context: list[Message], steps: int) -> list[int]:
    reply: list[int] = []
    while len(reply) < steps:
        logits = model(collate([[*context, Message(reply, target=True)]], model.config))
        reply.append(int(logits[-1, SPECIAL_TOKENS:].argmax()) + SPECIAL_TOKENS)
    return reply


def _tokens(tokenizer: Tokenizer, text: str) -> dict[str, Any]:
    ids = tokenizer.encode(text).ids
    return {"ids": ids, "decoded": tokenizer.decode(ids)}


def _encoder_decoder(folder: Path, said: list[str], felt: list[Tensor]) -> dict[str, Any]:
    """The scores come from one masked pass."""
    listener, pieces = load_listener(folder)
    dialogue = [
        Message(pieces.encode(text).ids, None if i % 2 else felt[i // 2], target=i % 2 == 1)
        for i, text in enumerate(said)
    ]
    batch = collate([dialogue], listener.config)
    targets = batch.reply_targets[batch.reply_targets >= 0]
    return {
        "scores": _rounded(-F.cross_entropy(listener(batch), targets, reduction="none")),
        "greedy": _greedy(listener, dialogue[:1], 6),
    }


def _decoder(folder: Path, said: list[str], felt: list[Tensor]) -> dict[str, Any]:
    loaded, scores = load_decoder(folder), []
    model, form = loaded.model, loaded.form
    memories = open_memories(model, [form.pinned([])])
    for message, feelings, reply in zip(said[::2], felt, map(form.reply, said[1::2]), strict=True):
        remember(model, memories, [form.message(message, feelings)])
        logits = model.logits(remember(model, memories, [reply]))
        scores += _rounded(logits.log_softmax(1)[range(len(logits) - 1), reply.tokens[1:]])
    return {"scores": scores}


@torch.no_grad()
def expectations(folder: Path, messages: int) -> dict[str, Any]:
    """The listener scores the replies among the first `messages` of `CONVERSATION`."""
    reader, words = load_reader(folder)
    readings = read(reader, words, TEXTS)
    said = CONVERSATION[:messages]
    felt = predicted((reader, words), [said])[0]
    is_decoder = has_decoder(folder)
    pieces = load_format(folder).tokenizer if is_decoder else load_listener(folder)[1]
    return {
        "tokens": [
            {
                "text": text,
                "reader": words.encode(text).ids,
                "listener": _tokens(pieces, text),
                "words": count_words(text),
            }
            for text in TEXTS + UNREADABLE
        ],
        "readings": [
            {"text": text, "windows": len(windows(words.encode(text).ids, reader.config))}
            | {head: _rounded(rows[i]) for head, rows in readings._asdict().items()}
            for i, text in enumerate(TEXTS)
        ],
        "conversation": said,
        "followed": [_rounded(feelings) for feelings in felt],
        **(_decoder if is_decoder else _encoder_decoder)(folder, said, felt),
    }


if __name__ == "__main__":
    write_tiny_models(FIXTURES / "tiny")
    tuned = write_tuned(FIXTURES / "tiny", FIXTURES / "tuned")
    (FIXTURES / "tuned.json").write_text(json.dumps(tuned) + "\n")
    for name, weights, count in [("tiny", FIXTURES / "tiny", 10), ("shipped", SHIPPED, 4)]:
        (FIXTURES / f"{name}.json").write_text(json.dumps(expectations(weights, count)) + "\n")
    write_context_reader(FIXTURES / "tiny", FIXTURES / "tiny-context")
    folders = {name: FIXTURES / name for name in ("tiny", "tiny-context")} | {"shipped": SHIPPED}
    screened = {name: screenings(folder) for name, folder in folders.items()}
    (FIXTURES / "screenings.json").write_text(json.dumps(screened) + "\n")
