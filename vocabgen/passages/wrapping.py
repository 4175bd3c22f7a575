"""Tell the line breaks of hard-wrapped text from those that end a paragraph or a heading."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vocabgen.passages.sentences import OPENERS, opens_sentence, vocabulary

# Spaces are already single. A hyphen that may have split a word is part of the break.
BREAK = re.compile(r"[-\xad \n](?:(?<=\n)|(?<= )\n|(?<=[^\W\d][-\xad]) ?\n)[ \n]*+")

_CLOSED = re.compile(r"""[.!?:]["')\]]*(?: ?\[[^\[\]]{1,16}\])*$""")
_BULLET = re.compile(r"[•◦▪●■‣·*#>|]|[-–] |\(?(?:\d{1,2}|[a-z])[.)] ")
_ADDRESS = re.compile(r"https?://|www\.|\S+@")
_LETTERS = re.compile(r"[^\W\d]*")
_NEVER_LAST = vocabulary("""
    a an the of to in on at by for from with and or but that as than is are was were has have had
    his their its our my your into between Mr Mrs Ms Dr Mr. Mrs. Ms. Dr. Prof. said says
""")
_PREFIXES = vocabulary("be com con de dis en ex im in inter mis out over pre pro re sub un under")
_WIDEST = 200


class _Gap(NamedTuple):
    """A line break and what stands on either side."""

    line: str
    following: str
    blank: bool
    indented: bool

    @property
    def closed(self) -> bool:
        return _CLOSED.search(self.line[-40:]) is not None

    @property
    def runs_on(self) -> bool:
        """Whether the next line can only be the rest of a sentence."""
        return not (
            opens_sentence(self.following)
            or _BULLET.match(self.following)
            or _ADDRESS.match(self.following)
        )


class Layout:
    """How a text's lines were broken, judged from the breaks that fall inside sentences."""

    def __init__(self, text: str) -> None:
        self._gaps = dict(_gaps(text))
        single = [gap for gap in self._gaps.values() if not gap.blank]
        wraps = sorted(len(gap.line) for gap in single if gap.runs_on and not gap.closed)
        width = wraps[len(wraps) * 9 // 10] if wraps else 0
        self._width = width if width <= _WIDEST and 4 * len(wraps) >= len(single) else 0
        self._blank_lines_part = any(gap.blank and gap.closed for gap in self._gaps.values())
        self._indents_part = 2 * sum(gap.indented for gap in single) < len(single)

    def mend(self, match: re.Match[str]) -> str:
        """What a match of BREAK becomes: a paragraph break, a space, or nothing."""
        gap = self._gaps[match.start()]
        if match[0][0] == "\xad":
            return ""
        if match[0][0] != "-":
            return " " if self._is_wrap(gap) else "\n"
        if gap.runs_on:
            return _hyphen(gap)
        return "-" if gap.following[:1].isalnum() and not gap.blank else "-\n"

    def _is_wrap(self, gap: _Gap) -> bool:
        line, following = gap.line, gap.following
        if gap.blank:
            return gap.runs_on and not gap.closed and len(line) >= 30
        first = following.partition(" ")[0]
        # The length that the line would have had, had the next word stayed on it.
        reach = len(line) + 1 + len(first) if len(line) <= 1.3 * self._width else 0
        full = reach > 0.8 * self._width
        if line[-12:].rpartition(" ")[2] in _NEVER_LAST and not _BULLET.match(following):
            return full or first not in OPENERS or len(line) >= 40
        if gap.runs_on:
            return full or not gap.closed
        if gap.closed:
            heading = len(following) < min(0.5 * self._width, 50) and not _CLOSED.search(following)
            if heading or _BULLET.match(following) or (gap.indented and self._indents_part):
                return False
            return full if self._blank_lines_part else reach > self._width
        if _BULLET.match(following):
            return full and following[0] in "-–" and not _BULLET.match(line)
        if line.endswith((",", ";")):
            return full or len(line) >= 30
        # A heading can fill its line too, but then a new sentence follows it.
        return full and not line.isupper() and (first == "I" or first.strip('",') not in OPENERS)


def _gaps(text: str) -> Iterator[tuple[int, _Gap]]:
    start = 0
    for match in BREAK.finditer(text):
        line = text[start : match.start() + (match[0][0] == "-")]
        start = match.end()
        following = text[start : start + 60].partition("\n")[0]
        yield match.start(), _Gap(line, following, match[0].count("\n") > 1, match[0][-1] == " ")


def _hyphen(gap: _Gap) -> str:
    """Nothing for `obsta-cles`, the hyphen for `well-known`."""
    # Slow to import, and few texts need it.
    from wordfreq import zipf_frequency

    left = _LETTERS.findall(gap.line[-2:-40:-1])[0][::-1].lower()
    right = _LETTERS.findall(gap.following)[0]
    joined = zipf_frequency(left + right, "en")
    if joined >= 3 or (joined and left in _PREFIXES):
        return ""
    if right in ("and", "or"):
        return "- "
    halves = min(zipf_frequency(left, "en"), zipf_frequency(right, "en"))
    compound = halves >= 4.3 and len(right) > 2 if joined else halves >= 2
    return "-" if compound else ""
