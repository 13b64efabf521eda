"""The decoder's candidates, from a rater's sheet to preference tuning, and its rival's replies."""

import json
import random
import shutil

import pytest
import torch
from conftest import TINY, TINY_BACKBONE, TINY_DECODER

from attune_training import rate, rival
from attune_training.data.corpus import MENDED
from attune_training.data.files import DataError
from attune_training.listener.decoder.batch import pack, token_losses
from attune_training.listener.decoder.examples import Example, as_dialogues, draw, unread
from attune_training.listener.decoder.folder import load_decoder
from attune_training.listener.decoder.loss import mean_loss, preference_loss

SCENES = """\
note: my dog is {Rex}
he died | I am so sorry.
he was old | ! How old are you?
no, the dog | Sorry. How old was {Rex}?

hello | Hello.
"""


def write_sheets(data, weights, files="conversations/01.txt"):
    (data / "corpus/conversations/01.txt").write_text(SCENES)
    folders = [f"--data={data}", f"--corpus={data / 'corpus'}", f"--weights={weights}"]
    rate.main(["sheets", str(data / "sheets"), f"--files={files}", *folders])
    return json.loads((data / "sheets/0.json").read_text())


def test_ratings_come_back_with_the_listeners_own_history(data, capsys):
    items = write_sheets(data, TINY_DECODER)
    assert [turn for _, turn, _, _ in items] == [1, 3, 1]
    assert all(said in offered and len(offered) > 1 for _, _, offered, said in items)
    assert "note: my dog is Rex\n#0 person: he died" in (data / "sheets/0.txt").read_text("utf-8")

    answers = [f"{n} {'0122'[: len(item[2])]} |\tOh no." for n, item in enumerate(items)]
    (data / "sheets/0.verdicts").write_text("\n".join(answers))
    rate.main(["collect", str(data / "sheets")])
    (data / "corpus/rated/03.tsv").write_text(capsys.readouterr().out, encoding="utf-8")
    drawn = draw(data / "corpus", data, {"rated/03.tsv": 1}, random.Random(0))
    [example] = [each for each in drawn if each.notes == ["my dog is Rex"]]
    assert example.talk[1::2] == [items[0][3], "How old are you?", items[1][3]]
    assert example.ratings[2] == dict(zip(items[1][2], [0, 1, 2, 2], strict=False)) | {
        "Oh no.": MENDED
    }
    with pytest.raises(DataError, match="has answers to other sheets"):
        write_sheets(data, TINY_DECODER)


def test_a_monologue_is_answered_by_the_listener_alone(data, capsys):
    (data / "corpus/monologues/01.txt").write_text("note: I'm Jo | long day | so tired\n")
    items = write_sheets(data, TINY_DECODER, "monologues/01.txt")
    answers = [f"{n} {'3' * len(item[2])}" for n, item in enumerate(items)]
    (data / "sheets/0.verdicts").write_text("\n".join(answers))
    rate.main(["collect", str(data / "sheets")])
    (data / "corpus/rated/03.tsv").write_text(capsys.readouterr().out, encoding="utf-8")
    [example] = draw(data / "corpus", data, {"rated/03.tsv": 1}, random.Random(0))
    assert example.notes == ["I'm Jo"]
    assert example.talk == ["long day", items[0][3], "so tired", items[1][3]]


def test_an_encoder_decoder_is_sampled_over_the_written_history(data, monkeypatch):
    def sample(model, contexts, sampling):
        return [[[10 + len(context)]] for context in contexts]

    monkeypatch.setattr("attune_training.listener.candidates.sample", sample)
    items = write_sheets(data, TINY)
    assert [said for *_, said in items][::3] == ["I am so sorry.", "Hello."]
    assert items[0][2] == items[3][2] != items[1][2]


def test_a_wrong_reply_is_pushed_down_far_harder_than_a_plain_one():
    nats = torch.full((4,), 2.0, requires_grad=True)
    preference_loss(nats, torch.tensor([0, 1, 2, 3])).backward()
    wrong, off, plain, specific = (-nats.grad).tolist()
    assert wrong > 10 * off
    assert wrong > 0 > plain > specific


@pytest.mark.parametrize("best", ["I am so sorry.", "That is good."])
def test_it_learns_to_prefer_the_best_rated(best):
    loaded, texts = load_decoder(TINY_DECODER), ["I am so sorry.", "That is good."]
    model, form = loaded.model, loaded.form
    ratings = {text: 2 * (text == best) for text in texts}
    rated = as_dialogues([Example(["my dog died", texts[0]], ratings={0: ratings})], unread, form)
    optimiser = torch.optim.Adam(model.parameters(), 1e-2)
    for _ in range(15):
        optimiser.zero_grad()
        mean_loss(model, rated).backward()
        optimiser.step()
    plain = as_dialogues([Example(["my dog died", text]) for text in texts], unread, form)
    nats = [token_losses(model, pack([each], form.config)).mean() for each in plain]
    assert nats[texts.index(best)] + 0.5 < nats[1 - texts.index(best)]


def test_the_rival_answers_each_context_and_is_told_the_notes(tmp_path):
    backbone = shutil.copytree(TINY_BACKBONE, tmp_path / "backbone")
    settings = {
        "tokenizer_class": "PreTrainedTokenizerFast",
        "pad_token": "<|im_end|>",
        "chat_template": "{% for message in messages %}{{ message.content }}{% endfor %}",
    }
    (backbone / "tokenizer_config.json").write_text(json.dumps(settings))
    lines = [json.dumps({"history": ["a", "b", "c"], "notes": ["I am Jo"]}), '{"history": ["ok"]}']
    (tmp_path / "contexts.jsonl").write_text("\n".join(lines))
    rival.main([str(tmp_path), f"--model={backbone}"])
    replies = [json.loads(line)["reply"] for line in (tmp_path / "rival.jsonl").open()]
    assert len(set(replies)) == 2
    system, *rest = rival.as_chat(lines[0])
    assert system["content"].endswith("\n- I am Jo")
    assert [message["role"] for message in rest] == ["user", "assistant", "user"]
