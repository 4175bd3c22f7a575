"""The published answer-copying indices, for pairs that there is already a reason to look at.

None is corrected for the number of pairs. To search a class, use `screening.screen`.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq

from vocabgen.analysis.counting import at_least
from vocabgen.analysis.nominal import any_option, option_marks
from vocabgen.analysis.responses import NOT_SHOWN, Choices, Floats, Mask
from vocabgen.analysis.scoring import Rule
from vocabgen.analysis.screening import option_chances
from vocabgen.analysis.wrong_matches import wrong_match_indices
from vocabgen.errors import InputError


@dataclass(frozen=True)
class CopyingIndices:
    """One entry for each (copier, source), on the items that both answered.

    g2, omega and z are standardised, so large is unusual; gbt and the K and S indices are
    probabilities, so small is. `undefined[pair, name]` says why an index is NaN.
    """

    shared: Floats
    matches: Floats
    identical_wrong: Floats
    wrong_copier: Floats
    wrong_source: Floats
    g2: Floats
    g2_expected: Floats
    omega: Floats
    omega_expected: Floats
    omega_sd: Floats
    z: Floats
    z_expected: Floats
    z_sd: Floats
    gbt: Floats
    k: Floats
    k1: Floats
    k2: Floats
    s1: Floats
    s2: Floats
    undefined: dict[tuple[int, str], str]


STANDARDISED = ("g2", "omega", "z")


def copying_indices(
    choices: Choices, rules: Sequence[Rule], pairs: ArrayLike, chances: Floats | None = None
) -> CopyingIndices:
    """Every index for each pair of rows (copier, source).

    Omega and the generalised binomial test take `chances`, as [student, item, option], such as
    `NominalFit.probability` gives. By default they are those that screening uses.
    """
    rows = np.asarray(pairs, dtype=int).reshape(-1, 2)
    if ((rows < 0) | (rows >= len(choices))).any() or (rows[:, 0] == rows[:, 1]).any():
        raise InputError("bad-pair", "A pair must be two different students of the class.")
    chosen, keys = option_marks(choices, rules)
    chances = option_chances(chosen, keys) if chances is None else chances
    answered, right = any_option(chosen), any_option(chosen & keys)
    counts, options = chosen.sum(axis=0), np.array([rule.options for rule in rules])
    columns: dict[str, list[float]] = defaultdict(list)
    undefined = {}
    for number, (copier, source) in enumerate(rows):
        both = answered[copier] & answered[source]
        same, wrong = choices[:, both] == choices[source, both], (answered & ~right)[:, both]
        pair = np.ix_([copier, source], both)
        found = {
            "shared": both.sum(),
            "matches": same[copier].sum(),
            "identical_wrong": (same & wrong)[copier].sum(),
            "wrong_copier": wrong[copier].sum(),
            "wrong_source": wrong[source].sum(),
        } | _all_matches(chosen[pair], keys[both], counts[both], chances[pair])
        if wrong[source].any():
            peers = (choices[:, both] != NOT_SHOWN).all(axis=1)
            tables = same[peers], right[:, both][peers], wrong[peers], options[both]
            found |= wrong_match_indices(*tables, peers[:copier].sum(), peers[:source].sum())
        for field in fields(CopyingIndices)[:-1]:
            columns[field.name].append(found.get(field.name, np.nan))
            if np.isnan(columns[field.name][-1]):
                undefined[number, field.name] = _reason(field.name, both, wrong[source])
    arrays = {f.name: np.array(columns[f.name], dtype=float) for f in fields(CopyingIndices)[:-1]}
    return CopyingIndices(**arrays, undefined=undefined)


def iso_contour(facility: Floats, score: int) -> tuple[float, Floats]:
    """Wesolowsky's ability, and its chances of right answers, which sum to the score."""

    def chances(log_ability: float) -> Floats:
        ability = np.exp(log_ability)
        values: Floats = (1 - (1 - facility) ** ability) ** (1 / ability)
        return values

    # The lowest and highest possible scores have no root, and take the limit.
    if score <= (facility == 1).sum():
        return 0.0, (facility == 1).astype(float)
    if score >= (facility > 0).sum():
        return np.inf, (facility > 0).astype(float)
    root = brentq(lambda log_ability: chances(log_ability).sum() - score, -20, 20)
    return float(np.exp(root)), chances(root)


def _all_matches(chosen: Mask, keys: Mask, counts: Floats, chances: Floats) -> dict[str, float]:
    """The indices on all matching answers. The first axis holds the copier and the source."""
    matches, scores = int((chosen[0] & chosen[1]).sum()), (chosen & keys).sum(axis=(1, 2))
    solved, failed = (counts * keys).sum(axis=1), (counts * ~keys).sum(axis=1)
    facility = solved / (solved + failed)
    # Each option's share of the right answers if it is a key, and of the wrong ones if not.
    shares = counts / np.maximum(np.where(keys, solved[:, None], failed[:, None]), 1)

    def spread(right: Floats) -> Floats:
        values: Floats = shares * np.where(keys, right[:, None], 1 - right[:, None])
        return values

    items, mean = len(facility), facility.sum()
    if scores[0] <= mean:
        frary = facility * scores[0] / max(mean, 1e-12)
    else:
        frary = 1 - (1 - facility) * (items - scores[0]) / (items - mean)
    first, second = (spread(iso_contour(facility, score)[1]) for score in scores)
    agree = (chances[0] * chances[1]).sum(axis=1)
    return (
        _standardise("g2", matches, spread(frary)[chosen[1]])
        | _standardise("omega", matches, chances[0][chosen[1]])
        | _standardise("z", matches - 0.5, (first * second).sum(axis=1))
        | {"gbt": at_least(np.array([matches]), agree[None])[0]}
    )


def _standardise(name: str, matches: float, chance: Floats) -> dict[str, float]:
    expected, sd = chance.sum(), np.sqrt(np.abs(chance @ (1 - chance)))
    index = (matches - expected) / sd if sd > 1e-6 else np.nan
    return {name: index, f"{name}_expected": expected, f"{name}_sd": sd}


def _reason(name: str, both: Mask, source_wrong: Mask) -> str:
    if not both.any():
        return "the two answered no item in common"
    if name in STANDARDISED:
        return "the scores leave no doubt about which answers match"
    if not source_wrong.any():
        return "the source has no wrong answers"
    return "those who saw the same items have too few different scores"
