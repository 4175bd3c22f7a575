"""A column of a result file, with each different text held, and so examined, once."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from vocabgen.analysis.responses import Floats, Ints, Mask

# Stands for an item that the student was not shown. An empty text is a blank.
UNSEEN = "\0"

_NUMBER = re.compile(r"[-+]?(\d{1,15}([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?", re.ASCII)


def number(text: str) -> float:
    """A number with a decimal point or comma; NaN for any other text."""
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else math.nan


def whole(text: str) -> str:
    """The text, with a spreadsheet's `1.0` as `1`."""
    return re.sub(r"^(\d+)(?:[.,]0+|(?:[.,]0+)?[eE]\+0+)$", r"\1", text)


@dataclass(frozen=True)
class Cells:
    """Row n holds `texts[codes[n]]`."""

    texts: list[str]
    codes: NDArray[np.int32]

    @classmethod
    def of(cls, column: Sequence[str]) -> Self:
        places = {text: place for place, text in enumerate(dict.fromkeys(column))}
        return cls(list(places), np.fromiter(map(places.__getitem__, column), np.int32))

    def __getitem__(self, row: int) -> str:
        return self.texts[int(self.codes[row])]

    def tolist(self) -> list[str]:
        return list(map(self.texts.__getitem__, self.codes.tolist()))

    def counts(self) -> dict[str, int]:
        """How often each answer was given."""
        counts = np.bincount(self.codes, minlength=len(self.texts)).tolist()
        return {t: n for t, n in zip(self.texts, counts, strict=True) if n and t and t != UNSEEN}

    def where(self, test: Callable[[str], object]) -> Mask:
        return np.array([bool(test(text)) for text in self.texts], dtype=bool)[self.codes]

    def answered(self) -> Mask:
        return self.where(lambda text: text not in ("", UNSEEN))

    def numbers(self, read: Callable[[str], float] = number) -> Floats:
        return np.array([read(text) for text in self.texts], dtype=float)[self.codes]

    def changed(self, change: Callable[[str], str]) -> "Cells":
        merged = Cells.of([change(text) for text in self.texts])
        return Cells(merged.texts, merged.codes[self.codes])

    def take(self, rows: Ints | Mask) -> "Cells":
        """These rows, and no text that only the others hold."""
        codes = self.codes[rows]
        used = np.bincount(codes, minlength=len(self.texts)) > 0
        texts = [self.texts[place] for place in np.flatnonzero(used).tolist()]
        return Cells(texts, (np.cumsum(used, dtype=np.int32) - 1)[codes])

    def only(self, shown: Mask) -> "Cells":
        """The same column, with every other row unseen."""
        codes = np.where(shown, self.codes, len(self.texts))
        return Cells([*self.texts, UNSEEN], codes).changed(str).take(np.arange(len(codes)))
