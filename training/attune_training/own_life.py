"""Finds the replies in which ED's listeners, who were people, tell of a life of their own."""

import re

_HAVE = r"(?:'?ve| have| had|'?d)"
_ADVERBS = r"(?: (?:also|just|really|actually|always|usually|still|once|recently|often|too|do))*"

_OWN_LIFE = re.compile(
    "|".join(
        [
            r"\bmy (?!(?:god|gosh|goodness|lord|word|condolences|deepest|sympath\w+|heart"
            r"|friend[,.!]|opinion|advice|guess|best wishes|fingers|thoughts"
            r"|pleasure|that|what|how|i)\b)\w",
            r"\b(?:mine|myself|me too|me neither|me either|same here|been there|to me|for me)\b",
            r"\b(?:so|neither) (?:do|am|did|have|was) i\b",
            r"\b(?:when|whenever|since|time|until) i\b",
            r"\b(?:our|we (?:had|have a|went|used|were|got|did|just|live))\b",
            rf"\bi{_ADVERBS}{_HAVE}{_ADVERBS} (?:a|an|one|two|three|some|that|the|this|had|been"
            r"|never|not|done|seen|felt|lost|gone|got|tried|wanted|\d+)\b",
            rf"\bi{_ADVERBS} (?:was|used|remember|went|got|get(?! (?:it|that|you|what))|did|didn'?t"
            r"|live|lived|work|worked|go|miss|lost|bought|grew|took|saw|felt|found|had|own|eat"
            r"|play|watch|drive|need|try|tried|tend|keep|never|haven'?t|enjoy|loved|hated|wanted"
            r"|(?:love|like|hate)(?! (?:that|it|to hear|hearing|your|how you|the sound))"
            r"|(?:feel|felt) (?:the same|that way|like that)|can relate|know (?:the|that) feel\w*"
            r"|know (?:exactly )?(?:how (?:you|that|it)|what (?:that|it)))\b",
            r"\bi(?:'?m| am)(?: also)? (?:a|an|the same|like that|going (?!to (?:guess|assume|say))"
            r"|(?:\w+ )?(?:afraid|scared|terrified) of|in|at|from|married|single"
            r"|getting|planning)\b",
            r"\bi (?:wish i (?:had|was|were|could go)|can'?t (?:stand|wait))\b",
            r"\bi\b[^.!?]*\b(?:too|as well|either)\s*(?:[.!,]|$)",
        ]
    )
)


def tells_own_life(reply: str) -> bool:
    """A pattern match, which errs towards leaving a reply out."""
    return _OWN_LIFE.search(reply.lower().replace("\u2019", "'")) is not None
