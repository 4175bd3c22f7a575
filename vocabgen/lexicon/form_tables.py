"""What the rules cannot tell about a word's forms, compiled from LemmInflect and wordfreq.

Both libraries are slow to load, so they are read once and only the exceptions are kept.
"""

import json
import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from vocabgen import assets
from vocabgen.items import Pos
from vocabgen.lexicon import wordnet
from vocabgen.lexicon.endings import with_ending
from vocabgen.lexicon.spelling import american, british

# Raise this when the tables would come out differently.
VERSION = "2"
ENDINGS = {
    "NNS": "s",
    "VBD": "ed",
    "VBN": "ed",
    "VBG": "ing",
    "VBZ": "s",
    "JJR": "er",
    "JJS": "est",
}
TAGS: dict[Pos, tuple[str, ...]] = {
    "n": ("NNS",),
    "v": ("VBD", "VBN", "VBG", "VBZ"),
    "a": ("JJR", "JJS"),
}

# Plurals per singular: below the first a noun is not counted, below the second it often is not.
MASS_RATIO = 0.02
OFTEN_MASS_RATIO = 0.2
_THINGS = {"noun.person", "noun.animal", "noun.artifact", "noun.location", "noun.shape"}
_STUFF = {"noun.substance", "noun.food", "noun.feeling", "noun.attribute", "noun.state"}
_ABSTRACT = re.compile(r"(ness|ity|ism|ology|ing|ics|osis|itis|ization|ence|ance|ia|ware)$")

Frequency = Callable[[str], float]


class Tables(NamedTuple):
    """Paradigms that the rules miss, as in corpora/words/forms.txt, and the uncounted nouns."""

    verbs: list[str]
    plurals: list[str]
    comparatives: list[str]
    mass: list[str]
    both: list[str]
    plural: list[str]


@cache
def tables() -> Tables:
    folder = assets.derived("forms", VERSION, _build)
    return Tables(**json.loads((folder / "forms.json").read_text("utf-8")))


def _build(folder: Path) -> None:
    from lemminflect import getAllInflections
    from wordfreq import get_frequency_dict

    counts = get_frequency_dict("en")

    def frequency(word: str) -> float:
        return sum(counts.get(spelt, 0.0) for spelt in {word, british(word)})

    built = Tables([], [], [], [], [], [])
    for verb in _words("v"):
        built.verbs.extend(_verb(verb, getAllInflections(verb, "VERB"), frequency))
    for adjective in _words("a"):
        built.comparatives.extend(_adjective(adjective, frequency))
    for noun in _words("n"):
        plurals = _plurals(noun, getAllInflections(noun, "NOUN").get("NNS", ()), frequency)
        if plurals != [with_ending(noun, "s")]:
            built.plurals.append(f"{noun}/{'|'.join(plurals)}")
        if kind := _number_kind(noun, plurals[0], frequency):
            getattr(built, kind).append(noun)
    (folder / "forms.json").write_text(json.dumps(built._asdict()), "utf-8")


def _words(pos: Pos) -> list[str]:
    return sorted(
        {
            american(lemma)
            for lemma in wordnet.lemmas(pos)
            if lemma.isalpha() and not all(sense.proper for sense in wordnet.senses(lemma, pos))
        }
    )


def _by_frequency(options: Iterable[str], frequency: Frequency) -> list[str]:
    """The commonest form, or the first if none occurs, and then the others that do occur."""
    first, *others = sorted(dict.fromkeys(options), key=lambda form: -frequency(form))
    return [first, *filter(frequency, others)]


def _verb(verb: str, known: dict[str, tuple[str, ...]], frequency: Frequency) -> Iterable[str]:
    regular = [with_ending(verb, ENDINGS[tag]) for tag in TAGS["v"]]
    slots = []
    for tag, by_rule in zip(TAGS["v"], regular, strict=True):
        listed = known.get(tag) or (known.get("VBD") if tag == "VBN" else None)
        doubled = [] if tag == "VBZ" else [verb + verb[-1] + ENDINGS[tag]]
        options = [
            american(form) for form in listed or (by_rule, *doubled) if _is_sound(form, verb, tag)
        ]
        # LemmInflect sometimes has only an old form: blent, leant, crew.
        if all(frequency(by_rule) > frequency(form) for form in options):
            options.append(by_rule)
        slots.append("|".join(_by_frequency(options or [by_rule], frequency)))
    if slots != regular:
        yield "/".join((verb, *slots))


def _is_sound(form: str, verb: str, tag: str) -> bool:
    """Whether a listed form is one word, and has an ending where the tag must have one."""
    return form.isalpha() and (form != verb or tag in ("VBD", "VBN"))


def _adjective(adjective: str, frequency: Frequency) -> Iterable[str]:
    # The superlative is the evidence, since a word in -er is as often a noun: stranger, opener.
    comparative, superlative = (with_ending(adjective, ending) for ending in ("er", "est"))
    if syllables(adjective) > 2 + adjective.startswith("un") or len(adjective) < 3:
        return
    if wordnet.senses(superlative, "v") or wordnet.senses(superlative, "n"):
        return
    usual = syllables(adjective) == 1 or adjective.endswith("y")
    least = 0.0 if usual else 0.001 * frequency(adjective)
    if frequency(comparative) and (frequency(superlative) > least or comparative.endswith("ier")):
        yield f"{adjective}/{comparative}/{superlative}"


def syllables(word: str) -> int:
    """An estimate from the spelling, good enough to tell short adjectives from long."""
    return len(re.findall("[aeiouy]+", re.sub("(?<![^aeiou]l)e$", "", word)))


def _plurals(noun: str, listed: Iterable[str], frequency: Frequency) -> list[str]:
    options = [american(form) for form in listed if form != noun and form.isalpha()]
    if not options and noun.endswith("man"):
        options = [noun[:-3] + "men"]
    if noun.endswith("sis"):
        options = [noun[:-2] + "es"]
    return _by_frequency([*options, with_ending(noun, "s")], frequency)


def _number_kind(noun: str, plural: str, frequency: Frequency) -> str | None:
    ratio = frequency(plural) / frequency(noun) if frequency(noun) else 1.0
    if re.search("(?<![siu])(?<!ic)s$", noun) and not frequency(plural):
        singulars = (noun[:-1], noun[:-2], noun[:-3] + "y")
        if any(with_ending(word, "s") == noun and frequency(word) for word in singulars):
            return "plural"
    senses = [sense for sense in wordnet.senses(noun, "n") if not sense.proper]
    main = wordnet.synset(senses[0].synset) if senses else None
    kind = main.lexname if main else ""
    abstract = kind in _STUFF or bool(_ABSTRACT.search(noun))
    collective = noun.endswith(("ing", "ware", "wear", "ry", "age", "work"))
    if kind in _THINGS and not collective and (ratio or frequency(noun) < 1e-6):
        return None
    # The plural of a rare noun may be missing only because the frequency list stops.
    if frequency(noun) < 2e-7:
        return "mass" if abstract and not frequency(plural) else None
    if ratio < MASS_RATIO:
        return "mass"
    return "both" if abstract and ratio < OFTEN_MASS_RATIO else None
