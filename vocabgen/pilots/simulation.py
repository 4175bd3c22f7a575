"""Made-up students answer a pilot's forms. What they do is no evidence about real ones.

An answer is right when profile + target + item + student + noise, all normal, is above zero.
The parts are scaled so that the scenario's means and spreads hold for shares correct, with no
clipping at 0 or 1 to shrink an effect.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import special
from scipy.optimize import brentq

from vocabgen.analysis.power import Scenario
from vocabgen.analysis.responses import NOT_SHOWN, Choices, Floats, Mask
from vocabgen.errors import InputError
from vocabgen.items import AnyItem, Item
from vocabgen.pilots.layout import deal, require_students
from vocabgen.pilots.results import Column, Results, Student
from vocabgen.pilots.sample import target_numbers

# Outside scores are on TOEIC's scale, to suit the default bands. A few students have none.
OUTSIDE_MEAN, OUTSIDE_SD, UNSCORED = 590, 150, 0.025
_SIGN = {"L": -1, "X": 0, "H": 1}


def simulate(
    title: str, forms: Mapping[str, Sequence[AnyItem]], students: int, scenario: Scenario, seed: int
) -> Results:
    """Deal students into groups, and have each group answer one of the named forms."""
    if not forms or not all(forms.values()):
        raise InputError("no-items", "There is nothing to answer: every form needs items.")
    require_students(students, len(forms))
    random = np.random.default_rng(seed)
    by_id = {item.id: item for form in forms.values() for item in form}
    items = list(by_id.values())
    ability = random.standard_normal(students)
    outside = _outside_scores(ability, scenario.outside_correlation, random)
    groups = deal(outside, len(forms), seed)
    shown = np.array([np.isin(list(by_id), [item.id for item in form]) for form in forms.values()])
    shown = shown[groups]
    right = _answers(items, ability, scenario, random)
    names = list(forms)
    return Results(
        title=title,
        students=[
            Student(f"Simulated {n + 1}", names[groups[n]], outside_score=outside[n])
            for n in range(students)
        ],
        columns=[Column(item.id, tuple(item.options), item.answer, item) for item in items],
        scores=np.where(shown, right, np.nan),
        choices=np.where(shown, _choices(items, right, random), np.int16(NOT_SHOWN)),
        seconds=np.where(shown, _seconds(items, right, random), np.nan),
        simulated=True,
    )


def _outside_scores(
    ability: Floats, correlation: float, random: np.random.Generator
) -> list[float | None]:
    noise = np.sqrt(1 - correlation**2) * random.standard_normal(len(ability))
    scores = OUTSIDE_MEAN + OUTSIDE_SD * (correlation * ability + noise)
    rounded = np.clip(5 * np.round(scores / 5), 10, 990).tolist()
    return [None if random.random() < UNSCORED else score for score in rounded]


def _latent_share(variance: float, scenario: Scenario) -> float:
    """The share of the normal variance that gives this much variance in share correct."""
    shares = scenario.shares

    def covariance(shared: float) -> float:
        # Two answers with this correlation are both right with a chance given by Owen's T.
        apart = 2 * special.owens_t(special.ndtri(shares), np.sqrt((1 - shared) / (1 + shared)))
        return float((shares * (1 - shares) - apart).mean())

    return (
        float(brentq(lambda shared: covariance(shared) - variance, 0, 1)) if variance > 1e-9 else 0
    )


def _answers(
    items: Sequence[AnyItem], ability: Floats, scenario: Scenario, random: np.random.Generator
) -> Mask:
    of_target = _latent_share(scenario.target_sd**2, scenario)
    of_item = _latent_share(scenario.target_sd**2 + scenario.item_sd**2, scenario)
    of_student = _latent_share(scenario.student_sd**2, scenario)
    if of_item + of_student >= 1:
        raise InputError(
            "bad-scenario", "No answers can vary that much. Lower the standard deviations."
        )
    profiles = [item.profile if isinstance(item, Item) else "XXX" for item in items]
    signs = np.array([[_SIGN[letter] for letter in profile] for profile in profiles])
    ease = (
        special.ndtri(scenario.mean + signs @ scenario.effects / 2)
        + np.sqrt(of_target) * random.standard_normal(len(items))[target_numbers(items)]
        + np.sqrt(max(of_item - of_target, 0)) * random.standard_normal(len(items))
    )
    noise = np.sqrt(1 - of_item - of_student) * random.standard_normal((len(ability), len(items)))
    right: Mask = ease + np.sqrt(of_student) * ability[:, None] + noise > 0
    return right


def _choices(items: Sequence[AnyItem], right: Mask, random: np.random.Generator) -> Choices:
    choices = np.empty(right.shape, dtype=np.int16)
    for column, item in enumerate(items):
        # Some of an item's distractors tempt more than others.
        appeal = random.gamma(3, size=len(item.options) - 1).cumsum()
        wrong = np.searchsorted(appeal, appeal[-1] * random.random(len(right)))
        choices[:, column] = np.where(right[:, column], item.answer, wrong + (wrong >= item.answer))
    return choices


def _seconds(items: Sequence[AnyItem], right: Mask, random: np.random.Generator) -> Floats:
    """Log-normal times: longer for a long passage, a slow student and a wrong answer."""
    words = np.array([len(item.passage.text.split()) if item.passage else 0 for item in items])
    slowness = random.normal(0, 0.25, (len(right), 1)) + random.normal(0, 0.35, right.shape)
    seconds: Floats = np.round((15 + words / 5) * np.exp(slowness + 0.15 * ~right), 1)
    return seconds
