"""Codes that people read off paper and type, and how typed names and codes are compared."""

import re
import secrets
import unicodedata

from vocabgen.exports.controls import remove_controls
from vocabgen.wordlists.targets import plain

# No vowels, so no words; and none of 0, 1 and L, which are misread.
ALPHABET = "23456789BCDFGHJKMNPQRSTVWXYZ"
ROSTER_CODE, LINK, RETURN_CODE = 6, 8, 10
MAX_NAME = 100


def new_code(length: int) -> str:
    """A code that cannot be foreseen."""
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def tidy(typed: str) -> str:
    """A name or a code as it is shown."""
    return " ".join(remove_controls(plain(typed)).split())


def code_key(typed: str) -> str:
    """The same for a code in either case, with or without spaces and hyphens."""
    return re.sub(r"[\s-]", "", tidy(typed)).upper()


def name_key(typed: str) -> str:
    """The same for a name in any case and order, with or without accents and punctuation."""
    letters = unicodedata.normalize("NFKD", tidy(typed).casefold())
    bare = re.sub("[\u0300-\u036f']", "", letters)
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in bare)
    # Chinese, Japanese and Korean names keep their order, and are typed with or without a space.
    if re.search("[\u1100-\u11ff\u3040-\u9fff]", spaced):
        return spaced.replace(" ", "")
    return " ".join(sorted(spaced.split()))
