"""A general chat model's replies, to judge the listener's against.

`python -m attune_training.rival FOLDER` reads the `contexts.jsonl` that `attune evaluate replies
--judging FOLDER` wrote, and writes `rival.jsonl` beside it.
"""

import argparse
import json
import re
import sys
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from .data.files import DataError, read_lines
from .loop import log

RIVAL = "HuggingFaceTB/SmolLM2-135M-Instruct"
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


def write_replies(folder: Path, name: str) -> None:
    histories = read_lines(folder / "contexts.jsonl", lambda line: json.loads(line)["history"])
    tokenizer = AutoTokenizer.from_pretrained(name, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    torch.manual_seed(0)

    replies: dict[int, str] = {}
    order = sorted(range(len(histories)), key=lambda i: len(" ".join(histories[i])))
    for start in range(0, len(order), BATCH):
        chosen = order[start : start + BATCH]
        chats = [
            [{"role": "system", "content": PROMPT}]
            + [
                {"role": ("user", "assistant")[j % 2], "content": t}
                for j, t in enumerate(histories[i])
            ]
            for i in chosen
        ]
        inputs = tokenizer.apply_chat_template(
            chats, add_generation_prompt=True, padding=True, return_tensors="pt", return_dict=True
        )
        written = model.generate(**inputs, **SAMPLING)[:, inputs["input_ids"].shape[1] :]
        replies |= dict(
            zip(chosen, tokenizer.batch_decode(written, skip_special_tokens=True), strict=True)
        )
        log(f"{len(replies)}/{len(histories)}")
    lines = [json.dumps({"reply": whole_sentences(replies[i])}) for i in range(len(histories))]
    (folder / "rival.jsonl").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m attune_training.rival", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default=RIVAL)
    arguments = parser.parse_args()
    try:
        write_replies(arguments.folder, arguments.model)
    except DataError as error:
        sys.exit(str(error))
