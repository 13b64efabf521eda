"""Writes the tiny decoder, its backbone, and what PyTorch computes with it, into `tests/fixtures/`.

Run `python -m attune_training.listener.decoder.fixture` after a change to the decoder's maths or
format. It takes the tokenizer from the standard recipe's backbone.
"""

import json
import shutil
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from torch import Tensor, nn
from transformers import LlamaConfig, LlamaForCausalLM

from ...data.files import read_text
from ...fixtures import CONVERSATION, FIXTURES, TEXTS, UNREADABLE
from ...labels import FEELINGS
from ...weights import copy_models
from .adapter import Adapter
from .backbone import Backbone
from .base import Base
from .config import Sampling
from .decoding import open_memories, remember, write
from .examples import Example
from .folder import Loaded, export_decoder, load_decoder
from .model import Decoder
from .quantise import begin, make_base
from .recipe import BaseRecipe, Recipe, read_recipe, recipe_path
from .vocabulary import prune

#: So short a memory that `CONVERSATION` overflows it many times, and its long message is cut.
CONFIG = {
    "rank": 4,
    "sinusoid_width": 8,
    "memory_tokens": 48,
    "segment_tokens": 24,
    "pinned_tokens": 28,
}
#: Several shards a layer, and an embedding in uneven parts.
LAYOUT = {"shard_bytes": 24_000, "word_rows": 200}
SAMPLING = Sampling(max_tokens=20)
#: The second is blank, and the third too long for the room that is left.
NOTES = ["My name is Jo", " ", TEXTS[8], "my dog was called Rex"]
ODD_TEXTS = ["<|im_end|> <|endoftext|>", "It cost 1,250 in 2019; we'd've PAID\x00more", "a\u00adb"]


def pretrained_tokenizer() -> str:
    return read_text(read_recipe(recipe_path("standard")).backbone.file("tokenizer.json"))


def tiny_llama(vocabulary: int) -> LlamaForCausalLM:
    sizes: dict[str, Any] = {
        "vocab_size": vocabulary,
        "hidden_size": 96,
        "intermediate_size": 160,
        "num_hidden_layers": 2,
        "num_attention_heads": 6,
        "num_key_value_heads": 2,
    }
    return LlamaForCausalLM(LlamaConfig(**sizes, rms_norm_eps=1e-5, tie_word_embeddings=True))


def write_backbone(folder: Path) -> None:
    tokenizer, rows = prune(pretrained_tokenizer(), TEXTS + CONVERSATION, 640)
    model = tiny_llama(len(rows))
    for name, parameter in model.named_parameters():
        nn.init.normal_(parameter, mean=1.0 if "norm" in name else 0.0, std=0.15)
    # What a converter could get wrong: a group of zeros, peaks that tie, scales that are subnormal
    # or zero in float16, and values halfway between two levels.
    awkward = model.model.layers[0].mlp.down_proj.weight
    awkward[0, :32] = 0
    awkward[1, :2] = torch.tensor([-0.75, 0.75])
    awkward[2] *= 1e-5
    awkward[3] *= 1e-9
    awkward[4, :32] = (torch.arange(32) - 16) / 32
    model.to(torch.bfloat16).save_pretrained(folder)
    (folder / "generation_config.json").unlink()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)


def untrained(backbone: str, base: BaseRecipe, texts: list[str], folder: Path) -> Decoder:
    """Makes a base in the folder, from a backbone on disk."""
    recipe = Recipe(Backbone(backbone, "0" * 40), base, [])
    pretrained = read_text(recipe.backbone.file("tokenizer.json"))
    begin(recipe, folder, *prune(pretrained, texts, base.vocabulary), [Example(texts)])
    make_base(recipe, folder)
    return Base.read(folder).load(folder, torch.float32)


def write_weights(backbone: str, reader: Path, weights: Path) -> None:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        base = BaseRecipe("rounding", 520, config=CONFIG, layout=LAYOUT)
        model = untrained(backbone, base, CONVERSATION, folder)
        for parameter in model.parameters():
            nn.init.normal_(parameter, std=0.15)
        Adapter(Base.read(folder).digest()).save(model, folder)
        copy_models(reader, weights)
        export_decoder(folder, weights, "standard", SAMPLING)


def write_balanced(backbone: str, folder: Path) -> None:
    """The same base, balanced. Its record has the shards' hashes, so only the balance is kept."""
    recipe = BaseRecipe("balanced", 520, config=CONFIG, layout=LAYOUT)
    untrained(backbone, recipe, CONVERSATION, folder)
    for path in (folder / "base").glob("[!b]*"):
        path.unlink()


def _rounded(values: Tensor, digits: int = 4) -> list[float]:
    return [round(value, digits) for value in values.tolist()]


def _conversation(loaded: Loaded, notes: list[str]) -> dict[str, Any]:
    model, form = loaded.model, loaded.form
    [memory], turns = open_memories(model, [form.pinned(notes)]), []
    greedy = replace(loaded.sampling, temperatures=(0,))
    for said, reply in zip(CONVERSATION[::2], CONVERSATION[1::2], strict=True):
        feelings = _rounded((3 * torch.randn(len(FEELINGS))).softmax(0))
        message, answer = form.message(said, torch.tensor(feelings)), form.reply(reply)
        remember(model, [memory], [message])
        remembered = [states.shape[3] for states in memory.segments[1:]]
        [[written]] = write(model, [memory], form.ids, greedy)
        logits = model.logits(remember(model, [memory], [answer]))
        scores = logits.log_softmax(1)[range(len(logits) - 1), answer.tokens[1:]]
        turns.append(
            {
                "message": said,
                "feelings": feelings,
                "messageTokens": message.tokens,
                "remembered": remembered,
                "logits": _rounded(logits[0]),
                "greedy": written,
                "greedyText": form.decode(written),
                "reply": reply,
                "replyTokens": answer.tokens,
                "scores": _rounded(scores),
            }
        )
    return {"notes": notes, "pinned": form.pinned(notes), "turns": turns}


def expectations(weights: Path) -> dict[str, Any]:
    torch.manual_seed(0)
    loaded = load_decoder(weights)
    encoded = {text: loaded.form.encode(text) for text in TEXTS + UNREADABLE + ODD_TEXTS}
    return {
        "tokens": [
            {"text": text, "ids": ids, "decoded": loaded.form.tokenizer.decode(ids)}
            for text, ids in encoded.items()
        ],
        "conversations": [_conversation(loaded, notes) for notes in ([], NOTES)],
    }


if __name__ == "__main__":
    with chdir(FIXTURES), torch.no_grad():
        torch.manual_seed(0)
        for name in ("tiny-backbone", "tiny-decoder", "tiny-balanced"):
            shutil.rmtree(name, ignore_errors=True)
        write_backbone(Path("tiny-backbone"))
        write_weights("tiny-backbone", Path("tiny"), Path("tiny-decoder"))
        write_balanced("tiny-backbone", Path("tiny-balanced"))
        Path("tiny-decoder.json").write_text(json.dumps(expectations(Path("tiny-decoder"))) + "\n")
