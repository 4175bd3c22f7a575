"""Find what ties a sentence to the text around it, so that a passage is not cut across the tie.

Each tie costs a share of a passage's quality. One that costs CLEAR or more means that the passage
cannot be followed alone.
"""

import re
from typing import NamedTuple

from vocabgen.passages.document import Document
from vocabgen.passages.sentences import OPENERS, SPEECH_VERBS

CLEAR = 0.5

_TITLE = r"(?:Mr|Mrs|Ms|Miss|Dr|Prof|Professor|Senator|Cr|Councillor|Justice|Judge|Sir)\.?"
_NAME = r"[A-Z][^\W\d]*(?:['-][A-Z]?[a-z]{2,})?"
_TIME = (
    r"(?:year|month|week|weekend|morning|afternoon|evening|season|century|decade|day|time|summer"
    r"|winter|spring|autumn|financial|country)s?\b"
)
# Nouns that, after `the`, nearly always point back to something already described.
_POINTERS = (
    r"(?:stud(?:y|ies)|research(?:ers?)?|scientists?|team|group|authors?|findings?|results?|report"
    r"|work|paper|survey|trials?|experiments?|tests?|project|program(?:me)?|plans?|proposals?|move"
    r"|decision|deal|changes?|scheme|idea|problem|issue|case|technique|method|process|device|system"
    r"|technology|discovery|company|firm|organi[sz]ation|association|department|council|committee"
    r"|commission|board|agency|authority|federation|union|pair|couple|man|woman|men|women|boy|girl"
    r"|two|three|four|others?|rest|first|second|third|next|last|reason|answer|question|situation"
    r"|incident|event|meeting|site|area|region|town|city|plant|disease|virus|drug|figures?|data"
    r"|money|funding|ban|bill|law|laws|legislation|campaign|comments?|news|announcement|aim|model"
    r"|inquiry|court|review|agreement|effect|difference|species|animals|participants|volunteers)"
)
_DUMMY_IT = (
    r"(?:'s| is| was| has been| seems| seemed| may be| might be| can be| would be| will be)"
    r" (?:not |now |often |very |long |widely )?(?:hard|easy|difficult|important|possible|likely"
    r"|impossible|clear|true|common|known|thought|estimated|believed|time|rare|no \w+) "
    r"(?:to|that|for)\b"
)

# What may make an opening sentence lean on the one before, and at what cost.
_ALWAYS = [
    (
        0.7,
        r"^\W*(?:But|And|So|Yet|Or|Nor|However|Instead|Meanwhile|Then|Still|Also|Therefore|Thus"
        r"|Hence|Moreover|Furthermore|Besides|Nevertheless|Nonetheless|Otherwise|Consequently|Plus"
        r"|Similarly|Likewise|Indeed|Finally|Eventually|Later|Afterwards|Again|Second(?:ly)?|Third"
        r"|Thirdly|Next,|Additionally|Conversely|Accordingly|Rather|Overall|Lastly|Subsequently"
        r"|Alternatively|Elsewhere|Worse|Even (?:so|then)|In (?:addition|fact|contrast|turn|short"
        r"|other words|particular|response|comparison|the meantime|the end)|By (?:contrast|then"
        r"|comparison)|For (?:example|instance)|As a (?:result|consequence),|On the (?:other hand"
        r"|contrary)|At the same time|Since then|Until then|After all|Of course|What's more|Which"
        r"|Yes|No,|Well,|Oh|OK|Okay|Sure|Not (?:so|really|quite|at all))(?!\w)",
    ),
    (0.7, r"^\W*(?:He|She|They|His|Her|Their|Its|That|Such|Both|Neither|Others|Another|Here)\b"),
    (0.7, rf"^\W*(?:It\b(?!{_DUMMY_IT})|(?:This|These|Those)\b(?! {_TIME}| who\b))"),
    (0.6, r", (?:however|though|too|meanwhile|then|for (?:example|instance)|in turn)[,.]"),
]
# These are harmless where a text begins, since nothing came before.
_MID_TEXT = [
    (0.6, r"^\W*(?:[\w',-]+ ){1,5}(?:he|she|they|him|them|their|his|her)\b"),
    (0.6, rf"\b(?:this|these)\b(?! {_TIME})|\bsuch\b(?! as\b)"),
    (0.6, r"\b(?:also|another|[Tt]he (?:other|latter|former|same)|agrees?|disagrees?)\b"),
    (0.6, r"\b(?:too|either|instead|as well|therefore|again|so)[.,]|\b(?:therefore|however)\b"),
    (0.6, r"^\W*(?:Other|Similar|Further|One (?:such|of them|was|is)|Some (?:are|were|have))\b"),
    (0.6, r"\b(?:[Aa]t|[Bb]y|[Aa]fter|[Ss]ince|[Bb]efore|[Dd]espite|[Ff]or|[Ii]n|[Oo]f) that\b"),
    (
        0.55,
        rf"(?:^\W*The|\bthe) (?:new |latest |[A-Z]\w+ )?{_POINTERS}\b"
        rf"(?! (?:of|by|from|at|that|who|into|to|for|{_TIME})\b)",
    ),
    (0.3, r"^\W*(?:[\w',-]+ ){1,4}(?:it|its|there)\b|^\W*(?:Now|Some|Most|Many|Each|One|All)\b"),
    (0.3, r"^\W*The [a-z\d]"),
    (0.2, r"\b(?:other|similar|further|still|later|earlier|those|even|more)\b"),
    (0.15, r"\b(?:he|she|they|him|them|it|we|I)\b"),
    (0.15, r"\bthe [a-z]+\b(?! of\b)"),
]
_ALWAYS_TIES = [(cost, re.compile(pattern)) for cost, pattern in _ALWAYS]
_MID_TEXT_TIES = [(cost, re.compile(pattern)) for cost, pattern in _MID_TEXT]

_ATTRIBUTED = re.compile(
    rf"""["'] (?:(?:{SPEECH_VERBS}) (?:{_TITLE} )?{_NAME} {_NAME}"""
    rf"|{_NAME} {_NAME}.{{,80}} (?:{SPEECH_VERBS})\b)"
)
_SPEAKER = re.compile(
    rf"\b(?:{_TITLE} (?P<titled>{_NAME})(?![\w-]| [A-Z])"
    rf"|(?:{SPEECH_VERBS}|[Aa]ccording to) (?P<after>{_NAME})(?=[,.])"
    rf"|(?P<before>{_NAME})(?= (?:{SPEECH_VERBS}|believes|thinks|found|agrees|argues|hopes|suggests"
    r"|and (?:his |her )?(?:colleagues|team))\b|'s (?:team|group|research|study|work)))"
)
_FORENAME = re.compile(rf"\b({_NAME})(?: (?:de|van|von|der|den|la|[A-Z]\.))* $")
_ACRONYM = re.compile(r"(?<!\()\b[A-Z]{2,6}\b")
_LEAD_IN = re.compile(
    r"\b(?:as follows|the following|[Hh]ere(?:'s| is| are) (?:how|why|what|some|a few)|like this"
    r"|(?:see|shown|listed|described) (?:below|above))\b|\.\.\.\W*$"
)
_ELSEWHERE = re.compile(
    r"\b(?:Fig(?:ure|\.)?|Table|Chapter|Section) \d|\b(?:pictured|(?:see|shown|mentioned|noted"
    r"|described|discussed) (?:above|below|earlier))\b"
)
_SINGLE_QUOTE = re.compile(r"(?:^|(?<=[ (]))'(?=[A-Z])|(?<=[.,!?])'")
_REACH = 12_000


class Ties(NamedTuple):
    """What it costs a passage to open with a sentence, to close with it, or to hold it at all."""

    opening: list[float]
    closing: list[float]
    # Each name or abbreviation used: the offset where it was last introduced, and the cost of
    # leaving that out.
    needs: list[tuple[int, float]]


def ties(document: Document, index: int) -> Ties:
    """How a sentence is bound to its neighbours."""
    sentence = document.sentences[index]
    text = document.sentence_text(index)
    line = document.text.rfind("\n", max(0, sentence.start - _REACH), sentence.start) + 1
    lead = document.text[max(line, sentence.start - _REACH) : sentence.start]
    patterns = _ALWAYS_TIES if opens_text(document, index) else _ALWAYS_TIES + _MID_TEXT_TIES
    opening = [cost for cost, pattern in patterns if pattern.search(text)]
    if _inside_quotation(lead):
        opening.append(0.8)
    elif text[0] in "\"'":
        opening.append(0.3 if _ATTRIBUTED.search(text) else 0.7)
    elif text[0].islower() or text[0] in "([.-–—":
        opening.append(0.7)
    closing = [0.8] if _inside_quotation(lead + text) else []
    if _LEAD_IN.search(text):
        closing.append(0.6)
    if text.rstrip("\"'").endswith("?"):
        closing.append(0.3)
    return Ties(opening, closing, _needs(document.text, sentence.start, text))


def opens_text(document: Document, index: int) -> bool:
    """Whether nothing but a title and the like comes before a sentence."""
    if document.offset or index > 8:
        return False
    return not any(earlier.prose for earlier in document.sentences[:index])


def _inside_quotation(paragraph_so_far: str) -> bool:
    """A quotation that runs on reopens in each paragraph, so each is counted afresh."""
    if paragraph_so_far.count('"') % 2:
        return True
    marks = list(_SINGLE_QUOTE.finditer(paragraph_so_far))
    if not marks:
        return False
    # The last mark opens a quotation if a letter follows it, and no apostrophe-like mark ends it.
    rest = paragraph_so_far[marks[-1].end() :]
    return rest[:1].isalpha() and not re.search(r"'(?!\w)", rest)


def _needs(text: str, start: int, sentence: str) -> list[tuple[int, float]]:
    needs = [(-1, 0.6)] if _ELSEWHERE.search(sentence) else []
    for match in _SPEAKER.finditer(sentence):
        group = match.lastgroup or 0
        if match[group] in OPENERS:
            continue
        introduced = _introduction(text, match[group], start + match.end(group))
        if introduced is not None:
            needs.append((introduced, 0.55))
        elif group == "titled":
            needs.append((-1, 0.2))
    for match in _ACRONYM.finditer(sentence):
        end = start + match.start()
        if (spelled_out := text.rfind(f"({match[0]})", max(0, end - _REACH), end)) >= 0:
            needs.append((spelled_out, 0.3))
    return needs


def _introduction(text: str, surname: str, end: int) -> int | None:
    """Where a surname last came with a forename, at or before `end`."""
    earliest = max(0, end - _REACH)
    while (end := text.rfind(surname, earliest, end)) >= 0:
        forename = _FORENAME.search(text, max(0, end - 40), end)
        if forename and forename[1] not in OPENERS and not re.fullmatch(_TITLE, forename[1]):
            return end
    return None
