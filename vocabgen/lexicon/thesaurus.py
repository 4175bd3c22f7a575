"""The learner's thesaurus in corpora/thesaurus. An entry is parsed when it is first needed."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from vocabgen.folders import CORPORA
from vocabgen.items import Pos
from vocabgen.lexicon import inflection, wordnet
from vocabgen.lexicon.entries import Entry, Meaning, blocks, headword, parse
from vocabgen.lexicon.spelling import british

FOLDER = CORPORA / "thesaurus"
_SYNONYMS = re.compile(r"^keys: (.*)\nclose: (.*)", re.MULTILINE)


@cache
def _blocks() -> dict[tuple[str, Pos], str]:
    texts = (path.read_text(encoding="utf-8-sig") for path in sorted(FOLDER.glob("*.txt")))
    return {headword(block): block for text in texts for block in blocks(text)}


@lru_cache(40_000)
def entry(lemma: str, pos: Pos) -> Entry | None:
    """The entry for a lemma in its American spelling, if it has one."""
    block = _blocks().get((lemma, pos))
    return parse(block) if block else None


def headwords() -> list[tuple[str, Pos]]:
    """Every lemma and part of speech that has an entry."""
    return list(_blocks())


@cache
def keyed() -> frozenset[tuple[str, Pos]]:
    """The entries in which some sense has a key."""
    has_key = re.compile(r"^\s*keys:\s*(?!none\s*$)\S", re.MULTILINE).search
    return frozenset(word for word, block in _blocks().items() if has_key(block))


def wordnet_senses(lemma: str, pos: Pos) -> tuple[wordnet.Sense, ...]:
    """The senses that an entry's numbers count. WordNet has some lemmas in British form only."""
    return wordnet.senses(lemma, pos) or wordnet.senses(british(lemma, pos), pos)


def synsets(lemma: str, pos: Pos, meaning: Meaning) -> tuple[str, ...]:
    """The names of the WordNet synsets that a meaning merges."""
    senses = wordnet_senses(lemma, pos)
    return tuple(senses[number - 1].synset for number in meaning.numbers)


@cache
def phrases() -> dict[str, tuple[tuple[str, Pos], ...]]:
    """The entries of more than one word, by each of their forms."""
    found: dict[str, tuple[tuple[str, Pos], ...]] = {}
    for word in _blocks():
        for form in inflection.forms(*word) if " " in word[0] else ():
            found[form] = (*found.get(form, ()), word)
    return found


@cache
def distractor_pool(pos: Pos) -> list[str]:
    """The single words that any sense has as distractors: plain, and plainly this part."""
    text = "\n".join(block for (_, its_pos), block in _blocks().items() if its_pos == pos)
    listed = ", ".join(re.findall(r"^(?:easy|hard): (.*)", text, re.MULTILINE))
    return sorted(word for word in set(listed.split(", ")) if " " not in word)


@lru_cache(5_000)
def meanings_naming(word: str, pos: Pos) -> tuple[tuple[str, Meaning], ...]:
    """The keyed senses that give a word as a key or as close, with their headwords."""
    found = (entry(*head) for head, block in _blocks().items() if head[1] == pos and word in block)
    return tuple(
        (each.lemma, meaning)
        for each in filter(None, found)
        for meaning in each.meanings
        if meaning.keys and word in meaning.synonyms
    )


@cache
def synonym_groups(pos: Pos) -> dict[str, set[int]]:
    """For each word, the senses in which it is the headword, a key or close, by number."""
    groups: defaultdict[str, set[int]] = defaultdict(set)
    senses = (
        f"{lemma}, {keys}, {close}"
        for (lemma, its_pos), block in _blocks().items()
        if its_pos == pos
        for keys, close in _SYNONYMS.findall(block)
    )
    for number, words in enumerate(senses):
        for word in words.split(", "):
            groups[word.partition(" [")[0]].add(number)
    return dict(groups)
