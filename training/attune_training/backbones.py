"""Fetches the pretrained Hugging Face models that training starts from."""

from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from torch import Tensor, nn

READER_BACKBONE = "sentence-transformers/all-MiniLM-L6-v2"
TEACHER_BACKBONE = "FacebookAI/roberta-base"
LISTENER_BACKBONE = "google/flan-t5-small"
#: Their commits on Hugging Face, so that a change there changes nothing here.
REVISIONS = {
    READER_BACKBONE: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    TEACHER_BACKBONE: "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    LISTENER_BACKBONE: "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab",
}


def tokenizer_json(backbone: str) -> str:
    path = Path(backbone) / "tokenizer.json"
    if not path.exists():
        path = Path(hf_hub_download(backbone, path.name, revision=REVISIONS.get(backbone)))
    return path.read_text(encoding="utf-8")


def pretrained(backbone: str, *, writes: bool) -> Any:
    """An encoder, or a model that writes."""
    # It takes seconds to import, and a run from a weight folder has no need of it.
    from transformers import AutoModel, T5ForConditionalGeneration

    kind = T5ForConditionalGeneration if writes else AutoModel
    return kind.from_pretrained(backbone, revision=REVISIONS.get(backbone, "main"))


def load_pretrained(model: nn.Module, tensors: dict[str, Tensor]) -> None:
    """Loads the pretrained tensors. The model's new parameters keep their initial values."""
    model.load_state_dict(model.state_dict() | tensors)
