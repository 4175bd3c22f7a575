"""What it costs a passage to open or close with a sentence that is tied to its neighbours.

A cost is a share of the passage's quality. One of 0.4 or more is enough to make it unusable.
"""

import re

from vocabgen.passages.document import Document
from vocabgen.passages.references import NAME, POINTERS, TIME, TITLE
from vocabgen.passages.sentences import SPEECH_VERBS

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
    (0.7, rf"^\W*(?:It\b(?!{_DUMMY_IT})|(?:This|These|Those)\b(?! {TIME}| who\b))"),
    (0.6, r", (?:however|though|too|meanwhile|then|for (?:example|instance)|in turn)[,.]"),
]
# These are harmless where a text begins, since nothing came before.
_MID_TEXT = [
    (0.6, r"^\W*(?:[\w',-]+ ){1,5}(?:he|she|they|him|them|their|his|her)\b"),
    (0.6, rf"\b(?:this|these)\b(?! {TIME})|\bsuch\b(?! as\b)"),
    (0.6, r"\bthat (?:is why|means|said|way|idea|problem|figure|reason)\b|\b[Dd]oing so\b"),
    (0.6, r"\b(?:also|another|[Tt]he (?:other|latter|former|same)|agrees?|disagrees?)\b"),
    (0.6, r"\b(?:too|either|instead|as well|therefore|again|so)[.,]|\b(?:therefore|however)\b"),
    (0.6, r"^\W*(?:Other|Similar|Further|One (?:such|of them|was|is)|Some (?:are|were|have))\b"),
    (0.6, r"\b(?:[Aa]t|[Bb]y|[Aa]fter|[Ss]ince|[Bb]efore|[Dd]espite|[Ff]or|[Ii]n|[Oo]f) that\b"),
    (
        0.55,
        rf"(?:^\W*The|\bthe) (?:new |latest |[A-Z]\w+ )?{POINTERS}\b"
        rf"(?! (?:of|by|from|at|that|who|into|to|for|{TIME})\b)",
    ),
    (0.3, r"^\W*(?:[\w',-]+ ){1,4}(?:it|its|there)\b|^\W*(?:Now|Some|Most|Many|Each|One|All)\b"),
    (0.6, r"""[:,] ["'](?:He|She|They|It|This|That|These|Those)\b"""),
    (0.6, r"^As for |\bnot so \w+\.|\b(?:describes?|calls?|sees?|said|says) it (?:as|was) "),
    (0.6, r"\bthat(?:'s| is) (?:what|how|because)\b|^(?:Despite|At least,) the\b"),
    (0.6, r"^(?:[A-Z][a-z]+ (?:than |least )?)?\d[\d,.]*(?:%| per cent)? (?:are|were|have|had)\b"),
    (0.45, r"\b(?:it|them)[.,]|(?<!each )\bother\b|\bpreviously\b"),
    (0.45, r"^\W*The [a-z\d£$€](?![\w -]{,25} of )"),
    # The narrator of a personal story was introduced at its start.
    (0.3, r"^(?:I|My)\b"),
    # In news, a new speaker is usually reacting to what was reported before.
    (0.15, r"\b(?:says|said|believes)\b"),
    (0.2, r"\b(?:similar|further|still|later|earlier|those|even|more)\b"),
    (0.15, r"\b(?:he|she|they|him|them|it|we|I)\b"),
    (0.22, r"\bthe [a-z]+\b(?! of\b)"),
]
_ALWAYS_TIES = [(cost, re.compile(pattern)) for cost, pattern in _ALWAYS]
_MID_TEXT_TIES = [(cost, re.compile(pattern)) for cost, pattern in _MID_TEXT]

_ATTRIBUTED = re.compile(
    rf"""["'] (?:(?:{SPEECH_VERBS}) (?:{TITLE} )?{NAME} {NAME}"""
    rf"|{NAME} {NAME}.{{,80}} (?:{SPEECH_VERBS})\b)"
)
_LEAD_IN = re.compile(
    r"\b(?:as follows|the following|[Hh]ere(?:'s| is| are) (?:how|why|what|some|a few)|like this"
    r"|(?:see|shown|listed|described) (?:below|above))\b|\.\.\.\W?$"
)
_SINGLE_QUOTE = re.compile(r"(?:^|(?<=[ (]))'(?=[A-Z])|(?<=[.,!?])'")
_REACH = 4000


def opening_costs(document: Document, index: int) -> list[float]:
    """The ways in which a sentence leans on what came before it."""
    text = document.sentence_text(index)
    patterns = _ALWAYS_TIES if opens_text(document, index) else _ALWAYS_TIES + _MID_TEXT_TIES
    costs = [cost for cost, pattern in patterns if pattern.search(text)]
    if _inside_quotation(document.text, document.sentences[index].start):
        costs.append(0.8)
    elif text[0] in "\"'":
        costs.append(0.35 if _ATTRIBUTED.search(text) else 0.7)
    elif text[0].islower() or text[0] in "([.-–—":
        costs.append(0.7)
    return costs


def closing_costs(document: Document, index: int) -> list[float]:
    """The ways in which a sentence leaves the reader waiting for more."""
    text = document.sentence_text(index)
    costs = [0.8] if _inside_quotation(document.text, document.sentences[index].end) else []
    if _LEAD_IN.search(text):
        costs.append(0.6)
    if text.rstrip("\"'").endswith("?"):
        costs.append(0.3)
    return costs


def opens_text(document: Document, index: int) -> bool:
    """Whether nothing but a title and the like comes before a sentence."""
    if document.offset or index > 8:
        return False
    return not any(earlier.prose for earlier in document.sentences[:index])


def _inside_quotation(text: str, offset: int) -> bool:
    """A quotation that runs on reopens in each paragraph, so each is counted afresh."""
    paragraph_so_far = text[max(0, offset - _REACH) : offset].rpartition("\n")[2]
    if paragraph_so_far.count('"') % 2:
        return True
    marks = list(_SINGLE_QUOTE.finditer(paragraph_so_far))
    if not marks:
        return False
    # The last mark opens a quotation if a letter follows it, and no apostrophe-like mark ends it.
    rest = paragraph_so_far[marks[-1].end() :]
    return rest[:1].isalpha() and not re.search(r"'(?!\w)", rest)
