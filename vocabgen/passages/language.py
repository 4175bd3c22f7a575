"""Refuse texts that are not English."""

import re
from statistics import fmean

from vocabgen.errors import InputError
from vocabgen.passages.sentences import vocabulary

# Common in English, and not words of its neighbours (as `a`, `in`, `is`, `of` and `was` are).
_TELLTALES = vocabulary("""
    the and that with this which from they their there were have has been would could should you
    your she his it its what when who but not are about into than these those said after because
""")
_NEIGHBOURS = {
    "fr": "French",
    "es": "Spanish",
    "de": "German",
    "nl": "Dutch",
    "it": "Italian",
    "pt": "Portuguese",
    "sv": "Swedish",
    "pl": "Polish",
    "tr": "Turkish",
    "id": "Indonesian",
}
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 2000


def require_english(text: str) -> None:
    """Raise an InputError unless the text is English."""
    if not text.strip("\ufeff\u200b \t\r\n\xa0"):
        raise InputError("empty-text", "The text is empty.")
    words = _WORD.findall(text)
    if not words:
        raise InputError("not-english", "The text has no words. Give a text in English.")
    words = words[:: len(words) // _SAMPLE + 1]
    letters = "".join(words)
    if sum(letter < "ɐ" or "ﬀ" <= letter <= "ﬆ" for letter in letters) < 0.6 * len(letters):
        raise _not_english("it is in another script")
    # Nearly every English text passes here, and is spared loading the frequency tables.
    if sum(word.lower() in _TELLTALES for word in words) < 0.12 * len(words):
        _compare_frequencies(words)


def _compare_frequencies(words: list[str]) -> None:
    from wordfreq import zipf_frequency

    # Names are at home in any language, so judge by the other words if there are enough.
    plain = [word for word in words if word.islower()]
    words = [word for word in (plain if len(plain) >= 3 else words) if len(word) > 1]
    if not words:
        raise _not_english("it has only single letters")

    def fit(language: str) -> float:
        return fmean(zipf_frequency(word, language, "small") for word in words)

    nearest = max(_NEIGHBOURS, key=fit)
    if fit(nearest) > max(fit("en") + 0.3, 3):
        raise _not_english(f"it looks like {_NEIGHBOURS[nearest]}")
    # Almost any two or three letters are some rare abbreviation.
    known = sum(zipf_frequency(word, "en") >= (4 if len(word) < 4 else 2) for word in words)
    if known < 0.55 * len(words):
        raise _not_english("too few of its words are English")


def _not_english(cause: str) -> InputError:
    return InputError("not-english", f"The text does not seem to be in English: {cause}.")
