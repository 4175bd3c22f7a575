"""Turn a request into items."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import chain, product
from random import Random
from typing import TypeVar

from vocabgen.figural.drawing import draw
from vocabgen.figural.layouts import problem
from vocabgen.figural.options import FIGURES, make_options
from vocabgen.figural.request import CORNERS, RULES, FiguralRequest, Rule, ways
from vocabgen.figural.rules import (
    COMBINATIONS,
    POSITIONS,
    Analogy,
    Figure,
    Pose,
    draw_values,
    pose_analogy,
)
from vocabgen.figural.wording import WORDINGS
from vocabgen.items import GeneralItem

Card = TypeVar("Card")


def make_items(request: FiguralRequest, seed: int) -> tuple[list[GeneralItem], list[str]]:
    """The items, all different, and any warnings. A longer run begins with a shorter one's."""
    rng = Random(seed)
    rule_sets, starts = _rule_sets(request, rng), _starts(request)
    decks: dict[tuple[Rule, ...], Iterator[Figure]] = {}
    # Places are drawn, not dealt: with an even spread, earlier answers would hint at later ones.
    places = sorted(set(request.correct)) or range(1, FIGURES + 1)
    items: dict[str, GeneralItem] = {}
    problems = set()
    while len(items) < request.count:
        rules = next(rule_sets)
        start = next(decks.setdefault(rules, _dealt(starts, rng)))
        values = {rule: draw_values(rule, request, rng) for rule in rules}
        analogy, answer = pose_analogy(start, values, rng), rng.choice(places) - 1
        item = _item(analogy, make_options(analogy, answer, rng), answer, request)
        items[item.id] = item
        problems.add((analogy.a, analogy.b, analogy.c))
    warnings = []
    if len(problems) < len(items):
        warnings.append(
            f"The starting positions ran out: {len(items) - len(problems):,} of the items repeat "
            "an earlier problem with other options, or in another order."
        )
    return list(items.values()), warnings


def _rule_sets(request: FiguralRequest, rng: Random) -> Iterator[tuple[Rule, ...]]:
    if request.chosen:
        return _dealt([request.chosen], rng)
    # With each rule alone first, any six items or more let an LLTM tell the five rules apart.
    alone, combined = COMBINATIONS[: len(RULES)], COMBINATIONS[len(RULES) :]
    first = rng.sample(alone, len(alone)) + rng.sample(combined, len(combined))
    return chain(first, _dealt(COMBINATIONS, rng))


def _starts(request: FiguralRequest) -> list[Figure]:
    def allowed(given: Sequence[int], count: int) -> list[int]:
        return [place for place in range(count) if not given or place + 1 in given]

    return [
        Figure(Pose(turn, flipped), trapezium, dot)
        for turn, flipped, trapezium, dot in product(
            allowed(request.start_rotation, POSITIONS),
            (False, True) if request.start_flipped is None else (request.start_flipped,),
            allowed(request.start_trapezium, POSITIONS),
            allowed(request.start_dot, CORNERS),
        )
        if ways(dot, sum(request.dot or ()))
    ]


def _dealt(cards: Sequence[Card], rng: Random) -> Iterator[Card]:
    """Every card once before any comes again, without end."""
    while True:
        yield from rng.sample(cards, len(cards))


def _item(
    analogy: Analogy, options: list[Figure], answer: int, request: FiguralRequest
) -> GeneralItem:
    words, forms = WORDINGS[request.language], (request.form, request.trapezium_form)
    labels = [f"{words.figure} {number}" for number in range(1, FIGURES + 1)]
    shown = [analogy.a, analogy.b, analogy.c]
    picture = problem([draw(each, *forms, "") for each in shown], request.layout, words.problem)
    pictures = [draw(each, *forms, label) for each, label in zip(options, labels, strict=True)]
    figures = [
        (*each.pose, each.trapezium, each.dot, *sorted(each.missing)) for each in shown + options
    ]
    content = repr((figures, forms, picture.width, request.language))
    return GeneralItem(
        id=sha256(content.encode()).hexdigest()[:16],
        kind="figural",
        stem=words.stem,
        picture=picture,
        options=[*labels, words.none_correct, words.dont_know],
        option_pictures=[*pictures, None, None],
        answer=answer,
        pinned=2,
        feedback=words.feedback(analogy.rules),
        features={rule: float(rule in analogy.rules) for rule in RULES},
    )
