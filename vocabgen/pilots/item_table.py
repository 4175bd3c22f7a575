"""A bare table of items: each one's profile and share correct, as people really save it."""

import re
from typing import NamedTuple

from vocabgen.errors import InputError, LimitError
from vocabgen.wording import counted
from vocabgen.wordlists.tables import Row, Table, read_parts, split_table, width

MAX_ITEMS = 100_000

_PROFILE = re.compile(r"([LHX])[ ./_-]?([LHX])[ ./_-]?([LHX])", re.IGNORECASE)
_NUMBER = re.compile(r"\+?((?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,2})?) ?(%?)", re.IGNORECASE)
_BLANKS = {"", "-", "–", "—", ".", "?", "na", "n/a", "#n/a", "nan", "null", "none", "#div/0!"}
# For each column, its own name and then those that are accepted if no column has that.
_HEADINGS = {
    "item": ("item", r"items? (id|name|no|number)|question|word|target"),
    "profile": ("profile", r"(item )?(profiles?|combination|condition)"),
    "p": (
        "p",
        r"p (value|correct)|((share|proportion|prop|percent(age)?|pct) ?(correct|right)?)"
        r"|facility( index| value)?|difficulty index( p)?|accuracy|% ?(correct|right)?|correct %",
    ),
}
_SUMMARY = re.compile(r"(grand |sub)?totals?|sum|mean|average|overall|all|sd", re.IGNORECASE)
_TOP_ROWS = 30


class ItemTable(NamedTuple):
    """The items that can be analysed, and what was done about the rest."""

    profiles: list[str]
    shares: list[float]
    notes: list[str]


class _Layout(NamedTuple):
    header: Row | None
    item: int | None
    profile: int
    p: int


def read_items(name: str, data: bytes) -> ItemTable:
    """Read `item,profile,p` from delimited text or a workbook, whose other sheets may be notes."""
    parts = [split_table(p) if isinstance(p, str) else p for p in read_parts(name, data)]
    found = [(table, layout) for table in parts if (layout := _layout(table))]
    if not found:
        raise InputError(
            "no-columns",
            f"{name} has no columns headed `profile` (such as LHL) and `p` (the share correct). "
            "Give it the header item,profile,p.",
        )
    if len(found) > 1:
        raise InputError("ambiguous", f"{name} holds {len(found)} tables of items. Keep just one.")
    table, layout = found[0]
    header = layout.header or Row(0, [])
    rows = [row for row in table if row.number > header.number and row.cells != header.cells]
    if len(rows) > MAX_ITEMS:
        raise LimitError("too-large", f"{name} is over the limit of {MAX_ITEMS:,} items.")
    items = _items(rows, layout)
    if not items.shares:
        raise InputError(
            "no-items", f"{name} has no item with both a share correct and a profile of L and H."
        )
    return items


def _layout(table: Table) -> _Layout | None:
    for row in table[:_TOP_ROWS]:
        # Headings are looked up only in a row that could be a header.
        if _column(row, "profile") is None:
            continue
        item, profile, p = (_column(row, role) for role in _HEADINGS)
        if profile is not None and p is not None:
            return _Layout(row, item, profile, p)
    # With no header, three columns can only be item, profile and p.
    if width(table) == 3 and _PROFILE.fullmatch(table[0].cell(1)):
        return _Layout(None, 0, 1, 2)
    return None


def _column(header: Row, role: str) -> int | None:
    plain = (re.sub(r"\(.*?\)", "", cell[:80].lower()) for cell in header.cells)
    headings = [" ".join(re.findall(r"[^\W_]+|%", cell)) for cell in plain]
    for pattern in _HEADINGS[role]:
        places = [n for n, heading in enumerate(headings) if re.fullmatch(pattern, heading)]
        if len(places) > 1 and role != "item":
            raise InputError(
                "ambiguous",
                f"Columns {places[0] + 1} and {places[1] + 1} could both be `{role}`. "
                f"Head only one of them `{role}`.",
            )
        if places:
            return places[0]
    return None


def _items(rows: Table, layout: _Layout) -> ItemTable:
    left_out: dict[str, list[int]] = {}
    kept: list[tuple[Row, str]] = []
    for row in rows:
        if why := _reason_to_skip(row, layout):
            left_out.setdefault(why, []).append(row.number)
        else:
            kept.append((row, re.sub("[^LH]", "", row.cell(layout.profile).upper())))
    rows = [row for row, _ in kept]
    shares, notes = _shares(rows, layout)
    notes += _repeats(rows, layout)
    for why, numbers in left_out.items():
        shown = ", ".join(map(str, numbers[:10])) + (" and more" if len(numbers) > 10 else "")
        notes.append(f"Left out {counted(len(numbers), 'row')} with {why}: {shown}.")
    return ItemTable([profile for _, profile in kept], shares, notes)


def _reason_to_skip(row: Row, layout: _Layout) -> str | None:
    profile = row.cell(layout.profile)
    if profile.lower() in _BLANKS or _SUMMARY.fullmatch(profile):
        return "no profile"
    if row.cell(layout.p).lower() in _BLANKS:
        return "no share correct"
    if not _PROFILE.fullmatch(profile):
        raise InputError(
            "bad-profile",
            f'Row {row.number} has the profile "{profile[:30]}". '
            "Give L or H for each of RPD, SIM and DWD, as in LHL.",
        )
    if layout.header and any(row.cells[len(layout.header.cells) :]):
        raise InputError(
            "ambiguous",
            f"Row {row.number} has more cells than the header. If a decimal comma has split a "
            "number, save the file with semicolons, or write 0.55.",
        )
    return "a factor that is neither low nor high (X)" if "X" in profile.upper() else None


def _shares(rows: Table, layout: _Layout) -> tuple[list[float], list[str]]:
    def bad(row: Row) -> InputError:
        return InputError(
            "bad-share",
            f'Row {row.number} has "{row.cell(layout.p)[:30]}" as its share correct. Give a '
            "number from 0 to 1, such as 0.55, or a percentage with its sign, such as 55%.",
        )

    read = []
    for row in rows:
        if not (match := _NUMBER.fullmatch(row.cell(layout.p)[:60])):
            raise bad(row)
        read.append((float(match[1].replace(",", ".")), bool(match[2])))
    bare = [value for value, marked in read if not marked]
    # A few values over 1 are slips among shares, as are a few fractions among percentages.
    over, fractions = sum(v > 1 for v in bare), sum(0 < v < 1 for v in bare)
    heading = layout.header.cell(layout.p).lower() if layout.header else ""
    headed = bool(re.search("%|percent|pct", heading))
    percentages = over > fractions
    shares = [value / 100 if marked or percentages else value for value, marked in read]
    for row, share, (value, marked) in zip(rows, shares, read, strict=True):
        if share > 1 or (percentages and not headed and not marked and 0 < value < 1):
            raise bad(row)
    guessed = percentages and not headed
    return shares, ["The shares correct run past 1, so they were read as percentages."] * guessed


def _repeats(rows: Table, layout: _Layout) -> list[str]:
    if layout.item is None:
        return []
    named = [row for row in rows if row.cell(layout.item)]
    first: dict[tuple[str, ...], int] = {}
    for row in named:
        if (earlier := first.setdefault(tuple(row.cells), row.number)) != row.number:
            raise InputError(
                "repeated-item",
                f"Row {row.number} repeats row {earlier}. Delete one, or name the items apart.",
            )
    repeats = len(named) - len({row.cell(layout.item) for row in named})
    if not repeats:
        return []
    return [
        f"An item's name comes again in {counted(repeats, 'row')}. The tests take every row to "
        "be a different item, with a target of its own."
    ]
