"""Undo typesetting: from lines placed on pages back to paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from wordfreq import zipf_frequency

_PAGE_NUMBER = re.compile(
    r"\W*(?i:page\s*|p\.\s*)?(\d{1,4}|x{0,3}(ix|iv|v?i{0,3}))(\s*(of|/)\s*\d+)?\W*"
)
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)\]]*$")
_BROKEN_WORD = re.compile(r"([^\W\d_]+)[-‐]$")


class Line(NamedTuple):
    """One printed line, measured in points from the page's bottom left corner."""

    text: str
    left: float
    right: float
    bottom: float
    size: float
    in_margin: bool


def paragraphs(pages: list[list[Line]]) -> Iterator[str]:
    """Join lines, given in reading order, leaving out running heads and page numbers."""
    pages = _without_furniture(pages)
    steps = Counter(
        round(above.bottom - below.bottom)
        for page in pages
        for above, below in pairwise(page)
        # Only steps inside a sentence are sure to be the leading, not a gap between paragraphs.
        if above.bottom - below.bottom > 1 and not _SENTENCE_END.search(above.text)
    )
    leading = steps.most_common(1)[0][0] if steps else 0
    text, last, last_is_full = "", None, False
    for page in pages:
        for line in page:
            left, right = _column(line, page)
            if last and _runs_on(last, last_is_full, line, left, leading):
                text = _join(text, line.text)
            else:
                if text:
                    yield text
                text = line.text
            # A line is full if a long word more would not have fitted.
            last, last_is_full = line, right - line.right < 6 * line.size
    if text:
        yield text


def _without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    def pattern(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text), round(line.bottom)

    counts = Counter(
        key for page in pages for key in {pattern(line) for line in page if line.in_margin}
    )
    return [
        [
            line
            for line in page
            if not line.in_margin
            or not (counts[pattern(line)] > 1 or _PAGE_NUMBER.fullmatch(line.text))
        ]
        for page in pages
    ]


def _column(line: Line, page: list[Line]) -> tuple[float, float]:
    """The edges of the column that a line stands in."""
    column = [
        other
        for other in page
        if abs(other.left - line.left) < 4 * line.size and abs(other.size - line.size) < 0.5
    ] or [line]
    return min(other.left for other in column), max(other.right for other in column)


def _runs_on(last: Line, last_is_full: bool, line: Line, margin: float, leading: float) -> bool:
    if abs(last.size - line.size) > 0.1 * line.size or line.text[0] in "•▪◦●":
        return False
    ended = _SENTENCE_END.search(last.text)
    if not ended and line.text[0].islower():
        return True
    step = last.bottom - line.bottom
    if not last_is_full or step > 1.2 * (leading or 1.2 * line.size):
        return False
    # An indent opens a paragraph, unless the line above shares it, as in a quotation.
    indent = line.left - (last.left if step > 0 else margin)
    return not (ended and indent > 0.7 * line.size)


def _join(text: str, line: str) -> str:
    if text.endswith("\xad"):
        return text[:-1] + line
    head, tail = _BROKEN_WORD.search(text[-40:]), re.match(r"[^\W\d_]+", line)
    if not (head and tail):
        return text + ("" if re.search(r"\w[—–-]$", text[-2:]) else " ") + line
    # "well-/known" keeps its hyphen and "moun-/tain" loses it.
    halves = min(zipf_frequency(head[1], "en"), zipf_frequency(tail[0], "en"))
    is_compound = halves >= 3 and zipf_frequency(head[1] + tail[0], "en") < 2.2
    return (text if is_compound or tail[0][0].isupper() else text[:-1]) + line
