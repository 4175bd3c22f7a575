"""Choose the three distractors that keep a profile and give a test-wise student the least."""

import random
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vocabgen.generation import candidates, checks
from vocabgen.generation.appeal import appeal
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.readings import Reading
from vocabgen.generation.refusal import Refusal
from vocabgen.items import Profile
from vocabgen.lexicon import inflection, vectors
from vocabgen.lexicon.frequency import zipf

Numbers = NDArray[np.float64]
Triples = NDArray[np.intp]
Spares = tuple[tuple[str, ...], ...]

# SIM aims this far inside its bound at either DWD, so that the two factors stay apart.
_SIM_MARGIN = {"L": -0.06, "H": 0.07}
_DWD_MARGIN = {"L": -0.7, "H": 0.7}
# How often the key may be the commonest option, the longest and so on. It is below a quarter
# because the key sometimes cannot avoid being so.
_TELL_RATE = 0.17
_SPARES = 4
_PREFIXES = ("re", "un", "dis", "in", "over")
# A word past either chance is never offered. One that no reader has vetted gets less leeway.
_DEFENSIBLE, _DEFENSIBLE_UNVETTED, _UNGRAMMATICAL = 0.03, 0.006, 0.3

_twins = lru_cache(200_000)(checks.twins)


class Distractors(NamedTuple):
    """Three lemmas, their measures, and the lemmas that could replace each."""

    lemmas: tuple[str, ...]
    similarity: float
    level: float
    spares: Spares = ((), (), ())


def choose(reading: Reading, key: str, passage: str, profile: Profile, quiz: Quiz) -> Distractors:
    """The best three. High SIM keeps to the vetted words; the rest may add far ones."""
    place = reading.occurrence.place
    rng = quiz.random("distractors", place.document.text_id, place.start, key, profile)
    words = candidates.vetted(reading, key)
    if profile.sim != "H":
        words += candidates.suggested(reading, key)
    if profile.sim == "L":
        words = [
            w for w in words if vectors.similarity(w, key) <= quiz.request.bounds.sim_low + 0.06
        ]
    found = profile.sim != "L" and _Pool(reading, key, words, quiz).best(passage, profile, rng)
    if profile.sim != "H" and (
        not found or any(quiz.uses(w, reading.occurrence.lemma) for w in found.lemmas)
    ):
        words += candidates.drawn(reading, key, profile, quiz, rng)
        found = _Pool(reading, key, words, quiz).best(passage, profile, rng)
    if found:
        return found
    if profile.sim == profile.dwd == "X":
        raise Refusal("no-distractors", f'Too few wrong options can stand for "{place.text}" here.')
    raise Refusal(
        "profile-unmet",
        f'No three words that are clearly wrong for "{place.text}" keep SIM {profile.sim} '
        f"and DWD {profile.dwd}. Another profile may work.",
    )


class _Pool:
    """Candidate distractors for one key, with every three of them weighed at once."""

    def __init__(self, reading: Reading, key: str, words: list[str], quiz: Quiz) -> None:
        self.quiz, self.occurrence = quiz, reading.occurrence
        vetted = {*reading.meaning.easy, *reading.meaning.hard}
        self.appeals = {
            word: found
            for word in words
            if (found := appeal(reading, key, word)).ungrammatical <= _UNGRAMMATICAL
            if found.defensible <= (_DEFENSIBLE if word in vetted else _DEFENSIBLE_UNVETTED)
        }
        # Row 0 is the key.
        self.words = [key, *self.appeals]
        self.forms = [self.occurrence.form(word) or word for word in self.words]
        matrix = vectors.matrix(self.words).astype(float)
        self.cosines: Numbers = matrix @ matrix.T
        self.levels = np.array([quiz.levels.level(w, self.occurrence.pos) for w in self.words])

    def best(self, passage: str, profile: Profile, rng: random.Random) -> Distractors | None:
        """The cheapest three that keep the profile, if any do."""
        if len(self.words) < 4:
            return None
        triples = _triples(len(self.words))
        triples = triples[self._keeps(triples, profile) & self._fair(triples)]
        if not len(triples):
            return None
        costs = self._word_costs(passage, profile, rng)[triples].sum(axis=1)
        costs += self._aim_costs(triples, profile) + self._tell_costs(triples, profile, rng)
        chosen = triples[costs.argmin()]
        similarity, level = (float(measure[0]) for measure in self._measures(chosen[None]))
        spares = self._spares(chosen, triples, costs)
        return Distractors(tuple(self.words[row] for row in chosen), similarity, level, spares)

    def _measures(self, triples: Triples) -> tuple[Numbers, Numbers]:
        similarity = self.cosines[0][triples].mean(axis=1)
        return similarity.round(3), self.levels[triples].mean(axis=1).round(2)

    def _keeps(self, triples: Triples, profile: Profile) -> NDArray[np.bool_]:
        kept = np.ones(len(triples), bool)
        for factor, values in zip(("sim", "dwd"), self._measures(triples), strict=True):
            lowest, highest = self.quiz.request.bounds.span(factor, getattr(profile, factor))
            kept &= (values >= lowest) & (values <= highest)
        return kept

    def _fair(self, triples: Triples) -> NDArray[np.bool_]:
        """No two are twins, and the key has company in its shape and its article."""
        twins = np.zeros_like(self.cosines, bool)
        for a, b in combinations(range(1, len(self.words)), 2):
            same_form = self.forms[a] == self.forms[b]
            twins[a, b] = same_form or _twins(self.words[a], self.words[b], self.occurrence.pos)
        first, second, third = triples.T
        fair: NDArray[np.bool_] = ~(
            twins[first, second] | twins[first, third] | twins[second, third]
        )
        if " " in self.forms[0]:
            fair &= self._same_shape()[triples].sum(axis=1) >= 2
        if self.words[0].startswith("not "):
            # Alone, "not suitable" would mirror the "in-" of "inappropriate".
            negative = np.array([word.startswith("not ") for word in self.words])
            fair &= negative[triples].sum(axis=1) >= 2
        company = self._same_article()[triples].sum(axis=1)
        key_agrees = self.occurrence.article in (None, inflection.article(self.forms[0]))
        sound: NDArray[np.bool_] = fair & (company >= (1 if key_agrees else 3))
        return sound

    def _same_shape(self) -> NDArray[np.bool_]:
        return np.array([(" " in form) == (" " in self.forms[0]) for form in self.forms])

    def _same_article(self) -> NDArray[np.bool_]:
        articles = [self.occurrence.article and inflection.article(form) for form in self.forms]
        return np.array([article == articles[0] for article in articles])

    def _word_costs(self, passage: str, profile: Profile, rng: random.Random) -> Numbers:
        lemma, pos = self.occurrence.lemma, self.occurrence.pos
        uses = np.array([self.quiz.uses(word, lemma) for word in self.words])
        costs = 12.0 * (uses > 0) + 0.2 * uses + [0.5 * rng.random() for _ in self.words]
        costs += [1.5 * checks.appears(word, pos, passage) for word in self.words]
        costs += 1.5 * ~self._same_shape() + 0.8 * ~self._same_article()
        if profile.dwd == "X":
            costs += 0.3 * np.abs(self.levels - self.levels[0])
        defensible, tempting, ungrammatical = np.array([*self.appeals.values()]).T
        # Low SIM asks for words that are easy to rule out, so long as they are grammatical.
        costs[1:] += 80 * defensible + (3 if profile.sim == "L" else 9) * (1 - tempting)
        costs[1:] += 8 * ungrammatical
        total: Numbers = costs
        return total

    def _aim_costs(self, triples: Triples, profile: Profile) -> Numbers:
        bounds, (similarity, level) = self.quiz.request.bounds, self._measures(triples)
        first, second, third = triples.T
        pairs = self.cosines[[first, first, second], [second, third, third]]
        # Short of being twins, two distractors may still be too much alike.
        costs: Numbers = 6 * (pairs.max(axis=0) - 0.38).clip(0)
        if profile.sim != "X":
            bound = bounds.sim_low if profile.sim == "L" else bounds.sim_high
            costs += 18 * np.abs(similarity - bound - _SIM_MARGIN[profile.sim])
        if profile.dwd != "X":
            bound = bounds.dwd_low if profile.dwd == "L" else bounds.dwd_high
            costs += 0.8 * np.abs(level - bound - _DWD_MARGIN[profile.dwd])
        return costs

    def _tell_costs(self, triples: Triples, profile: Profile, rng: random.Random) -> Numbers:
        """Decide by lot whether the key stands out in each way, and charge for missing that."""
        options = np.column_stack([np.zeros(len(triples), int), triples])
        centrality = self.cosines[options[:, :, None], options[:, None, :]].sum(axis=2)
        lengths = np.array([len(form) for form in self.forms])[options]
        frequencies = np.array([zipf(form) for form in self.forms])[options]
        costs = 3.0 * (lengths[:, 0] > 1.5 * lengths[:, 1:].max(axis=1))
        if prefix := _shared_prefix(self.occurrence.lemma, self.words[0]):
            alike = np.array([word.startswith(prefix) for word in self.words])
            costs += 2.5 * ~alike[triples].any(axis=1)
        # A profile's bounds push the key to stand out, so they need the firmer hand.
        weight = 1.0 if profile.sim == profile.dwd == "X" else 1.5
        for values in (frequencies, centrality, lengths):
            lot = rng.random()
            highest = values[:, 0] >= values[:, 1:].max(axis=1)
            lowest = values[:, 0] <= values[:, 1:].min(axis=1)
            costs += weight * (highest != (lot < _TELL_RATE))
            costs += weight * (lowest != (lot > 1 - _TELL_RATE))
        total: Numbers = costs
        return total

    def _spares(self, chosen: Triples, triples: Triples, costs: Numbers) -> Spares:
        """For each chosen word, those that make a sound three with the other two, best first."""
        ranked = triples[costs.argsort(kind="stable")]
        kept = np.isin(ranked, chosen)
        swaps = ranked[kept.sum(axis=1) == 2].tolist()
        return tuple(
            tuple(self.words[min({*three} - {*chosen})] for three in swaps if row not in three)[
                :_SPARES
            ]
            for row in chosen
        )


@lru_cache(64)
def _triples(rows: int) -> Triples:
    """Every three of the rows after the key's."""
    return np.array(list(combinations(range(1, rows), 3)))


def _shared_prefix(target: str, key: str) -> str | None:
    """A prefix that would pair the key with the target by sight: regain and recover."""
    return next((p for p in _PREFIXES if target.startswith(p) and key.startswith(p)), None)
