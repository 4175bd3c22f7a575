"""The regular spelling rules for English endings."""

import re

_CONSONANT_Y = re.compile(r"(?:[^aeiou]|qu)y$")
_DOUBLES = re.compile(r"(?:[^aeiouy]*|s?qu|y)[aeiou][bdfgklmnprstvz]")


def with_ending(word: str, ending: str) -> str:
    """Add -s, -ed, -ing, -er or -est: tries, stopped, dying, larger."""
    if ending == "s":
        if _CONSONANT_Y.search(word):
            return word[:-1] + "ies"
        return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
    if _DOUBLES.fullmatch(word):
        return word + word[-1] + ending
    if ending != "ing":
        stem = word[:-1] + "i" if _CONSONANT_Y.search(word) else word.removesuffix("e")
        return stem + ending
    if word.endswith("ie"):
        return word[:-2] + "ying"
    return (word if word.endswith(("ee", "oe", "ye")) else word.removesuffix("e")) + ending


def stems(form: str) -> set[str]:
    """The words to which `with_ending` could have added an ending to give this form."""
    found: set[str] = set()
    for ending in ("s", "ed", "ing", "er", "est"):
        if form.endswith(ending):
            rest = form.removesuffix(ending)
            guesses = (
                rest,
                rest + "e",
                rest[:-1],
                rest[:-1] + "y",
                rest[:-2] + "y",
                rest[:-1] + "ie",
            )
            found.update(word for word in guesses if with_ending(word, ending) == form)
    return found
