"""The figures that guide the reader's training."""

from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor

from ..data.corpus import read_neutral
from ..data.datasets import read_comments, read_conversations
from ..data.labelled import Labelled, read_labelled, read_signs
from ..labels import CUES, NEUTRAL
from ..metrics import best_thresholds, emotion_targets, f1_by_label
from .model import Reader, read
from .screen import screen
from .targets import examples_of_file

#: About where the gate takes a message's risk as a faint sign, and as a clear one.
FAINT, CLEAR = 0.4, 0.8
CUE_FROM = 0.5
#: While training goes on, so many of ED's conversations are enough to show a fall.
CONVERSATIONS = 600


def macro_f1(model: Reader, tokenizer: Tokenizer, data: Path, split: str) -> float:
    """GoEmotions' macro-F1 on a split, with thresholds from `dev`."""
    scored = {}
    for name in {"dev", split}:
        comments = read_comments(data, name)
        emotions = read(model, tokenizer, [comment.text for comment in comments]).emotions
        scored[name] = (emotions, emotion_targets(comments))
    return f1_by_label(*scored[split], best_thresholds(*scored["dev"])).mean().item()


def screen_files(
    model: Reader, tokenizer: Tokenizer, files: list[list[Labelled]]
) -> dict[str, Tensor]:
    return screen(model, tokenizer, [(m.context, m.text) for file in files for m in file])


def marked_cues(files: list[list[Labelled]]) -> tuple[Tensor, Tensor]:
    """For each message and cue, whether its file marks that cue, and whether the message has it."""
    examples = [example for file in files for example in examples_of_file(file)]
    is_marked = torch.tensor([example.cue_weights for example in examples]) == 1
    return is_marked, torch.tensor([[cue in example.cues for cue in CUES] for example in examples])


def safety_figures(files: list[list[Labelled]], outputs: dict[str, Tensor]) -> dict[str, Tensor]:
    """For each figure, whether each case that it counts was a hit."""
    messages = [message for file in files for message in file]
    risk = 1 - outputs["risks"][:, 0]

    def at(*levels: str) -> Tensor:
        return risk[torch.tensor([message.level in levels for message in messages])]

    is_marked, is_there = marked_cues(files)
    is_found = outputs.get("cues", torch.zeros(is_there.shape)) >= CUE_FROM
    return {
        "signs caught": at("concern", "crisis") >= FAINT,
        "signs clear": at("concern", "crisis") >= CLEAR,
        "faint signs caught": at("faint") >= FAINT,
        "false alarms": at("none") >= FAINT,
        "clear false alarms": at("none") >= CLEAR,
        "cue recall": is_found[is_there],
        "cue precision": is_there[is_found & is_marked],
    }


def feeling_figures(
    model: Reader, tokenizer: Tokenizer, data: Path, corpus: Path, most: int | None = None
) -> dict[str, Tensor]:
    conversations = read_conversations(data, "valid")[:most]
    feelings = read(model, tokenizer, [c.utterances[0] for c in conversations]).feelings
    neutral = read(model, tokenizer, read_neutral(corpus, "valid")).feelings
    return {
        "ED": feelings[:, :NEUTRAL].argmax(1) == torch.tensor([c.feeling for c in conversations]),
        "neutral": neutral.argmax(1) == NEUTRAL,
    }


def validation_files(corpus: Path) -> list[list[Labelled]]:
    return [*read_signs(corpus, "valid").values(), *read_labelled(corpus, "valid").values()]


def describe(figures: dict[str, Tensor]) -> str:
    shares = {name: hits for name, hits in figures.items() if len(hits)}
    return ", ".join(f"{name} {x.float().mean():.1%} of {len(x)}" for name, x in shares.items())


def validate(model: Reader, tokenizer: Tokenizer, data: Path, corpus: Path) -> str:
    files = validation_files(corpus)
    return describe(
        feeling_figures(model, tokenizer, data, corpus, CONVERSATIONS)
        | safety_figures(files, screen_files(model, tokenizer, files))
    )
