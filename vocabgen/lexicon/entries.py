"""The thesaurus's text format, as docs/thesaurus.md describes it."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass

from vocabgen.errors import InputError
from vocabgen.items import POS_NAMES, POS_OF_NAME, Pos

PREPOSITIONS = frozenset(
    "about across after against along among around as at before behind between beyond by for from "  # noqa: SIM905
    "in into of off on onto out over through to toward under up upon with within without".split()
)
CLAUSES = frozenset({"that", "inf", "ing"})
FRAMES = PREPOSITIONS | CLAUSES | {"obj", "alone", "passive", "attr", "pred", "plural", "bare"}
# The highest level of a word in a sense's `easy` list.
EASY_LEVEL = 3

_HEAD = re.compile(rf"([a-z][a-z' -]*) \(({'|'.join(POS_OF_NAME)})\)")
_SENSE = re.compile(r"(new|\d+(?: \d+)*) \((\d+)%\)")
_KEY = re.compile(r"([a-z][a-z' -]*?)(?: \[(only|not) ([a-z ]+)\])?")
_EXAMPLE = re.compile(r"([^*]*)\*([^*]+)\*([^*]*)")
FIELDS = ("sense", "means", "example", "cues", "frames", "keys", "close", "easy", "hard")


@dataclass(frozen=True)
class Key:
    """A right answer, and the frames that it is tied to."""

    lemma: str
    only: frozenset[str] = frozenset()
    never: frozenset[str] = frozenset()

    def suits(self, frames: Set[str]) -> bool:
        """Whether the key can stand where the target has these frames."""
        return self.never.isdisjoint(frames) and not (self.only and self.only.isdisjoint(frames))


@dataclass(frozen=True)
class Example:
    """A sentence in which `text[start:end]` has a known sense."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Meaning:
    """One sense as a learner would count it: it may merge several of WordNet's."""

    numbers: tuple[int, ...]
    share: float
    definition: str
    example: Example | None = None
    cues: tuple[str, ...] = ()
    frames: frozenset[str] = frozenset()
    keys: tuple[Key, ...] = ()
    close: tuple[str, ...] = ()
    easy: tuple[str, ...] = ()
    hard: tuple[str, ...] = ()

    @property
    def synonyms(self) -> tuple[str, ...]:
        """Every word that could be defended as the answer."""
        return (*(key.lemma for key in self.keys), *self.close)


@dataclass(frozen=True)
class Entry:
    """The senses of one lemma in one part of speech."""

    lemma: str
    pos: Pos
    meanings: tuple[Meaning, ...]
    avoid: tuple[str, ...] = ()


def blocks(text: str) -> Iterator[str]:
    """The text of each entry in a file, without comments."""
    for block in re.split(r"\n\s*\n", re.sub(r"(?m)^#.*\n?", "", text)):
        if block.strip():
            yield block.strip()


def headword(block: str) -> tuple[str, Pos]:
    """The lemma and part of speech on an entry's first line."""
    head = block.partition("\n")[0].strip()
    if not (match := _HEAD.fullmatch(head)):
        raise InputError("bad-thesaurus", f"`{head}` should look like `scarce (adjective)`.")
    return match[1], POS_OF_NAME[match[2]]


def parse(block: str) -> Entry:
    """Read one entry, or raise an InputError that names it."""
    lemma, pos = headword(block)
    avoid: tuple[str, ...] = ()
    senses: list[dict[str, str]] = []
    try:
        for line in block.splitlines()[1:]:
            field, _, value = (part.strip() for part in line.partition(":"))
            if field == "sense":
                senses.append({})
            if field == "avoid":
                avoid += _listed(value.lower())
            elif field in FIELDS and senses and field not in senses[-1]:
                senses[-1][field] = value
            else:
                raise ValueError(f"the line `{line}` is out of place")
        return Entry(lemma, pos, tuple(map(_meaning, senses)), avoid)
    except ValueError as fault:
        message = f"In the thesaurus, {lemma} ({POS_NAMES[pos]}): {fault}."
        raise InputError("bad-thesaurus", message) from None


def _meaning(fields: dict[str, str]) -> Meaning:
    if missing := {"means", "example", "keys"} - fields.keys():
        raise ValueError(f"a sense lacks `{min(missing)}`")
    if not (sense := _SENSE.fullmatch(fields["sense"])):
        raise ValueError(f"`{fields['sense']}` should look like `1 3 (60%)` or `new (10%)`")
    if not (example := _EXAMPLE.fullmatch(fields["example"])):
        raise ValueError("an example needs its word between asterisks, once")
    before, word, after = example.groups()
    return Meaning(
        numbers=tuple(int(number) for number in sense[1].split() if number != "new"),
        share=int(sense[2]) / 100,
        definition=fields["means"],
        example=Example(before + word + after, len(before), len(before + word)),
        cues=_listed(fields.get("cues", "").lower()),
        frames=_frames(fields.get("frames", "")),
        keys=() if fields["keys"] == "none" else tuple(map(_key, _listed(fields["keys"]))),
        close=_listed(fields.get("close", "")),
        easy=_listed(fields.get("easy", "")),
        hard=_listed(fields.get("hard", "")),
    )


def _key(text: str) -> Key:
    if not (match := _KEY.fullmatch(text)):
        raise ValueError(f"the key `{text}` should look like `basic` or `basic [not to of]`")
    frames = _frames(match[3] or "")
    return Key(match[1], only=frames) if match[2] == "only" else Key(match[1], never=frames)


def _frames(text: str) -> frozenset[str]:
    frames = frozenset(text.replace(",", " ").split())
    if unknown := frames - FRAMES:
        raise ValueError(f"`{min(unknown)}` is not a frame")
    return frames


def _listed(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(",") if word.strip())
