"""Find the people and things that a sentence mentions as already known to the reader."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vocabgen.passages.counting import in_dictionary
from vocabgen.passages.document import Document
from vocabgen.passages.sentences import OPENERS, SPEECH_VERBS, vocabulary

TITLE = r"(?:Mr|Mrs|Ms|Miss|Dr|Prof|Professor|Senator|Cr|Councillor|Justice|Judge|Sir)\.?"
NAME = r"[A-Z][^\W\d]*(?:['-][A-Z]?[a-z]{2,}[^\W\d]*)?"
TIME = (
    r"(?:year|month|week|weekend|morning|afternoon|evening|season|century|decade|day|time|summer"
    r"|winter|spring|autumn|financial|country)s?\b"
)
# Nouns that, after `the`, nearly always point back to something already described.
POINTERS = (
    r"(?:stud(?:y|ies)|research(?:ers?)?|scientists?|team|group|authors?|findings?|results?|report"
    r"|work|paper|survey|trials?|experiments?|tests?|project|program(?:me)?|plans?|proposals?|move"
    r"|decision|deal|changes?|scheme|idea|problem|issue|case|technique|method|process|device|system"
    r"|technology|discovery|company|firm|organi[sz]ation|association|department|council|committee"
    r"|commission|board|agency|authority|federation|union|pair|couple|man|woman|men|women|boy|girl"
    r"|two|three|four|others?|rest|first|second|third|next|last|reason|answer|question|situation"
    r"|incident|event|meeting|site|area|region|town|city|plant|disease|virus|drug|figures?|data"
    r"|money|funding|ban|bill|law|laws|legislation|campaign|comments?|news|announcement|aim|model"
    r"|inquiry|court|review|agreement|effect|difference|species|animals|participants|volunteers"
    r"|ruling|verdict|victory|document|statement|delay|attack|accident|injury|awards?|trust)"
)

_REPORTING = (
    rf"(?:{SPEECH_VERBS}|say|add|write|believes?|thinks?|found|agrees?|argues?|hopes?|suggests?"
    r"|concludes?|points|admits|claims)\b"
)
_CAPITALISED = re.compile(rf"(?<![\w-])(?:{TITLE} )*{NAME}(?: (?:[A-Z]\. |de |van |von )?{NAME})*")
_SPEAKS = re.compile(
    rf" (?:also )?{_REPORTING}|'s (?:team|group|work|view|idea|conclusion)"
    r"| and (?:his |her )?(?:colleagues|team)"
)
_SPOKE = re.compile(rf"\b(?:{SPEECH_VERBS}|[Aa]ccording to) $")
_TITLED = re.compile(rf"(?:{TITLE} )+")
_PRONOUN = re.compile(
    rf"\b(?:[Hh](?:e|is|im|er)|[Ss]he|(?P<plural>[Tt]hey) (?:also )?{_REPORTING})\b"
)
_GROUP = re.compile(
    r"\b(?:(?:research|farm|grow|produc|work|lead|own|teach|engine|support)ers|\w+ists|\w+ians|team"
    r"|colleagues|authors|experts|officials|people|police|critics|doctors|residents|students)\b",
    re.IGNORECASE,
)
_PERSON = re.compile(
    r"\b(?:[Aa]n?|[Oo]ne|[Aa]nother) (?:[\w-]+ ){0,2}(?:\w+(?:er|or|ist|ian)|student|patient)\b"
    r"|\b(?:\w*man|spokesperson|boy|girl|king|queen|mother|father|son|daughter|brother|sister)\b"
)
_DEFINITE = re.compile(r"\b[Tt]he(?= (?:[A-Z\d£$€][\w.-]* ){0,3}((?:[a-z][a-z-]*\b ?){1,4}))")
_POINTER = re.compile(POINTERS)
_SPECIFIERS = vocabulary("of that who which")
_PHRASE_ENDS = {word.lower() for word in OPENERS} | vocabulary("""
    be been will may might must should into through between against around across said says say
""")
# Everyone knows which one is meant.
_UNIQUE = vocabulary("""
    world earth sun moon sky sea ocean air ground land weather environment atmosphere universe body
    brain heart internet government country nation public police future past journal time year
    same most best way economy morning night day end moment human north south east west
""")
_ELSEWHERE = re.compile(
    r"\b(?:Fig(?:ure|\.)?|Table|Chapter|Section) \d|\b(?:pictured|(?:see|shown|mentioned|noted"
    r"|described|discussed) (?:above|below|earlier))\b"
)
_REACH = 8000
_NOWHERE = -1


class Reference(NamedTuple):
    """Something introduced at an offset, and the cost to a passage that starts after that.

    It costs more in the opening sentence, where the reader has nothing else to go on.
    """

    introduced: int
    cost: float
    opening_cost: float


def references(document: Document, index: int) -> list[Reference]:
    """What a sentence takes for granted."""
    sentence = document.sentences[index]
    base = max(0, sentence.start - _REACH)
    text, start = document.text[base : sentence.end], sentence.start - base
    found = [*_names(text, start), *_pronouns(text, start), *_definites(text, start)]
    if _ELSEWHERE.search(text, start):
        found.append(Reference(_NOWHERE, 0.6, 0.6))
    if text.find(" the same ", start) >= 0:
        found.append(Reference(max(0, start - 100), 0.3, 0.5))
    if text.startswith(("Meanwhile", "In other news"), start):
        # A news digest has moved on to another story.
        found.append(Reference(_NOWHERE, 0.45, 0.45))
    return [
        reference._replace(introduced=reference.introduced + base)
        if reference.introduced != _NOWHERE
        else reference
        for reference in found
    ]


def _names(text: str, start: int) -> Iterator[Reference]:
    """Bare surnames, abbreviations spelled out earlier, and names that no reader would know."""
    for match in _CAPITALISED.finditer(text, start):
        words = [word for word in _TITLED.sub("", match[0]).split() if word not in OPENERS]
        if len(words) != 1:
            continue
        name, at = words[0], match.end() - len(words[0])
        titled = _TITLED.search(match[0]) is not None
        is_person = titled or at == start or _speaks(text, match)
        if name.removesuffix("s").isupper():
            if (spelled_out := text.rfind(f"({name})", 0, at)) >= 0:
                yield Reference(spelled_out, 0.35, 0.55)
        elif (person := _full_name(text, name, at, is_person)) is not None:
            yield Reference(person, 0.55, 0.6)
        elif titled:
            yield Reference(_NOWHERE, 0.3, 0.55 if _speaks(text, match) else 0.3)
        elif not in_dictionary(name) and (first := text.find(name, 0, at)) >= 0:
            yield Reference(first, 0.2, 0.35)


def _speaks(text: str, name: re.Match[str]) -> bool:
    before = _SPOKE.search(text, max(0, name.start() - 14), name.start())
    return bool(before or _SPEAKS.match(text, name.end()))


def _full_name(text: str, surname: str, end: int, is_person: bool) -> int | None:
    """Where a surname last came with a forename, as that of a person."""
    while (end := text.rfind(f" {surname}", 0, end)) >= 0:
        after = end + 1 + len(surname)
        if text[after].isalpha():
            continue
        *_, name = None, *_CAPITALISED.finditer(text, max(0, end - 60), after)
        if name is None or name.end() != after:
            continue
        words = [word for word in _TITLED.sub("", name[0]).split() if word not in OPENERS]
        plainly_one = _TITLED.search(name[0]) or _speaks(text, name) or not in_dictionary(surname)
        if len(words) > 1 and (is_person or plainly_one):
            return end
    return None


def _pronouns(text: str, start: int) -> Iterator[Reference]:
    """`he`, `she` and `they say` need someone to have been named or described."""
    if match := _PRONOUN.search(text, start):
        begin, end = max(0, match.start() - 1000), match.start()
        kind = _GROUP if match["plural"] else _PERSON
        mentions = [found.start() for found in kind.finditer(text, begin, end)]
        if not match["plural"]:
            named = [
                name.start()
                for name in _CAPITALISED.finditer(text, begin, end)
                if name[0] not in OPENERS and _may_be_person(text, name)
            ]
            mentions += named
        if mentions or start:
            yield Reference(max(mentions, default=0), 0.55, 0.6)


def _may_be_person(text: str, name: re.Match[str]) -> bool:
    """Places follow `in` and institutions `the`; a lone capital may only open a sentence."""
    if _TITLED.search(name[0]) or _speaks(text, name):
        return True
    if name[0].isupper() or text.endswith((" the ", " in ", " at ", " of "), 0, name.start()):
        return False
    words = name[0].split()
    if len(words) > 1:
        return words[0] != "The"
    return f" {name[0].lower()}" not in text and text.count(name[0]) > 1


def _definites(text: str, start: int) -> Iterator[Reference]:
    """`the skulls`, when skulls were mentioned before."""
    for match in _DEFINITE.finditer(text, start):
        words = match[1].split()
        length = next((n for n, word in enumerate(words) if word in _PHRASE_ENDS), 3)
        phrase = words[:length]
        if not phrase or _SPECIFIERS.intersection(words[length : length + 1]):
            continue
        if _UNIQUE.intersection(phrase[:2]):
            continue
        stems = [f" {word.removesuffix('s')}" for word in phrase if len(word) > 2]
        last = max((text.rfind(stem, 0, match.start()) for stem in stems), default=-1)
        points = any(_POINTER.fullmatch(word) for word in phrase[:2])
        if last >= 0:
            yield Reference(last, 0.45 if points else 0.22, 0.5)
        elif points and start:
            # `the findings` sums up what went before, without repeating a word of it.
            yield Reference(max(0, start - 200), 0.35, 0.5)
