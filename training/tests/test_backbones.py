"""Before training, a converted model computes what its backbone does."""

import pytest
import torch
import transformers

from attune_training.listener.encoder_decoder.backbone import listener_from_t5
from attune_training.listener.encoder_decoder.dialogue import Message, collate
from attune_training.listener.encoder_decoder.model import END, START
from attune_training.reader.backbone import reader_from_bert

BERT_SIZES = {
    "vocab_size": 50,
    "hidden_size": 12,
    "num_hidden_layers": 2,
    "num_attention_heads": 3,
    "intermediate_size": 20,
    "initializer_range": 0.3,
    "hidden_act": "gelu_new",
}


@pytest.mark.parametrize(
    "config",
    [
        transformers.BertConfig(**BERT_SIZES),
        transformers.ElectraConfig(embedding_size=8, **BERT_SIZES),
    ],
)
def test_the_reader_starts_as_its_encoder(config):
    torch.manual_seed(0)
    backbone = transformers.AutoModel.from_config(config).eval()
    reader = reader_from_bert(backbone, list(range(50))).eval()
    tokens = torch.tensor([[2, 9, 31, 7, 3], [2, 40, 3, 0, 0]])
    expected = backbone(tokens, attention_mask=tokens != 0).last_hidden_state
    torch.testing.assert_close(reader.encode(tokens)[tokens != 0], expected[tokens != 0])


def test_the_listener_starts_with_the_logits_of_t5_whatever_the_feeling():
    torch.manual_seed(0)
    config = transformers.T5Config(
        vocab_size=50, d_model=16, d_kv=4, d_ff=24, num_layers=2, num_heads=3,
        relative_attention_num_buckets=8, relative_attention_max_distance=10,
        feed_forward_proj="gated-gelu", tie_word_embeddings=False,
    )  # fmt: skip
    t5 = transformers.T5ForConditionalGeneration(config).eval()
    said, reply = list(range(5, 30)), list(range(30, 45))  # both longer than the clamp
    expected = t5(torch.tensor([[*said, END]]), decoder_input_ids=torch.tensor([[START, *reply]]))

    listener = listener_from_t5(t5, list(range(50)))
    dialogue = [Message(said, torch.rand(33).softmax(0)), Message(reply, target=True)]
    logits = listener(collate([dialogue], listener.config))
    torch.testing.assert_close(logits, expected.logits[0], atol=1e-4, rtol=1e-4)
