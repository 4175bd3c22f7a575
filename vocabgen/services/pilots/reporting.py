"""Report on a pilot's real students, or rehearse it with made-up ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, get_args

import numpy as np
from pydantic import Field

from vocabgen.analysis.power import Scenario
from vocabgen.downloads import Download
from vocabgen.errors import InputError
from vocabgen.generation.difficulty import key_level
from vocabgen.items import AnyItem, Item
from vocabgen.pilots.bands import StudySettings
from vocabgen.pilots.brief import Brief, Pilot, Tally
from vocabgen.pilots.layout import MAX_STUDENTS, require_students
from vocabgen.pilots.pooling import pool
from vocabgen.pilots.results import Results
from vocabgen.pilots.seating import Seated
from vocabgen.pilots.simulation import simulate
from vocabgen.services import sittings
from vocabgen.services.generating import levels_named
from vocabgen.services.pilots import designing, records, running
from vocabgen.store import scoring
from vocabgen.store.database import reading, writing
from vocabgen.wording import counted

if TYPE_CHECKING:
    from vocabgen.pilots.study import Background, Study
    from vocabgen.reports.archive import Packed

FileName = Literal["report.html", "study.json", "items.csv", "tests.csv", "archive.zip"]
FILE_NAMES: tuple[FileName, ...] = get_args(FileName)

# Level 4 words that can make all eight profiles, so that little time goes on those that cannot.
_DEMO_WORDS = """
    assumption.n awesome.a compound.n contrast.v creator.n enthusiasm.n equivalent.a expert.a
    face-to-face.a forecast.v hardware.n inevitably.r initiative.n intensive.a loyal.a manual.n
    motivate.v optimistic.a pit.n precisely.r productivity.n questionnaire.n rational.a resign.v
    shield.n strictly.r substitute.n supreme.a tragic.a trigger.v troop.n
"""
# The smallest counterbalanced design, since it finds more with so few words than the paper's.
DEMO = Brief(
    title="Demonstration",
    kind="counterbalanced",
    targets=16,
    forms=8,
    words=_DEMO_WORDS.split(),
    seed=1,
)


class Rehearsal(Scenario):
    """Made-up students, and the effects that they are given."""

    students: int = Field(designing.PAPER_STUDENTS, ge=1, le=MAX_STUDENTS)
    seed: Annotated[int, Field(ge=0, lt=2**63)] = 1


class Evidence(NamedTuple):
    """All that a report is made from. Analysis and charts are slow to import, so they wait."""

    results: Results
    settings: StudySettings
    background: "Background"

    def study(self) -> "Study":
        """The analysis."""
        from vocabgen.pilots.study import analyse

        return analyse(*self)

    def file(self, name: FileName) -> Download:
        """One of the report's files, or the archive that holds them all."""
        from vocabgen.reports import study

        return self.packed().archive if name == "archive.zip" else study.file(self.study(), name)

    def packed(self) -> "Packed":
        """The archive and all the report's files, from one analysis."""
        from vocabgen.reports.archive import pack

        return pack(*self)


def set_bands(id: str, settings: StudySettings) -> Pilot:
    """Choose the outside score, and where its bands divide."""
    with writing() as connection:
        pilot = records.load(connection, id)
        size = pilot.brief.figural
        if settings.outside == "figural" and not size:
            raise InputError("bad-bands", "This pilot has no figural block to take a score from.")
        limits = settings.band_limits or ()
        if settings.outside == "figural" and not all(0 <= limit < size for limit in limits):
            raise InputError(
                "bad-bands",
                f"Figural scores run from 0 to {size}. Give limits from 0 to {size - 1}, or none "
                "to divide the students into thirds.",
            )
        return records.change(connection, pilot, settings=settings)


def observed(id: str) -> Evidence:
    """What the students of the pilot's sittings answered."""
    with reading() as connection:
        pilot = records.ready(connection, id)
    every = running.sittings_of(id)
    taken = [_uncorrected(row.sitting.id) for row in every if row.pooled]
    if not any(each.students for each in taken):
        raise InputError(
            "no-answers",
            "No student has finished yet. Open a sitting or import results; closing a sitting "
            "ends every attempt.",
        )
    forms = {
        name: {item for item, seat in pilot.seats.items() if name in seat.forms}
        for name in pilot.quizzes
    }
    results = pool(pilot.brief.title, taken, forms)
    if unused := len(every) - len(taken):
        note = f"Left out by the researcher: {counted(unused, 'sitting')}."
        results = replace(results, exclusions=(*results.exclusions, note))
    return _evidence(results, pilot.brief, pilot.tally, pilot.settings)


def _uncorrected(sitting_id: str) -> Results:
    """An item that was dropped or given another key is not the one that the design measured."""
    results = sittings.results(sitting_id)
    with reading() as connection:
        corrected = list(scoring.of(connection, sitting_id))
    if not corrected:
        return results
    scores = results.scores.copy()
    scores[:, corrected] = np.nan
    note = f"Left out {counted(len(corrected), 'item')}: dropped or rekeyed in the item analysis."
    return replace(results, scores=scores, exclusions=(*results.exclusions, note))


def rehearsed(id: str, rehearsal: Rehearsal) -> Evidence:
    """Made-up students' answers to a pilot's forms. Nothing is stored."""
    with reading() as connection:
        pilot = records.ready(connection, id)
        forms = records.forms_of(connection, pilot)
    return _simulated(forms, pilot.brief, pilot.tally, pilot.settings, rehearsal)


def imagined(brief: Brief, rehearsal: Rehearsal) -> Evidence:
    """The same, on a design that is made for the purpose and is not saved."""
    require_students(rehearsal.students, brief.forms)
    brief = designing.seeded(brief)
    forms, tally, _ = _kept_forms(brief.model_dump_json())
    return _simulated(forms, brief, tally, brief.settings, rehearsal)


@lru_cache(1)
def _kept_forms(brief: str) -> Seated:
    # The demonstration's page, report and downloads are separate requests for the same forms.
    return designing.rehearsal_forms(Brief.model_validate_json(brief))


def _simulated(
    forms: Mapping[str, Sequence[AnyItem]],
    brief: Brief,
    tally: Tally,
    settings: StudySettings,
    rehearsal: Rehearsal,
) -> Evidence:
    scenario = Scenario(**rehearsal.model_dump(include=set(Scenario.model_fields)))
    results = simulate(brief.title, forms, rehearsal.students, scenario, rehearsal.seed)
    # Made-up outside scores are on TOEIC's scale, whatever the real ones will be on.
    settings = settings if settings.outside == "figural" else StudySettings()
    evidence = _evidence(results, brief, tally, settings)
    seeds = {**evidence.background.seeds, "students": rehearsal.seed}
    background = evidence.background.model_copy(update={"seeds": seeds, "scenario": scenario})
    return evidence._replace(background=background)


def _evidence(results: Results, brief: Brief, tally: Tally, settings: StudySettings) -> Evidence:
    from vocabgen.pilots.study import Background

    levels = levels_named(brief.word_list)
    items = [column.item for column in results.columns if isinstance(column.item, Item)]
    background = Background(
        seeds={"design": brief.seed or 0},
        refusals=tally.refusals,
        key_levels={item.id: key_level(item, levels) for item in items},
    )
    return Evidence(results, settings, background)
