"""From sampled candidates, through a rater's sheet, to a listener that prefers the better ones."""

import json

import pytest
import torch

from attune_training.data.corpus import MENDED, Rated
from attune_training.data.files import DataError
from attune_training.listener.encoder_decoder.dialogue import Message, collate
from attune_training.listener.encoder_decoder.model import END
from attune_training.listener.encoder_decoder.preference import comparisons, picked, preference_loss
from attune_training.listener.encoder_decoder.sampling import Sampling, sample
from attune_training.rate import collect

FELT = torch.ones(33) / 33


def test_the_cached_sampler_writes_what_the_whole_model_would(tiny_listener):
    model, _ = tiny_listener
    contexts = [[Message([4, 5], FELT)], [Message([6], FELT), Message([7]), Message([8, 9], FELT)]]
    # The untrained model would never end, so its end is made the likeliest token once it is let.
    model.logits.register_forward_hook(
        lambda _, __, out: out.index_fill(-1, torch.tensor(END), 1e3)
    )
    greedy = Sampling(candidates=2, temperature=1, min_p=1, min_tokens=8)
    for context, (tokens, second) in zip(contexts, sample(model, contexts, greedy), strict=True):
        logits = model(collate([[*context, Message(tokens, target=True)]], model.config))
        assert len(tokens) == 8
        assert tokens == second == (logits[:-1, 3:].argmax(1) + 3).tolist()


def test_a_sheet_is_collected_and_a_miscount_is_named(tmp_path):
    sheet = tmp_path / "0.json"
    sheet.write_text(json.dumps([["a", 1, ["Good!", "Oh."]]]))
    sheet.with_suffix(".verdicts").write_text("0 01 | I am sorry.\n")
    assert collect(sheet) == ["a\t1\t0\tGood!", "a\t1\t1\tOh.", f"a\t1\t{MENDED}\tI am sorry."]
    sheet.with_suffix(".verdicts").write_text("0 013\n")
    with pytest.raises(DataError, match="#0 needs 2 ratings"):
        collect(sheet)
    sheet.with_suffix(".verdicts").write_text("")
    with pytest.raises(DataError, match="no answer to #0"):
        collect(sheet)


@pytest.mark.parametrize("best", ["I am so sorry.", "That is good."])
def test_it_learns_to_prefer_the_best_rated(tiny_listener, tiny_reader, best):
    model, tokenizer = tiny_listener
    ratings = {text: 3 * (text == best) for text in ("I am so sorry.", "That is good.")}
    rows = comparisons(model, [Rated(["my dog died", "Oh."], {0: ratings})], tokenizer, tiny_reader)
    optimiser = torch.optim.Adam(model.parameters(), 1e-2)
    for _ in range(30):
        optimiser.zero_grad()
        preference_loss(model, rows).backward()
        optimiser.step()
    assert picked(model, rows).startswith("by likelihood 3.00, by chance 1.50")
