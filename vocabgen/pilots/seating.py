"""Fill a design's forms from the words tried, so that no item gives away another in its form."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from vocabgen.analysis.anova import PROFILES
from vocabgen.errors import InputError
from vocabgen.figural.making import make_items
from vocabgen.figural.request import FiguralRequest
from vocabgen.generation.batches import by_target
from vocabgen.items import AnyItem, Item, Reply, Request
from vocabgen.pilots.brief import Brief, Tally
from vocabgen.pilots.layout import Slot, lay_out
from vocabgen.pilots.targets import Shown, complete, unevenness, word_of

_EACH = Request(profile="each")
# These say nothing about a profile.
_NOT_A_TARGET = ("unknown-word", "wrong-pos", "unknown-sense", "bad-target", "duplicate")


class Seated(NamedTuple):
    """Each form's items in order, and the usable words that were not needed."""

    forms: dict[str, list[AnyItem]]
    tally: Tally
    spare: list[str]


class Shortfall(InputError):
    """The words tried cannot fill the design."""


def usable(reply: Reply) -> list[list[Item]]:
    """The eight items of each target in a reply that a design can use."""
    return [eight for eight in _complete(reply) if not unevenness(eight)]


def _complete(reply: Reply) -> list[list[Item]]:
    return list(filter(complete, by_target(_EACH, reply.items)))


def seat(brief: Brief, replies: Iterable[Reply]) -> Seated:
    """Fill the forms, reading no more replies than that takes."""
    pool: dict[str, list[Item]] = {}
    refusals, counts = Counter[str](), Counter[str]()
    shown: dict[str, Shown] = {}
    seating = _Seating(brief, shown)
    for reply in replies:
        counts["tried"] += len(by_target(_EACH, reply.items))
        for skip in reply.skipped:
            counts["tried"] += not skip.profile
            if skip.code not in _NOT_A_TARGET:
                refusals.update([skip.profile] if skip.profile else PROFILES)
        found = usable(reply)
        counts["uneven"] += len(_complete(reply)) - len(found)
        for eight in found:
            # One spelling is one target, whatever its parts of speech.
            if (lemma := eight[0].lemma) not in shown:
                pool[lemma], shown[lemma] = eight, Shown.by(eight)
                seating.offer(lemma)
        if seating.full:
            forms = {
                name: [_item(pool[seating.seated[slot.target]], slot) for slot in slots]
                for name, slots in zip(brief.form_names, seating.layout, strict=True)
            }
            spare = [word_of(pool[lemma][0]) for lemma in pool if lemma not in seating.seated]
            tally = Tally(**counts, refusals=refusals, clashing=seating.turned_away)
            block = _figural_block(brief)
            return Seated({name: [*block, *form] for name, form in forms.items()}, tally, spare)
    raise Shortfall(
        "too-few-targets",
        f"This design needs {brief.wanted} targets. Of {counts['tried']:,} words tried, "
        f"{len(pool):,} make all eight profiles with one sense and key, and {len(seating.seated):,}"
        " of those go together. Ask for fewer targets, or give more words, levels or texts.",
    )


def _item(eight: Sequence[Item], slot: Slot) -> Item:
    return next(item for item in eight if item.profile == slot.profile)


def _figural_block(brief: Brief) -> Sequence[AnyItem]:
    if not brief.figural:
        return []
    return make_items(FiguralRequest(count=brief.figural), brief.seed or 0)[0]


class _Seating:
    """Takes words until `lay_out`'s places can all be filled without a clash.

    Words change places only within a part of speech, and for reasons that no profile enters, so
    the forms stay balanced and the profiles stay drawn at random.
    """

    def __init__(self, brief: Brief, shown: dict[str, Shown]) -> None:
        self.brief, self.shown = brief, shown
        self.seated: list[str] = []
        self.layout: list[list[Slot]] = []
        self.turned_away = 0
        self._clash = cache(lambda one, other: bool(shown[one].clash(shown[other])))

    @property
    def full(self) -> bool:
        return len(self.seated) == self.brief.wanted

    def offer(self, lemma: str) -> None:
        if self.full:
            return
        self.seated.append(lemma)
        if self.full and (stuck := self._arrange()):
            self.seated.remove(stuck)
            self.turned_away += 1

    def _arrange(self) -> str | None:
        """Swap words until none clashes, or name the worst that no swap helps."""
        seated = self.seated
        parts = [self.shown[lemma].pos for lemma in seated]
        self.layout = lay_out(self.brief, parts, self.brief.seed or 0)
        meets: dict[int, set[int]] = defaultdict(set)
        for form in {frozenset(slot.target for slot in slots) for slots in self.layout}:
            for place in form:
                meets[place] |= form - {place}

        def clashes(place: int) -> int:
            words = (sorted((seated[place], seated[other])) for other in meets[place])
            return sum(self._clash(*pair) for pair in words)

        def swap_helps(one: int, other: int) -> bool:
            if parts[one] != parts[other] or meets[one] | {one} == meets[other] | {other}:
                return False
            before = clashes(one) + clashes(other)
            seated[one], seated[other] = seated[other], seated[one]
            if clashes(one) + clashes(other) < before:
                return True
            seated[one], seated[other] = seated[other], seated[one]
            return False

        places = range(len(seated))
        # Every swap that is kept lowers the number of clashes, so this ends.
        while troubled := list(filter(clashes, places)):
            helped = [any(swap_helps(p, o) for o in places) for p in troubled if clashes(p)]
            if not any(helped):
                return seated[max(troubled, key=clashes)]
        return None
