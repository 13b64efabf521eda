"""A tiny decoder, from its backbone through a base and an adapter to a weight folder."""

import json
import os
import shutil
import signal
from dataclasses import replace

import pytest
import torch
from conftest import DECODER_RECIPE, TINY, TINY_BACKBONE, TINY_DECODER
from torch.nn.functional import cosine_similarity

from attune_training import devices
from attune_training.data.files import DataError
from attune_training.fixtures import CONVERSATION
from attune_training.listener.__main__ import main
from attune_training.listener.decoder import train
from attune_training.listener.decoder.backbone import Backbone
from attune_training.listener.decoder.balance import balanced, find_balance
from attune_training.listener.decoder.base import Base
from attune_training.listener.decoder.batch import in_rows, pack, scored_logits, token_losses
from attune_training.listener.decoder.decoding import open_memories, remember, write
from attune_training.listener.decoder.eight_bit import train_in_eight_bits
from attune_training.listener.decoder.examples import Example, as_dialogues, unread
from attune_training.listener.decoder.folder import load_decoder
from attune_training.listener.decoder.loss import mean_loss
from attune_training.listener.decoder.recipe import RECIPES, read_recipe
from attune_training.listener.decoder.rounding import round_to_four_bits
from attune_training.listener.decoder.segments import Dialogue
from attune_training.listener.feelings import only_feeling
from attune_training.weights import files_of, read_manifest

WORDS = ["my", "the", "his", "a", "that", "new", "late", "long", "quiet", "whole", "gentle", "two"]
SCENES = "\n\n".join(f"note: {a}\n{a} {b} dog died | Oh no." for a in WORDS for b in WORDS[:4])


@pytest.fixture(autouse=True)
def in_float32(monkeypatch):
    monkeypatch.setattr(devices, "HAS_BFLOAT16", False)


@pytest.fixture
def step(data):
    """Runs a step of the command on `data / "own"`."""
    (data / "corpus/conversations/01.txt").write_text(SCENES)
    (data / "corpus/conversations/valid.txt").write_text("your old dog died | Oh no.\n" * 3)

    def run(name, *flags, method="rounding"):
        (data / "recipe.toml").write_text(
            DECODER_RECIPE.format(backbone=TINY_BACKBONE, method=method)
        )
        given = [] if name == "export" else [data / "recipe.toml", f"--corpus={data / 'corpus'}"]
        given += [data / "own"] + [f"--data={data}"] * (name in ("base", "train"))
        main([name, *map(str, given + [f"--weights={TINY}"] * (name != "base")), *flags])

    return run


def stages(data):
    return json.loads((data / "own/adapter.json").read_text())["stages"]


def table(printed):
    rows = [line.rsplit(maxsplit=3) for line in printed.splitlines()[2:]]
    return {name.strip(): [*map(float, figures)] for name, *figures in rows}


def test_plain_rounding_gives_the_fixtures_bytes(step, data):
    step("base", f"--like={TINY_DECODER / 'standard'}")
    expected = [file["sha256"] for file in read_manifest(TINY_DECODER)["listener"]["base"]]
    assert [file["sha256"] for file in Base.read(data / "own").shards()] == expected


def test_balancing_leaves_the_float_model_as_it_was_and_spares_large_inputs():
    base, backbone = Base.read(TINY_DECODER / "standard"), Backbone(str(TINY_BACKBONE), "")
    form = base.format(TINY_DECODER / "standard")
    model = backbone.decoder(form.config, [*range(form.config.vocabulary)], torch.float32)
    floats = {k: t for n in range(form.config.layers) for k, t in backbone.layer(n).items()}
    # As in a real backbone, a few inputs are far larger than the rest.
    for name, tensor in floats.items():
        if "norm" in name:
            tensor[::16] *= 10
            tensor /= 3
    batch = pack(as_dialogues([Example(CONVERSATION[:6])], unread, form), form.config)

    def logits(tensors, is_rounded=False):
        rounded = {k: round_to_four_bits(t).floats() for k, t in tensors.items() if t.ndim == 2}
        model.set_base(tensors | rounded if is_rounded else tensors)
        return scored_logits(model, batch)

    with torch.no_grad():
        exact = logits(floats)
        stretched = balanced(floats, find_balance(model, [batch]))
        assert torch.allclose(logits(stretched), exact, atol=1e-3)
        plain, spared = ((logits(each, True) - exact).norm() for each in (floats, stretched))
    assert spared < 0.9 * plain


def test_a_balanced_base_is_exported_with_all_that_makes_it_again(step, data):
    step("base", method="balanced")
    step("train", "--until=first", method="balanced")
    step("export", f"--out={data / 'out'}", "--name=large")
    copy = shutil.copytree(data / "out/large", data / "copy")
    whole = Base.read(data / "own")
    assert read_manifest(data / "out")["large"]["source"]["balance"] == whole.balance | {
        "path": f"large/{whole.balance['path']}"
    }

    shutil.rmtree(data / "own")
    shutil.rmtree(data / "corpus")
    copy.rename(data / "own")
    step("base", method="balanced")
    assert Base.read(data / "own") == whole


def test_gptq_beats_plain_rounding_and_its_later_layers_can_be_made_again(step, data, capsys):
    step("base", method="gptq")
    step("report")
    figures = table(capsys.readouterr().out)
    assert figures["Float"][2] == 0 < figures["The base"][2] < figures["Plain rounding"][2]

    whole = Base.read(data / "own")
    (data / "own" / whole.layers[1][0]["path"]).unlink()
    with pytest.raises(DataError, match="not whole"):
        step("train")
    shutil.rmtree(data / "corpus")
    step("base", method="gptq")
    assert Base.read(data / "own") == whole


def test_an_exported_adapter_writes_what_it_learnt_for_each_feeling(step, data, capsys):
    step("base")
    step("train", "--until=first")
    out = shutil.copytree(TINY, data / "out")
    step("export", f"--out={out}", f"--weights={out}")
    first = read_manifest(out)["listener"]
    step("train")
    step("export", f"--out={out}")
    manifest = read_manifest(out)
    assert (manifest["version"], manifest["reader"]) == (2, read_manifest(TINY)["reader"])
    assert {key for key in first if first[key] != manifest["listener"][key]} == {"adapter"}
    listed = {f["path"] for role in ("reader", "listener") for f in files_of(manifest[role])}
    found = {path.relative_to(out).as_posix() for path in out.rglob("*.*")}
    assert found - listed == {"manifest.json", "standard/base.json", "standard/adapter.json"}

    loaded = load_decoder(out)
    model, form = loaded.model, loaded.form
    assert all(parameter.abs().max() > 0 for parameter in model.parameters())
    memories = open_memories(model, [form.pinned()] * 2)
    feelings = [only_feeling(manifest["feelings"].index(name)) for name in ("joyful", "sad")]
    remember(model, memories, [form.message("he left", felt) for felt in feelings])
    greedy = replace(loaded.sampling, temperatures=(0,), min_tokens=1)
    written = [form.decode(tokens) for [tokens] in write(model, memories, form.ids, greedy)]
    assert written == ["Good!", "I am sorry."]

    step("report")
    figures = table(capsys.readouterr().out)
    assert figures["With the adapter"][0] < figures["The base"][0] / 2
    assert figures["without u, v and W_r"][2] > 0
    assert figures["with 1/4 of the memory"][2] > 0


def test_a_terminated_run_goes_on_with_another_reader_but_not_other_text(step, data, monkeypatch):
    step("base")
    backward, seen = train._Run.backward, []

    def counted(run, examples, rng):
        seen.append(examples)
        if len(seen) == 4:
            os.kill(os.getpid(), signal.SIGTERM)
        return backward(run, examples, rng)

    monkeypatch.setattr(train._Run, "backward", counted)
    with pytest.raises(KeyboardInterrupt):
        step("train")
    [stopped] = stages(data)
    assert stopped["step"] == 3

    scenes = data / "corpus/conversations/01.txt"
    scenes.write_text(SCENES.replace("Oh", "Ah"))
    with pytest.raises(DataError, match=r"first has other settings or text .* at step 3"):
        step("train")
    scenes.write_text(SCENES)
    monkeypatch.setattr("attune_training.listener.__main__.sense_of", lambda _: unread)
    step("train", "--until=first")
    assert seen[4] == seen[3]
    assert len(seen) == stopped["steps"] + 1
    assert len([*(data / "own/adapter").iterdir()]) == 1


def test_a_weight_folder_is_not_trained_in_place(step, data):
    step("base")
    shutil.copy(TINY / "manifest.json", data)
    with pytest.raises(DataError, match="Train a copy"):
        step("train")


def test_eight_bit_products_give_nearly_the_same_gradient():
    loaded = load_decoder(TINY_DECODER)
    model, gradients = loaded.model, []
    dialogues = as_dialogues([Example(["my dog died", "I am so sorry."])], unread, loaded.form)
    exact = mean_loss(model, dialogues)
    train_in_eight_bits(model)
    assert mean_loss(model, dialogues) == exact
    for loss in (exact, mean_loss(model.train(), dialogues)):
        found = torch.autograd.grad(loss, [*model.parameters()])
        gradients.append(torch.cat([each.flatten() for each in found]))
    assert cosine_similarity(*gradients, dim=0) > 0.98


def test_a_long_conversation_is_cut_into_rows_that_keep_every_reply():
    loaded = load_decoder(TINY_DECODER)
    form, talk = loaded.form, ["x" * 900, "Oh."]
    for turn in range(40):
        talk += ["my dog died", f"Oh no {turn}."]
    [whole] = as_dialogues([Example(talk, ["Jo"])], unread, form)
    rows = in_rows(whole, form.config)
    assert [m for row in rows for m in row.messages if m.target] == whole.messages[1::2]
    assert max(row.size() for row in rows) <= 3 * form.config.memory_tokens
    assert all(not row.messages[0].target and row.pinned == whole.pinned for row in rows)

    short = Dialogue(whole.pinned, whole.messages[2:12])
    same = [pack(each, form.config) for each in ([short], in_rows(short, form.config))]
    torch.testing.assert_close(*(token_losses(loaded.model, batch) for batch in same))


@pytest.mark.parametrize("name", ["standard", "large"])
def test_a_committed_recipe_names_only_files_that_the_corpus_has(name):
    recipe = read_recipe(RECIPES / f"{name}.toml")
    patterns = [pattern for stage in recipe.stages for pattern in stage.passes]
    assert patterns
    assert all(any((RECIPES.parent / "corpus").glob(pattern)) for pattern in patterns)
