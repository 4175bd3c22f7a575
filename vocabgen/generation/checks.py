"""Checks on an item. Each is a small function, listed under the code of the fault that it finds."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, Self

from vocabgen.items import Item, Pos
from vocabgen.lexicon import inflection, thesaurus, vectors
from vocabgen.lexicon.kinship import content_words, look_alike, share_root, shared_senses, synonyms
from vocabgen.lexicon.screening import unsuitable_word
from vocabgen.lexicon.spelling import same_word

# Words of one kind that are nearer than this are synonyms or opposites, and go out as a pair.
_TWIN_COSINE = 0.55
# A key has other senses, so a word may be listed beside it once or twice and still be wrong here.
_KEY_SENSES_SHARED = 3
_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")


class Draft(NamedTuple):
    """An item's words as lemmas, and its passage on either side of the target."""

    lemma: str
    pos: Pos
    key: str
    distractors: tuple[str, ...]
    before: str
    after: str

    @classmethod
    def of(cls, item: Item) -> Self:
        """The draft that a finished item comes from."""
        tags = inflection.tags(item.target, item.lemma, item.pos)

        def lemma(option: str) -> str:
            readings = [word for word, _ in inflection.lemmas(option, item.pos)]
            agreeing = (w for w in readings if inflection.tags(option, w, item.pos) & tags)
            return next(agreeing, option)

        text, options = item.passage.text, map(lemma, item.distractors)
        around = text[: item.passage.start], text[item.passage.end :]
        return cls(item.lemma, item.pos, lemma(item.key), tuple(options), *around)


def appears(lemma: str, pos: Pos, text: str) -> bool:
    """Whether a text holds any form of a word or phrase."""
    words = _spaced_words(text)
    return any(f" {form.replace('-', ' ')} " in words for form in inflection.forms(lemma, pos))


@lru_cache(256)
def _spaced_words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.lower()))} "


def given_away(key: str, pos: Pos, before: str, after: str) -> bool:
    """Whether the passage holds the key, or has a word with its root close to the target."""
    if appears(key, pos, f"{before} _ {after}"):
        return True
    near = [*_WORD.findall(before.lower())[-8:], *_WORD.findall(after.lower())[:8]]
    roots = [word for word in content_words(key) if word not in ("very", "make")]
    return any(word[:3] == root[:3] and share_root(word, root) for word in near for root in roots)


def twins(first: str, second: str, pos: Pos) -> bool:
    """Whether two options mean or look so much the same that a student can pair them off."""
    if second in synonyms(first, pos) or first in synonyms(second, pos):
        return True
    if shared_senses(first, second, pos) >= (1 if vectors.similarity(first, second) > 0.3 else 2):
        return True
    if " " in first and " " in second:
        return _phrase_core(first) == _phrase_core(second)
    return share_root(first, second) or vectors.similarity(first, second) > _TWIN_COSINE


def _phrase_core(phrase: str) -> set[str]:
    return set(content_words(phrase)) - {"very"}


def defensible(word: str, lemma: str, pos: Pos, key: str) -> bool:
    """Whether the thesaurus or WordNet gives a word as a synonym of the target or its key."""
    entry = thesaurus.entry(lemma, pos)
    if entry and any(word in meaning.synonyms for meaning in entry.meanings):
        return True
    if shared_senses(word, lemma, pos) or shared_senses(word, key, pos) >= _KEY_SENSES_SHARED:
        return True
    return lemma in synonyms(word, pos) or word in synonyms(lemma, pos) or same_word(word, key)


def _repeated_option(draft: Draft) -> bool:
    words = (draft.lemma, draft.key, *draft.distractors)
    return any(same_word(a, b) for a, b in combinations(words, 2))


def _second_answer(draft: Draft) -> bool:
    return any(defensible(word, draft.lemma, draft.pos, draft.key) for word in draft.distractors)


def _twin_options(draft: Draft) -> bool:
    return any(twins(a, b, draft.pos) for a, b in combinations(draft.distractors, 2))


def _cued(draft: Draft) -> bool:
    if look_alike(draft.key, draft.lemma) or given_away(draft.key, draft.pos, *draft[-2:]):
        return True
    if " " in draft.key and not any(" " in word for word in draft.distractors):
        return True
    after_article = re.search(r"\ban? $", draft.before[-4:].lower())
    articles = {inflection.article(word) for word in draft.distractors}
    return bool(after_article) and inflection.article(draft.key) not in articles


def _unsuitable(draft: Draft) -> bool:
    return any(map(unsuitable_word, (draft.key, *draft.distractors)))


CHECKS: dict[str, Callable[[Draft], bool]] = {
    "repeated-option": _repeated_option,
    "second-answer": _second_answer,
    "twin-options": _twin_options,
    "cued": _cued,
    "unsuitable": _unsuitable,
}


def faults(draft: Draft) -> list[str]:
    """The codes of the checks that a draft fails."""
    return [code for code, check in CHECKS.items() if check(draft)]
