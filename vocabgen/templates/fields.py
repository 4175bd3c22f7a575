"""A template's lists of values. Fields that are tied together share one axis."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from vocabgen.templates.faults import fault, unknown
from vocabgen.templates.reading import Tree
from vocabgen.templates.values import ARITHMETIC, MAX_TEXT, Value, value_of

MAX_FIELDS = 100


class Axis(NamedTuple):
    """Some fields, and their values in each of `size` rows. A range's rows are never listed."""

    names: tuple[str, ...]
    size: int
    row: Callable[[int], dict[str, Value]]


def read_axes(fields: Tree, tied: Tree) -> list[Axis]:
    """The axes whose product is every permutation."""
    if not isinstance(fields, dict) or not fields:
        raise fault("fields", "give each field a line of its own, such as `verb: [go, eat]`")
    if sum(heading.count(",") + 1 for heading in fields) > MAX_FIELDS:
        raise fault("fields", f"a template may have {MAX_FIELDS} fields at most")
    axis_of: dict[str, Axis] = {}
    for heading, values in fields.items():
        where, names = f"fields.{heading}", tuple(name.strip() for name in heading.split(","))
        is_range = isinstance(values, dict) and len(names) == 1
        axis = _range(where, names[0], values) if is_range else _listed(where, names, values)
        for name in names:
            check_name(where, name, name in axis_of)
            axis_of[name] = axis
    for group in _groups(tied):
        for name in group:
            if name not in axis_of:
                raise unknown("tied", "field", name, axis_of)
        axis = _tie(list(dict.fromkeys(axis_of[name] for name in group)))
        axis_of |= dict.fromkeys(axis.names, axis)
    return list(dict.fromkeys(axis_of.values()))


def check_name(where: str, name: str, taken: bool) -> None:
    """Refuse a name that an expression could not use, or that is in use."""
    if not name.isidentifier() or len(name) > 60:
        raise fault(where, "make a field's name one word, such as `past_form`")
    if taken:
        raise fault(where, f"there is already a field `{name}`")


def _listed(where: str, names: tuple[str, ...], values: Tree) -> Axis:
    if not isinstance(values, list) or not values:
        raise fault(where, "list the values in brackets, such as [go, eat], or one a line after -")
    rows = []
    for number, entry in enumerate(values, 1):
        row = entry if isinstance(entry, list) and len(names) > 1 else [entry]
        texts = [text for text in row if isinstance(text, str)]
        if len(texts) < len(row):
            raise fault(
                where,
                f"entry {number} is not plain text; quote a value that holds a colon, and to tie "
                "values, name a field for each, as in `verb, past: [[go, went], [eat, ate]]`",
            )
        if len(texts) != len(names):
            raise fault(
                where,
                f"row {number} needs {len(names)} values in brackets but has {len(texts)}; "
                "quote any that holds a comma",
            )
        if max(map(len, texts)) > MAX_TEXT:
            raise fault(where, f"entry {number} is longer than {MAX_TEXT:,} characters")
        rows.append(dict(zip(names, map(value_of, texts), strict=True)))
    return Axis(names, len(rows), rows.__getitem__)


def _range(where: str, name: str, given: Tree) -> Axis:
    ends: dict[str, Tree] = {"step": "1"} | (given if isinstance(given, dict) else {})
    typed = [ends.get(end) for end in ("from", "to", "step")]
    numbers = [value_of(text) for text in typed if isinstance(text, str)]
    match numbers:
        case [Decimal() as first, Decimal() as last, Decimal() as step] if len(ends) == 3:
            if step <= 0 or last < first:
                raise fault(where, "a range needs a `step` above 0, and a `to` not below `from`")
            size = int(ARITHMETIC.divide_int(last - first, step)) + 1
            return Axis((name,), size, lambda place: {name: ARITHMETIC.fma(step, place, first)})
    raise fault(where, "give a list, or a range of numbers such as {from: 1, to: 20, step: 2}")


def _groups(tied: Tree) -> list[list[str]]:
    if not tied:
        return []
    groups = tied if isinstance(tied, list) and isinstance(tied[0], list) else [tied]
    named = [
        [name for name in group if isinstance(name, str)]
        for group in groups
        if isinstance(group, list) and len(group) > 1
    ]
    if named != groups or len(named) > MAX_FIELDS:
        raise fault("tied", "list the fields that go together, such as [verb, past]")
    return named


def _tie(axes: list[Axis]) -> Axis:
    first, *others = axes
    for other in others:
        if other.size != first.size:
            raise fault(
                "tied",
                f"`{first.names[0]}` has {first.size:,} values and `{other.names[0]}` has "
                f"{other.size:,}, but tied lists must be equally long",
            )

    def row(place: int) -> dict[str, Value]:
        return {name: value for axis in axes for name, value in axis.row(place).items()}

    return Axis(sum((axis.names for axis in axes), ()), first.size, row) if others else first
