"""The part of a sitting that never changes, with its items loaded."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import Connection

from vocabgen.items import AnyItem
from vocabgen.pilots.results import Column
from vocabgen.store import bank, sittings
from vocabgen.store.sittings import Rules, StoredItem

_COLUMN = TypeAdapter(Column)
_KEPT_PLANS = 32


@dataclass(frozen=True)
class Plan:
    """A sitting's title, rules and forms, and the columns of its results."""

    title: str
    rules: Rules
    forms: dict[str, list[int]]
    columns: list[Column]

    def item(self, column: int) -> AnyItem:
        """The item of a column. Only recorded results can lack one, and nobody sits those."""
        item = self.columns[column].item
        assert item is not None
        return item


_plans: dict[str, Plan] = {}


def plan_of(connection: Connection, sitting_id: str) -> Plan:
    """A sitting's plan. Nothing in it changes and no id is reused, so a kept one is never stale."""
    if (plan := _plans.get(sitting_id)) is None:
        sitting = sittings.get(connection, sitting_id)
        columns = columns_of(connection, [sitting.id])[sitting.id]
        plan = Plan(sitting.title, sitting.rules, sitting.forms, columns)
        if len(_plans) >= _KEPT_PLANS:
            _plans.clear()
        _plans[sitting_id] = plan
    return plan


def columns_of(connection: Connection, sitting_ids: Sequence[str]) -> dict[str, list[Column]]:
    """The columns of each sitting's results."""
    stored = sittings.items(connection, sitting_ids)
    banked = [(i.name, i.version or 0) for each in stored.values() for i in each if not i.recorded]
    loaded = {
        (id, version): Column(id, tuple(item.options), item.answer, item, version)
        for (id, version), item in zip(banked, bank.versions(connection, banked), strict=True)
    }
    return {
        id: [
            _COLUMN.validate_python(i.recorded) if i.recorded else loaded[i.name, i.version or 0]
            for i in items
        ]
        for id, items in stored.items()
    }


def recorded_item(column: Column) -> StoredItem:
    """A column of imported or simulated results, whose item need not be in the bank."""
    copy = _COLUMN.dump_python(column, mode="json")
    return StoredItem(bank.storable(column.name), column.version, copy)
