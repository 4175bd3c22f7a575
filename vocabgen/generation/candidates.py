"""The words that could be an item's distractors."""

import random
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from vocabgen.generation import checks
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.readings import Reading
from vocabgen.items import Pos, Profile
from vocabgen.lexicon import inflection, thesaurus, vectors, wordnet
from vocabgen.lexicon.kinship import share_root, synonyms, synset_words
from vocabgen.lexicon.masked import LIKELIEST
from vocabgen.lexicon.paradigms import SLOTS
from vocabgen.lexicon.screening import unsuitable_word
from vocabgen.passages.memo import memoised

_DRAWS = 600
_DRAWN, _KEPT = 22, 11
_SUGGESTED = 6
# No one has vetted a drawn word for this sense, so it must be far from all that is right.
_FAR = 0.16


def vetted(reading: Reading, key: str) -> list[str]:
    """The thesaurus's distractors for the sense that can stand in this sentence."""
    words = reading.meaning.easy + reading.meaning.hard
    return [word for word in words if _allowed(reading, key, word)]


def drawn(
    reading: Reading, key: str, profile: Profile, quiz: Quiz, rng: random.Random
) -> list[str]:
    """Words far from the sense, at the levels wanted, that best suit the sentence."""
    words = list(islice(_far_words(reading, key, profile, quiz, rng), _DRAWN))
    slot = reading.slot
    phrases = [word for word in words if " " in word]
    fits = {word: slot.fit(reading.occurrence.form(word) or word) for word in words}
    single = sorted(
        (word for word in words if " " not in word),
        key=lambda word: -(fits[word] or slot.UNLIKELY + 4),
    )
    return phrases[:6] + single[:_KEPT]


def suggested(reading: Reading, key: str) -> list[str]:
    """Words that the sentence itself suggests, and that are far from the sense."""
    return list(_suggested(reading, key))


@memoised
def _suggested(reading: Reading, key: str) -> tuple[str, ...]:
    pos, tags = reading.occurrence.pos, reading.occurrence.tags
    known = _known_forms(pos, min(tags))
    words = [known[form] for form in reading.slot.fillers(LIKELIEST) if form in known]
    return tuple(islice(_safe(words, reading, key, _FAR), _SUGGESTED))


def compile_tables() -> None:
    """Make now the tables that the first item of each part of speech and tag would wait for."""
    for pos, tags in inflection.BASE_TAGS.items():
        thesaurus.synonym_groups(pos)
        for tag in (*tags, *SLOTS[pos]) if pos in "nv" else tags:
            _known_forms(pos, tag)


@cache
def _known_forms(pos: Pos, tag: str) -> dict[str, str]:
    words = thesaurus.distractor_pool(pos)
    return {form: word for word in words if (form := inflection.inflect(word, pos, tag))}


def _far_words(
    reading: Reading, key: str, profile: Profile, quiz: Quiz, rng: random.Random
) -> Iterator[str]:
    pos = reading.occurrence.pos
    words = thesaurus.distractor_pool(pos)
    pool = rng.sample(words, min(len(words), _DRAWS))
    if " " in key and pos == "v":
        # Other phrases were made up to suit one sense, and read oddly under another.
        phrasal = [lemma for lemma, part in thesaurus.headwords() if part == "v" and " " in lemma]
        pool[:0] = rng.sample(phrasal, 16)
    lowest, highest = _levels_wanted(quiz.levels.level(key, pos), profile, quiz)
    graded = (w for w in pool if " " in w or lowest <= quiz.levels.level(w, pos) <= highest)
    limit = min(_FAR, quiz.request.bounds.span("sim", profile.sim)[1] + 0.02)
    return _safe(graded, reading, key, limit)


def _safe(words: Iterable[str], reading: Reading, key: str, limit: float) -> Iterator[str]:
    """The words that are no nearer to the key than a limit, and far from the target."""
    right = vectors.matrix([reading.occurrence.lemma, *reading.meaning.synonyms])
    related = _related(reading, key)
    for word in words:
        if word in related or vectors.similarity(word, key) > limit:
            continue
        nearness = right @ vectors.matrix([word])[0]
        if nearness[0] <= _FAR and nearness.max() <= 2 * _FAR and _allowed(reading, key, word):
            yield word


def _levels_wanted(key_level: float, profile: Profile, quiz: Quiz) -> tuple[float, float]:
    bounds = quiz.request.bounds
    if profile.dwd == "L":
        return 1, bounds.dwd_low + 0.5
    if profile.dwd == "H":
        return min(bounds.dwd_high, 8), 8
    return key_level - 1, key_level + 1


def _related(reading: Reading, key: str) -> set[str]:
    """The key's synonyms, and the words one step from the target's senses in WordNet."""
    lemma, pos = reading.occurrence.lemma, reading.occurrence.pos
    names = [sense.synset for sense in wordnet.senses(lemma, pos)]
    steps = ("hypernym", "hyponym", "similar", "also", "verb_group")
    near = [other for name in names for other in wordnet.related(name, *steps)]
    return synset_words(*names, *near) | synonyms(key, pos)


@memoised
def _allowed(reading: Reading, key: str, word: str) -> bool:
    occurrence = reading.occurrence
    return (
        occurrence.admits(word)
        and occurrence.form(word) != occurrence.form(key)
        and not unsuitable_word(occurrence.form(word) or word)
        and not checks.defensible(word, occurrence.lemma, occurrence.pos, key)
        and not share_root(word, occurrence.lemma)
        and ((" " in word and " " in key) or not share_root(word, key))
    )
