"""List or sample a template's permutations, with a bound on the work that this may take."""

from collections import Counter
from collections.abc import Iterator, Mapping
from hashlib import sha256
from random import Random
from unicodedata import normalize

from pydantic import Field

from vocabgen.errors import InputError, LimitError
from vocabgen.items import GeneralItem, ItemSet
from vocabgen.templates.template import Template
from vocabgen.templates.values import Value

MAX_ITEMS = 20_000
# Operations, not seconds, so that a seed gives the same items on a slow machine.
BUDGET = 3_000_000
# The operations that it takes to choose a permutation.
OVERHEAD = 10
# The share of the budget after which a sample that is falling far short is given up.
TRIAL = 0.2

REASONS = {
    "constraint": "broke a constraint",
    "equal-options": "had equal options",
    "empty": "had an empty stem or option",
    "repeat": "repeated an earlier item",
}


class Family(ItemSet):
    """The items that a template gave, and what became of its other permutations."""

    items: list[GeneralItem]
    family: str
    seed: int
    permutations: int = Field(description="How many there are, before any is dropped.")
    dropped: dict[str, int] = Field(description=f"Of those tried, by cause: {', '.join(REASONS)}.")
    warnings: list[str] = Field([])

    def account(self) -> str:
        """The numbers, in a sentence or two."""
        made = f"Made {len(self.items):,} of {_amount(self.permutations)} permutations."
        return f"{made} Dropped: {_causes(self.dropped)}." if self.dropped else made


def make_family(template: Template, count: int | None, seed: int) -> Family:
    """Every permutation in order, or with a `count`, a sample."""
    rng, total = Random(seed), template.permutations
    cost = OVERHEAD + template.effort
    if count is None and total * cost > BUDGET:
        raise _too_many(total)
    items: dict[str, GeneralItem] = {}
    dropped: Counter[str] = Counter()
    work = 0
    for number in range(total) if count is None else _shuffled(total, rng):
        work += cost
        if (values := template.values(number)) is None:
            dropped["constraint"] += 1
        else:
            made, effort = _item(template, values, rng)
            work += effort
            if isinstance(made, str) or made.id in items:
                dropped[made if isinstance(made, str) else "repeat"] += 1
            else:
                items[made.id] = made
        if count is None:
            if len(items) > MAX_ITEMS or work > BUDGET:
                raise _too_many(total)
        elif (
            len(items) == count or work > BUDGET or _hopeless(work, total * cost, len(items), count)
        ):
            break
    return Family(
        items=list(items.values()),
        family=template.family,
        seed=seed,
        permutations=total,
        dropped=dropped,
        warnings=_shortfall(len(items), count, total, dropped),
    )


def _shuffled(total: int, rng: Random) -> Iterator[int]:
    """Fisher and Yates's shuffle, keeping only the swaps, so that `total` may be any size."""
    swapped: dict[int, int] = {}
    for place in range(total):
        pick = rng.randrange(place, total)
        yield swapped.get(pick, pick)
        swapped[pick] = swapped.get(place, place)


def _hopeless(work: int, work_for_all: int, found: int, count: int) -> bool:
    """Whether the budget, at the rate so far, would not bring half of the sample."""
    return work_for_all > BUDGET and work > TRIAL * BUDGET and found * BUDGET < work * count / 2


def _item(
    template: Template, values: Mapping[str, Value], rng: Random
) -> tuple[GeneralItem | str, int]:
    """The item, or why there is none; and the operations that it took."""
    stem, feedback = template.stem.fill(values), template.feedback.fill(values)
    options = [pattern.fill(values) for pattern in template.options]
    content = "\0".join([template.family, stem, options[0], *sorted(options[1:])])
    effort = template.gaps + len(options) + (len(content) + len(feedback)) // 20
    if not stem or not all(options):
        return "empty", effort
    # Case is kept: it may be the very thing that is tested.
    if len({normalize("NFC", " ".join(option.split())) for option in options}) < len(options):
        return "equal-options", effort
    key = options[0]
    rng.shuffle(options)
    item = GeneralItem(
        id=sha256(content.encode()).hexdigest()[:16],
        kind="template",
        stem=stem,
        options=options,
        answer=options.index(key),
        feedback=feedback,
        family=template.family,
    )
    return item, effort


def _shortfall(made: int, count: int | None, total: int, dropped: Counter[str]) -> list[str]:
    tried = made + dropped.total()
    if not made:
        raise InputError(
            "no-items",
            f"None of the {tried:,} permutations tried gave an item: {_causes(dropped)}. "
            "Loosen the constraints, or change the lists.",
        )
    if count is None or made == count:
        return []
    if tried == total:
        return [f"The template gives only {made:,} of the {count:,} items asked for."]
    return [
        f"Stopped with {made:,} of the {count:,} items asked for, after trying {tried:,} "
        "permutations. For more, loosen the constraints, shorten the lists or try another seed."
    ]


def _too_many(total: int) -> LimitError:
    return LimitError(
        "too-many",
        f"The template has {_amount(total)} permutations, too many to list. "
        f"Give a count, up to {MAX_ITEMS:,}, for a sample.",
    )


def _amount(total: int) -> str:
    return f"{total:,}" if total < 10**15 else f"over 10^{len(str(total - 1)) - 1}"


def _causes(dropped: Mapping[str, int]) -> str:
    return ", ".join(f"{number:,} {REASONS[cause]}" for cause, number in dropped.items())
