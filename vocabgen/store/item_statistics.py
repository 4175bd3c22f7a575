"""How each version of an item fared with real students."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from pydantic import Field
from sqlalchemy import Connection, delete, insert, select, update

from vocabgen.items import Model
from vocabgen.store import bank
from vocabgen.store.batches import batches
from vocabgen.store.tables.bank import item_statistics, item_versions


class Statistics(Model):
    """One version's results in one sitting. What could not be estimated is None."""

    students: int = Field(ge=0)
    facility: float | None = Field(None, description="The share who answered correctly.")
    rir: float | None = Field(None, description="The correlation with the rest of the test.")
    difficulty: float | None = Field(None, description="Rasch difficulty, in logits.")
    verdict: str | None = None


class Result(Statistics):
    """Statistics, with where they come from."""

    version: int
    sitting: str
    title: str


def record(
    connection: Connection, sitting: str, title: str, results: Mapping[tuple[str, int], Statistics]
) -> None:
    """Store a sitting's results by id and version, in place of its earlier ones."""
    bank.versions(connection, list(results))
    connection.execute(delete(item_statistics).where(item_statistics.c.sitting == sitting))
    for batch in batches(results.items()):
        rows = [{"item_id": id, "version": n, **found.model_dump()} for (id, n), found in batch]
        connection.execute(insert(item_statistics).values(sitting=sitting, title=title), rows)
    answered = select(item_statistics.c.item_id).where(item_statistics.c.sitting == sitting)
    same_version = answered.where(
        item_statistics.c.item_id == item_versions.c.item_id,
        item_statistics.c.version == item_versions.c.version,
    )
    given = update(item_versions).where(
        item_versions.c.item_id.in_(answered), same_version.exists()
    )
    connection.execute(given.values(frozen=True))


def of(connection: Connection, ids: Iterable[str]) -> dict[str, list[Result]]:
    """Each item's results, those of its newest version first."""
    query = select(item_statistics).order_by(
        item_statistics.c.version.desc(), item_statistics.c.sitting
    )
    found = defaultdict(list)
    for batch in batches(ids):
        for row in connection.execute(query.where(item_statistics.c.item_id.in_(batch))):
            fields = row._asdict()
            found[fields.pop("item_id")].append(Result(**fields))
    return found
