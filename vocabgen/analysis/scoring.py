"""From options chosen to scores, by rules that can be corrected and applied again."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vocabgen.analysis.responses import NOT_SHOWN, Choices, Scores
from vocabgen.errors import InputError


@dataclass(frozen=True)
class Rule:
    """How one item is scored. Correct it with `dataclasses.replace`, and score again."""

    options: int
    keys: tuple[int, ...]  # Each of these options, from 0, earns the point.
    dropped: bool = False

    def __post_init__(self) -> None:
        if not (self.keys or self.dropped):
            raise InputError("no-key", "An item needs a key, unless it is dropped.")
        if not all(0 <= key < self.options for key in self.keys):
            raise InputError("bad-key", f"A key must be one of the item's {self.options} options.")


def score(choices: Choices, rules: Sequence[Rule]) -> Scores:
    """An omitted item scores 0. A dropped one is NaN throughout, so the columns stay in place."""
    if choices.shape[1] != len(rules):
        raise InputError(
            "bad-key", f"There are {choices.shape[1]} items, but keys for {len(rules)}."
        )
    scores = np.full(choices.shape, np.nan)
    for item, (chosen, rule) in enumerate(zip(choices.T, rules, strict=True)):
        if ((chosen < NOT_SHOWN) | (chosen >= rule.options)).any():
            raise InputError(
                "bad-option",
                f"Item {item + 1} has an answer that is none of its {rule.options} options.",
            )
        if not rule.dropped:
            scores[:, item] = np.where(chosen == NOT_SHOWN, np.nan, np.isin(chosen, rule.keys))
    return scores
