"""The four parts of the command. Each trains what it needs, and gives its figures."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..data.datasets import Conversation, seeded_sample
from ..loop import log
from .belkhir import measure_belkhir
from .classifier import Classifier, ClassifierConfig, hits, train_classifier
from .comparison import Comparison, Measures
from .epochs import History
from .generators import PAPER, VARIANTS, Exported, Generator, GeneratorConfig, Transformer
from .leak import measure_leak
from .measures import Bootstrap, mean
from .replies import Pair, train_generator
from .study import exchanges, openings, read_pairs, read_splits, words_of
from .weight_set import WeightSet, export_set, load_set
from .words import Words


@dataclass(frozen=True)
class Options:
    data: Path
    only: list[str]
    out: Path
    checkpoints: Path
    report: Path | None
    epochs: int
    shipped_epochs: int
    compared_epochs: int
    leak_conversations: int | None
    encoder: str
    models: Path
    seed: int


class Experiments:
    def __init__(self, options: Options) -> None:
        self.options = options

    @cached_property
    def splits(self) -> dict[str, list[Conversation]]:
        return read_splits(self.options.data)

    @cached_property
    def words(self) -> Words:
        return words_of(self.splits["train"])

    @cached_property
    def classifier(self) -> tuple[Classifier, History]:
        return train_classifier(
            ClassifierConfig(self.words.size),
            openings(self.words, self.splits["train"], training=True),
            openings(self.words, self.splits["valid"], training=False),
            self.options.epochs,
            self.options.checkpoints / "classifier",
            self.options.seed,
        )

    @cached_property
    def pairs(self) -> dict[str, list[Pair]]:
        return {
            split: read_pairs(self.words, self.classifier[0], exchanges(self.splits[split]))
            for split in ("train", "valid")
        }

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.words, self.classifier[0], self.splits["test"])

    def generator(self, variant: str, epochs: int) -> tuple[Generator, History]:
        config, folder = GeneratorConfig(self.words.size), self.options.checkpoints / variant
        train, valid = self.pairs.values()
        return train_generator(variant, config, train, valid, epochs, folder, self.options.seed)

    def weights(self) -> dict[str, Any]:
        """Exports the paper's pair, and scores the 8-bit weights as they are read back."""
        classifier, classifiers_history = self.classifier
        generator, history = self.generator(PAPER, self.options.shipped_epochs)
        assert isinstance(generator, Transformer)
        test = openings(self.words, self.splits["test"], training=False)
        unquantised = {
            "classifier": {"accuracy": mean(hits(classifier, test).tolist()).value},
            "listener": {"perplexity": self.comparison.perplexity(generator).value},
        }
        models = WeightSet(self.words, classifier, generator.as_listener())
        size = export_set(self.options.out, models, unquantised)
        log(f"Wrote {size} bytes to {self.options.out}")

        words, classifier, listener = load_set(self.options.out)
        comparison, generator = (
            Comparison(words, classifier, self.splits["test"]),
            Exported(listener),
        )
        measures = comparison.measure(generator.eval())
        wrong = comparison.perplexity(generator, shift=1)
        return {
            "bytes": size,
            "unquantised": unquantised,
            "classifier": {
                "accuracy": Bootstrap(range(len(test))).figure(
                    mean(hits(classifier, test).tolist())
                ),
                "training": classifiers_history.summary(),
            },
            "generator": comparison.figures(measures)
            | {
                "wrongGroupCosts": comparison.bootstrap.figure(wrong, less=measures["perplexity"]),
                "samples": comparison.sample_replies(generator),
                "training": history.summary(),
            },
        }

    def generators(self) -> dict[str, Any]:
        report: dict[str, Any] = {"replies": len(self.comparison.pairs)}
        measured: dict[str, Measures] = {}
        for variant in VARIANTS:
            model, history = self.generator(variant, self.options.compared_epochs)
            log(f"Scoring {variant}")
            measured[variant] = self.comparison.measure(model)
            report[variant] = self.comparison.figures(measured[variant]) | {
                "parameters": sum(p.numel() for p in model.parameters() if p.requires_grad),
                "samples": self.comparison.sample_replies(model),
                "training": history.summary(),
            }
        differences = self.comparison.differences(measured)
        return report | self.comparison.baselines() | {"differences": differences}

    def leak(self) -> dict[str, Any]:
        options, train = self.options, self.splits["train"]
        sample = seeded_sample(train, options.leak_conversations or len(train))
        return measure_leak(self.words, sample, options.epochs, options.checkpoints, options.seed)

    def belkhir(self) -> dict[str, Any]:
        o = self.options
        return measure_belkhir(o.data, o.encoder, o.models, o.epochs, o.checkpoints, o.seed)
