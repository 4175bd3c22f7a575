"""Why an item was not made."""

from collections.abc import Iterable

from vocabgen.items import SkipCode

# In the order of the stages, so that a later code means a nearer miss.
_STAGES: tuple[SkipCode, ...] = (
    "not-in-text",
    "wrong-pos",
    "bad-target",
    "unsure-sense",
    "no-key",
    "no-passage",
    "cued",
    "no-distractors",
    "profile-unmet",
)


class Refusal(Exception):
    """A stage cannot do its work well for this target."""

    def __init__(self, code: SkipCode, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


def nearest_miss(refusals: Iterable[Refusal]) -> Refusal:
    """Of several tries at one target, the refusal of the one that got furthest."""
    return max(refusals, key=lambda each: _STAGES.index(each.code) if each.code in _STAGES else -1)
