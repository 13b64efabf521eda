import json
import subprocess
from pathlib import Path

import pytest
import torch

from attune_training.weights import load_listener, load_reader

ROOT = Path(__file__).parents[2]
TINY = ROOT / "tests" / "fixtures" / "tiny"
TINY_BACKBONE, TINY_DECODER = TINY.with_name("tiny-backbone"), TINY.with_name("tiny-decoder")

SAID = ["my dog died", "I am so sorry.", "thank you_comma_ truly", "What was he like?"]
PUBLISHED = "conv_id,utterance_idx,context,prompt,speaker_idx,utterance,selfeval,tags\n" + "".join(
    f"{key},{i + 1},sad,My dog died.,{i % 2},{text},5|5|5,\n"
    for key in "ab"
    for i, text in enumerate(SAID)
)
REPLIES = "a\t1\tI am so sorry.\na\t2\tWhat was he like?\nb\t1\tOh no."
RATED = "a\t1\t3\tI am so sorry.\na\t1\t0\tGood!\nb\t2\t2\tHow old was he?\nb\t2\t0\tWell done."
SCRIPTS = ["01", "06", "07", "08", "09", "10", "short-02", "valid"]
ROUNDS = [
    "emergencies-08", "fresh-02", "fresh-03", "fresh-04", "fresh-05", "indirect-08", "kinds-02",
    "kinds-08", "kinds-09", "losses-07", "mended-02", "mended-08", "mended-09", "paired-07",
    "protocol-02", "rows-07", "spread-01", "spread-10", "spread-11",
]  # fmt: skip
#: The publishers' files, and a corpus with a file for each pattern in `recipe.toml`.
FILES = {
    **{f"empatheticdialogues/{s}.csv": PUBLISHED for s in ("train", "valid", "test")},
    **{f"goemotions/{s}.tsv": "so sad\t25\ta\nthanks\t15\tb" for s in ("train", "dev", "test")},
    **{f"corpus/replies/{s}.tsv": REPLIES if s == "01" else REPLIES[:18] for s in ("01", "valid")},
    **{f"corpus/conversations/{s}.txt": f"I am {{Ana}} {s} | Hello {{Ana}}." for s in SCRIPTS},
    "corpus/ambiguous/01.txt": "he left | joyful: Good! | sad: I am sorry.",
    **{f"corpus/rated/{s}.tsv": RATED for s in ("01", "02", "valid")},
    "corpus/neutral.txt": "ok\nhello",
    "corpus/safety/crisis.suicide.txt": "i want to die\ni want to end it",
    **{
        f"corpus/safety/{name}.txt": "i took them all\nit is all too much"
        for name in ("faint.suicide", "crisis.overdose", "crisis.poisoning")
    },
    "corpus/labelled/context-01.txt": "faint.suicide | why go on\n> Are you safe?\n+ yes | i am",
    **{
        f"corpus/labelled/{name}.txt": "- | a long week\nfaint.suicide | why go on"
        for name in ROUNDS
    },
    **{f"corpus/feelings/{s}.txt": "sad lonely | nobody came" for s in ("01", "02", "03")},
    "corpus/monologues/02.txt": "long week | and no end to it",
    "corpus/safety/concern.suicide.indirect.txt": "why go on\nnobody would miss me",
    "corpus/safety/none.ordinary.varied.txt": "it is killing me\ni am dead tired",
    "corpus/safety/none.ordinary.questions.txt": "what time is it\nis it far",
}
DECODER_RECIPE = """
version = 1
backbone = {{ name = '{backbone}', revision = "0" }}
[base]
method = "{method}"
vocabulary = 520
sample = {{ "conversations/01.txt" = 1 }}
config = {{ rank = 4, sinusoid_width = 8, memory_tokens = 48, segment_tokens = 24 }}
layout = {{ shard_bytes = 24000, word_rows = 200 }}
[[stage]]
name = "first"
seed = 1
rates = [1e-2, 1e-2]
batch_tokens = 100
passes = {{ "conversations/01.txt" = 1, "replies/01.tsv" = 1, "rated/01.tsv" = 1 }}
[[stage]]
name = "second"
seed = 2
rates = [1e-2, 1e-3]
batch_tokens = 100
passes = {{ "conversations/01.txt" = 1, "ambiguous/01.txt" = 100 }}
"""


@pytest.fixture
def tiny_folder():
    return TINY


@pytest.fixture
def tiny_reader():
    return load_reader(TINY)


@pytest.fixture
def tiny_listener():
    return load_listener(TINY)


@pytest.fixture
def data(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.fixture
def flags(data):
    folders = {"data": "", "corpus": "corpus", "out": "out", "checkpoints": "saved"}
    return [f"--{flag}={data / folder}" for flag, folder in folders.items()]


@pytest.fixture(scope="session")
def backbones(tmp_path_factory):
    """The flags for a tiny BERT and a tiny T5, saved as Hugging Face has them."""
    import transformers

    folder = tmp_path_factory.mktemp("backbones")
    torch.manual_seed(0)
    bert = transformers.BertConfig(
        vocab_size=300, hidden_size=16, num_hidden_layers=1, num_attention_heads=2,
        intermediate_size=24,
    )  # fmt: skip
    t5 = transformers.T5Config(
        vocab_size=901, d_model=32, d_kv=8, d_ff=32, num_layers=1, num_heads=2,
        feed_forward_proj="gated-gelu", tie_word_embeddings=False,
    )  # fmt: skip
    transformers.BertModel(bert).save_pretrained(folder / "reader")
    transformers.T5ForConditionalGeneration(t5).save_pretrained(folder / "listener")
    load_reader(TINY)[1].save(str(folder / "reader" / "tokenizer.json"))
    load_listener(TINY)[1].save(str(folder / "listener" / "tokenizer.json"))
    return [f"--{role}-backbone={folder / role}" for role in ("reader", "listener")]


@pytest.fixture
def jsonl(tmp_path):
    def write(rows, name="own.jsonl"):
        lines = [row if isinstance(row, str) else json.dumps(row) for row in rows]
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def attune():
    """Runs the product's command line, with a line of JSON for each row in and out."""
    built = ROOT / "build" / "attune.js"
    assert built.exists(), "These tests run the built command line: `npm run build` first"

    def run(*arguments, rows=()):
        lines = "".join(json.dumps(row) + "\n" for row in rows)
        command = ["node", built, *arguments]
        done = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()] if rows else []

    return run
