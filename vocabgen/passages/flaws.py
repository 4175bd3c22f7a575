"""Slips and leftovers that a teacher would have to mend before printing a passage."""

import re
from string import ascii_lowercase

from vocabgen.lexicon import inflection
from vocabgen.lexicon.frequency import zipf
from vocabgen.passages.counting import in_dictionary
from vocabgen.passages.document import Document
from vocabgen.passages.memo import memoised

_FLAW = re.compile(
    r"""
    \((?:[^()]*[A-Z][^()]*[, ])(?:19|20)\d\d[a-z]?[);,:] | \bet[ ]al\b     # a citation
    | [,–;][,.;–] | \(\W*\) | \bsee\)                                      # what is left of one
    | \b(?i:fig(?:ure|\.)?|table|listing|appendix|section)s?[ ]\d          # a pointer elsewhere
    | [a-z]-[ ](?!(?:and|or|to|nor|but)\b)                                 # a broken compound
    | \w[ ][,;] | \w[ ]"[.,] | \w[ ]\.(?:[ ][A-Z]|$)                          # a stray space
    | \(\( | \bneeded\) | \([Ss]ee\b | [ ]/[ ]                              # an editor's mark
    | \ban[ ][bcdfgjklmnpqrstvwz][a-z]{3} | \ba[ ][aei][a-tv-z][a-z]{2}    # the wrong article
    | \b(the|an?|of|to|in|and)[ ]\1\b                                      # a doubled word
    """,
    re.VERBOSE,
)
_LOWER_CASE_WORD = re.compile(r"(?<![\w'-])[a-z]{6,20}(?![\w'-])")


def flawed(document: Document, first: int, last: int) -> bool:
    """Whether a run of sentences has a plain slip, or leaves a bracket or quotation open."""
    if any(_flawed_sentence(document, index) for index in range(first, last + 1)):
        return True
    text = document.text[document.sentences[first].start : document.sentences[last].end]
    if text.count("(") != text.count(")"):
        return True
    paragraphs = text.split("\n")
    quoted = (inside for part in paragraphs for inside in part.split('"')[1::2])
    if any(inside != inside.strip() for inside in quoted):
        return True
    # A quotation that runs on is reopened at the start of the next paragraph.
    pairs = zip(paragraphs, [*paragraphs[1:], ""], strict=True)
    return any(part.count('"') % 2 and not after.startswith('"') for part, after in pairs)


@memoised
def _flawed_sentence(document: Document, index: int) -> bool:
    text = document.sentence_text(index)
    return bool(_FLAW.search(text)) or any(map(_mistyped, _LOWER_CASE_WORD.findall(text)))


def _mistyped(word: str) -> bool:
    """Whether an unknown word is two run together, or one letter from a known one: `pilgrams`."""
    if zipf(word) or in_dictionary(word) or inflection.lemmas(word):
        return False
    cuts = [(word[:cut], word[cut:]) for cut in range(1, len(word))]
    halves = (sorted(map(zipf, pair)) for pair in cuts[1:-1])
    near = (a + c + b[skip:] for a, b in cuts for c in ("", *ascii_lowercase) for skip in (0, 1))
    return any(a > 3 and b > 5.8 for a, b in halves) or any(zipf(each) > 3.2 for each in near)
