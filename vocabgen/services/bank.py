"""Save, find, change and delete the items of the bank."""

from collections.abc import Iterable, Mapping, Sequence

from vocabgen.items import AnyItem
from vocabgen.store import bank, item_statistics
from vocabgen.store.bank import Added, Status
from vocabgen.store.database import writing
from vocabgen.store.item_statistics import Statistics


def add(items: Iterable[AnyItem], status: Status = "draft", tags: Sequence[str] = ()) -> Added:
    """Save the items whose ids are new, and say what became of each."""
    with writing() as connection:
        return bank.add(connection, items, status, tags)


def record_statistics(
    sitting: str, title: str, results: Mapping[tuple[str, int], Statistics], *, simulated: bool
) -> None:
    """Keep a sitting's results with the versions answered, or with none, drop its old ones.

    Simulated students say nothing about an item, so their results are not kept.
    """
    with writing() as connection:
        item_statistics.record(connection, sitting, title, {} if simulated else results)
