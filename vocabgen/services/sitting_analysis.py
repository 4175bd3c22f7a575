"""Item analysis of a sitting. Its corrections are stored, and its statistics go to the bank."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from vocabgen.analysis.scoring import Rule
from vocabgen.analysis.verdicts import Verdict
from vocabgen.errors import ConflictError, InputError
from vocabgen.pilots.answering import marked_again
from vocabgen.pilots.item_analysis import core, rescoring
from vocabgen.pilots.item_analysis.records import ItemAnalysis
from vocabgen.pilots.item_analysis.request import Correction, Wanted
from vocabgen.pilots.item_analysis.summary import FOR_CORRELATIONS, FOR_DIFFICULTY, VERDICTS
from vocabgen.pilots.results import Results
from vocabgen.services import bank, refitting, sittings
from vocabgen.services.item_analysis import File, read_beside
from vocabgen.store import attempts, bank_search, scoring
from vocabgen.store.database import reading, writing
from vocabgen.store.item_statistics import Statistics
from vocabgen.store.scoring import Scoring

# In any other kind of sitting, a student's items depend on their answers.
FIXED_KINDS = ("fixed", "one-way")
CORRECTED = "The correction is stored, and the marks and marked papers follow it."


def analyse(
    sitting_id: str,
    wanted: Wanted = core.DEFAULT,
    design: File | None = None,
    groups: File | None = None,
) -> ItemAnalysis:
    """Analyse the finished attempts, and bring the bank's statistics up to date."""
    sitting = sittings.get(sitting_id)
    results = sittings.results(sitting.id)
    with reading() as connection:
        stored = scoring.of(connection, sitting.id)
    if sitting.rules.kind not in FIXED_KINDS:
        wanted = wanted.model_copy(update={"adaptive": True})
    corrections = [_correction(results, place, kept) for place, kept in stored.items()]
    beside = read_beside(results, wanted, design, groups)
    analysis = core.analyse(results, wanted, corrections, beside)
    found = _statistics(results, analysis, stored)
    bank.record_statistics(sitting.id, sitting.title, found, simulated=results.simulated)
    return analysis


def correct(sitting_id: str, corrections: Sequence[Correction]) -> None:
    """Store corrections, and mark every answer again under the keys that then hold."""
    sitting = sittings.get(sitting_id)
    if sitting.state == "open":
        raise ConflictError(
            "still-open", "Close the sitting first, so that the correction reaches every answer."
        )
    results = sittings.results(sitting.id)
    rules = rescoring.rules_of(results)
    with writing() as connection:
        stored, changed = scoring.of(connection, sitting.id), {}
        for correction in corrections:
            place = rescoring.place_of(results.columns, correction.item)
            original = stored[place].original if place in stored else rules[place].keys
            before = Rule(rules[place].options, tuple(original), dropped=not original)
            rule = rescoring.corrected(results, before, place, correction)
            changed[place] = stored[place] = Scoring(list(rule.keys), rule.dropped, list(original))
            if rule == before:
                del stored[place]
        if sum(kept.dropped for kept in stored.values()) == len(results.columns):
            raise InputError("no-answers", "No item would be left to analyse. Drop fewer.")
        scoring.replace(connection, sitting.id, stored)
        _mark_again(connection, sitting.id, changed)
    if not sitting.simulated:
        refitting.keep_up()


def _mark_again(connection: Connection, sitting_id: str, changed: dict[int, Scoring]) -> None:
    for listed in attempts.of_sittings(connection, [sitting_id], steps=False):
        # Read again with a lock, as a student may be signing out of the attempt.
        if attempt := attempts.find(connection, sitting_id, "id", listed.id):
            steps = marked_again(attempt.steps, changed)
            if steps != attempt.steps:
                attempts.save(connection, replace(attempt, steps=steps))


def _correction(results: Results, place: int, kept: Scoring) -> Correction:
    column = results.columns[place]
    names = rescoring.option_names(column, max([len(column.options), *(k + 1 for k in kept.keys)]))
    keys = [names[key] for key in kept.keys] if kept.keys != kept.original else []
    return Correction(item=column.name, keys=keys, drop=kept.dropped)


def _statistics(
    results: Results, analysis: ItemAnalysis, stored: dict[int, Scoring]
) -> dict[tuple[str, int], Statistics]:
    banked = _banked(column.item.id for column in results.columns if column.item)
    found = {}
    for place, (column, item) in enumerate(zip(results.columns, analysis.items, strict=True)):
        dropped = item.verdict == Verdict.DROPPED
        if (
            column.item
            and column.item.id in banked
            and column.version
            and (item.answers or dropped)
        ):
            classical = analysis.classical.items[place]
            # The bank's version still has the old key, so it must not pass for a sound item.
            rekeyed = place in stored and not dropped
            found[column.item.id, column.version] = Statistics(
                students=item.answers,
                facility=classical.facility,
                rir=classical.rir if item.answers >= FOR_CORRELATIONS else None,
                difficulty=analysis.rasch.difficulty[place]
                if item.answers >= FOR_DIFFICULTY
                else None,
                verdict="key corrected" if rekeyed else VERDICTS[item.verdict].lower(),
            )
    return found


def _banked(ids: Iterable[str]) -> set[str]:
    with reading() as connection:
        return set(bank_search.revisions(connection, list(ids)))
