"""Versions A and B of a quiz. Each lot is a hash, so that editing one item moves no other."""

import hashlib
from collections.abc import Sequence

from vocabgen.items import AnyItem, Item
from vocabgen.store.printings import Letter


def item_order(items: Sequence[AnyItem], seed: int, letter: Letter | None) -> list[int]:
    """The places of the items as a version shows them. Those on one text stay together."""
    if letter is None:
        return list(range(len(items)))

    def lots(place: int) -> tuple[int, int]:
        return _lot(seed, letter, _text(items[place])), _lot(seed, letter, items[place].id)

    order = sorted(range(len(items)), key=lots)
    return order[::-1] if letter == "B" and order == item_order(items, seed, "A") else order


def option_order(item: AnyItem, seed: int, letter: Letter | None) -> list[int]:
    """The places of the options as a version shows them. No free one is where A has it in B."""
    places = list(range(len(item.options)))
    free = len(places) - item.pinned
    if letter is None or free < 2:
        return places
    order = sorted(places[:free], key=lambda place: _lot(seed, item.id, place))
    turn = 1 + _lot(seed, item.id, "turn") % (free - 1) if letter == "B" else 0
    return [*order[turn:], *order[:turn], *places[free:]]


def _text(item: AnyItem) -> str:
    if isinstance(item, Item):
        return item.text_id
    return item.passage.text if item.passage else item.id


def _lot(*purpose: object) -> int:
    return int.from_bytes(hashlib.sha256(ascii(purpose).encode()).digest()[:8])
