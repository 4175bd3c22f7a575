"""Read YAML or JSON as text, lists and mappings, so that `no`, `010` and `1.10` stay as typed."""

import json
import re
from collections.abc import Iterable, Iterator

import yaml

from vocabgen.errors import InputError, LimitError

MAX_LENGTH = 1_000_000
MAX_VALUES = 200_000
MAX_DEPTH = 8

Tree = str | list["Tree"] | dict[str, "Tree"]

# Text that is copied from a web page brings code fences, and no-break spaces in its layout.
_FENCE = re.compile(r"^```\w*\r?$", re.MULTILINE)
_LAYOUT = re.compile(r"^[ \xa0]*(?:-\xa0|\w[\w, ]*:\xa0)?", re.MULTILINE)
_TOO_DEEP = f"A template's lists may be nested {MAX_DEPTH} deep at most."


def read_tree(text: str) -> Tree:
    """A template's content. One that starts with a brace is JSON."""
    if len(text) > MAX_LENGTH:
        raise LimitError("too-large", f"A template may have {MAX_LENGTH:,} characters at most.")
    text = _FENCE.sub("", text.removeprefix("\ufeff"))
    text = _LAYOUT.sub(lambda match: match[0].replace("\xa0", " "), text)
    try:
        return _json(text) if text.lstrip().startswith("{") else _yaml(text)
    except UnicodeEncodeError:
        raise InputError("bad-template", "The template holds a broken character.") from None


def _json(text: str) -> Tree:
    try:
        parsed = json.loads(
            text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_mapping
        )
    except json.JSONDecodeError as error:
        raise InputError(
            "bad-template", f"Line {error.lineno} of the template is not valid JSON: {error.msg}."
        ) from None
    except RecursionError:
        raise LimitError("too-large", _TOO_DEEP) from None
    return _as_typed(parsed, 0)


def _as_typed(value: object, depth: int) -> Tree:
    if depth > MAX_DEPTH:
        raise LimitError("too-large", _TOO_DEEP)
    if isinstance(value, list):
        return [_as_typed(each, depth + 1) for each in value]
    if isinstance(value, dict):
        return {name: _as_typed(each, depth + 1) for name, each in value.items()}
    if isinstance(value, str):
        # Half of a surrogate pair, which JSON can spell, fails here rather than in a file.
        return value.encode().decode()
    return "" if value is None else json.dumps(value)


def _yaml(text: str) -> Tree:
    try:
        documents = _Builder(yaml.parse(text, yaml.CBaseLoader)).children(0)
    except yaml.MarkedYAMLError as error:
        raise InputError("bad-template", _syntax_fault(text, error)) from None
    except yaml.YAMLError:
        raise InputError(
            "bad-template", "The template holds a control character. Save it as plain text."
        ) from None
    documents = [document for document in documents if document]
    if len(documents) > 1:
        raise InputError("bad-template", "A file holds one template. Split this one at its `---`.")
    return documents[0] if documents else ""


def _syntax_fault(text: str, error: yaml.MarkedYAMLError) -> str:
    # An unclosed quote or bracket is noticed far below the line that opened it.
    unclosed = error.context_mark and re.search("quoted|flow|simple key", error.context or "")
    mark = error.context_mark if unclosed else error.problem_mark
    lines = text.splitlines()
    number = min(mark.line + 1 if mark else 1, len(lines))
    line = lines[number - 1]
    if "\t" in line:
        remedy = "Indent with spaces, not tabs"
    else:
        remedy = (
            "Check its indent, close its quotes and brackets, and put straight quotes round any "
            "text that holds a colon or {a_field}"
        )
    return f"Line {number} of the template cannot be read: `{line.strip()[:60]}`. {remedy}."


class _Builder:
    """Builds from the parser's events, so as to stop at a limit before memory or stack is spent."""

    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self.events = events
        self.size = 0
        self.anchors: dict[str, tuple[Tree, int]] = {}

    def children(self, depth: int) -> list[Tree]:
        if depth > MAX_DEPTH:
            raise LimitError("too-large", _TOO_DEEP)
        found = []
        for event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                break
            if isinstance(event, yaml.NodeEvent):
                found.append(self._node(event, depth))
        return found

    def _node(self, event: yaml.NodeEvent, depth: int) -> Tree:
        before = self.size
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise InputError("bad-template", f'Put quotes round "*{event.anchor}".')
            tree, size = self.anchors[event.anchor]
            self._count(size)
            return tree
        if tag := getattr(event, "tag", None):
            raise InputError("bad-template", f"A template takes no YAML tags, such as {tag[:60]}.")
        if isinstance(event, yaml.ScalarEvent):
            # A long text counts as several values, or an alias could repeat it without limit.
            self._count(1 + len(event.value) // 50)
            tree = event.value
        else:
            self._count(1)
            tree = self.children(depth + 1)
            if isinstance(event, yaml.MappingStartEvent):
                tree = _mapping_or_field(tree, bool(event.flow_style))
        if event.anchor:
            self.anchors[event.anchor] = tree, self.size - before
        return tree

    def _count(self, size: int) -> None:
        self.size += size
        if self.size > MAX_VALUES:
            raise LimitError(
                "too-large",
                f"A template may hold {MAX_VALUES:,} values, counting those that aliases repeat.",
            )


def _mapping_or_field(parts: list[Tree], in_braces: bool) -> Tree:
    # To YAML, the `{past}` of `key: {past}` is a mapping with no value.
    if in_braces and len(parts) == 2 and isinstance(parts[0], str) and parts[1] == "":
        return f"{{{parts[0]}}}"
    return _mapping(zip(parts[::2], parts[1::2], strict=True))


def _mapping(pairs: Iterable[tuple[Tree, Tree]]) -> dict[str, Tree]:
    mapping: dict[str, Tree] = {}
    for name, value in pairs:
        if not isinstance(name, str):
            raise InputError(
                "bad-template", "Write a name without brackets, and a field in one pair of braces."
            )
        if name in mapping:
            raise InputError("bad-template", f"The template gives `{name[:60]}` twice. Keep one.")
        mapping[name] = value
    return mapping
