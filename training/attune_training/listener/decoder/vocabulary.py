"""Prunes a byte-level BPE tokenizer, and gives it the listener's text normalisation."""

import json
from collections import Counter
from collections.abc import Iterable

from tokenizers import Regex, Tokenizer, normalizers

from .config import TokenIds

#: The first three ids. They are not "added tokens" and no merge makes them, so no text gives one.
SPECIAL = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
#: How byte-level BPE spells a line feed.
NEWLINE = "\u010a"

REPLACEMENTS = {
    # Before NFKC, which would turn the acute accent into a space and a combining mark.
    "[\u2018\u2019\u201a\u02bc\u00b4`]": "'",
    "[\u201c\u201d\u201e]": '"',
    "[\u2010-\u2015\u2212]": "-",
    # Invisible marks, and the unassigned planes, whose bytes the backbone has no tokens for.
    "[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe00-\ufe0f\ufeff\U00040000-\U000bffff]": "",
}
#: Control characters count as white space, so a newline token only ever marks the format.
WHITE_SPACE = "[\x00-\x20\x7f-\x9f\u1680\u2028\u2029]+"


def _normalizer() -> normalizers.Normalizer:
    return normalizers.Sequence(
        [
            *(normalizers.Replace(Regex(found), plain) for found, plain in REPLACEMENTS.items()),
            normalizers.NFKC(),
            normalizers.Replace(Regex(WHITE_SPACE), " "),
            normalizers.Strip(),
        ]
    )


def _tokenizer(pretrained: str, rows: list[int] | None = None) -> Tokenizer:
    description = json.loads(pretrained) | {"added_tokens": [], "post_processor": None}
    model = description["model"]
    if rows is not None:
        pieces = {row: piece for piece, row in model["vocab"].items()}
        kept = model["vocab"] = {pieces[row]: i for i, row in enumerate(rows)}
        model["merges"] = [(a, b) for a, b in _merges(pretrained) if {a, b, a + b} <= kept.keys()]
    tokenizer = Tokenizer.from_str(json.dumps(description))
    tokenizer.normalizer = _normalizer()
    return tokenizer


def _merges(pretrained: str) -> list[list[str]]:
    merges = json.loads(pretrained)["model"]["merges"]
    return [merge.split(" ") if isinstance(merge, str) else merge for merge in merges]


def prune(pretrained: str, texts: Iterable[str], size: int) -> tuple[Tokenizer, list[int]]:
    """Also gives the backbone's row for each id.

    It keeps every byte, then the tokens that the texts use most, then the backbone's commonest.
    A token brings the ones that it is merged from, so it is still reached by the same merges.
    """
    rows: dict[str, int] = json.loads(pretrained)["model"]["vocab"]
    parts = {a + b: (a, b) for a, b in _merges(pretrained)}
    encodings = _tokenizer(pretrained).encode_batch(list(texts))
    counts = Counter(piece for encoding in encodings for piece in encoding.tokens)
    kept = {*SPECIAL, *(piece for piece in rows if len(piece) == 1)}

    def missing(piece: str) -> set[str]:
        return set() if piece in kept else {piece}.union(*map(missing, parts[piece]))

    for piece in sorted(parts, key=lambda piece: (-counts[piece], rows[piece])):
        is_reachable = NEWLINE not in piece and "\u0120\u0120" not in piece
        if is_reachable and len(kept) + len(needed := missing(piece)) <= size:
            kept |= needed
    chosen = [rows[piece] for piece in SPECIAL] + sorted(rows[p] for p in kept - {*SPECIAL})
    return _tokenizer(pretrained, chosen), chosen


def token_ids(tokenizer: Tokenizer) -> TokenIds:
    newline = tokenizer.get_vocab()[NEWLINE]
    return TokenIds(first=0, start=1, end=2, newline=newline, special=len(SPECIAL))
