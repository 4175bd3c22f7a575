"""Analyses that need complete data are done for each form in turn."""

from collections.abc import Callable

import numpy as np

from vocabgen.analysis.responses import Ints, NotEstimable, Scores, booklets
from vocabgen.pilots.item_analysis.case import Case
from vocabgen.pilots.item_analysis.records import Section
from vocabgen.wording import counted

MOST_FORMS, FEWEST_STUDENTS = 12, 10


def forms_of(case: Case) -> list[tuple[Ints, Ints]]:
    """The students and items of the forms that most students took."""
    case.require_fixed_forms()
    first, *others = booklets(case.scores)
    forms = [first, *(form for form in others if len(form[0]) >= FEWEST_STUDENTS)][:MOST_FORMS]
    if others and len(first[0]) < FEWEST_STUDENTS:
        raise NotEstimable(
            "incomplete", f"This needs {FEWEST_STUDENTS} students who all saw the same items."
        )
    return forms


def each_form(case: Case, analyse: Callable[[Scores, Ints], Section]) -> Section:
    """One section from each form's scores and items. Several forms' parts end in `_form_N`."""
    forms = forms_of(case)
    if len(forms) == 1 and len(forms[0][0]) == len(case.scores):
        return analyse(case.scores[np.ix_(*forms[0])], forms[0][1])
    whole = Section()
    for number, (students, items) in enumerate(forms, 1):
        form, ending = f"Form {number}", f"_form_{number}"
        size = f"{form} has {counted(len(students), 'student')} and {counted(len(items), 'item')}."
        try:
            part = analyse(case.scores[np.ix_(students, items)], items)
        except NotEstimable as error:
            part = Section(sentences=[error.message])
        whole.sentences.append(" ".join([size, *part.sentences]))
        whole.values.update({name + ending: value for name, value in part.values.items()})
        for name, sheet in part.tables.items():
            caption = f"{form}: {sheet.caption}"
            whole.tables[name + ending] = sheet.model_copy(update={"caption": caption})
        whole.plots.extend(p.model_copy(update={"title": f"{form}: {p.title}"}) for p in part.plots)
    if left := len(case.scores) - sum(len(students) for students, _ in forms):
        whole.sentences.append(f"Left out {counted(left, 'student')} who saw other sets of items.")
    return whole
