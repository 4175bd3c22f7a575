"""Eight options by the paper's solution-combination designs.

Each part that varies gets its right solution and some wrong ones, and an option is a combination
of them. Wrong solutions are drawn evenly, never as near misses of the right one, which would
leave the key in the middle of its distractors.
"""

from itertools import combinations, product
from random import Random
from typing import Any

from vocabgen.figural.request import CORNERS, Rule, ways
from vocabgen.figural.rules import LINES, POSITIONS, STEP, Analogy, Figure, Pose

FIGURES = 8

PART_OF: dict[Rule, str] = {
    "rotation": "pose",
    "reflection": "pose",
    "trapezium": "trapezium",
    "subtraction": "missing",
    "dot": "dot",
}
# By the number of rules: how many solutions each part has.
DESIGNS = {1: (4, 2), 2: (3, 3), 3: (2, 2, 2), 4: (2, 2, 2, 2)}


def make_options(analogy: Analogy, answer: int, rng: Random) -> list[Figure]:
    """The options, with the key in place `answer`, or left out if that is past the figures."""
    rules, keyless = list(analogy.rules), answer >= FIGURES
    sizes = DESIGNS[len(rules)]
    if len(rules) == 1:
        # Subtraction is never the extra rule: the key would be among those with the most lines.
        taken = (PART_OF[rules[0]], "missing")
        rules.append(rng.choice([rule for rule, part in PART_OF.items() if part not in taken]))
    parts = [PART_OF[rule] for rule in rules]
    solutions = [[getattr(analogy.d, PART_OF[rule]), *_wrong(rule, analogy, rng)] for rule in rules]

    # A cell holds a solution's number for each part; the first cell, all 0, is the key.
    cells = list(product(*map(range, sizes)))
    if len(sizes) == 4:
        cells = [cell for cell in cells if sum(cell) % 2 == keyless]
    elif len(cells) > FIGURES:
        del cells[0 if keyless else rng.randrange(1, len(cells))]
    elif keyless:
        # The paper swaps the key alone, but the gap in the design would give the answer away.
        del solutions[rng.randrange(len(analogy.rules))][0]

    figures = [
        analogy.d._replace(
            **{part: found[n] for part, found, n in zip(parts, solutions, cell, strict=True)}
        )
        for cell in cells
    ]
    distractors = figures if keyless else figures[1:]
    rng.shuffle(distractors)
    return distractors if keyless else [*distractors[:answer], analogy.d, *distractors[answer:]]


def _wrong(rule: Rule, analogy: Analogy, rng: Random) -> list[Any]:
    """The wrong solutions of a rule, in the order in which they are to be used."""
    key = analogy.d
    found: list[Any]
    if rule == "rotation":
        found = [Pose(turn, key.pose.flipped) for turn in range(POSITIONS)]
    elif rule == "reflection":
        found = [Pose(*pose) for pose in product(range(POSITIONS), (False, True))]
    elif rule == "subtraction":
        found = [frozenset(lines) for lines in combinations(LINES, len(key.missing))]
    else:
        found = list(range(CORNERS if rule == "dot" else POSITIONS))
    right = {getattr(key, PART_OF[rule]), *_arguable(rule, analogy)}
    found = [solution for solution in found if solution not in right]
    rng.shuffle(found)
    if rule == "dot":
        # A long move cannot end on a middle corner, so such a corner would be ruled out unseen.
        steps = sum(analogy.rules.get("dot", ()))
        found.sort(key=lambda corner: not ways(corner, steps))
    return found


def _arguable(rule: Rule, analogy: Analogy) -> list[Any]:
    """Solutions that follow if a reflection is read in a way that the rules do not intend."""
    if "reflection" not in analogy.rules:
        return []
    a = analogy.a
    if rule == "trapezium":
        # The whole figure is mirrored, and the trapezium travels from there.
        to_b, to_c = (value // STEP for value in analogy.rules.get("trapezium", (0, 0)))
        return [(a.trapezium + way * (to_b - to_c)) % POSITIONS for way in (1, -1)]
    if rule == "reflection":
        # The shape is flipped about its own opening, and then turned.
        turn = analogy.b.pose.turn + analogy.c.pose.turn - a.pose.turn
        return [Pose(turn % POSITIONS, a.pose.flipped)]
    return []
