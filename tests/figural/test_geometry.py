"""Solve items from their drawn lines alone, as a student must. A point is a complex number."""

import cmath
import re
from collections import Counter
from functools import cache
from itertools import combinations, pairwise, product
from math import pi, radians
from random import Random
from typing import NamedTuple

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.stats import chisquare

from vocabgen.figural.layouts import sheet
from vocabgen.figural.request import RULES
from vocabgen.services.figural import FiguralRequest, make

NONE_CORRECT = 8
EIGHTHS = [cmath.rect(1, n * pi / 4) for n in range(8)]
# Every rotation, and the reflection in every axis.
MOTIONS = list(product(EIGHTHS, (False, True)))


class Seen(NamedTuple):
    opening: complex
    lines: list
    trapezium: complex
    dot: complex


def look(picture):
    """The figures in a picture, each measured from its circle's centre, in reading order."""
    figures = []
    for arc in sorted(picture.arcs, key=lambda arc: arc.centre[::-1]):
        centre = complex(*arc.centre)
        near = [
            [complex(*point) - centre for point in stroke.points]
            for stroke in picture.strokes
            if abs(complex(*stroke.points[0]) - centre) < 63
        ]
        [outline] = [points[1:] for points in near if points[0] == points[-1]]
        [dot] = [at for dot in picture.dots if abs(at := complex(*dot.centre) - centre) < 63]
        lines = [line for points in near if points[0] != points[-1] for line in pairwise(points)]
        opening = cmath.rect(arc.radius, radians(arc.start + arc.sweep / 2 + 180))
        figures.append(Seen(opening, lines, sum(outline) / 4, dot))
    return figures


def close(one, other):
    return abs(one - other) < 1


def move(point, motion):
    turn, mirrored = motion
    return turn * (point.conjugate() if mirrored else point)


def has(lines, line):
    return any(close(a, line[0]) and close(b, line[1]) for x in lines for a, b in (x, x[::-1]))


def alike(one, other):
    return (
        all(close(getattr(one, p), getattr(other, p)) for p in ("opening", "trapezium", "dot"))
        and len(one.lines) == len(other.lines)
        and all(has(other.lines, line) for line in one.lines)
    )


def changes(a, other):
    """Every (motion, lines lost, dot's steps, trapezium's turn) that takes A to another figure."""
    corners = [a.lines[0][0], *(end for _, end in a.lines)]
    [start] = [n for n, corner in enumerate(corners) if close(corner, a.dot)]
    [travel] = [turn for turn in EIGHTHS if close(turn * a.trapezium, other.trapezium)]
    for motion in MOTIONS:
        if close(move(a.opening, motion), other.opening):
            moved = [move(corner, motion) for corner in corners]
            lost = {n for n, line in enumerate(pairwise(moved)) if not has(other.lines, line)}
            if len(lost) + len(other.lines) == len(a.lines):
                for place, corner in enumerate(moved):
                    if close(corner, other.dot):
                        yield motion, lost, place - start, travel


def readings(a, b, c):
    """What C becomes under every account of A to B; the intended kind of account comes first."""
    corners = [a.lines[0][0], *(end for _, end in a.lines)]
    [start] = [n for n, corner in enumerate(corners) if close(corner, a.dot)]
    for (motion, lost, steps, travel), (to_c, gone, before, _) in product(
        changes(a, b), changes(a, c)
    ):
        motions, trapezia = [motion], [c.trapezium * travel]
        if motion[1]:
            # Flipped about its own opening, and then turned.
            motions.append((b.opening / a.opening * c.opening / c.opening.conjugate(), True))
        # The trapezium is carried along with the main shape, and travels from there.
        carried = b.trapezium / move(a.trapezium, motion)
        trapezia.append(move(c.trapezium, motion) * carried)
        for each, trapezium in product(motions, trapezia):
            moved = [move(move(corner, to_c), each) for corner in corners]
            lines = [line for n, line in enumerate(pairwise(moved)) if n not in lost | gone]
            assert 0 <= start + before + steps < len(moved)
            yield Seen(move(c.opening, each), lines, trapezium, moved[start + before + steps])


def options_of(item):
    return [look(picture)[0] for picture in item.option_pictures[:8]]


def right_options(problem, options):
    a, b, c = problem
    found = [*readings(a, b, c), *readings(a, c, b)]
    assert found
    return [n for n, option in enumerate(options) if any(alike(option, d) for d in found)]


def random_request(seed):
    """Any values that the rules allow, not only those that are drawn by default."""
    rng = Random(seed)
    angles = [pair for pair in product(range(-135, 181, 45), repeat=2) if any(pair)]
    values = {
        "rotation": rng.choice(angles),
        "rules": ["reflection"],
        "trapezium": rng.choice(angles),
        "subtraction": rng.sample(range(6), 2),
        "dot": rng.choice([p for p in product(range(6), repeat=2) if 0 < sum(p) <= 5]),
    }
    del values[rng.choice(["rotation", "rules"])]
    return FiguralRequest(
        **dict(rng.sample(sorted(values.items()), rng.randint(1, 4))),
        count=4,
        seed=seed,
        form=rng.choice("ABCD"),
        trapezium_form=rng.choice("ABCD"),
        layout=rng.choice("ABC"),
        correct=list(range(1, 10)),
    )


@cache
def varied():
    requests = [random_request(seed) for seed in range(120)]
    requests += [FiguralRequest(count=46, seed=1, form=form) for form in "ABCD"]
    requests.append(FiguralRequest(count=92, seed=2, correct=[9]))
    return [item for request in requests for item in make(request).items]


def test_exactly_one_option_is_right_under_every_reading():
    for item in varied():
        expected = [] if item.answer == NONE_CORRECT else [item.answer]
        assert right_options(look(item.picture), options_of(item)) == expected, item.id


def test_the_features_are_the_rules_that_can_be_seen():
    for item in varied():
        a, b, c = look(item.picture)
        seen = set()
        for other in (b, c):
            [((turn, mirrored), lost, steps, travel)] = changes(a, other)
            used = (turn != 1 and not mirrored, mirrored, travel != 1, lost, steps)
            seen |= {rule for rule, changed in zip(RULES, used, strict=True) if changed}
        assert item.features == {rule: float(rule in seen) for rule in RULES}


def ink(picture):
    points = [arc.point(n / 80) for arc in picture.arcs for n in range(81)]
    for stroke in picture.strokes:
        ends = np.array(stroke.points)
        points += list(np.linspace(ends[:-1], ends[1:], 16).reshape(-1, 2))
    return KDTree(points)


def test_no_two_options_look_alike():
    """Some ink, or the dot, lies five pen widths from any of the other's."""
    for item in varied()[::4]:
        drawn = [(ink(p), complex(*p.dots[0].centre)) for p in item.option_pictures[:8]]
        for (one, dot), (other, other_dot) in combinations(drawn, 2):
            if abs(dot - other_dot) < 10:
                assert max(one.query(other.data)[0].max(), other.query(one.data)[0].max()) >= 10


def marks(figure):
    """What can be counted: as each part lies on the page, and as it lies in the main shape."""

    def spot(point):
        return round(point.real), round(point.imag)

    return [
        ("opening", spot(figure.opening)),
        ("trapezium", spot(figure.trapezium)),
        ("dot", spot(figure.dot)),
        ("corner", round(abs(figure.dot - figure.opening))),
        ("lines", len(figure.lines)),
        *(("line", spot(a + b)) for a, b in figure.lines),
        *(("length", round(abs(a - b))) for a, b in figure.lines),
    ]


def scores(options):
    """Each way of ranking the options without looking at the problem."""
    listed = [marks(option) for option in options]
    counts = Counter(mark for found in listed for mark in found)
    return {
        "shared": [sum(counts[mark] for mark in found) for found in listed],
        "lines": [len(option.lines) for option in options],
        **{
            f"central {part}": [
                round(sum(abs(getattr(one, part) - getattr(other, part)) for other in options))
                for one in options
            ]
            for part in ("opening", "trapezium", "dot")
        },
    }


@pytest.mark.parametrize(
    "rules",
    [
        ["rotation"],
        ["reflection"],
        ["subtraction"],
        ["dot"],
        ["trapezium", "subtraction"],
        ["reflection", "dot"],
        ["rotation", "subtraction", "dot"],
        ["reflection", "trapezium", "subtraction", "dot"],
    ],
    ids="+".join,
)
def test_counting_features_does_no_better_than_a_guess(rules):
    items = make(FiguralRequest(count=400, seed=3, rules=rules)).items
    wins = Counter()
    for item in items:
        for name, ranks in scores(options_of(item)).items():
            for best in (min, max):
                wins[name, best] += (ranks[item.answer] == best(ranks)) / ranks.count(best(ranks))
    # A guess wins 1 in 8, with a standard error of 0.017 at most.
    assert max(wins.values()) / len(items) < 1 / 8 + 0.05


def test_the_key_takes_each_place_equally_often():
    places = Counter(item.answer for item in make(FiguralRequest(count=400, seed=4)).items)
    assert sorted(places) == list(range(8))
    assert chisquare(list(places.values())).pvalue > 0.01


@pytest.mark.parametrize("correct", [[1], [9]])
@pytest.mark.parametrize(
    ("rules", "design"),
    [
        (["trapezium"], [[2, 2, 2, 2], [4, 4]]),
        (["rotation", "trapezium"], [[2, 3, 3], [2, 3, 3]]),
        (["rotation", "trapezium", "dot"], [[4, 4]] * 3),
        (["rotation", "trapezium", "dot", "subtraction"], [[4, 4]] * 4),
    ],
)
def test_the_options_form_the_papers_design_with_or_without_the_key(rules, design, correct):
    for item in make(FiguralRequest(count=20, seed=5, rules=rules, correct=correct)).items:
        [a, *_] = look(item.picture)
        solutions = []
        for option in options_of(item):
            [(motion, lost, steps, travel)] = changes(a, option)
            solutions.append((motion, frozenset(lost), steps, travel))
        spreads = [sorted(Counter(part).values()) for part in zip(*solutions, strict=True)]
        assert sorted(spread for spread in spreads if spread != [8]) == design


def test_a_sheet_shows_the_items_own_figures_in_the_options_order():
    for layout in "ABC":
        for item in make(FiguralRequest(count=8, seed=6, layout=layout)).items:
            drawn = sheet(item, layout)
            for number, option in enumerate(options_of(item), 1):
                [label] = [label for label in drawn.labels if label.text == str(number)]
                corner = complex(*label.at) + 60 + 53j
                arc = min(drawn.arcs, key=lambda arc: abs(complex(*arc.centre) - corner))
                assert alike(look(drawn.model_copy(update={"arcs": [arc]}))[0], option)
            assert all(any(alike(f, g) for g in look(drawn)) for f in look(item.picture))


def test_nothing_but_the_lines_depends_on_the_key():
    blanked = set()
    for item in make(FiguralRequest(count=40, seed=7, rules=["trapezium", "dot"])).items:
        blanked.add((*item.options, re.sub(r' (d|cx|cy)="[^"]*"', "", sheet(item, "A").svg())))
        assert [picture.alt for picture in item.option_pictures[:8]] == item.options[:8]
    assert len(blanked) == 1
