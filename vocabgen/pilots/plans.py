"""A sitting's rules and items, loaded. They never change, but an adaptive test may gain items."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import TypeAdapter
from sqlalchemy import Connection

from vocabgen.items import AnyItem
from vocabgen.pilots.adaptive import KIND, Pool, Settings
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

    @cached_property
    def adaptive(self) -> tuple[Settings, Pool] | None:
        """What an adaptive test goes by; None for any other kind."""
        if self.rules.kind != KIND:
            return None
        return Settings.model_validate(self.rules.settings), Pool.of(self.columns)


_plans: dict[str, Plan] = {}


def plan_of(connection: Connection, sitting_id: str) -> Plan:
    """A sitting's plan. Read attempts first, and it has every item that they were given."""
    plan = _plans.get(sitting_id)
    if plan and plan.rules.kind == KIND:
        plan = _caught_up(connection, sitting_id, plan)
    if plan is None:
        sitting = sittings.get(connection, sitting_id)
        columns = columns_of(connection, [sitting.id])[sitting.id]
        plan = Plan(sitting.title, sitting.rules, sitting.forms, columns)
        if len(_plans) >= _KEPT_PLANS:
            _plans.clear()
    _plans[sitting_id] = plan
    return plan


def _caught_up(connection: Connection, sitting_id: str, plan: Plan) -> Plan | None:
    """The plan with the items that any process has added; None if a restore took some away."""
    place, name = len(plan.columns) - 1, plan.columns[-1].name
    if sittings.last_item(connection, sitting_id) == (place, name):
        return plan
    tail = sittings.items(connection, [sitting_id], place)[sitting_id]
    if not tail or tail[0].name != name:
        return None
    added = [_COLUMN.validate_python(item.recorded) for item in tail[1:]]
    return replace(plan, columns=plan.columns + added)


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
    """A column of recorded results or an adaptive test, whose item need not be in the bank."""
    copy = _COLUMN.dump_python(column, mode="json")
    return StoredItem(bank.storable(column.name), column.version, copy)
