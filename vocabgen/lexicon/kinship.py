"""How two words are related: by root, or by meaning."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from vocabgen.items import Pos
from vocabgen.lexicon import thesaurus, wordnet
from vocabgen.lexicon.levels import FUNCTION_WORDS
from vocabgen.lexicon.spelling import american

_PREFIXES = ("un", "in", "im", "dis", "non", "re", "en", "over", "under", "out", "mis")
_SHORTEST_ROOT = 4
_AFFIXES = re.compile(
    r"^(?:very |con|com|dis|pre|pro)|(?:[aiu]?[ts]ion|ment|ness|[ae]n(?:ce|cy|t)|[ai]ble|[ai]?tive"
    r"|i?ous|ful|less|i?ty|i[sz]e|ify|ate|t?ure|ing|ed|[ae]ry|i?cal|t?ic|i?al|t?[eo]r)?(?:ly)?$"
)


def content_words(phrase: str) -> list[str]:
    """The words of a phrase or hyphenated word that carry its meaning."""
    words = american(phrase.lower()).replace("-", " ").split()
    return [word for word in words if word not in FUNCTION_WORDS] or words


@lru_cache(100_000)
def share_root(first: str, second: str) -> bool:
    """Whether a student could match two words by their look: nationwide and countrywide."""
    return any(_alike(a, b) for a in content_words(first) for b in content_words(second))


def _alike(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    if short == long:
        return True
    if len(short) < _SHORTEST_ROOT:
        return len(short) == 3 and long.startswith(short) and _derived(short, long)
    stem = short.rstrip("ey") if len(short) > _SHORTEST_ROOT else short
    if long.startswith(stem) or long.endswith(short) or (len(stem) > 4 and stem in long):
        return True
    if short[:6] == long[:6] or (short[:3] == long[:3] and _derived(short, long)):
        return True
    return not _compound_parts(short).isdisjoint(_compound_parts(long))


def _derived(first: str, second: str) -> bool:
    return second in {first + "ly", first + "ness"} or any(
        other == second
        for pos in wordnet.parts_of_speech(first)
        for other, _ in wordnet.derivations(first, pos)
    )


@lru_cache(50_000)
def _compound_parts(word: str) -> frozenset[str]:
    """The halves of a word made of two words; a suffix such as -able is not one."""
    halves = ((word[:cut], word[cut:]) for cut in range(4, len(word) - 3))
    whole = (pair for pair in halves if all(map(wordnet.parts_of_speech, pair)))
    parts = {part for pair in whole for part in pair}
    return frozenset(parts - {"able", "less", "ness", "ally", "ship", "some", *_PREFIXES})


@lru_cache(50_000)
def synonyms(lemma: str, pos: Pos) -> frozenset[str]:
    """The words that mean the same in one of a lemma's common senses."""
    if entry := thesaurus.entry(lemma, pos):
        common = [meaning for meaning in entry.meanings if meaning.share >= 0.15]
        found = {key.lemma for meaning in common for key in meaning.keys}
        names = [name for m in common for name in thesaurus.synsets(lemma, pos, m)[:1]]
    else:
        found = set()
        names = [sense.synset for sense in wordnet.senses(lemma, pos)[:3]]
    return frozenset(found | synset_words(*names))


def synset_words(*names: str) -> set[str]:
    """The lemmas of some synsets, in canonical spelling."""
    synsets = filter(None, map(wordnet.synset, names))
    return {american(word.lower()) for synset in synsets for word in synset.lemmas}


def shared_senses(first: str, second: str, pos: Pos) -> int:
    """How many of the thesaurus's senses list both words as meaning much the same."""
    groups = thesaurus.synonym_groups(pos)
    return len(groups[first] & groups[second]) if first in groups and second in groups else 0


@lru_cache(50_000)
def look_alike(first: str, second: str) -> bool:
    """Whether two words share a root, or a long run of letters: interrupt and disrupt."""
    a, b = (_AFFIXES.sub("", word) for word in (first, second))
    run = SequenceMatcher(None, a, b).find_longest_match()
    at_one_end = run.a == run.b == 0 or (run.a + run.size, run.b + run.size) == (len(a), len(b))
    return share_root(first, second) or run.size >= _SHORTEST_ROOT + (not at_one_end)
