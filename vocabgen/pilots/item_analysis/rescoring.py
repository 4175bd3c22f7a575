"""The scoring rules behind some results, and corrections to them."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from vocabgen.analysis.responses import Scores
from vocabgen.analysis.scoring import Rule, score
from vocabgen.errors import InputError
from vocabgen.pilots.item_analysis.request import Correction
from vocabgen.pilots.results import Column, Results


def option_names(column: Column, count: int) -> list[str]:
    """Its options' texts, or letters where they are pictures or do not tell the options apart."""
    drawn = column.item and column.item.option_pictures
    if len(set(filter(None, column.options))) == count and not drawn:
        return list(column.options)
    return [ascii_uppercase[place] if count <= 26 else str(place + 1) for place in range(count)]


def rules_of(results: Results) -> list[Rule]:
    """The rules that gave the scores. Scores alone count as two options, wrong and right."""
    if results.choices is None:
        return [Rule(2, (1,))] * len(results.columns)
    rules = []
    for column, chosen, scored in zip(
        results.columns, results.choices.T, results.scores.T, strict=True
    ):
        # A column has room for one answer, but a key file may accept several.
        keys = set(np.unique(chosen[(scored == 1) & (chosen >= 0)]).tolist())
        if column.answer is not None and not (scored[chosen == column.answer] == 0).any():
            keys.add(column.answer)
        options = max(len(column.options), int(chosen.max(initial=0)) + 1)
        rules.append(Rule(options, tuple(sorted(keys)), dropped=not keys))
    return rules


def place_of(columns: Sequence[Column], item: str) -> int:
    """The column with this name, or else this number, which a report writes as Q7."""
    labels = [f"Q{number}" for number, c in enumerate(columns, 1) if c.item]
    place = _find(item, [c.name for c in columns], labels if len(labels) == len(columns) else [])
    if place is None:
        raise InputError(
            "unknown-item",
            f"There is no item `{item}`. Give its name, or a number from 1 to {len(columns)}.",
        )
    return place


def corrected(results: Results, rule: Rule, place: int, correction: Correction) -> Rule:
    """An item's original rule, after a correction."""
    if correction.keys and results.choices is None:
        raise InputError(
            "no-choices",
            "These results hold scores, not the options chosen, so a key cannot be changed. "
            "Drop the item instead.",
        )
    names = option_names(results.columns[place], rule.options)
    keys = {key: _find(key, names, ascii_uppercase[: len(names)]) for key in correction.keys}
    for key, found in keys.items():
        if found is None:
            raise InputError(
                "unknown-option",
                f"Item {correction.item} has no option `{key}`. It has {', '.join(names)}.",
            )
    accepted = tuple(sorted({key for key in keys.values() if key is not None})) or rule.keys
    return replace(rule, keys=accepted, dropped=correction.drop or not accepted)


def rescored(results: Results, changed: dict[int, Rule]) -> Scores:
    """The scores, with some items under new rules."""
    scores = results.scores.copy()
    for place, rule in changed.items():
        if results.choices is not None:
            scores[:, [place]] = score(results.choices[:, [place]], [rule])
        elif rule.dropped:
            scores[:, place] = np.nan
    return scores


def _find(wanted: str, names: Sequence[str], letters: Sequence[str]) -> int | None:
    """By name, by name in any case, by letter, and last by number."""
    if wanted in names:
        return names.index(wanted)
    numbers = [str(number) for number in range(1, len(names) + 1)]
    for spellings in (names, letters, numbers):
        folded = [name.casefold() for name in spellings]
        if wanted.strip().casefold() in folded:
            return folded.index(wanted.strip().casefold())
    return None
