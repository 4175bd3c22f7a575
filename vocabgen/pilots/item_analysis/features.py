"""The LLTM: how much of the items' difficulty their features explain."""

from dataclasses import replace

import numpy as np

from vocabgen.analysis.lltm import agreement, lltm
from vocabgen.analysis.random_lltm import RandomLltm, random_lltm
from vocabgen.analysis.responses import Floats, NotEstimable
from vocabgen.errors import InputError
from vocabgen.items import Item
from vocabgen.pilots.importing.wording import listed
from vocabgen.pilots.item_analysis.case import Beside, Case
from vocabgen.pilots.item_analysis.conditional import stated, values_of
from vocabgen.pilots.item_analysis.records import Section, Sheet, noted
from vocabgen.pilots.item_analysis.summary import UNLINKED_MARGINAL
from vocabgen.reports.tables import number
from vocabgen.wording import counted

MEASURES = {"RPD": "fk_grade", "SIM": "similarity", "DWD": "distractor_level"}

# Each item's features, by its place.
Rows = dict[int, dict[str, float]]


def explain(case: Case) -> Section:
    rows, sentences = _design(case)
    if left := np.count_nonzero(case.answers) - len(rows):
        sentences.append(f"Left out {counted(int(left), 'item')} without features.")
    names, features, lost = _independent(rows)
    if lost:
        sentences.append(
            f"{listed(lost)} cannot be told from the other features, as when every item has the "
            "same number of them. The other weights are measured against that."
        )
    case = _narrowed(case, list(rows))
    section = Section(sentences=sentences)
    predicted, failures = None, []
    for add in (_add_random, _add_fixed):
        try:
            predicted = add(section, case, names, features)
        except NotEstimable as error:
            failures.append(error)
    if predicted is None:
        raise failures[0]
    try:
        _add_agreement(section, case, predicted)
    except NotEstimable as error:
        failures.append(error)
    section.sentences.extend(dict.fromkeys(error.message for error in failures))
    return section


def _design(case: Case) -> tuple[Rows, list[str]]:
    columns = {n: c for n, c in enumerate(case.results.columns) if case.answers[n]}
    if design := case.beside.design:
        if missing := [column.name for column in columns.values() if column.name not in design]:
            raise InputError("bad-design", f"The design has no row for {listed(missing)}.")
        return {place: dict(design[column.name]) for place, column in columns.items()}, []
    own = {n: c.item.features for n, c in columns.items() if c.item and c.item.features}
    words = {n: c.item for n, c in columns.items() if isinstance(c.item, Item)}
    if len(own) >= max(len(words), 1):
        return own, []
    if not words:
        raise NotEstimable(
            "no-features", "This needs items that vocabgen made, or a file of the items' features."
        )
    if all("X" not in item.profile for item in words.values()):
        rows = {
            place: {f: float(letter == "H") for f, letter in zip(MEASURES, i.profile, strict=True)}
            for place, i in words.items()
        }
        return rows, ["Each weight is what a high RPD, SIM or DWD adds, against a low one."]
    rows = {
        place: {factor: getattr(item.measures, name) for factor, name in MEASURES.items()}
        for place, item in words.items()
        if item.measures.fk_grade is not None
    }
    return rows, [
        "Some items are neither low nor high, so each weight is for one unit of a measure: a "
        "reading grade for RPD, a cosine of 1 for SIM, and a word level for DWD."
    ]


def _independent(rows: Rows) -> tuple[list[str], Floats, list[str]]:
    """The features whose effects can be told apart, their values, and the others that occur."""
    names = list(dict.fromkeys(name for row in rows.values() for name in row))
    kept, lost, table = [], [], np.ones((len(rows), 1))
    for name in names:
        values = np.array([row.get(name, 0.0) for row in rows.values()])
        if not values.any():
            continue
        wider = np.column_stack([table, values / np.abs(values).max()])
        if np.linalg.matrix_rank(wider, rtol=1e-7) == wider.shape[1]:
            kept.append(name)
            table = wider
        else:
            lost.append(name)
    if not kept:
        raise NotEstimable("confounded", "All the items have the same features.")
    return kept, np.array([[row.get(name, 0.0) for name in kept] for row in rows.values()]), lost


def _narrowed(case: Case, places: list[int]) -> Case:
    columns = [case.results.columns[place] for place in places]
    results = replace(case.results, columns=columns, scores=case.scores[:, places], choices=None)
    narrow = Case(results, case.wanted, (), Beside())
    narrow.labels = [case.labels[place] for place in places]
    return narrow


def _add_random(section: Section, case: Case, names: list[str], features: Floats) -> Floats:
    fit = random_lltm(case.scores, features)
    section.sentences.extend(_effect(fit, place, name) for place, name in enumerate(names))
    section.values.update(
        intercept=fit.intercept,
        student_variance=fit.student_variance,
        item_variance=fit.item_variance,
        df=int(fit.df),
        loglik=float(fit.loglik),
    )
    section.tables["random"] = Sheet.of(
        "Logits of difficulty for each feature, with random item effects",
        f"Judge the features by this table. What they leave unexplained has an SD of "
        f"{number(fit.item_variance**0.5)} logits.",
        feature=("Feature", names),
        weight=("Weight", fit.weight),
        se=("SE", fit.se),
        lower=("95% from", fit.interval[:, 0]),
        upper=("to", fit.interval[:, 1]),
        t=("t", fit.t),
        p=("p", fit.p),
    )
    return fit.difficulty


def _effect(fit: RandomLltm, place: int, name: str) -> str:
    weight, (low, high) = fit.weight[place], fit.interval[place]
    size = f"{number(weight)} logits (95% interval {number(low)} to {number(high)})"
    if fit.p[place] >= 0.05:
        return f"“{name}” has no clear effect on difficulty: {size}."
    return f"“{name}” makes an item {'harder' if weight > 0 else 'easier'}: {size}."


def _add_fixed(section: Section, case: Case, names: list[str], features: Floats) -> Floats:
    case.require_fixed_forms()
    fit = lltm(case.scores, features)
    section.values["fixed_loglik"] = float(fit.loglik)
    note = "It assumes that the features explain everything, so its errors are too small."
    if test := fit.against_rasch:
        section.values.update({f"fixed_{name}": v for name, v in values_of(test).items()})
        note += f" Against the Rasch model, {stated(test)}."
    section.tables["fixed"] = Sheet.of(
        "The fixed LLTM, by conditional ML",
        note,
        feature=("Feature", names),
        weight=("Weight", fit.weight),
        se=("SE", fit.se),
    )
    return fit.difficulty


def _add_agreement(section: Section, case: Case, predicted: Floats) -> None:
    if case.rasch.linked_set.max():
        section.sentences.append(UNLINKED_MARGINAL)
    found = agreement(case.rasch, predicted)
    # The usual cut for Cook's distance.
    odd = np.flatnonzero(found.cooks_distance > 4 / np.isfinite(found.residual).sum())
    section.sentences.append(
        f"The features explain {found.r_squared:.0%} of the differences in Rasch difficulty "
        f"(r = {number(found.r)})."
    )
    if len(odd):
        names = listed([case.labels[item] for item in odd])
        section.sentences.append(f"By Cook's distance, these depart most from that: {names}.")
    section.values.update(r=found.r, adjusted_r_squared=found.adjusted_r_squared)
    section.tables["items"] = Sheet.of(
        "Rasch difficulty against what the features predict",
        "A positive residual means harder than its features say.",
        item=case.item_column,
        rasch=("Rasch", case.rasch.difficulty),
        predicted=("LLTM", predicted),
        residual=("Residual", found.residual),
        cooks_distance=("Cook's distance", found.cooks_distance),
        note=noted(found.left_out, len(case.items)),
    )
