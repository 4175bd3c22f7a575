"""A template, checked and ready to be filled."""

import re
from collections.abc import Collection, Mapping
from graphlib import CycleError, TopologicalSorter
from hashlib import sha256
from math import prod

from vocabgen.errors import InputError
from vocabgen.items import MAX_OPTIONS
from vocabgen.templates.expressions import Expression
from vocabgen.templates.faults import fault, unknown
from vocabgen.templates.fields import MAX_FIELDS, check_name, read_axes
from vocabgen.templates.reading import Tree, read_tree
from vocabgen.templates.values import MAX_TEXT, Value, text_of

MAX_NAME = 100
MAX_GAPS = 100

NEEDED = ("stem", "key", "distractors", "fields")
PARTS = ("name", *NEEDED, "feedback", "tied", "computed", "constraints")

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


class Pattern:
    """A text with `{fields}` in it. They are only ever replaced: there is no format language."""

    def __init__(self, where: str, source: Tree, known: Collection[str]) -> None:
        self.where = where
        text = _text(where, source)
        self.names: list[str] = []
        self.literals = [""]
        end = 0
        for match in _BRACES.finditer(text):
            self.literals[-1] += text[end : match.start()]
            end = match.end()
            if match[0] in ("{{", "}}"):
                self.literals[-1] += match[0][0]
            else:
                self.names.append(self._name(match[1], known))
                self.literals.append("")
        self.literals[-1] += text[end:]
        if len(self.names) > MAX_GAPS:
            raise fault(where, f"one text may hold {MAX_GAPS} fields at most")

    def _name(self, inside: str | None, known: Collection[str]) -> str:
        if inside is None:
            raise fault(self.where, "a brace has no partner; to show one, write {{ or }}")
        name = inside.strip()
        if not name.isidentifier():
            raise fault(
                self.where,
                f"braces hold a field's name alone; work out `{name[:60]}` under `computed`",
            )
        if name not in known:
            raise unknown(self.where, "field", name, known)
        return name

    def fill(self, values: Mapping[str, Value]) -> str:
        """The text for one permutation."""
        text = self.literals[0]
        for place, name in enumerate(self.names, 1):
            text += text_of(values[name]) + self.literals[place]
        if len(text) > MAX_TEXT:
            raise fault(self.where, f"once filled, this is longer than {MAX_TEXT:,} characters")
        return text.strip()


class Template:
    """A stem, a key and distractors, with the values that their fields may take."""

    def __init__(self, text: str) -> None:
        parts = _parts(read_tree(text))
        self.axes = read_axes(parts["fields"], parts.get("tied", ""))
        self.permutations = prod(axis.size for axis in self.axes)
        given = [name for axis in self.axes for name in axis.names]
        computed = _computed(parts.get("computed") or {}, given)
        known = [*given, *computed]
        constraints = [
            Expression(where, _text(where, source), known)
            for where, source in _numbered(
                "constraints", parts.get("constraints") or [], MAX_FIELDS
            )
        ]
        self._steps = _schedule(given, computed, constraints)
        self.stem = Pattern("stem", parts["stem"], known)
        self.feedback = Pattern("feedback", parts.get("feedback", ""), known)
        distractors = _numbered("distractors", parts["distractors"], MAX_OPTIONS - 1)
        self.options = [Pattern(*each, known) for each in [("key", parts["key"]), *distractors]]
        self.gaps = sum(len(each.names) for each in (self.stem, self.feedback, *self.options))
        # A name keeps the family together when the template is changed and run again.
        name = " ".join(_text("name", parts.get("name", "")).split())
        if len(name) > MAX_NAME:
            raise fault("name", f"a name may have {MAX_NAME} characters at most")
        self.family = (
            name or f"template-{sha256(repr(sorted(parts.items())).encode()).hexdigest()[:10]}"
        )

    @property
    def effort(self) -> int:
        """The most operations that `values` takes."""
        return sum(len(axis.names) for axis in self.axes) + sum(e.size for _, e in self._steps)

    def values(self, number: int) -> dict[str, Value] | None:
        """The fields of a permutation, counted from 0; None if it breaks a constraint."""
        values: dict[str, Value] = {}
        for axis in reversed(self.axes):
            number, place = divmod(number, axis.size)
            values |= axis.row(place)
        for name, expression in self._steps:
            if name:
                values[name] = expression.evaluate(values)
            elif not expression.holds(values):
                return None
        return values


def _parts(tree: Tree) -> dict[str, Tree]:
    if not isinstance(tree, dict):
        raise InputError(
            "bad-template",
            "A template needs lines that start `stem:`, `key:`, `distractors:` and `fields:`.",
        )
    for name in tree:
        if name not in PARTS:
            raise unknown("template", "part called", name, PARTS)
    for name in NEEDED:
        if not tree.get(name):
            raise fault(name, "this is missing or empty, and every template needs it")
    return tree


def _text(where: str, source: Tree) -> str:
    if not isinstance(source, str):
        raise fault(where, "give one text, in quotes if it holds a colon or starts with a bracket")
    if len(source) > MAX_TEXT:
        raise fault(where, f"a text may have {MAX_TEXT:,} characters at most")
    return source


def _numbered(where: str, source: Tree, limit: int) -> list[tuple[str, Tree]]:
    if not isinstance(source, list):
        raise fault(where, "give a list, one a line after -")
    if len(source) > limit:
        raise fault(where, f"a template may have {limit} at most")
    return [(f"{where}.{number}", entry) for number, entry in enumerate(source, 1)]


def _computed(source: Tree, given: list[str]) -> dict[str, Expression]:
    if not isinstance(source, dict) or len(source) > MAX_FIELDS:
        raise fault("computed", f"give up to {MAX_FIELDS} lines such as `total: price * number`")
    computed: dict[str, Expression] = {}
    for name, formula in source.items():
        where = f"computed.{name}"
        check_name(where, name, name in given)
        computed[name] = Expression(where, _text(where, formula), [*given, *source])
    # Their order in the file means nothing: programs that write JSON often sort it.
    needs = {name: sorted(each.fields & computed.keys()) for name, each in computed.items()}
    try:
        return {name: computed[name] for name in TopologicalSorter(needs).static_order()}
    except CycleError as error:
        circle = error.args[1]
        cause = f"this depends on itself ({', '.join(circle)})"
        raise fault(f"computed.{circle[0]}", cause) from None


def _schedule(
    given: list[str], computed: dict[str, Expression], constraints: list[Expression]
) -> list[tuple[str | None, Expression]]:
    """Test each constraint as early as it can be, so that `b != 0` guards a later `a / b`."""
    stage = dict.fromkeys(given, 0) | {name: n for n, name in enumerate(computed, 1)}
    staged: list[tuple[int, str | None, Expression]] = [
        *((stage[name], name, expression) for name, expression in computed.items()),
        *((max(map(stage.__getitem__, c.fields), default=0), None, c) for c in constraints),
    ]
    return [(name, expression) for _, name, expression in sorted(staged, key=lambda s: s[0])]
