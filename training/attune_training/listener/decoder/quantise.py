"""Makes a base from its backbone, or the rest of one whose first shards exist."""

import hashlib
import json
from dataclasses import asdict, replace
from pathlib import Path

import torch
from safetensors.torch import load, save
from tokenizers import Tokenizer
from torch import Tensor

from ...data.corpus import read_scripts, with_own_names
from ...data.datasets import read_comments, read_conversations
from ...data.files import DataError, read_text
from ...loop import log
from ...weights import checked
from .backbone import Backbone
from .balance import balanced, find_balance
from .base import Base, as_json, fast_dtype, from_json
from .batch import Batch, in_batches, pack
from .calibration import Calibration
from .config import Layout
from .examples import Example, as_dialogues, unread
from .model import Decoder
from .recipe import Recipe
from .rounding import FourBit, round_to_four_bits
from .segments import Format
from .shards import File, read_floats, read_shards, write_file, write_shards, write_words_and_norm
from .vocabulary import prune, token_ids

CALIBRATION_BATCH_TOKENS = 1_024


def _json_file(folder: Path, stem: str, value: object) -> File:
    return write_file(folder, stem, "json", json.dumps(value, separators=(",", ":")).encode())


def _describe(backbone: Backbone) -> dict[str, object]:
    path = backbone.file("model.safetensors")
    with path.open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    described = {"path": "model.safetensors", "bytes": path.stat().st_size, "sha256": sha256}
    return asdict(backbone) | {"file": described}


def choose_vocabulary(recipe: Recipe, corpus: Path, data: Path) -> tuple[Tokenizer, list[int]]:
    texts = [text for s in read_scripts(corpus, "train") for text in with_own_names(s)]
    texts += [text for c in read_conversations(data, "train") for text in c.utterances]
    texts += [comment.text for comment in read_comments(data, "train")]
    return prune(read_text(recipe.backbone.file("tokenizer.json")), texts, recipe.base.vocabulary)


def vocabulary_of(recipe: Recipe, like: Path) -> tuple[Tokenizer, list[int]]:
    """That of the base in another folder, whose backbone must number its tokens alike."""
    other = Base.read(like)
    tokenizer, rows = other.format(like).tokenizer, json.loads(checked(like, other.rows))
    own = json.loads(read_text(recipe.backbone.file("tokenizer.json")))["model"]["vocab"]
    if any(own.get(tokenizer.id_to_token(i)) != row for i, row in enumerate(rows)):
        raise DataError(f"{like} has a vocabulary that {recipe.backbone.name} does not")
    return tokenizer, rows


def _batches(examples: list[Example], form: Format) -> list[Batch]:
    groups = in_batches(as_dialogues(examples, unread, form), CALIBRATION_BATCH_TOKENS)
    batches = [pack(group, form.config) for group in groups]
    if not batches:
        raise DataError("The recipe's `base.sample` draws no conversation: give it more passes")
    log(f"Calibrating on {sum(len(batch.tokens) for batch in batches):,} tokens")
    return batches


@torch.no_grad()
def begin(
    recipe: Recipe, folder: Path, tokenizer: Tokenizer, rows: list[int], sample: list[Example]
) -> None:
    """Fixes all that depends on the corpus, so that the rest can be made after it has changed."""
    base = Base(
        backbone=_describe(recipe.backbone),
        method=recipe.base.method,
        config=as_json(replace(recipe.backbone.config(len(rows)), **recipe.base.config)),
        tokens=as_json(replace(token_ids(tokenizer), **recipe.base.tokens)),
        tokenizer=write_file(folder, "base/tokenizer", "json", tokenizer.to_str().encode()),
        rows=_json_file(folder, "base/rows", rows),
        layout=as_json(Layout(**recipe.base.layout)),
    )
    if base.method == "gptq":
        texts = [{"talk": example.talk, "notes": example.notes} for example in sample]
        base.sample = _json_file(folder, "base/sample", texts)
    if base.method == "balanced":
        form = base.format(folder)
        batches = _batches(sample, form)
        factors = find_balance(recipe.backbone.decoder(form.config, rows, fast_dtype()), batches)
        base.balance = write_file(folder, "base/balance", "safetensors", save(factors))
    base.write(folder)


def _is_there(folder: Path, files: list[File]) -> bool:
    return bool(files) and all((folder / file["path"]).exists() for file in files)


def _calibration(base: Base, folder: Path, sample: File) -> Calibration:
    form = base.format(folder)
    examples = [Example(**each) for each in json.loads(checked(folder, sample))]
    model = Decoder(form.config).double()
    model.set_base(read_floats(folder, base.words, torch.float64), torch.float64)
    return Calibration(model, _batches(examples, form))


def _matrices(
    calibration: Calibration | None,
    number: int,
    floats: dict[str, Tensor],
    done: dict[str, FourBit],
) -> dict[str, FourBit]:
    if calibration is None:
        return done or {name: round_to_four_bits(t) for name, t in floats.items() if t.ndim == 2}
    calibration.model.set_base({name: t for name, t in floats.items() if t.ndim == 1})
    return calibration.through(number, floats, done)


@torch.no_grad()
def make_base(recipe: Recipe, folder: Path) -> None:
    """Shards that are there are kept. `base.json` is brought up to date after each layer."""
    backbone, base = recipe.backbone, Base.read(folder)
    if (base.backbone["revision"], base.method) != (backbone.revision, recipe.base.method):
        raise DataError(
            f"{folder} has a base from another backbone or method. Choose a new folder."
        )
    layout = from_json(Layout, base.layout)
    if not _is_there(folder, base.words):
        floats = backbone.words_and_norm(json.loads(checked(folder, base.rows)))
        base.words = write_words_and_norm(folder, floats, layout)
        base.write(folder)

    base.layers += [[] for _ in range(len(base.layers), base.config["layers"])]
    missing = [n for n, files in enumerate(base.layers) if not _is_there(folder, files)]
    calibration = _calibration(base, folder, base.sample) if base.sample and missing else None
    balance = load(checked(folder, base.balance)) if base.balance else {}
    for number in range(max(missing, default=-1) + 1):
        listed, floats = base.layers[number], balanced(backbone.layer(number), balance)
        kept = {} if number in missing else read_shards(folder, listed)
        done = {name: value for name, value in kept.items() if isinstance(value, FourBit)}
        matrices = _matrices(calibration, number, floats, done)
        if number in missing:
            stem, tensors = f"base/{number:02}", floats | matrices
            base.layers[number] = write_shards(folder, stem, tensors, layout.shard_bytes)
            base.write(folder)
        log(
            f"Layer {number + 1} of {len(base.layers)}: {'kept' if kept else 'made'}"
            + (f", drift {calibration.drift():.4f}" if calibration else "")
            + (", with other bytes than before" if listed and listed != base.layers[number] else "")
        )
    log(f"{folder} has a whole base of {sum(f['bytes'] for f in base.shards()) / 1e6:.1f} MB")
