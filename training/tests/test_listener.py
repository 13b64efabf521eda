import pytest
import torch

from attune_training.listener.encoder_decoder.dialogue import Message, collate, remembered_from

FELT = torch.ones(33) / 33


def exchange(said, reply):
    return [Message(said, FELT), Message(reply, target=True)]


def test_memory_drops_whole_segments():
    assert [remembered_from([5, 6, 7], size) for size in (18, 17, 13, 12, 6)] == [0, 1, 1, 2, 3]


def test_a_reply_sees_nothing_that_comes_later(tiny_listener):
    model, _ = tiny_listener
    first = exchange([4, 5, 6], [7, 8])
    alone = model(collate([first], model.config))
    followed = model(collate([first + exchange([9, 10], [11])], model.config))
    torch.testing.assert_close(followed[: len(alone)], alone)


def test_padding_changes_nothing(tiny_listener):
    model, _ = tiny_listener
    dialogues = [exchange([4], [7]), exchange(list(range(4, 40)), [7, 8, 9])]
    apart = sum(model.loss(collate([each], model.config)) for each in dialogues)
    torch.testing.assert_close(model.loss(collate(dialogues, model.config)), apart)


def test_bfloat16_training_computes_nearly_the_same(tiny_listener):
    model, _ = tiny_listener
    batch = collate([exchange([4, 5, 6], [7, 8])], model.config)
    exact = model.loss(batch).item()
    with torch.autocast("cpu", torch.bfloat16):
        assert model.loss(batch).item() == pytest.approx(exact, rel=0.02)
