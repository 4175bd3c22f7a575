"""Match questions whose answers are the options' own words, so that their order does not matter."""

from collections import Counter

from vocabgen.pilots.importing.placements import Catalogue, Match, Miss, Placement, loose
from vocabgen.pilots.importing.sheet import Sheet, Slot

# Past this share of answers that are no option, the question is another one.
_MOST_UNKNOWN = 0.25


def match_words(sheet: Sheet, catalogue: Catalogue) -> list[Match | Miss]:
    """Where a question fits several items, the handout that the other questions fit decides."""
    fitting = [_best_fits(slot, catalogue) for slot in sheet.slots]
    support: Counter[object] = Counter()
    for fits in fitting:
        if not isinstance(fits, Miss):
            support.update({fit.placement.handout for fit in fits})
            support.update({fit.placement.handout for fit in fits if _key_agrees(fit)})
    return [fits if isinstance(fits, Miss) else _settled(fits, support) for fits in fitting]


def _best_fits(slot: Slot, catalogue: Catalogue) -> list[Match] | Miss:
    placements, how = catalogue.named(slot)
    if not placements and slot.text:
        return Miss(slot, "No item has this question.")
    counts = slot.answers.counts()
    fits = [
        Match(
            slot,
            each,
            {text: each.option(text) for text in counts},
            how if placements else "options",
        )
        for each in placements or catalogue.offering(slot)
    ]
    fits = [fit for fit in fits if _plausible(fit, counts)]
    if not fits and placements:
        return Miss(slot, "An item has this question, but not these options.")
    if not fits:
        return Miss(slot, "No one item has these options, and the file has no question text.")
    ranks = [_rank(fit, counts) for fit in fits]
    best = max(ranks)
    return [fit for fit, rank in zip(fits, ranks, strict=True) if rank == best]


def _plausible(fit: Match, counts: dict[str, int]) -> bool:
    """Two items on one word may share a stem and a key, and differ only in their distractors."""
    unknown = [count for text, count in counts.items() if fit.reading[text] is None]
    known = set(fit.reading.values()) - {None}
    if sum(unknown) > max(1, _MOST_UNKNOWN * sum(counts.values())):
        return False
    if unknown and len(known) < min(2, len(unknown)):
        return False
    if fit.slot.key and fit.placement.option(fit.slot.key) is None:
        return False
    # A single distractor in common is no evidence.
    return fit.how != "options" or len(known) > 1 or fit.placement.item.answer in known


def _rank(fit: Match, counts: dict[str, int]) -> tuple[int, ...]:
    placement, slot = fit.placement, fit.slot
    stem = loose(placement.exported.stem).rstrip(".:?")
    return (
        bool(placement.fits_passage(slot)),
        sum(count for text, count in counts.items() if fit.reading[text] is not None),
        # An export numbers the stems that repeat.
        len(stem) if stem in loose(slot.text) else 0,
        fit.how == "options" and placement.position == slot.position,
    )


def _key_agrees(fit: Match) -> bool:
    return any(fit.placement.option(key) == fit.placement.item.answer for key in fit.slot.keys)


def _settled(fits: list[Match], support: Counter[object]) -> Match | Miss:
    def standing(placement: Placement) -> tuple[int, bool]:
        return support[placement.handout], placement.handout.printed

    rivals = len({fit.placement.item.id for fit in fits}) > 1
    # Two items on one word are not told apart by which quiz happens to have been exported.
    most = max(standing(fit.placement)[: 2 - rivals] for fit in fits)
    first, *others = [fit for fit in fits if standing(fit.placement)[: 2 - rivals] == most]
    if any(_meaning(other) != _meaning(first) for other in others):
        return Miss(first.slot, "It fits more than one item, or more than one version.")
    if first.how == "options" and first.placement.position == first.slot.position:
        return first._replace(how="position and options")
    return first


def _meaning(fit: Match) -> tuple[str, list[str]]:
    item = fit.placement.item
    return item.id, [item.options[place] for place in fit.reading.values() if place is not None]
