"""Join passages that were cut from one text, where their words overlap."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

# Beyond about 2,000 words, a student would turn too many pages to find a target.
LONGEST = 12_000
_NEIGHBOURS = 4
# Each word with the two after it: a shorter overlap may be chance.
_OPENINGS = re.compile(r"(?<!\S)(?=(\S+\s+\S+\s+\S+))")


@dataclass(eq=False)
class Stretch:
    """A run of text, and where each passage starts in it, counted from `start`."""

    text: str
    passages: dict[str, int]
    start: int = 0

    def offset(self, passage: str) -> int:
        """Where a passage starts in `text`."""
        return self.passages[passage] - self.start

    def absorb(self, other: "Stretch", at: int) -> bool:
        """Take in a stretch that starts `at` characters after this, if the two agree."""
        first, second = (self.text, other.text) if at >= 0 else (other.text, self.text)
        gap = abs(at)
        if max(len(first), gap + len(second)) > LONGEST:
            return False
        if not second.startswith(first[gap : gap + len(second)]):
            return False
        self.passages |= {text: self.start + at + other.offset(text) for text in other.passages}
        self.text, self.start = first + second[len(first) - gap :], self.start + min(at, 0)
        return True


def join(passages: Iterable[str]) -> dict[str, Stretch]:
    """For each passage, the stretch that holds it."""
    stretches = {passage: Stretch(passage, {passage: 0}) for passage in passages}
    for first, second, at in _overlaps([text for text in stretches if len(text) <= LONGEST]):
        host, guest = stretches[first], stretches[second]
        at += host.offset(first) - guest.offset(second)
        if len(host.passages) < len(guest.passages):
            host, guest, at = guest, host, -at
        if host is not guest and host.absorb(guest, at):
            stretches |= dict.fromkeys(guest.passages, host)
    return stretches


def _overlaps(passages: list[str]) -> Iterator[tuple[str, str, int]]:
    """Pairs in which the second starts inside the first, and where."""
    ordered = sorted(passages)
    openings = {match[1] for passage in passages if (match := _OPENINGS.match(passage))}
    for first in passages if len(passages) > 1 else ():
        for match in _OPENINGS.finditer(first):
            if match[1] not in openings:
                continue
            # What shares most with the rest of the passage sorts next to it.
            rest = first[match.start() :]
            place = bisect_left(ordered, rest)
            for second in ordered[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]:
                if second.startswith(rest) or rest.startswith(second):
                    yield first, second, match.start()
