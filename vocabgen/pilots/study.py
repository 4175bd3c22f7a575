"""The study of Susanti et al. (2017) on a pilot's results, for all students and by proficiency."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from pydantic import Field

from vocabgen.analysis import anova, crossed, marginal
from vocabgen.analysis.anova import Anova
from vocabgen.analysis.comparisons import Correlation, Finding, Summary, correlate, summarise
from vocabgen.analysis.crossed import Crossed
from vocabgen.analysis.power import Scenario
from vocabgen.analysis.responses import Floats, NotEstimable, Scores
from vocabgen.errors import InputError
from vocabgen.generation.difficulty import key_level
from vocabgen.items import Item
from vocabgen.pilots.bands import StudySettings, bands
from vocabgen.pilots.item_analysis import sections
from vocabgen.pilots.item_analysis.case import Beside, Case
from vocabgen.pilots.item_analysis.records import Section
from vocabgen.pilots.item_analysis.request import Wanted
from vocabgen.pilots.layout import Kind
from vocabgen.pilots.makeup import Makeup, makeup
from vocabgen.pilots.results import Results
from vocabgen.pilots.sample import items_of, parts, select, target_numbers
from vocabgen.records import Model
from vocabgen.wording import counted


class Background(Model):
    """How the pilot was made, which its results do not say."""

    seeds: dict[str, int] = Field({}, description="By what each was for, such as `items`.")
    refusals: dict[str, int] | None = Field(
        None, description="For each profile, the number of targets that could not make it."
    )
    key_levels: dict[str, float] = Field(
        {}, description="By item id, if not those of the built-in word list."
    )
    scenario: Scenario | None = Field(None, description="What simulated students were given.")


class ItemRow(Model):
    """An item's difficulty. `rasch_note` says why it has no Rasch difficulty, or a doubtful one."""

    item: str
    target: str
    key: str
    profile: str
    students: int
    p: float
    rasch: float | None
    rasch_se: float | None
    rasch_note: str | None
    key_level: float
    passage_words: int


class Rasch(Finding):
    """The marginal Rasch fit. If forms are not `linked`, it rests on their groups being alike."""

    linked: bool | None = None
    ability_sd: float | None = None
    difficulty: Summary = Summary(n=0)
    with_share: Correlation = Correlation()


class Group(Model):
    """The students who took one form."""

    form: str | None
    score: Summary
    outside: Summary
    correlation: Correlation


class Cohort(Model):
    """The tests on a set of students. Where `crossed` is given, its tests are the valid ones."""

    name: str
    students: int
    anova: Anova
    crossed: Crossed | None


class Study(Model):
    """The whole analysis. It holds no student's name."""

    title: str
    simulated: bool
    design: Kind
    settings: StudySettings
    background: Background
    exclusions: list[str]
    notes: list[str]
    items: list[ItemRow]
    rasch: Rasch
    groups: list[Group]
    makeup: dict[str, Makeup]
    everyone: Cohort
    bands: list[Cohort]
    lltm: Section | None = Field(description="RPD, SIM and DWD in the LLTM.")
    figural: Section | None = Field(description="The figural block's rules in the LLTM.")


def analyse(
    results: Results, settings: StudySettings | None = None, background: Background | None = None
) -> Study:
    """Everything that can be computed, and for everything else the reason why not."""
    settings, background = settings or StudySettings(), background or Background()
    sample, block = parts(select(results))
    items = items_of(sample)
    design = _design(items)
    outside = _block_scores(block) if settings.outside == "figural" else _given_scores(sample)
    settings = settings.completed(outside)
    shares = np.nansum(sample.scores, axis=0) / (~np.isnan(sample.scores)).sum(axis=0)
    rasch, fit = _rasch(sample.scores, shares)
    rows = [_item_row(sample, n, item, fit, background) for n, item in enumerate(items)]
    return Study(
        title=sample.title,
        simulated=sample.simulated,
        design=design,
        settings=settings,
        background=background,
        exclusions=list(sample.exclusions),
        notes=_notes(sample, design, outside),
        items=rows,
        rasch=rasch,
        groups=_groups(sample, outside),
        makeup=makeup(items, [row.key_level for row in rows], background.refusals),
        everyone=cohort("All students", sample.scores, items),
        bands=[
            cohort(name, sample.scores[members], items)
            for name, members in bands(outside, settings.band_limits or [])
        ],
        lltm=_lltm(sample),
        figural=_lltm(block),
    )


def _given_scores(sample: Results) -> Floats:
    scores = np.array([student.outside_score for student in sample.students], dtype=float)
    return np.where(np.isinf(scores), np.nan, scores)


def _block_scores(block: Results) -> Floats:
    """The number right. A student who was not shown the whole block has none."""
    scores: Floats = block.scores.sum(axis=1)
    return scores if block.columns else scores + np.nan


def _lltm(part: Results) -> Section | None:
    if not part.columns:
        return None
    shown = np.flatnonzero(~np.isnan(part.scores).all(axis=1))
    students = [part.students[row] for row in shown]
    scored = replace(part, students=students, scores=part.scores[shown], choices=None, seconds=None)
    try:
        return sections.section(Case(scored, Wanted(), (), Beside()), "lltm")
    except InputError as error:
        return Section(reason=error.message)


def cohort(name: str, scores: Scores, items: Sequence[Item]) -> Cohort:
    """Test the profiles on some students' scores. An item that none of them saw is left out."""
    profiles = anova.places(item.profile for item in items)
    seen = ~np.isnan(scores).all(axis=0)
    shares = np.nansum(scores[:, seen], axis=0) / (~np.isnan(scores[:, seen])).sum(axis=0)
    within = _design(items) == "counterbalanced"
    return Cohort(
        name=name,
        students=len(scores),
        anova=anova.analyse(profiles[seen], shares),
        crossed=crossed.analyse(scores, target_numbers(items), profiles) if within else None,
    )


def _design(items: Sequence[Item]) -> Kind:
    """Counterbalanced, if most items share their target with an item of another profile."""
    targets = target_numbers(items).tolist()
    versions = Counter(t for t, _ in {(t, i.profile) for t, i in zip(targets, items, strict=True)})
    return "counterbalanced" if 2 * sum(versions[t] > 1 for t in targets) > len(items) else "paper"


def _rasch(scores: Scores, shares: Floats) -> tuple[Rasch, marginal.MarginalFit | None]:
    try:
        fit = marginal.fit(scores, "rasch")
    except NotEstimable as error:
        return Rasch(reason=error.message), None
    placed = np.isfinite(fit.difficulty)
    rasch = Rasch(
        linked=fit.linked,
        ability_sd=fit.ability_sd,
        difficulty=summarise(fit.difficulty[placed]),
        with_share=correlate(fit.difficulty[placed], shares[placed]),
    )
    return rasch, fit


def _item_row(
    sample: Results, column: int, item: Item, fit: marginal.MarginalFit | None, known: Background
) -> ItemRow:
    scores = sample.scores[:, column]
    estimates = (fit.difficulty[column], fit.se_difficulty[column]) if fit else (np.nan, np.nan)
    rasch, se = (value if np.isfinite(value) else None for value in estimates)
    return ItemRow(
        item=item.id,
        target=item.lemma,
        key=item.key,
        profile=item.profile,
        students=np.count_nonzero(~np.isnan(scores)),
        p=np.nanmean(scores),
        rasch=rasch,
        rasch_se=se,
        rasch_note=fit.notes.get(column) if fit else "the model could not be fitted",
        key_level=known.key_levels[item.id] if item.id in known.key_levels else key_level(item),
        passage_words=len(item.passage.text.split()),
    )


def _groups(sample: Results, outside: Floats) -> list[Group]:
    totals = np.nansum(sample.scores, axis=1) / (~np.isnan(sample.scores)).sum(axis=1)
    forms = [student.form for student in sample.students]
    groups = []
    for form in sorted(set(forms), key=lambda name: (len(name or ""), name or "")):
        members = np.array([taken == form for taken in forms])
        scored = members & ~np.isnan(outside)
        groups.append(
            Group(
                form=form,
                score=summarise(totals[members]),
                outside=summarise(outside[scored]),
                correlation=correlate(totals[scored], outside[scored]),
            )
        )
    return groups


def _notes(sample: Results, design: Kind, outside: Floats) -> list[str]:
    targets = target_numbers(items_of(sample))
    notes = []
    if design == "paper" and (repeats := len(targets) - len(set(targets))):
        notes.append(
            f"The tests take items to be independent, but a target comes again in "
            f"{counted(repeats, 'item')}."
        )
    twice = sum(np.bincount(targets[~np.isnan(row)]).max() > 1 for row in sample.scores)
    if twice:
        notes.append(
            f"{counted(twice, 'student')} met a target more than once, and one item may have "
            "given away another's key."
        )
    if sample.choices is not None:
        options = [len(item.options) for item in items_of(sample)]
        if unknown := int((sample.choices >= np.array(options)).sum()):
            notes.append(
                f"{counted(unknown, 'answer')} named an option that the item does not have. "
                "The scores are used as given."
            )
    unscored = int(np.isnan(outside).sum())
    if unscored == len(outside):
        notes.append("No student has an outside score, so there are no proficiency bands.")
    elif unscored:
        notes.append(
            f"The bands and correlations leave out {counted(unscored, 'student')} with no "
            "outside score."
        )
    return notes
