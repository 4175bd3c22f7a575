"""The lowest and highest grade among the windows that hold each sentence, computed in bulk."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from vocabgen.items import Context
from vocabgen.passages.document import Document
from vocabgen.passages.readability import fk_grade
from vocabgen.passages.windows import FEWEST_WORDS, MOST_SENTENCES, MOST_WORDS

Grades = NDArray[np.float64]


class Reach:
    """The prose sentences of some documents, laid end to end."""

    def __init__(self, documents: Sequence[Document]) -> None:
        # Furniture, and the edge of a document, count as a sentence too long for any window.
        wall = (MOST_WORDS + 1, 0, False)
        rows = [wall]
        for document in documents:
            rows += [(s.words, s.syllables, True) if s.prose else wall for s in document.sentences]
            rows.append(wall)
        table = np.array(rows, dtype=np.float64)
        self._words, self._syllables, self._prose = table[:, 0], table[:, 1], table[:, 2] > 0

    def grades(self, context: Context) -> tuple[Grades, Grades]:
        """Lowest and highest, for each prose sentence; inf and -inf where it has no window."""
        size, most = len(self._words), MOST_SENTENCES[context]
        lowest, highest = np.full(size, np.inf), np.full(size, -np.inf)
        # Over the windows that start at a sentence and have at least `length` sentences.
        lowest_from, highest_from = lowest.copy(), highest.copy()
        words_before = np.concatenate([[0], self._words.cumsum()])
        syllables_before = np.concatenate([[0], self._syllables.cumsum()])
        for length in range(min(most, size - 2), 0, -1):
            first, after = slice(1, size - length), slice(1 + length, size)
            words = words_before[after] - words_before[first]
            grade = fk_grade(length, words, syllables_before[after] - syllables_before[first])
            neighbour = np.minimum(self._words[: size - length - 1], self._words[after])
            can_grow = (words + neighbour <= MOST_WORDS) & (length < most)
            enough = words >= FEWEST_WORDS if context == "passage" else length > 1
            grade[(words > MOST_WORDS) | (can_grow & np.logical_not(enough))] = np.nan
            np.fmin(lowest_from[first], grade, out=lowest_from[first])
            np.fmax(highest_from[first], grade, out=highest_from[first])
            last = slice(length, size - 1)
            np.fmin(lowest[last], lowest_from[first], out=lowest[last])
            np.fmax(highest[last], highest_from[first], out=highest[last])
        return lowest[self._prose], highest[self._prose]
