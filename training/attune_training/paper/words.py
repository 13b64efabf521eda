"""Goel et al.'s preprocessing: lower-cased, lemmatised words.

The tokenizer knows the lemmas, and after them their inflected forms. The lemmatiser is then a
table from id to id, which the product reads as it is.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import simplemma
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers

from ..vocabulary import _normalizer

#: No word can match one of these, because punctuation is split off.
SPECIAL = ["<start>", "<end>", "<unknown>"]
UNKNOWN = 2
WORD = r"[a-z0-9]+(?:'[a-z]+)?|[!-~]"
#: A lemma may be this many times rarer than its form.
RAREST_LEMMA = 50


@dataclass(frozen=True)
class Words:
    tokenizer: Tokenizer
    #: The id of each inflected form's lemma. The first form's id is `size`.
    lemmas: list[int]

    @property
    def size(self) -> int:
        """How many ids the models see."""
        return int(self.tokenizer.get_vocab_size()) - len(self.lemmas)

    def encode(self, text: str) -> list[int]:
        size = self.size
        return [i if i < size else self.lemmas[i - size] for i in self.tokenizer.encode(text).ids]

    def decode(self, ids: list[int]) -> str:
        return str(self.tokenizer.decode(ids))


def split_words(text: str) -> list[str]:
    return re.findall(WORD, _NORMALIZER.normalize_str(text))


_NORMALIZER = _normalizer(normalizers.Lowercase())


def lemma_table(counts: Counter[str]) -> dict[str, str]:
    """Each word's lemma by simplemma, less two of its faults.

    It drops a contraction's second half ("don't" and "dont" become "do"), and it has a few
    archaic lemmas ("thinke"), which show by being all but absent from the texts.
    """

    def lemma(word: str) -> str:
        if not word.isalpha() or (word.endswith("nt") and f"{word[:-1]}'t" in counts):
            return word
        found = simplemma.lemmatize(word, lang="en").lower()
        return found if counts[found] * RAREST_LEMMA >= counts[word] else word

    def settled(word: str) -> str:
        """A word is either a lemma or a form, so "lives" goes on to the lemma of its lemma."""
        seen = [word]
        while (found := lemma(seen[-1])) not in seen:
            seen.append(found)
        return min(seen[seen.index(found) :])

    return {word: settled(word) for word in counts}


def build_words(texts: Iterable[str], size: int) -> Words:
    """Keeps the commonest lemmas, up to `size` ids, and every form of them in the texts."""
    counts = Counter(word for text in texts for word in split_words(text))
    table = lemma_table(counts)
    totals: Counter[str] = Counter()
    for word, count in counts.items():
        totals[table[word]] += count
    kept = SPECIAL + sorted(totals, key=lambda word: (-totals[word], word))[: size - len(SPECIAL)]
    ids = {word: i for i, word in enumerate(kept)}
    forms = sorted(word for word, lemma in table.items() if lemma != word and lemma in ids)

    # WordPiece without pieces is a word-level model, which the product's library lacks.
    vocabulary = {word: i for i, word in enumerate(kept + forms)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token=SPECIAL[UNKNOWN]))
    tokenizer.normalizer = _NORMALIZER
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(WORD), "removed", invert=True)
    tokenizer.decoder = decoders.WordPiece()
    return Words(tokenizer, [ids[table[form]] for form in forms])
