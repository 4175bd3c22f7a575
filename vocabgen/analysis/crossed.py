"""The counterbalanced design: each target comes in several profiles, to different students.

The model for an answer is student + target + profile. Its standard errors are clustered on both
targets and students, which is the quasi-F test in a form that needs no balance. So they count the
variance between items, and also a factor that matters more for some words or some students.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from pydantic import Field
from scipy.sparse import coo_array

from vocabgen.analysis import comparisons
from vocabgen.analysis.anova import FACTORS, GROUPS, HIGHS, PROFILES, TERMS
from vocabgen.analysis.comparisons import NO_VARIANCE, Finding, FTest, Pair
from vocabgen.analysis.responses import Floats, Ints, NotEstimable, Scores
from vocabgen.records import Model

# With fewer, the variance between them is too rough an estimate to test against.
FEWEST_TARGETS = FEWEST_STUDENTS = 8

_COLUMNS = np.column_stack(list(TERMS.values()))
_GROUP_MEANS = np.array([_COLUMNS[highs == HIGHS].mean(axis=0) for highs in range(4)])


class Contrast(FTest):
    """High less low, on the share-correct scale, with its 95% interval."""

    effect: float | None = None
    lower: float | None = None
    upper: float | None = None


class Spread(Model):
    """Standard deviations of share correct, as a power calculation takes them."""

    student_sd: float | None = None
    target_sd: float | None = None
    item_sd: float | None = Field(None, description="Between one target's items, beyond profile.")


class Crossed(Finding):
    """Tests within students and targets. `df1` is corrected for unequal variances, as by Box."""

    students: int = 0
    targets: int = 0
    profiles: FTest = FTest()
    groups: FTest = FTest()
    factors: dict[str, Contrast] = Field({})
    interactions: dict[str, FTest] = Field({})
    profile_pairs: list[Pair] = Field([])
    group_pairs: list[Pair] = Field([])
    spread: Spread = Spread()


@dataclass(frozen=True)
class _Answers:
    """One entry an answer. Each kind of unit is numbered from 0, with no gaps."""

    score: Floats
    profile: Ints
    student: Ints
    target: Ints
    item: Ints
    # A student's meeting with a target: one answer, unless the design was broken.
    meeting: Ints


@dataclass(frozen=True)
class _Fit:
    """The weights of `TERMS`, and estimates of their covariance."""

    weights: Floats
    # If answers were independent, with variance 1.
    unit: Floats
    by_target: Floats
    by_student: Floats
    by_meeting: Floats
    targets: int
    students: int

    def covariance(self, contrasts: Floats) -> tuple[Floats, Floats, float]:
        """The contrasts, rescaled to equal precision; their covariance; its degrees of freedom."""
        rows = np.linalg.solve(np.linalg.cholesky(contrasts @ self.unit @ contrasts.T), contrasts)
        target, student, meeting = (
            rows @ matrix @ rows.T for matrix in (self.by_target, self.by_student, self.by_meeting)
        )
        if target.trace() < NO_VARIANCE:
            raise NotEstimable(
                "no_variance", "There is no variance: every target gave the same result."
            )
        # What students add is a variance, so it cannot be negative.
        if student.trace() <= meeting.trace():
            return rows, target, self.targets - 1
        total = target + student - meeting
        # Satterthwaite's degrees of freedom.
        doubt = target.trace() ** 2 / (self.targets - 1) + student.trace() ** 2 / (
            self.students - 1
        )
        return rows, total, max(total.trace() ** 2 / doubt, 1)

    def test(self, contrasts: Floats) -> FTest:
        rows, covariance, df = self.covariance(contrasts)
        df1 = covariance.trace() ** 2 / (covariance**2).sum()
        ratio = ((rows @ self.weights) ** 2).sum() / covariance.trace()
        return comparisons.f_test(ratio, df1, df1 * df)

    def estimate(self, contrast: Floats) -> tuple[float, float, float]:
        """A contrast's value, standard error and degrees of freedom."""
        _, variance, df = self.covariance(contrast[None])
        se = np.sqrt(variance[0, 0] * (contrast @ self.unit @ contrast))
        return float(contrast @ self.weights), se, df


def analyse(scores: Scores, targets: Ints, profiles: Ints) -> Crossed:
    """Given each column's target and place in `PROFILES`. Targets in one profile are left out."""
    try:
        answers = _answers(scores, targets, profiles)
        fit = _fit(answers)
        rows = dict(zip(TERMS, np.eye(len(TERMS)), strict=True))
        return Crossed(
            students=fit.students,
            targets=fit.targets,
            profiles=fit.test(np.eye(len(TERMS))),
            groups=fit.test(np.diff(_GROUP_MEANS, axis=0)),
            factors={name: _contrast(fit, 2 * rows[name]) for name in FACTORS},
            interactions={
                name: fit.test(row[None]) for name, row in rows.items() if name not in FACTORS
            },
            profile_pairs=_pairs(fit, dict(zip(PROFILES, _COLUMNS, strict=True))),
            group_pairs=_pairs(fit, dict(zip(GROUPS, _GROUP_MEANS, strict=True))),
            spread=_spread(answers, answers.score - _COLUMNS[answers.profile] @ fit.weights),
        )
    except NotEstimable as error:
        return Crossed(reason=error.message)


def _numbered(labels: Ints) -> Ints:
    return np.unique(labels, return_inverse=True)[1]


def _answers(scores: Scores, targets: Ints, profiles: Ints) -> _Answers:
    shown = ~np.isnan(scores)
    met = np.zeros((targets.max(initial=0) + 1, 8), dtype=bool)
    met[targets[shown.any(axis=0)], profiles[shown.any(axis=0)]] = True
    rows, columns = np.nonzero(shown & (met.sum(axis=1) > 1)[targets])
    student, target = _numbered(rows), _numbered(targets[columns])
    students, count = student.max(initial=-1) + 1, target.max(initial=-1) + 1
    if students < FEWEST_STUDENTS or count < FEWEST_TARGETS:
        raise NotEstimable(
            "too_few",
            f"It needs {FEWEST_STUDENTS} students and {FEWEST_TARGETS} targets answered in more "
            f"than one profile, but has {students} and {count}.",
        )
    meeting = _numbered(student * count + target)
    return _Answers(
        scores[rows, columns], profiles[columns], student, target, _numbered(columns), meeting
    )


def _totals(values: Floats, units: Ints) -> Floats:
    return np.column_stack([np.bincount(units, column) for column in values.T])


def _within(values: Floats, student: Ints, target: Ints) -> Floats:
    """What is left of each column once student and target effects are fitted to it."""
    per_student = np.bincount(student)[:, None]

    def centred(columns: Floats) -> Floats:
        return columns - (_totals(columns, student) / per_student)[student]

    met = coo_array((np.ones(len(student)), (student, target))).toarray()
    system = np.diag(met.sum(axis=0)) - met.T @ (met / per_student)
    effects = np.linalg.lstsq(system, _totals(centred(values), target), rcond=1e-10)[0]
    return centred(values - effects[target])


def _fit(answers: _Answers) -> _Fit:
    both = np.column_stack([_COLUMNS[answers.profile], answers.score])
    both = _within(both, answers.student, answers.target)
    design, score = both[:, :-1], both[:, -1]
    students, targets = int(answers.student.max()) + 1, int(answers.target.max()) + 1
    count = len(score)
    spare = count - students - targets - len(TERMS) + 1
    if spare < 1 or np.linalg.eigvalsh(design.T @ design)[0] < 1e-6:
        raise NotEstimable(
            "confounded",
            "The profiles cannot be told apart from students and targets: a profile is empty, "
            "or too few of the forms were taken.",
        )
    unit = np.linalg.inv(design.T @ design).astype(np.float64)
    weights = unit @ design.T @ score
    influence = design @ unit * (score - design @ weights)[:, None]

    def clustered(units: Ints, correction: float) -> Floats:
        totals = _totals(influence, units)
        return correction * totals.T @ totals

    # Residuals are too small by the share of the effects that were fitted across the clusters.
    return _Fit(
        weights,
        unit,
        clustered(answers.target, targets / (targets - 1) * count / (count - students)),
        clustered(answers.student, students / (students - 1) * count / (count - targets)),
        clustered(answers.meeting, count / spare),
        targets,
        students,
    )


def _contrast(fit: _Fit, row: Floats) -> Contrast:
    effect, se, df = fit.estimate(row)
    half = comparisons.margin(se, df)
    return Contrast(
        **dict(fit.test(row[None])), effect=effect, lower=effect - half, upper=effect + half
    )


def _pairs(fit: _Fit, means: dict[str, Floats]) -> list[Pair]:
    pairs = []
    for first, second in combinations(means, 2):
        difference, se, df = fit.estimate(means[second] - means[first])
        # Whole degrees of freedom let the pairs share their critical values.
        pairs.append(comparisons.pair((first, second), difference, se, len(means), int(df)))
    return pairs


def _spread(answers: _Answers, residuals: Floats) -> Spread:
    """Variance components, from the mean product of pairs of answers that share a unit."""
    values = np.column_stack([residuals - residuals.mean(), np.ones(len(residuals))])
    single = (values**2).sum(axis=0)
    every = values.sum(axis=0) ** 2
    student, target, item, meeting = (
        (_totals(values, units) ** 2).sum(axis=0)
        for units in (answers.student, answers.target, answers.item, answers.meeting)
    )
    unrelated, same_target = every - student - target + meeting, target - item - meeting + single

    def beyond(pairs: Floats, others: Floats) -> float | None:
        if not pairs[1] or not others[1]:
            return None
        return float(np.sqrt(max(pairs[0] / pairs[1] - others[0] / others[1], 0)))

    return Spread(
        student_sd=beyond(student - meeting, unrelated),
        target_sd=beyond(same_target, unrelated),
        item_sd=beyond(item - single, same_target),
    )
