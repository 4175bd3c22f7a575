"""Items made fit to write: clean for any file, and told apart for a platform."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from string import ascii_uppercase
from typing import NamedTuple

from vocabgen.exports.controls import one_line, remove_controls
from vocabgen.exports.losses import Loss
from vocabgen.items import Item, ItemSet, Passage, Question
from vocabgen.pictures import Picture

LONGEST_NAME, LONGEST_CAPTION = 60, 14
BLANK_STEM = "Choose the answer."
_BREAKS = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
_ALIKE = str.maketrans("‘’“”‐–—−", "''\"\"----")


class Choice(NamedTuple):
    """One option, with all that a format asks about it."""

    letter: str
    text: str
    picture: Picture | None
    right: bool
    pinned: bool

    @property
    def caption(self) -> str:
        """What may be shown beside a picture: a text that is not its `alt` could give it away."""
        if self.picture and (self.text != self.picture.alt or len(self.text) > LONGEST_CAPTION):
            return f"Picture {self.letter}"
        return self.text


def choices(item: Question) -> list[Choice]:
    """The item's options, in order."""
    pictures = item.option_pictures or [None] * len(item.options)
    free = len(item.options) - item.pinned
    return [
        Choice(ascii_uppercase[place], text, pictures[place], place == item.answer, place >= free)
        for place, text in enumerate(item.options)
    ]


def pictures_of(item: Question) -> list[Picture]:
    """The stem's picture and the options'."""
    return [picture for picture in (item.picture, *item.option_pictures) if picture]


def name_of(item: Question) -> str:
    """What a teacher knows the item by in a platform's list."""
    name = one_line(item.target if isinstance(item, Item) else "") or one_line(item.stem)
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def tags_of(item: Question) -> list[str]:
    """Labels to search by, none with a space."""
    if not isinstance(item, Item):
        return [item.kind]
    profile = [f"profile-{item.profile}"] if re.fullmatch("[LHX]{3}", item.profile) else []
    return [item.kind, f"level-{item.level:g}", *profile]


def cleaned(item_set: ItemSet, losses: list[Loss]) -> list[Question]:
    """The items without control characters, which XML forbids and terminals obey."""
    return [_clean(item, losses) for item in item_set.items]


def _clean(item: Question, losses: list[Loss]) -> Question:
    removed = False

    def text(raw: str) -> str:
        nonlocal removed
        if raw.isprintable():
            return raw
        lines = _BREAKS.sub("\n", raw)
        clean = remove_controls(lines)
        removed |= clean != lines
        return clean

    def picture(raw: Picture | None) -> Picture | None:
        return raw and raw.model_copy(update={"alt": one_line(text(raw.alt))})

    def passage(raw: Passage) -> Passage:
        before, target = text(raw.text[: raw.start]), text(raw.text[raw.start : raw.end])
        whole = before + target + text(raw.text[raw.end :])
        origin = {name: text(getattr(raw, name) or "") for name in ("title", "source", "licence")}
        span = {"text": whole, "start": len(before), "end": len(before + target)}
        return raw.model_copy(update=origin | span)

    clean = item.model_copy(
        update={
            "passage": passage(item.passage) if item.passage and item.passage.text else None,
            "stem": text(item.stem).strip(),
            "options": [one_line(text(option)) for option in item.options],
            "feedback": text(item.feedback).strip(),
            "picture": picture(item.picture),
            "option_pictures": list(map(picture, item.option_pictures)),
        }
    )
    if removed:
        losses.append(Loss.of(item, "controls", "Invisible control characters were removed."))
    return clean


class Repeats:
    """Numbers each text that would be taken for an earlier one."""

    def __init__(self, pattern: str = "{} ({})") -> None:
        self._pattern = pattern
        self._seen: Counter[str] = Counter()

    def __contains__(self, text: str) -> bool:
        return _normal(text) in self._seen

    def distinct(self, text: str) -> str:
        """The text, with a number if it needs one."""
        key, numbered = _normal(text), text
        while numbered in self:
            self._seen[key] += 1
            numbered = self._pattern.format(text, self._seen[key])
        self._seen[_normal(numbered)] = 1
        return numbered


def _normal(text: str) -> str:
    """As a result file may give it back: case, spacing, dashes and quotes all change."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_ALIKE).split())


def for_platform(
    item_set: ItemSet,
    losses: list[Loss],
    obstacle: Callable[[Question], str | None] = lambda _: None,
) -> list[Question]:
    """The items that meet no obstacle, each with an id, a stem and options like no other's.

    A platform's result file gives back a question's text and the chosen option's, never our id.
    """
    ids, stems, kept = Repeats("{}-{}"), Repeats(), []
    for item in cleaned(item_set, losses):
        if reason := obstacle(item):
            losses.append(Loss.left_out(item, reason))
            continue
        stem, options = stems.distinct(item.stem or BLANK_STEM), distinct_options(item)
        if (stem, options) != (item.stem, item.options):
            losses.append(Loss.relabelled(item))
        update = {"id": ids.distinct(item.id), "stem": stem, "options": options}
        kept.append(item.model_copy(update=update))
    if not kept:
        losses.append(Loss.empty())
    return kept


def distinct_options(item: Question) -> list[str]:
    """The options, none blank and no two the same. Case may be the very thing that is tested."""
    texts = [choice.text or f"({choice.letter})" for choice in choices(item)]
    return texts if len(set(texts)) == len(texts) else list(map(Repeats().distinct, texts))


def note_shuffling(items: list[Question], losses: list[Loss]) -> None:
    """Report the pinned options of a format that cannot say whether to shuffle."""
    message = "Some options must stay last: turn off shuffling for the question after importing."
    losses.extend(Loss.of(item, "pinned", message) for item in items if item.pinned)
