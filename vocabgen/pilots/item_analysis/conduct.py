"""Unusually similar answers, and rushed ones. Neither proves anything about a student."""

import numpy as np

from vocabgen.analysis.copying import copying_indices
from vocabgen.analysis.effort import response_time_effort
from vocabgen.analysis.responses import Ints, NotEstimable
from vocabgen.analysis.screening import CAUTION, screen
from vocabgen.pilots.item_analysis.case import Case
from vocabgen.pilots.item_analysis.records import Section, Sheet, noted
from vocabgen.wording import counted

MOST_WITH_INDICES, LOW_EFFORT = 50, 0.9
INDICES = {
    "g2": "g2",
    "omega": "Omega",
    "z": "Wesolowsky's Z",
    "gbt": "GBT",
    "k": "K",
    "k1": "K1",
    "k2": "K2",
    "s1": "S1",
    "s2": "S2",
}


def copying(case: Case) -> Section:
    corrected = not case.wanted.uncorrected
    found = screen(case.choices, case.rules, corrected=corrected)
    sentences = [
        f"Of {counted(found.pairs_tested, 'pair')} of students, {len(found.pairs) or 'none'} "
        "answered more alike than chance explains.",
        "This allows for the number of pairs."
        if corrected
        else "This does not allow for the number of pairs, so honest classes have flags too.",
        f"{CAUTION} A row that was entered twice is flagged too.",
    ]
    if unscreened := len(found.unscreened):
        sentences.append(f"{counted(unscreened, 'student')} shared too few answers to compare.")
    tables = {}
    if len(found.pairs):
        tables["pairs"] = Sheet.of(
            "Pairs to look at, the most unusual first",
            student=("Student", found.pairs[:, 0] + 1),
            other_student=("And", found.pairs[:, 1] + 1),
            shared=("Both answered", found.shared),
            matches=("Same answer", found.matches),
            expected=("Expected", found.expected),
            identical_wrong=("Same and wrong", found.identical_wrong),
            p=("p", found.p),
        )
    asked = np.array(case.wanted.pairs, dtype=np.int64).reshape(-1, 2) - 1
    # With no flag and no pair named, there is nobody to give indices for.
    if len(pairs := np.vstack([asked, found.pairs[:MOST_WITH_INDICES]])):
        both_ways = np.hstack([pairs, pairs[:, ::-1]]).reshape(-1, 2)
        tables["indices"] = _indices(case, np.array(list(dict.fromkeys(map(tuple, both_ways)))))
    values = {"pairs_tested": found.pairs_tested, "flagged": len(found.pairs)}
    return Section(sentences=sentences, values={**values}, tables=tables)


def _indices(case: Case, pairs: Ints) -> Sheet:
    found = copying_indices(case.choices, case.rules, pairs)
    return Sheet.of(
        "Copying indices, in both directions",
        "Large values of the first three are unusual, and small values of the rest, which are "
        "probabilities. None allows for the number of pairs. They cover the pairs asked for, and "
        f"the first {MOST_WITH_INDICES} flagged.",
        student=("Student", pairs[:, 0] + 1),
        other_student=("Compared with", pairs[:, 1] + 1),
        **{name: (heading, getattr(found, name)) for name, heading in INDICES.items()},
        note=noted({pair: why for (pair, _), why in found.undefined.items()}, len(pairs)),
    )


def effort(case: Case) -> Section:
    if case.results.seconds is None:
        raise NotEstimable("no-times", "This needs the time that each answer took.")
    found = response_time_effort(case.results.seconds)
    low = int((found.effort < LOW_EFFORT).sum())
    untimed = dict.fromkeys(np.flatnonzero(found.timed == 0).tolist(), "no answer was timed")
    return Section(
        sentences=[
            f"{counted(low, 'student')} rushed more than {1 - LOW_EFFORT:.0%} of their items. An "
            "answer is rushed if it took under a tenth of the item's usual time, and under 10 "
            "seconds.",
            "This is a reason to look, never proof: a student who knows a word can be very quick.",
        ],
        values={"low_effort": low},
        tables={
            "students": Sheet.of(
                "Each student's effort",
                "Effort is the share of items that were not rushed.",
                student=case.student_column,
                effort=("Effort", found.effort),
                rushed=("Rushed", found.rushed.sum(axis=1)),
                timed=("Timed", found.timed),
                note=noted(untimed, len(found.timed)),
            )
        },
    )
