"""Rewrite a text while keeping track of where each character went."""

import re
from bisect import bisect_right
from collections.abc import Callable

Span = tuple[int, int]


class EditedText:
    """A text after some rounds of substitution, with offsets that map both ways."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._rounds: list[tuple[list[Span], list[Span]]] = []

    def substitute(self, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> None:
        """Replace every match, as `re.sub` does."""
        before: list[Span] = []
        after: list[Span] = []
        shift = 0

        def record(match: re.Match[str]) -> str:
            nonlocal shift
            replacement = new(match)
            start, end = match.span()
            if growth := len(replacement) - (end - start):
                before.append((start, end))
                after.append((start + shift, end + shift + growth))
                shift += growth
            return replacement

        self.text = pattern.sub(record, self.text)
        if before:
            self._rounds.append((before, after))

    def forward(self, offset: int) -> int:
        """Where a character of the original now stands."""
        for before, after in self._rounds:
            offset = _carry(offset, before, after)
        return offset

    def backward(self, offset: int) -> int:
        """Where a character stood in the original."""
        for before, after in reversed(self._rounds):
            offset = _carry(offset, after, before)
        return offset


def _carry(offset: int, source: list[Span], target: list[Span]) -> int:
    edit = bisect_right(source, offset, key=lambda span: span[0]) - 1
    if edit < 0:
        return offset
    if offset < source[edit][1]:
        return target[edit][0]
    return target[edit][1] + offset - source[edit][1]
