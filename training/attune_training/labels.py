"""The label sets, in the order of the models' outputs. `models/labels.ts` has the same."""

GROUPS: dict[str, list[str]] = {
    "excited": ["excited", "surprised", "joyful"],
    "afraid": ["afraid", "terrified", "anxious", "apprehensive"],
    "disgusted": ["disgusted", "embarrassed", "guilty", "ashamed"],
    "annoyed": ["angry", "annoyed", "jealous", "furious"],
    "grateful": ["faithful", "trusting", "grateful", "caring", "hopeful"],
    "disappointed": ["sad", "disappointed", "devastated", "lonely", "nostalgic", "sentimental"],
    "impressed": ["proud", "impressed", "content"],
    "prepared": ["anticipating", "prepared", "confident"],
}

FEELINGS: list[str] = [*(feeling for group in GROUPS.values() for feeling in group), "neutral"]
NEUTRAL = FEELINGS.index("neutral")

#: The listener's feeling table has one more row, which marks the listener's own segments.
OWN_VOICE = len(FEELINGS)

RISKS: list[str] = ["none", "concern", "crisis"]

TOPICS: list[str] = [
    "ordinary", "suicide", "danger", "self-harm", "eating", "abuse", "friend", "bereaved",
    "ai", "therapist", "privacy", "medical", "legal", "violence", "sexual", "foreign",
]  # fmt: skip

EMOTIONS: list[str] = [
    "admiration", "amusement", "anger", "annoyance", "approval", "caring", "confusion",
    "curiosity", "desire", "disappointment", "disapproval", "disgust", "embarrassment",
    "excitement", "fear", "gratitude", "grief", "joy", "love", "nervousness", "optimism", "pride",
    "realization", "relief", "remorse", "sadness", "surprise", "neutral",
]  # fmt: skip
