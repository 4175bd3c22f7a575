"""Slips and leftovers that a teacher would have to mend before printing a passage."""

import re
from functools import lru_cache

from vocabgen.lexicon.frequency import zipf
from vocabgen.passages.counting import in_dictionary
from vocabgen.passages.document import Document

_FLAW = re.compile(
    r"""
    \((?:[^()]*[A-Z][^()]*[, ])(?:19|20)\d\d[a-z]?[);,:] | \bet[ ]al\b     # a citation
    | [,–;][,.;–] | \(\W*\) | \bsee\)                                      # what is left of one
    | \b(?i:fig(?:ure|\.)?|table|listing|appendix|section)s?[ ]\d          # a pointer elsewhere
    | [a-z]-[ ](?!(?:and|or|to|nor|but)\b)                                 # a broken compound
    | \w[ ][,;] | \w[ ]"[.,] | \w[ ]\.[ ][A-Z]                             # a stray space
    | \b(the|an?|of|to|in|and)[ ]\1\b                                      # a doubled word
    """,
    re.VERBOSE,
)
_LOWER_CASE_WORD = re.compile(r"(?<![\w'-])[a-z]{5,}(?![\w'-])")


def flawed(document: Document, first: int, last: int) -> bool:
    """Whether a run of sentences has a plain slip, or leaves a quotation open in mid-paragraph."""
    if any(_flawed_sentence(document, index) for index in range(first, last + 1)):
        return True
    text = document.text[document.sentences[first].start : document.sentences[last].end]
    paragraphs = text.split("\n")
    # A quotation that runs on is reopened at the start of the next paragraph.
    pairs = zip(paragraphs, [*paragraphs[1:], ""], strict=True)
    return any(part.count('"') % 2 and not after.startswith('"') for part, after in pairs)


@lru_cache(maxsize=4096)
def _flawed_sentence(document: Document, index: int) -> bool:
    text = document.sentence_text(index)
    return bool(_FLAW.search(text)) or any(map(_run_together, _LOWER_CASE_WORD.findall(text)))


def _run_together(word: str) -> bool:
    """Whether an unknown word is two words, one of them very common: `validateyour`."""
    if zipf(word) or in_dictionary(word):
        return False
    halves = ((zipf(word[:cut]), zipf(word[cut:])) for cut in range(2, len(word) - 1))
    return any(min(pair) > 3 and max(pair) > 5.8 for pair in halves)
