"""The learner's thesaurus in corpora/thesaurus. An entry is parsed when it is first needed."""

import re
from functools import cache

from vocabgen.folders import CORPORA
from vocabgen.items import Pos
from vocabgen.lexicon import wordnet
from vocabgen.lexicon.entries import Entry, Meaning, blocks, headword, parse
from vocabgen.lexicon.spelling import british

FOLDER = CORPORA / "thesaurus"


@cache
def _blocks() -> dict[tuple[str, Pos], str]:
    texts = (path.read_text(encoding="utf-8-sig") for path in sorted(FOLDER.glob("*.txt")))
    return {headword(block): block for text in texts for block in blocks(text)}


@cache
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
    """The senses that an entry's numbers count, for a lemma that WordNet may spell as Britain does."""
    return wordnet.senses(lemma, pos) or wordnet.senses(british(lemma, pos), pos)


def synsets(lemma: str, pos: Pos, meaning: Meaning) -> tuple[str, ...]:
    """The names of the WordNet synsets that a meaning merges."""
    senses = wordnet_senses(lemma, pos)
    return tuple(senses[number - 1].synset for number in meaning.numbers)
