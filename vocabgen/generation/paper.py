"""The recipe of Susanti et al. (2017), for replication and as a baseline."""

import re

from vocabgen.generation.distractors import Distractors
from vocabgen.generation.occurrences import Occurrence
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.readings import Fit, Reading
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.slots import Slot
from vocabgen.items import Profile
from vocabgen.lexicon import cooccurrence, inflection, thesaurus, wordnet
from vocabgen.lexicon.entries import Meaning
from vocabgen.lexicon.kinship import share_root, synset_words
from vocabgen.lexicon.levels import FUNCTION_WORDS
from vocabgen.lexicon.screening import unsuitable_word
from vocabgen.lexicon.spelling import american, same_word


def read(occurrence: Occurrence, sense: str | None = None) -> Reading:
    """Take the sense given, or WordNet's first, with its synonyms as keys."""
    lemma = occurrence.lemma
    senses = thesaurus.wordnet_senses(lemma, occurrence.pos)
    synset = wordnet.synset(sense or senses[0].synset) if senses else None
    words = _options(synset.lemmas if synset else (), occurrence)
    if not synset or not words:
        raise Refusal("no-key", f'WordNet has no usable synonym for this sense of "{lemma}".')
    keys = tuple(Fit(word, None) for word in words)
    return Reading(Slot(occurrence), Meaning((), 1, synset.definition), synset.name, keys)


def choose(reading: Reading, key: str, passage: str, profile: Profile, quiz: Quiz) -> Distractors:
    """The three lowest or highest in level, within the lower or upper half by similarity."""
    pos = reading.occurrence.pos
    measured = {word: cooccurrence.similarity(key, word) for word in _candidates(reading, passage)}
    similarity = {word: value for word, value in measured.items() if value is not None}
    level = {word: quiz.levels.level(word, pos) for word in similarity}
    ranked = sorted(similarity, key=lambda word: (similarity[word], word))
    half = len(ranked) // 2
    # Each half starts at its far end, so that SIM breaks the many ties in level.
    ranked = {"L": ranked[:half], "H": ranked[half:][::-1], "X": ranked}[profile.sim]
    if profile.sim == "X":
        quiz.random("paper", reading.occurrence.place.start, key).shuffle(ranked)
    if profile.dwd != "X":
        ranked.sort(key=level.__getitem__, reverse=profile.dwd == "H")
    chosen: list[str] = []
    for word in ranked:
        if len(chosen) < 3 and not any(
            _synonymous(word, other, reading) for other in (key, *chosen)
        ):
            chosen.append(word)
    if len(chosen) < 3:
        raise Refusal("no-distractors", f'WordNet gives too few distractors for the key "{key}".')
    mean_similarity, mean_level = (sum(map(m.__getitem__, chosen)) / 3 for m in (similarity, level))
    return Distractors(tuple(chosen), round(mean_similarity, 3), round(mean_level, 2))


def _candidates(reading: Reading, passage: str) -> list[str]:
    """The sense's siblings and hyponyms, and the synonyms of the passage's words."""
    occurrence = reading.occurrence
    # Adjectives have no taxonomy: their clusters stand in for it.
    parents = wordnet.related(reading.sense, "hypernym", "similar")
    names = [name for parent in parents for name in wordnet.related(parent, "hyponym", "similar")]
    names += wordnet.related(reading.sense, "hyponym")
    for word in sorted(set(re.findall(r"\b[a-z]{3,}\b", passage)) - FUNCTION_WORDS):
        for lemma, pos in inflection.lemmas(word)[:1]:
            if pos == occurrence.pos and lemma != occurrence.lemma:
                names += [sense.synset for sense in wordnet.senses(lemma, pos)[:1]]
    synsets = filter(None, map(wordnet.synset, names))
    words = _options(tuple(word for synset in synsets for word in synset.lemmas), occurrence)
    return [word for word in words if not _synonymous(word, occurrence.lemma, reading)]


def _options(lemmas: tuple[str, ...], occurrence: Occurrence) -> list[str]:
    """The lemmas that are common words, unlike the target, and can be inflected like it."""
    common = dict.fromkeys(american(word) for word in lemmas if re.fullmatch("[a-z -]{3,}", word))
    return [
        word
        for word in common
        if not share_root(word, occurrence.lemma) and not same_word(word, occurrence.lemma)
        if occurrence.form(word) and not unsuitable_word(word)
    ]


def _synonymous(first: str, second: str, reading: Reading) -> bool:
    occurrence = reading.occurrence
    if same_word(first, second) or occurrence.form(first) == occurrence.form(second):
        return True
    senses = thesaurus.wordnet_senses(second, occurrence.pos)
    return first in synset_words(*(sense.synset for sense in senses))
