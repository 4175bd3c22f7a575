"""What the neural models say of the place where a target stands. Each runs once, when needed."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from vocabgen.generation.occurrences import Occurrence
from vocabgen.lexicon import encoder, inflection, masked, vectors
from vocabgen.passages.memo import memoised


@dataclass(frozen=True, eq=False)
class Slot:
    """The target's place in its sentence. Scores are log-probabilities."""

    UNLIKELY: ClassVar[float] = -16.0

    occurrence: Occurrence
    memo: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def fit(self, form: str) -> float | None:
        """How well a word fills the place when the target is hidden; None if not one piece."""
        return self._floored(self._hidden.logp(form))

    def likeness(self, form: str) -> float | None:
        """The same when the target is in view, which favours words that mean what it does."""
        return self._floored(self._shown.logp(form))

    def fillers(self, count: int) -> list[str]:
        """The words that best fill the place when the target is hidden."""
        return self._hidden.top(count)

    def fluency(self, form: str) -> float:
        """Like `fit`, for any word or phrase, with `a` or `an` made to agree."""
        fluency = masked.fluency(self.left_of(form), form, self.occurrence.right, keep=self._keep)
        return max(fluency, 2 * self.UNLIKELY)

    def left_of(self, form: str) -> str:
        """The words before the place, with `a` or `an` made to agree with a word put there."""
        left, article = self.occurrence.left, self.occurrence.article
        if not article:
            return left
        return f"{left.rstrip()[: -len(article)]}{inflection.article(form)} "

    @property
    @memoised
    def expected(self) -> vectors.Vector:
        """The mean vector of the other words that would fill the place."""
        target = self.occurrence.place.text.lower()
        mean: vectors.Vector = vectors.matrix(w for w in self.fillers(25) if w != target).mean(0)
        return mean

    @property
    def state(self) -> masked.Floats:
        """The masked model's unit vector for the target."""
        return self._shown.hidden

    @property
    @memoised
    def encoding(self) -> tuple[encoder.Vector, encoder.Vector]:
        """The encoder's vectors for the target and for its sentence."""
        return self.encoding_with(self.occurrence.place.text)

    def encoding_with(self, form: str) -> tuple[encoder.Vector, encoder.Vector]:
        """The same with another word in the target's place."""
        left = self.left_of(form)
        text = left + form + self.occurrence.right
        return encoder.embed_span(text, len(left), len(left + form), keep=self._keep)

    @property
    def _keep(self) -> bool:
        return self.occurrence.place.document.shelved

    @property
    @memoised
    def _hidden(self) -> masked.Prediction:
        # An article would rule out half of the words for their sound alone.
        left, article = self.occurrence.left, self.occurrence.article
        left = f"{left.rstrip()[: -len(article)]}the " if article else left
        return masked.predict(left, self.occurrence.right, keep=self._keep)

    @property
    @memoised
    def _shown(self) -> masked.Prediction:
        occurrence, word = self.occurrence, self.occurrence.place.text
        return masked.predict(occurrence.left, occurrence.right, word=word, keep=self._keep)

    def _floored(self, score: float | None) -> float | None:
        return None if score is None else max(score, self.UNLIKELY)
