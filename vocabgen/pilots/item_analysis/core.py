"""The analysis that every set of results gets. It is quick."""

from collections.abc import Sequence

import numpy as np

from vocabgen.analysis.classical import classical
from vocabgen.analysis.mean_squares import mean_squares
from vocabgen.analysis.responses import NotEstimable
from vocabgen.pilots.item_analysis import judging, sections, summary
from vocabgen.pilots.item_analysis.case import Beside, Case
from vocabgen.pilots.item_analysis.records import (
    ClassicalItem,
    ClassicalPart,
    ItemAnalysis,
    RaschPart,
    TwoPlPart,
    figure,
    figures,
)
from vocabgen.pilots.item_analysis.request import EXTRAS, Correction, Wanted
from vocabgen.pilots.results import Results

# Past this many items a 2PL takes long, and with few answers to each it will not converge.
QUICK_2PL_ITEMS = 200
DEFAULT, NOTHING = Wanted(), Beside()


def analyse(
    results: Results,
    wanted: Wanted = DEFAULT,
    corrections: Sequence[Correction] = (),
    beside: Beside = NOTHING,
) -> ItemAnalysis:
    """Judge every item, and add the further analyses that are wanted."""
    case = Case(results, wanted, corrections, beside)
    statistics, rasch = _classical(case), _rasch(case)
    items, flags = judging.judge_items(case, rasch)
    return ItemAnalysis(
        title=results.title,
        simulated=results.simulated,
        adaptive=wanted.adaptive,
        students=len(results.students),
        answers_per_item=case.answers_per_item,
        summary=summary.findings(case, statistics, items),
        notes=summary.cautions(case, statistics, rasch),
        classical=statistics,
        rasch=rasch,
        twopl=_twopl(case),
        flags=flags,
        items=items,
        corrections=case.corrections,
        sections=sections.run(case),
        names=[student.label for student in results.students] if wanted.names else None,
    )


def _classical(case: Case) -> ClassicalPart:
    try:
        case.require_fixed_forms()
        found = classical(case.scores)
    except NotEstimable as error:
        items = [ClassicalItem(item=item, reason=error.code) for item in case.items]
        return ClassicalPart(items=items, reason=error.message)
    reasons = found.undefined
    return ClassicalPart(
        alpha=found.alpha,
        score_mean=found.score_mean,
        score_sd=found.score_sd,
        items=[
            ClassicalItem(
                item=item,
                facility=figure(found.facility[place]),
                rit=figure(found.rit[place]),
                rir=figure(found.rir[place]),
                alpha_if_dropped=figure(found.alpha_if_dropped[place]),
                reason=reasons.get(place),
            )
            for place, item in enumerate(case.items)
        ],
        reason="Alpha needs two or more items, and students whose scores differ."
        if found.alpha is None
        else None,
    )


def _rasch(case: Case) -> RaschPart:
    blank = [None] * len(case.items)
    empty = RaschPart.model_validate(
        dict.fromkeys(("difficulty", "se", "infit", "outfit", "linked_set", "item_reasons"), blank)
        | {"method": "marginal" if case.wanted.adaptive else "conditional"}
    )
    try:
        found = _marginal_rasch(case) if case.wanted.adaptive else _conditional_rasch(case)
    except NotEstimable as error:
        found = {"reason": error.message}
    return empty.model_copy(update=found)


def _conditional_rasch(case: Case) -> dict[str, object]:
    fit = case.rasch
    squares, reasons = mean_squares(case.scores, fit), fit.left_out
    unlinked = (
        f"The items fall into {fit.linked_set.max() + 1} unlinked sets, as when forms share no "
        "items. Each set has a Rasch scale of its own, so compare difficulties only within a set."
    )
    return {
        "difficulty": figures(fit.difficulty),
        "se": figures(fit.se),
        "infit": figures(squares.infit),
        "outfit": figures(squares.outfit),
        "linked_set": [None if number < 0 else number + 1 for number in fit.linked_set.tolist()],
        "item_reasons": [reasons.get(place) for place in range(len(case.items))],
        "loglik": float(fit.loglik),
        "reason": unlinked if fit.linked_set.max() else None,
    }


def _marginal_rasch(case: Case) -> dict[str, object]:
    fit = case.fit("rasch")
    if not fit.converged:
        raise NotEstimable("not-converged", "The Rasch model did not converge on these answers.")
    # Centring changes the errors too, as it removes what all the difficulties share.
    covariance = fit.covariance[1, :, 1][np.ix_(fit.known, fit.known)]
    se = np.full(len(case.items), np.nan)
    se[fit.known] = np.sqrt(covariance.diagonal() - 2 * covariance.mean(0) + covariance.mean())
    return {
        "difficulty": figures(fit.difficulty - np.nanmean(fit.difficulty)),
        "se": figures(se),
        "linked_set": [1 if known else None for known in fit.known],
        "item_reasons": [fit.notes.get(place) for place in range(len(case.items))],
        "loglik": float(fit.loglik),
        "reason": None if fit.linked else summary.UNLINKED_MARGINAL,
    }


def _twopl(case: Case) -> TwoPlPart:
    asked = "2pl" in case.wanted.extras
    needed = EXTRAS["2pl"].students
    if len(case.items) > QUICK_2PL_ITEMS and case.answers_per_item < needed and not asked:
        return TwoPlPart(
            reason=f"The 2PL needs about {needed} answers to each item, and is slow with so many "
            "items. Ask for `2pl` by name to try it."
        )
    try:
        fit = case.fit("2pl")
    except NotEstimable as error:
        return TwoPlPart(reason=error.message)
    doubts = " ".join(summary.doubts(case, fit))
    return TwoPlPart(loglik=figure(fit.loglik), converged=fit.converged, reason=doubts or None)
