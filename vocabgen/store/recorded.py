"""Find results that were imported before."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, select

from vocabgen.store.tables.sittings import sitting_items, sittings


def holding(connection: Connection, names: Sequence[str]) -> dict[str, dict[int, str]]:
    """Each imported sitting with any of these items, oldest first, and the items' columns in it."""
    query = (
        select(sittings.c.id, sitting_items.c.place, sitting_items.c.name)
        .join(sitting_items)
        .where(sittings.c.link.is_(None), ~sittings.c.simulated, sitting_items.c.name.in_(names))
        .order_by(sittings.c.created_at, sittings.c.id)
    )
    found: dict[str, dict[int, str]] = defaultdict(dict)
    for id, place, name in connection.execute(query):
        found[id][place] = name
    return found
