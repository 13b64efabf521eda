"""A reader fine-tuned on someone's own data. It stands beside the reader, and never gives risk."""

from dataclasses import dataclass, replace

from tokenizers import Tokenizer
from torch import Tensor

from ..layers import Linear
from .model import Reader, ReaderConfig, over_windows


@dataclass(frozen=True)
class OwnLabels:
    names: list[str]
    #: Whether a text may have any number of them, and not just one.
    multiple: bool


class TunedReader(Reader):
    """`gives` names the heads that were tuned. The others no longer fit the encoder."""

    def __init__(self, config: ReaderConfig, gives: list[str], own: OwnLabels | None) -> None:
        super().__init__(config)
        self.gives, self.own = gives, own
        if own:
            self.labels = Linear(config.width, len(own.names))

    @classmethod
    def of(cls, reader: Reader, gives: list[str], own: OwnLabels | None) -> "TunedReader":
        """A copy of the reader, to which all of the new labels are as likely."""
        tuned = cls(replace(reader.config, context_tokens=0), gives, own)
        source = reader.state_dict()
        # It never screens, so it takes no context and no cues, and only the first of the topics.
        tuned.load_state_dict(
            {
                name: source[name][: len(tensor)] if name in source else 0 * tensor
                for name, tensor in tuned.state_dict().items()
            }
        )
        return tuned.eval()

    def heads(self) -> list[Linear]:
        return [getattr(self, name) for name in self.gives]

    def is_multiple(self, head: str) -> bool:
        return head == "emotions" or (head == "labels" and bool(self.own and self.own.multiple))


def read_tuned(model: TunedReader, tokenizer: Tokenizer, texts: list[str]) -> dict[str, Tensor]:
    """The probabilities of each head that it gives."""
    shares = over_windows(model, tokenizer, texts, [*map(model.is_multiple, model.gives)])
    return dict(zip(model.gives, shares, strict=True))
