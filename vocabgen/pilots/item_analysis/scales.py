"""Students' abilities, and what each score means."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from vocabgen.analysis import ability
from vocabgen.analysis.conversion import equate, score_table
from vocabgen.analysis.logistic import ItemParameters
from vocabgen.analysis.responses import Ints, NotEstimable, Scores
from vocabgen.pilots.item_analysis.case import Case
from vocabgen.pilots.item_analysis.forms import each_form, forms_of
from vocabgen.pilots.item_analysis.models import based_on
from vocabgen.pilots.item_analysis.records import Section, Sheet, noted


def abilities(case: Case) -> Section:
    scores, model = case.scores, case.model
    columns: dict[str, tuple[str, Iterable[Any]]] = {}
    notes: dict[int, ability.StudentNote] = {}
    for name, heading, found in (
        ("ml", "ML", ability.ml(scores, model)),
        ("bayes_mode", "Bayes mode", ability.bayes_mode(scores, model)),
        ("eap", "EAP", ability.eap(scores, model)),
        ("wle", "WLE", ability.wle(scores, model)),
    ):
        columns |= {name: (heading, found.estimate), f"se_{name}": ("SE", found.se)}
        notes |= found.notes
    draws = ability.plausible_values(scores, model, seed=case.wanted.seed)
    tables = {
        "students": Sheet.of(
            "Each student's ability",
            "Use the WLE for one student: ML has no finite value at a perfect or zero score. "
            "Far below 0, lz marks an odd pattern of answers.",
            student=case.student_column,
            score=("Score", np.nansum(scores, axis=1).astype(int)),
            **columns,
            lz=("lz", ability.person_fit(scores, model).lz),
            note=noted(notes, len(scores)),
        ),
        "plausible_values": Sheet.of(
            "Plausible values",
            "These are random draws, for statistics of groups. Never use them as marks.",
            student=case.student_column,
            **{f"pv_{n}": (f"Draw {n}", column) for n, column in enumerate(draws.T, 1)},
        ),
    }
    return Section(sentences=based_on(case), values={"model": model.model}, tables=tables)


def conversion(case: Case) -> Section:
    model, first = case.model, forms_of(case)[0][1]

    def of_form(_: Scores, items: Ints) -> Section:
        form = model.take(items)
        if not form.known.any():
            raise NotEstimable("no-parameters", "None of its items has parameters.")
        table = score_table(form)
        tables = {
            "scores": Sheet.of(
                "From score to ability",
                "The score counts only the items that have parameters.",
                score=("Score", range(len(table.share))),
                share=("Expected share", table.share),
                eap=("EAP", table.eap),
                se=("SE", table.se),
                true_score_ability=("Ability with this true score", table.true_score_ability),
                note=noted(table.notes, len(table.share)),
            )
        }
        if not np.array_equal(items, first) and model.known[first].any():
            tables["equating"] = equating(form, model.take(first), "form 1")
        return Section(tables=tables)

    section = each_form(case, of_form)
    return section.model_copy(update={"sentences": [*based_on(case), *section.sentences]})


def equating(source: ItemParameters, target: ItemParameters, name: str) -> Sheet:
    found = equate(source, target)
    return Sheet.of(
        f"Equivalent scores on {name}",
        score=("Score", range(len(found.true_score))),
        true_score=("By true score", found.true_score),
        observed_score=("By observed score", found.observed_score),
    )
