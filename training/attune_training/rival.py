"""The replies of the listener's own backbone with a good listener's prompt, to judge it against.

`python -m attune_training.rival FOLDER` reads the `contexts.jsonl` that `attune evaluate replies
--judging FOLDER` wrote, and writes `rival.jsonl` beside it.
"""

import argparse
import json
import re
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from .command import start
from .data.files import read_lines
from .listener.decoder.backbone import Backbone
from .listener.decoder.base import fast_dtype
from .listener.decoder.recipe import read_recipe, recipe_path
from .loop import log

PROMPT = (
    "You are a warm, attentive listener. Reply in one to three short sentences that pick up what "
    "the person just said. Be glad at good news and sorry at bad. Ask at most one question. Do not "
    "talk about yourself, diagnose or lecture, and give advice only when asked."
)
#: The settings on its model card, with room for three long sentences.
SAMPLING = {"do_sample": True, "temperature": 0.2, "top_p": 0.9, "max_new_tokens": 64}
BATCH = 16


def whole_sentences(text: str) -> str:
    """A reply that ran out of room is not marked down for breaking off."""
    found = re.match(r".*[.!?](?=\s|$)", text, re.DOTALL)
    return found[0] if found else text


def as_chat(line: str) -> list[dict[str, str]]:
    """It is told the person's notes, as the listener is."""
    context = json.loads(line)
    notes = "".join(f"\n- {note}" for note in context.get("notes", []))
    prompt = f"{PROMPT}\nThe person has asked you to remember:{notes}" if notes else PROMPT
    return [{"role": "system", "content": prompt}] + [
        {"role": ("user", "assistant")[i % 2], "content": text}
        for i, text in enumerate(context["history"])
    ]


def _backbone(name: str) -> Backbone:
    path = recipe_path(name)
    return read_recipe(path).backbone if path.is_file() else Backbone(name, "main")


def write_replies(folder: Path, backbone: Backbone) -> None:
    chats = read_lines(folder / "contexts.jsonl", as_chat)
    name, revision = backbone.name, backbone.revision
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(name, revision=revision, dtype=fast_dtype())
    torch.manual_seed(0)

    replies: dict[int, str] = {}
    order = sorted(range(len(chats)), key=lambda i: sum(len(m["content"]) for m in chats[i]))
    for first in range(0, len(order), BATCH):
        chosen = order[first : first + BATCH]
        inputs = tokenizer.apply_chat_template(
            [chats[i] for i in chosen],
            add_generation_prompt=True,
            padding=True,
            return_tensors="pt",
            return_dict=True,
        )
        written = model.generate(**inputs, **SAMPLING)[:, inputs["input_ids"].shape[1] :]
        replies |= dict(
            zip(chosen, tokenizer.batch_decode(written, skip_special_tokens=True), strict=True)
        )
        log(f"{len(replies)}/{len(chats)}")
    lines = [json.dumps({"reply": whole_sentences(replies[i])}) for i in range(len(chats))]
    (folder / "rival.jsonl").write_text("\n".join(lines) + "\n")


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m attune_training.rival", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--model", default="standard", help="a recipe's backbone (standard, large), or a chat model"
    )
    given = parser.parse_args(argv)
    write_replies(given.folder, _backbone(given.model))


if __name__ == "__main__":
    start(main)
