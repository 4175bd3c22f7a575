"""Find targets that are part of a name, compound or idiom, which then carries the meaning."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from vocabgen.generation.occurrences import Occurrence
from vocabgen.generation.refusal import Refusal
from vocabgen.lexicon import inflection, thesaurus, wordnet
from vocabgen.lexicon.entries import PREPOSITIONS
from vocabgen.lexicon.levels import FUNCTION_WORDS

_LONGEST_PHRASE = 4
_GAP = r"(?:[\w'-]+ ){0,3}"
_POSSESSIVES = r"(?:my|your|his|her|its|our|their|[\w-]+'s)"


def require_free(occurrence: Occurrence) -> None:
    """Refuse a target that does not stand as a word in its own right."""
    if whole := _name(occurrence) or _hyphenated(occurrence) or _phrase(occurrence):
        raise Refusal("bad-target", f'Here "{occurrence.place.text}" is part of {whole}.')


def _name(occurrence: Occurrence) -> str | None:
    span = occurrence.span
    before = span.doc.text[: span.start_char].rstrip()
    opens = not any(map(str.isalnum, before)) or before.endswith((': "', ', "'))
    following = span.doc[span.end : span.end + 1]
    if span.doc.text.isupper():
        return "a heading in capitals"
    if span.text[1:] != span.text[1:].lower() or (span.text[0].isupper() and not opens):
        return "a name or title"
    capital_follows = following.text[:1].isupper() and following.text != "I"
    if span.text[0].isupper() and capital_follows and occurrence.pos in "na":
        return "a name or title"
    return None


def _hyphenated(occurrence: Occurrence) -> str | None:
    text, span = occurrence.span.doc.text, occurrence.span
    before = re.search(r"\w+[-/]$", text[max(0, span.start_char - 30) : span.start_char])
    after = re.match(r"[-/]\w+", text[span.end_char :])
    if before or after:
        return f'"{before[0] if before else ""}{span.text}{after[0] if after else ""}"'
    return None


def _phrase(occurrence: Occurrence) -> str | None:
    phrase = next(_avoided(occurrence), None) or next(_listed(occurrence), None)
    head = occurrence.head
    if not phrase and occurrence.pos == "v":
        particles = [c for c in head.rights if c.dep_ == "prt" and c.i >= occurrence.span.end]
        phrase = f"{occurrence.lemma} {particles[0].lower_}" if particles else None
    if not phrase and occurrence.pos == "n" and head.dep_ in ("compound", "nmod", "amod"):
        phrase = f"{head.text} {head.head.text}"
    return f'"{phrase}"' if phrase else None


def _avoided(occurrence: Occurrence) -> Iterator[str]:
    """The phrases of the thesaurus's `avoid` line that cover the target."""
    entry = thesaurus.entry(occurrence.lemma, occurrence.pos)
    sentence, span = occurrence.span.doc.text.lower().replace("-", " "), occurrence.span
    for phrase in entry.avoid if entry else ():
        for match in _pattern(phrase).finditer(sentence):
            if match.start() <= span.start_char < match.end():
                yield match[0]


@lru_cache(5_000)
def _pattern(phrase: str) -> re.Pattern[str]:
    parts = []
    for word in phrase.replace("-", " ").split():
        if word in ("*", "someone", "something"):
            parts.append(_GAP)
        elif word in ("one's", "someone's"):
            parts.append(f"{_POSSESSIVES} ")
        elif word == "oneself":
            parts.append(r"\w+sel(?:f|ves) ")
        else:
            readings = [each for each in inflection.lemmas(word) if each[0] == word]
            forms = {word}.union(*(inflection.forms(*each) for each in readings))
            parts.append(f"(?:{'|'.join(map(re.escape, sorted(forms)))}) ")
    return re.compile(rf"\b{''.join(parts).removesuffix(_GAP).rstrip()}\b")


def _listed(occurrence: Occurrence) -> Iterator[str]:
    """The longer phrases around the target that WordNet or the thesaurus lists."""
    span, tokens = occurrence.span, occurrence.span.doc
    entry = thesaurus.entry(occurrence.lemma, occurrence.pos)
    frames = {frame for meaning in entry.meanings for frame in meaning.frames} if entry else set()
    reach = _LONGEST_PHRASE - len(span)
    for before, after in product(range(reach + 1), repeat=2):
        start, end = span.start - before, span.end + after
        if not 0 < before + after <= reach or start < 0 or end > len(tokens):
            continue
        others = [token.lower_ for token in (*tokens[start : span.start], *tokens[span.end : end])]
        # "Depend on" is the word with its frame, and "the wealthy" is the word with an article.
        if not all(map(str.isalpha, others)) or set(others) <= {"the", "a", "be", *frames}:
            continue
        left, right = others[:before], others[before:]
        for middle in {span.text.lower(), occurrence.lemma}:
            if _is_phrase(" ".join([*left, middle, *right]), others, occurrence):
                yield tokens[start:end].text


def _is_phrase(phrase: str, others: list[str], occurrence: Occurrence) -> bool:
    only_grammar = FUNCTION_WORDS.issuperset(others)
    for lemma, pos in inflection.lemmas(phrase):
        if not (wordnet.senses(lemma, pos) or thesaurus.entry(lemma, pos)):
            continue
        # "An account for the bank" is not the verb "account for".
        if pos == "v" and only_grammar and occurrence.pos != "v" and others[-1] in PREPOSITIONS:
            continue
        if occurrence.pos == "a" and pos == "n" and _paraphrase(lemma):
            continue
        return True
    return False


def _paraphrase(phrase: str) -> bool:
    """Whether WordNet lists a noun phrase only to describe some other word: zoom, rapid growth."""
    names = [sense.synset for sense in wordnet.senses(phrase, "n")]
    synsets = filter(None, map(wordnet.synset, names))
    words = (word for synset in synsets for word in synset.lemmas)
    return any(word.isalpha() and word.islower() and word not in phrase for word in words)
