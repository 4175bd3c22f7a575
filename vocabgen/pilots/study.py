"""The study of Susanti et al. (2017) on a pilot's results, for all students and by proficiency."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from vocabgen.analysis import anova, crossed, marginal
from vocabgen.analysis.anova import PROFILES, Anova
from vocabgen.analysis.comparisons import Correlation, Finding, Summary, correlate, summarise
from vocabgen.analysis.crossed import Crossed
from vocabgen.analysis.power import Scenario
from vocabgen.analysis.responses import Floats, Mask, NotEstimable, Scores
from vocabgen.items import Item, Word
from vocabgen.lexicon.inflection import lemmas
from vocabgen.lexicon.levels import default_levels
from vocabgen.pilots.layout import Kind
from vocabgen.pilots.results import Results
from vocabgen.pilots.sample import counted, items_of, select, target_numbers
from vocabgen.records import Model


class StudySettings(Model):
    """How students are divided by proficiency."""

    outside_name: Word = Field("Outside score", description="Such as TOEIC.")
    band_limits: Annotated[list[float], Field(max_length=9)] = Field(
        [495, 690], description="The highest outside score of each band but the last."
    )

    @model_validator(mode="after")
    def _rising(self) -> Self:
        if any(lower >= upper for lower, upper in pairwise(self.band_limits)):
            raise ValueError("the bands' limits must rise, as in 495, 690")
        return self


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


class Makeup(Model):
    """What a profile's items are like, as means. Only the last three are meant to differ."""

    items: int
    refusals: int | None
    passages_model_written: int
    target_level: float | None
    key_level: float | None
    passage_words: float | None
    fk_grade: float | None
    similarity: float | None
    distractor_level: float | None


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


def analyse(
    results: Results, settings: StudySettings | None = None, background: Background | None = None
) -> Study:
    """Everything that can be computed, and for everything else the reason why not."""
    settings, background = settings or StudySettings(), background or Background()
    sample = select(results)
    items = items_of(sample)
    design = _design(items)
    outside = np.array([student.outside_score for student in sample.students], dtype=float)
    outside[np.isinf(outside)] = np.nan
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
        makeup={profile: _makeup(profile, items, rows, background) for profile in PROFILES},
        everyone=cohort("All students", sample.scores, items),
        bands=[
            cohort(name, sample.scores[members], items)
            for name, members in _bands(outside, settings.band_limits)
        ],
    )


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


def _bands(outside: Floats, limits: list[float]) -> list[tuple[str, Mask]]:
    if not limits or np.isnan(outside).all():
        return []
    if (np.nan_to_num(np.r_[outside, limits]) % 1).any():
        middle = [f"Over {lower:g}, up to {upper:g}" for lower, upper in pairwise(limits)]
        names = [f"Up to {limits[0]:g}", *middle, f"Over {limits[-1]:g}"]
    else:
        middle = [f"{lower + 1:g} to {upper:g}" for lower, upper in pairwise(limits)]
        names = [f"Up to {limits[0]:g}", *middle, f"{limits[-1] + 1:g} and over"]
    edges = pairwise([-np.inf, *limits, np.inf])
    return [
        (name, (outside > lower) & (outside <= upper))
        for name, (lower, upper) in zip(names, edges, strict=True)
    ]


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
        key_level=known.key_levels[item.id] if item.id in known.key_levels else _key_level(item),
        passage_words=len(item.passage.text.split()),
    )


def _key_level(item: Item) -> float:
    # The key is inflected to match the target.
    readings = lemmas(item.key, item.pos) or [(item.key.lower(), item.pos)]
    return default_levels().level(*readings[0])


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


def _makeup(profile: str, items: list[Item], rows: list[ItemRow], known: Background) -> Makeup:
    items = [item for item in items if item.profile == profile]
    rows = [row for row in rows if row.profile == profile]

    def mean(values: Sequence[float | None]) -> float | None:
        return summarise(np.array([value for value in values if value is not None], float)).mean

    return Makeup(
        items=len(items),
        refusals=None if known.refusals is None else known.refusals.get(profile, 0),
        passages_model_written=sum(item.passage.model_written for item in items),
        target_level=mean([item.level for item in items]),
        key_level=mean([row.key_level for row in rows]),
        passage_words=mean([row.passage_words for row in rows]),
        fk_grade=mean([item.measures.fk_grade for item in items]),
        similarity=mean([item.measures.similarity for item in items]),
        distractor_level=mean([item.measures.distractor_level for item in items]),
    )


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
