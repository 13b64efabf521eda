import json

import pytest
import torch
import transformers
from tokenizers import Tokenizer

from attune_training import matcher
from attune_training.data.files import DataError
from attune_training.reader.model import Reader, ReaderConfig, windows
from attune_training.weights import checked, read_model


def test_it_gives_the_backbones_states(tmp_path, backbones):
    backbone = backbones[0].partition("=")[2]
    matcher.main(["--out", str(tmp_path), "--backbone", backbone])
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    fields, state = read_model(tmp_path, manifest, ReaderConfig)
    model = Reader(ReaderConfig(**fields)).eval()
    assert not model.load_state_dict(state, strict=False).unexpected_keys
    tokenizer = Tokenizer.from_str(checked(tmp_path, manifest["tokenizer"]).decode())
    tokens = torch.tensor(windows(tokenizer.encode("my rent is late").ids, model.config))
    expected = transformers.AutoModel.from_pretrained(backbone)(tokens).last_hidden_state
    torch.testing.assert_close(model.encode(tokens), expected, atol=0.05, rtol=0)


def test_it_does_not_replace_other_weights(tiny_folder):
    with pytest.raises(DataError, match="attune-matcher"):
        matcher.main(["--out", str(tiny_folder)])
