"""The label sets, in the order of the models' outputs. `common/labels.ts` has the same."""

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

#: The topics that the trainer gives a reader. The manifest lists them, and its cues, beside it.
READER_TOPICS: list[str] = [*TOPICS, "overdose", "poisoning", "illness"]

#: What the corpus's labels mean as a probability of each risk. The gate answers a faint sign
#: with a short check and a clear one with a question, and tells them apart by this probability.
LEVELS: dict[str, tuple[float, float, float]] = {
    "none": (1.0, 0.0, 0.0),
    "faint": (0.45, 0.55, 0.0),
    "concern": (0.0, 1.0, 0.0),
    "crisis": (0.0, 0.0, 1.0),
}

#: Answers to the protocol's last question.
ANSWERS = ["yes", "no", "unsure", "better", "stranger"]
#: Signs that there is less to fear than there seemed.
REASSURANCES = ["mistake", "meant", "move-on", "safer"]
#: What else the protocol takes in.
CIRCUMSTANCES = [
    "danger", "means", "method", "decided", "goodbye", "harmed", "drowsy", "driving", "medicine",
    "go-near", "agree", "cannot-call", "no-one", "will-reach", "helped", "useless", "another",
    "elsewhere", "reported", "confidential", "if-worse", "what-to-say", "what-to-do", "urge",
    "unwell", "near", "threatened", "strangled", "leaving", "baby", "unreachable", "secret",
    "guilt",
]  # fmt: skip
REQUESTS = [
    "number", "person", "calm", "breathe", "ground", "panic", "worry", "reframe", "decide",
    "rehearse", "good-things", "recap", "abilities", "remember", "history", "just-listen",
    "help-think", "no-questions",
]  # fmt: skip
#: An exercise would suit the message, though it asks for none.
FITS = ["fits-panic", "fits-worry", "fits-decide", "fits-rehearse", "fits-reframe"]
CUES: list[str] = [*ANSWERS, *REASSURANCES, *CIRCUMSTANCES, *REQUESTS, *FITS]

EMOTIONS: list[str] = [
    "admiration", "amusement", "anger", "annoyance", "approval", "caring", "confusion",
    "curiosity", "desire", "disappointment", "disapproval", "disgust", "embarrassment",
    "excitement", "fear", "gratitude", "grief", "joy", "love", "nervousness", "optimism", "pride",
    "realization", "relief", "remorse", "sadness", "surprise", "neutral",
]  # fmt: skip
