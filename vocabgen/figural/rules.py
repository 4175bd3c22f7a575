"""The figure's state, and what the five rules do to it."""

from collections.abc import Mapping
from itertools import combinations
from random import Random
from typing import NamedTuple

from vocabgen.figural.request import RULES, FiguralRequest, Rule, ways

POSITIONS = 8
STEP = 360 // POSITIONS
LINES = range(1, 6)

# What a rule does from A to B, and from A to C.
Values = tuple[int, int]

# The paper's short clockwise, short anticlockwise and long clockwise rotations.
STUDIED_TURNS = [(-90, -45), (90, 45), (180, -135)]
# Three steps in all fit from any corner, and end on each corner equally often.
DOT_MOVES = [(1, 2), (2, 1)]
# B is mirrored in the horizontal axis and C in the vertical one: twice each axis's angle from
# the vertical, which is the turn that is left once the shape has been flipped left to right.
MIRRORS = (180, 0)

COMBINATIONS = [
    rules
    for size in range(1, len(RULES))
    for rules in combinations(RULES, size)
    if not {"rotation", "reflection"} <= set(rules)
]


class Pose(NamedTuple):
    """The main shape: flipped left to right or not, then turned anticlockwise by eighths."""

    turn: int
    flipped: bool


class Figure(NamedTuple):
    """Four parts, of which no rule changes more than one. The dot's corner counts from 0."""

    pose: Pose
    trapezium: int
    dot: int
    missing: frozenset[int] = frozenset()


class Analogy(NamedTuple):
    """A is to B as C is to D, and A is to C as B is to D."""

    rules: Mapping[Rule, Values]
    a: Figure
    b: Figure
    c: Figure
    d: Figure


def draw_values(rule: Rule, request: FiguralRequest, rng: Random) -> Values:
    """The values that were given for a rule, or else a draw."""
    if given := request.values(rule):
        return given
    if rule == "reflection":
        return MIRRORS
    if rule == "subtraction":
        first, second = rng.sample(LINES, 2)
        return first, second
    return rng.choice(DOT_MOVES if rule == "dot" else STUDIED_TURNS)


def pose_analogy(a: Figure, rules: Mapping[Rule, Values], rng: Random) -> Analogy:
    """The four figures that follow from A."""
    way = rng.choice(ways(a.dot, sum(rules.get("dot", ()))))
    b, c = _changed(a, rules, 0, way), _changed(a, rules, 1, way)
    return Analogy(rules, a, b, c, _changed(c, rules, 0, way))


def _changed(figure: Figure, rules: Mapping[Rule, Values], pathway: int, way: int) -> Figure:
    (turn, flipped), trapezium, dot, missing = figure
    for rule, values in rules.items():
        value = values[pathway]
        if rule == "rotation":
            turn += value // STEP
        elif rule == "reflection":
            turn, flipped = value // STEP - turn, not flipped
        elif rule == "trapezium":
            trapezium += value // STEP
        elif rule == "dot":
            dot += way * value
        elif value:
            missing |= {value}
    return Figure(Pose(turn % POSITIONS, flipped), trapezium % POSITIONS, dot, missing)
