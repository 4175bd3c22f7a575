"""A report's tables, and numbers as a paper prints them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite

MISSING = "–"


@dataclass(frozen=True)
class Table:
    """Cells ready to show, in HTML or as text. A row's first cell is its heading."""

    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    note: str = ""
    # The places of the columns that hold words. The rest hold figures, set to the right.
    words: tuple[int, ...] = (0,)
    sortable: bool = False


def number(value: float | None, places: int = 2) -> str:
    """Rounded, with a true minus sign; a dash for a value that is missing."""
    if value is None or not isfinite(value):
        return MISSING
    return f"{value:z.{places}f}".replace("-", "−")


def p_value(value: float | None) -> str:
    """Three places and no leading zero."""
    if value is not None and value < 0.001:
        return "< .001"
    return number(value, 3).removeprefix("0")


def interval(lower: float | None, upper: float | None, places: int = 2) -> str:
    if lower is None or upper is None:
        return MISSING
    return f"[{number(lower, places)}, {number(upper, places)}]"
