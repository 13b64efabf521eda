"""The shipped recipe on tiny backbones, from the publishers' files to a reply in the product."""

import pytest
from conftest import DECODER_RECIPE, ROUNDS, TINY_BACKBONE

from attune_training import rebuild
from attune_training.data.corpus import CORPUS
from attune_training.data.files import DataError
from attune_training.listener.decoder.recipe import RECIPES
from attune_training.recipe import RECIPE, Stage, lay_out, matching, read_recipe
from attune_training.weights import read_manifest


def test_the_recipe_is_followed_and_a_stopped_rebuild_gives_the_same_bytes(
    tmp_path, flags, backbones, monkeypatch
):
    run, seen, sources, stop_at = rebuild.run, [], {}, None
    recipe, decoder = tmp_path / "recipe.toml", tmp_path / "recipes/standard.toml"
    recipe.write_text(RECIPE.read_text())
    decoder.parent.mkdir()
    decoder.write_text(DECODER_RECIPE.format(backbone=TINY_BACKBONE, method="rounding"))
    teacher = backbones[0].replace("--reader", "--teacher")
    flags = [*flags, backbones[0], teacher, f"--recipe={recipe}"]

    def names(corpus):
        return {f"{path.parent.name}/{path.stem}" for path in corpus.glob("*/*")}

    def watched(options):
        if len(seen) == stop_at:
            raise KeyboardInterrupt
        left_out = sorted(names(tmp_path / "corpus") - names(options.corpus))
        seen.append((options.only, options.start and options.start.name, left_out))
        given = options.start, options.reader_teacher, options.reader_former
        sources[options.checkpoints.stem] = [folder and folder.name for folder in given]
        run(options)

    monkeypatch.setattr(rebuild, "run", watched)
    rebuild.main([*flags, f"--out={tmp_path / 'whole'}"])
    later = ["concern.suicide.indirect", "none.ordinary.questions", "none.ordinary.varied"]
    folders = ("feelings", "labelled", "monologues")
    in_context = sorted(name for name in names(tmp_path / "corpus") if name.startswith(folders))
    rounds = [f"labelled/{name}" for name in ROUNDS if name != "protocol-02"]
    rounds = ["feelings/03", *rounds, "monologues/02"]
    assert seen[:3] == [
        ("reader", None, in_context + [f"safety/{name}" for name in later]),
        ("reader", "reader-first-two-passes", in_context),
        ("reader", "reader-third-pass", rounds),
    ]
    assert sources["teacher-first"] == [None, None, None]
    assert sources["teacher-second"] == ["teacher-first", None, None]
    assert sources["reader-whole-corpus"] == ["reader-fresh-04", None, None]
    assert sources["reader-distilled"] == [
        "reader-whole-corpus",
        "teacher-second",
        "reader-third-pass",
    ]

    seen, stop_at = [], 3
    with pytest.raises(KeyboardInterrupt):
        rebuild.main(flags)
    assert not (tmp_path / "out").exists()
    other = tmp_path / "other.toml"
    other.write_text(RECIPE.read_text().replace("seed = 1", "seed = 2"))
    with pytest.raises(DataError, match="recipe: "):
        rebuild.main([*flags, f"--recipe={other}"])
    stop_at = None
    rebuild.main(flags)
    assert len(seen) == len(read_recipe(RECIPE).stages)
    assert read_manifest(tmp_path / "out")["listener"]["architecture"] == "decoder"
    assert read_manifest(tmp_path / "out") == read_manifest(tmp_path / "whole")


def test_a_model_goes_from_its_backbone_to_a_reply_in_the_product(
    tmp_path, flags, backbones, attune
):
    reply = "I am so sorry. What was he like?"
    (tmp_path / "corpus/conversations/01.txt").write_text(f"my dog is gone | {reply}\n\n" * 9)
    (tmp_path / "corpus/safety/none.ordinary.txt").write_text("my dog is gone\n" * 14)
    recipe = tmp_path / "recipe.toml"
    recipe.write_text("""
        version = 1
        stage = [
            { name = "a", flags = { only = "reader", reader-epochs = 150, reader-rate = 1e-3 } },
            { name = "b", flags = { only = "listener", corpus-epochs = 120, batch-tokens = 120 } },
        ]
    """)
    rebuild.main([*flags, *backbones, f"--recipe={recipe}"])
    asked = {"messages": [{"role": "user", "content": "my dog is gone"}]}
    [answered] = attune(
        "reply", "--json", "--seed", "1", "--models", tmp_path / "out", rows=[asked]
    )
    assert answered["messages"][1] == {"role": "assistant", "content": reply, "source": "local"}


def test_the_recipe_fits_the_committed_corpus():
    recipe = read_recipe(RECIPE)
    assert recipe.listener == RECIPES / "standard.toml"
    left_out = [len(matching(CORPUS, stage.without)) for stage in recipe.stages]
    assert left_out == sorted(left_out, reverse=True)
    for stage in recipe.stages:
        matching(CORPUS, str(stage.flags.get("reader-whole", "")).split())


def test_a_backbone_that_the_recipe_would_not_use_is_refused(flags, backbones):
    with pytest.raises(DataError, match="drop --listener-backbone"):
        rebuild.main([*flags, *backbones])


def test_a_teacher_that_is_no_earlier_stage_is_refused(tmp_path):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text(RECIPE.read_text().replace('name = "teacher-second"', 'name = "other"'))
    with pytest.raises(DataError, match="reader-teacher of reader-distilled must be an earlier"):
        read_recipe(recipe)


def test_a_pattern_that_matches_nothing_is_refused(tmp_path):
    with pytest.raises(DataError, match=r"names rated/9\.tsv"):
        lay_out(Stage("a", {}, without=["rated/9.tsv"]), CORPUS, tmp_path)


def test_the_lock_file_has_every_requirement_at_its_version():
    required, locked = (
        {line.split(";")[0].strip() for line in path.read_text().splitlines() if "==" in line}
        for path in (RECIPE.with_name("requirements.txt"), RECIPE.with_name("requirements.lock"))
    )
    assert required <= locked
