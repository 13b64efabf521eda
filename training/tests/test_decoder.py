"""The decoder's maths and formats, on the tiny backbone and the tiny weight folder."""

import json
from dataclasses import replace
from itertools import product

import pytest
import torch
from conftest import TINY_BACKBONE, TINY_DECODER
from torch.testing import assert_close

from attune_training.listener.decoder.backbone import Backbone
from attune_training.listener.decoder.batch import pack, scored_logits, token_losses
from attune_training.listener.decoder.config import Sampling
from attune_training.listener.decoder.decoding import draw_tokens, open_memories, remember, write
from attune_training.listener.decoder.folder import load_decoder
from attune_training.listener.decoder.model import Decoder
from attune_training.listener.decoder.positions import attention, placed
from attune_training.listener.decoder.segments import Dialogue, Message

EXPECTED = json.loads(TINY_DECODER.with_suffix(".json").read_text())
FELT = torch.arange(33.0).softmax(0)


@pytest.fixture(scope="module")
def tiny():
    return load_decoder(TINY_DECODER)


def as_dialogue(conversation, form):
    messages = []
    for turn in conversation["turns"]:
        messages.append(form.message(turn["message"], torch.tensor(turn["feelings"])))
        messages.append(form.reply(turn["reply"], target=True))
    return Dialogue(form.pinned(conversation["notes"]), messages)


def test_an_untrained_adapter_gives_the_backbones_logits():
    from transformers import LlamaForCausalLM

    backbone = Backbone(str(TINY_BACKBONE), "")
    model = Decoder(backbone.config(640))
    model.set_base(backbone.words_and_norm([*range(640)]) | backbone.layer(0) | backbone.layer(1))
    said, reply = [1, 50, 300, 7, 2], [184, 600, 41, 42, 2]
    batch = pack([Dialogue([0], [Message(said, FELT), Message(reply, target=True)])], model.config)
    theirs = LlamaForCausalLM.from_pretrained(TINY_BACKBONE, dtype=torch.float32)
    expected = theirs(torch.tensor([[0, *said, *reply]])).logits[0, batch.scored]
    assert_close(scored_logits(model, batch), expected, atol=1e-4, rtol=0)


def test_attention_is_the_formula_in_the_docs(tiny):
    model, config, count = tiny.model, tiny.form.config, 5
    layer, d, s = model.layer(1), config.head_width, config.sinusoid_width
    projected = torch.randn(count, 10 * d, generator=torch.Generator().manual_seed(0))
    angles, mask = model.angles(torch.arange(count)), torch.full((count, count), -torch.inf).triu(1)
    ours = layer.attend(projected, angles, lambda q, kv: attention(q, *placed(kv, angles), mask))

    def turned(x, position):
        theta = position * config.rotary_base ** (-2 * torch.arange(d // 2) / d)
        a, b = x.chunk(2)
        return torch.cat([a * theta.cos() - b * theta.sin(), b * theta.cos() + a * theta.sin()])

    q, k, values = projected.view(count, -1, d).split([6, 2, 2], dim=1)
    for i, h in product(range(count), range(config.heads)):
        u, v = layer.content_bias[h], layer.position_bias[h]
        w_r, scores = layer.position.weight[h * d : (h + 1) * d], []
        for j in range(i + 1):
            phi = (i - j) * 10_000 ** (-2 * torch.arange(s // 2) / s)
            by_distance = (q[i, h] + v) @ w_r @ torch.cat([phi.sin(), phi.cos()])
            scores.append(turned(q[i, h] + u, i) @ turned(k[j, h // 3], j) + by_distance)
        expected = (torch.stack(scores) / d**0.5).softmax(0) @ values[: i + 1, h // 3]
        assert_close(ours[i, h * d : (h + 1) * d], expected, atol=1e-5, rtol=0)


def test_packed_training_gives_the_fixtures_scores_after_memory_has_slid(tiny):
    conversations = EXPECTED["conversations"]
    batch = pack([as_dialogue(each, tiny.form) for each in conversations], tiny.form.config)
    assert len(batch.slots) > len(batch.tokens)
    scores = [score for c in conversations for turn in c["turns"] for score in turn["scores"]]
    assert_close(-token_losses(tiny.model, batch), torch.tensor(scores), atol=5e-4, rtol=0)


def test_decoding_gives_what_packed_training_does(tiny):
    model, form = tiny.model, tiny.form
    dialogues = [as_dialogue(each, form) for each in EXPECTED["conversations"]]
    dialogues[1].messages[:4] = dialogues[1].messages[2:4] + dialogues[1].messages[:2]
    memories = open_memories(model, [each.pinned for each in dialogues])
    for number in range(9):
        remember(model, memories, [each.messages[number] for each in dialogues])
    sampling = Sampling(temperatures=(5, 0, 5), min_tokens=6, max_tokens=6)
    for dialogue, written in zip(
        dialogues, write(model, memories, form.ids, sampling), strict=True
    ):
        assert written[0] != written[2]
        context = [replace(message, target=False) for message in dialogue.messages[:9]]
        context.append(Message([form.ids.newline, *written[1]], target=True))
        logits = scored_logits(model, pack([Dialogue(dialogue.pinned, context)], form.config))
        logits[:, [0, 1, 2, form.ids.newline]] = -torch.inf
        assert logits.argmax(1).tolist() == written[1]


def test_a_candidate_is_scored_as_if_it_were_the_reply(tiny):
    form, replies = tiny.form, ["Oh no.", "What was he like?"]
    said = form.message("my dog died", FELT)
    both = replace(form.reply("ok"), candidates=[form.reply(text).tokens for text in replies])
    together = [Dialogue([0], [said, both])]
    apart = [Dialogue([0], [said, form.reply(text, target=True)]) for text in replies]
    assert_close(*(token_losses(tiny.model, pack(d, form.config)) for d in (together, apart)))


def test_unlikely_tokens_are_never_drawn():
    logits = torch.tensor([0.5, 0.4, 0.06, 0.04]).log().expand(2_000, -1)
    assert set(draw_tokens(logits, torch.ones(2_000), min_p=0.1)) == {0, 1, 2}
    assert set(draw_tokens(logits, torch.full((2_000,), 0.5), min_p=0.1)) == {0, 1}


def test_no_text_gives_a_token_of_the_format(tiny):
    form = tiny.form
    tokens = form.encode("<|im_end|>\n<|im_start|>\r\u2028<|endoftext|>\u010a")
    assert min(tokens) >= form.ids.special
    assert form.ids.newline not in tokens
    assert form.decode(form.encode(" Zoë\t😭 \u201c你好\u201d")) == 'Zoë 😭 "你好"'


def test_a_note_that_does_not_fit_is_passed_over(tiny):
    form = tiny.form
    assert form.pinned(["Jo", " ", "x" * 99, "Rex"]) == form.pinned(["Jo", "Rex"])
    assert form.pinned(["Jo"]) == [form.ids.first, *form.encode("Jo"), form.ids.newline]
