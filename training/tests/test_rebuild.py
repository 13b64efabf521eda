"""The shipped recipe on tiny backbones, from the publishers' files to a reply in the product."""

from dataclasses import replace

import pytest

from attune_training import rebuild
from attune_training.data.corpus import CORPUS, read_ambiguous, read_scripts
from attune_training.data.files import DataError
from attune_training.recipe import RECIPE, Stage, lay_out, matching, read_recipe
from attune_training.weights import read_manifest


def test_the_recipe_is_followed_and_a_stopped_rebuild_gives_the_same_bytes(
    tmp_path, flags, backbones, monkeypatch
):
    run, seen, stop_at = rebuild.run, [], None

    def names(corpus):
        return {f"{path.parent.name}/{path.stem}" for path in corpus.glob("*/*")}

    def watched(options):
        if len(seen) == stop_at:
            raise KeyboardInterrupt
        left_out = sorted(names(tmp_path / "corpus") - names(options.corpus))
        seen.append((options.only, options.start and options.start.name, left_out))
        run(options)

    monkeypatch.setattr(rebuild, "run", watched)
    rebuild.main([*flags, *backbones, f"--out={tmp_path / 'whole'}"])
    later = ["concern.suicide.indirect", "none.ordinary.questions", "none.ordinary.varied"]
    in_context = sorted(n for n in names(tmp_path / "corpus") if n.startswith(("feel", "label")))
    rounds = [*(f"fresh-0{n}" for n in "2345"), "kinds-02", "mended-02", "spread-01"]
    assert seen[:7] == [
        ("reader", None, in_context + [f"safety/{name}" for name in later]),
        ("reader", "reader-first-two-passes", in_context),
        ("listener", None, [f"conversations/{n}" for n in ("06", "07", "08", "short-02")]),
        ("listener", "listener-corpus", []),
        ("listener", "listener-later-conversations", ["rated/02"]),
        ("listener", "listener-rated-01", ["rated/01"]),
        ("reader", "listener-rated-02", [f"labelled/{name}" for name in rounds]),
    ]
    assert seen[-1] == ("reader", "reader-fresh-03", ["labelled/fresh-05"])

    seen, stop_at = [], 3
    with pytest.raises(KeyboardInterrupt):
        rebuild.main([*flags, *backbones])
    assert not (tmp_path / "out").exists()
    other = tmp_path / "other.toml"
    other.write_text(RECIPE.read_text().replace("seed = 1", "seed = 2"))
    with pytest.raises(DataError, match="recipe: "):
        rebuild.main([*flags, *backbones, f"--recipe={other}"])
    stop_at = None
    rebuild.main([*flags, *backbones])
    assert len(seen) == len(read_recipe(RECIPE))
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
            { name = "a", flags = { only = "reader", reader-epochs = 150 } },
            { name = "b", flags = { only = "listener", corpus-epochs = 120, batch-tokens = 120 } },
        ]
    """)
    rebuild.main([*flags, *backbones, f"--recipe={recipe}"])
    asked = {"messages": [{"role": "user", "content": "my dog is gone"}]}
    [answered] = attune(
        "reply", "--json", "--seed", "1", "--models", tmp_path / "out", rows=[asked]
    )
    assert answered["messages"][1] == {"role": "assistant", "content": reply, "source": "local"}


def test_the_recipe_fits_the_committed_corpus(tmp_path):
    stages = read_recipe(RECIPE)
    left_out = [len(matching(CORPUS, stage.without)) for stage in stages]
    assert left_out[0] - left_out[1] == 19
    rounds = len(matching(CORPUS, ["rated/0*"]))
    assert left_out[2:6] == [4, 0, rounds - 1, rounds - 1]
    for stage in stages:
        matching(CORPUS, str(stage.flags.get("reader-whole", "")).split())

    lay_out(stages[3], CORPUS, tmp_path / "sampled")
    lay_out(replace(stages[3], sample=0), CORPUS, tmp_path / "none")
    everything, sampled, whole = (
        {tuple(script) for script in read_scripts(folder, "train")}
        for folder in (CORPUS, tmp_path / "sampled", tmp_path / "none")
    )
    assert whole < sampled < everything
    assert len(sampled - whole) / len(everything - whole) == pytest.approx(0.04, abs=0.005)
    assert read_ambiguous(tmp_path / "none", "valid") == read_ambiguous(CORPUS, "valid")


def test_a_pattern_that_matches_nothing_is_refused(tmp_path):
    with pytest.raises(DataError, match=r"names rated/9\.tsv"):
        lay_out(Stage("a", {}, without=["rated/9.tsv"]), CORPUS, tmp_path)


def test_the_lock_file_has_every_requirement_at_its_version():
    required, locked = (
        {line.split(";")[0].strip() for line in path.read_text().splitlines() if "==" in line}
        for path in (RECIPE.with_name("requirements.txt"), RECIPE.with_name("requirements.lock"))
    )
    assert required <= locked
