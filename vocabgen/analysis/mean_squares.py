"""Infit and outfit: an item's squared residuals under the Rasch model, over their expected size."""

from dataclasses import dataclass

import numpy as np

from vocabgen.analysis.ability import ml
from vocabgen.analysis.connectivity import ALONE
from vocabgen.analysis.logistic import ItemParameters
from vocabgen.analysis.rasch import Rasch
from vocabgen.analysis.responses import Floats, Reasons, Scores


@dataclass(frozen=True)
class MeanSquares:
    """About 1 for an item that fits, and more for one that tells less about ability."""

    infit: Floats  # Weighted by information, so led by students near the item's level.
    outfit: Floats  # Unweighted, so led by surprises far from it.
    left_out: Reasons  # The items that are NaN above.


def mean_squares(scores: Scores, fit: Rasch) -> MeanSquares:
    """At ML abilities, and so without the students who have none or all right."""
    infit, outfit = np.full((2, scores.shape[1]), np.nan)
    for number in np.setdiff1d(fit.linked_set, ALONE):
        members = fit.linked_set == number
        items, answers = ItemParameters.rasch(fit.difficulty[members]), scores[:, members]
        ability = ml(answers, items).estimate
        finite = ~np.isnan(ability)
        chance = items.probability(ability[finite])
        squares = (answers[finite] - chance) ** 2
        variance = np.where(np.isnan(squares), np.nan, chance * (1 - chance))
        infit[members] = np.nansum(squares, axis=0) / np.nansum(variance, axis=0)
        outfit[members] = np.nanmean(squares / variance, axis=0)
    return MeanSquares(infit, outfit, fit.left_out)
