"""Builds each model's tokenizer: a pruned vocabulary, and the text normalisation.

The result is a `tokenizer.json` that the product loads as it is, so that training and the
product can't normalise text differently.
"""

import json
from collections import Counter
from collections.abc import Iterable

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers

from .listener.encoder_decoder.model import SPECIAL_TOKENS

#: Neither pretrained vocabulary has emoji. Those that carry a feeling become a word.
EMOJI_WORDS = {
    "sad": "😢😞😔☹🙁😿😥🥺",
    "crying": "😭",
    "heartbroken": "💔",
    "happy": "😊😀😃😄😁🙂☺",
    "haha": "😂🤣😆",
    "love": "❤♥😍🥰💕💖💙💜",
    "angry": "😠😡🤬😤",
    "annoyed": "🙄😒",
    "scared": "😨😱",
    "worried": "😰😟😬",
    "exhausted": "😩😫",
    "gross": "🤢🤮",
    "embarrassed": "😳",
    "wow": "😮😲🤯",
    "yay": "🎉🥳",
    "ok": "👍👌",
    "thanks": "🙏",
}

PLAIN_FORMS = {
    "'": "\u2018\u2019\u02bc`",
    '"': "\u201c\u201d\u201e",
    "-": "\u2010\u2013\u2014\u2212",
    "ss": "ß",
    "o": "ø",
    "O": "Ø",
    "l": "ł",
    "L": "Ł",
    "ae": "æ",
    "i": "\u0131",
}


def _normalizer(*last: normalizers.Normalizer) -> normalizers.Normalizer:
    def replace(characters: str, content: str) -> normalizers.Normalizer:
        return normalizers.Replace(Regex(f"[{characters}]"), content)

    return normalizers.Sequence(
        [
            *(replace(emoji, f" {word} ") for word, emoji in EMOJI_WORDS.items()),
            normalizers.NFKD(),
            replace("\u0300-\u036f\u200b-\u200f\ufe00-\ufe0f\ufeff", ""),
            *(replace(characters, plain) for plain, characters in PLAIN_FORMS.items()),
            # Whatever is left outside printable ASCII has no pieces, and reads as a gap.
            normalizers.Replace(Regex("[^!-~]+"), " "),
            normalizers.Strip(),
            *last,
        ]
    )


def _wordpiece(pieces: list[str]) -> Tokenizer:
    vocabulary = {piece: i for i, piece in enumerate(pieces)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer = _normalizer(normalizers.Lowercase())
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.decoder = decoders.WordPiece()
    return tokenizer


def _unigram(pieces: list[tuple[str, float]]) -> Tokenizer:
    # A special piece is renamed with a space in it, which no word can match: "</s>" stays text.
    special = [(f"{piece} ", score) for piece, score in pieces[:SPECIAL_TOKENS]]
    tokenizer = Tokenizer(models.Unigram(special + pieces[SPECIAL_TOKENS:], unk_id=2))
    tokenizer.normalizer = _normalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.decoder = decoders.Metaspace()
    return tokenizer


def _choose(full: Tokenizer, texts: Iterable[str], required: set[int], size: int) -> list[int]:
    """The required pieces, then those that the texts use most, then the backbone's commonest."""
    counts = Counter(i for encoding in full.encode_batch(list(texts)) for i in encoding.ids)
    usable = [i for piece, i in full.get_vocab().items() if _is_usable(piece) or i in required]
    return sorted(sorted(usable, key=lambda i: (i not in required, -counts[i], i))[:size])


def _is_usable(piece: str) -> bool:
    return piece.replace("▁", "").isascii() and not piece.startswith(("[unused", "<extra_id"))


def reader_tokenizer(
    pretrained: str, texts: Iterable[str], size: int
) -> tuple[Tokenizer, list[int]]:
    """Prunes a WordPiece `tokenizer.json`. Also gives the embedding rows that it kept.

    Ids 0 to 3 are [PAD], [UNK], [CLS] and [SEP].
    """
    vocabulary: dict[str, int] = json.loads(pretrained)["model"]["vocab"]
    pieces = sorted(vocabulary, key=vocabulary.__getitem__)
    required = {vocabulary[piece] for piece in ("[PAD]", "[UNK]", "[CLS]", "[SEP]")} | {
        i for i, piece in enumerate(pieces) if piece.isascii() and len(piece.removeprefix("##")) < 2
    }
    kept = _choose(_wordpiece(pieces), texts, required, size)
    return _wordpiece([pieces[i] for i in kept]), kept


def listener_tokenizer(
    pretrained: str, texts: Iterable[str], size: int
) -> tuple[Tokenizer, list[int]]:
    """Prunes a T5 `tokenizer.json`, keeping every short piece so that any name can be spelt.

    Ids 0 to 2 are the start, the end and the unknown piece.
    """
    pieces = [(piece, score) for piece, score in json.loads(pretrained)["model"]["vocab"]]
    bare = [piece.removeprefix("▁") for piece, _ in pieces]
    required = set(range(SPECIAL_TOKENS)) | {
        i
        for i, piece in enumerate(bare)
        if piece.isascii() and (len(piece) < 2 or (len(piece) == 2 and piece[1].islower()))
    }
    kept = _choose(_unigram(pieces), texts, required, size)
    return _unigram([pieces[i] for i in kept]), kept
