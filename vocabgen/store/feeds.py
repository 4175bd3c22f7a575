"""The RSS and Atom feeds that the user follows."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select

from vocabgen.store.database import reading, writing
from vocabgen.store.names import require_name
from vocabgen.store.tables.library import feeds


class Feed(NamedTuple):
    """A feed, and the collection that its articles go to."""

    url: str
    collection: str


def save(url: str, collection: str) -> None:
    """Follow a feed, or move it to another collection."""
    require_name(collection, "collection")
    with writing() as connection:
        connection.execute(delete(feeds).where(feeds.c.url == url))
        connection.execute(insert(feeds).values(url=url, collection=collection))


def all() -> list[Feed]:
    """Every feed, by URL."""
    with reading() as connection:
        return sorted(Feed(*row) for row in connection.execute(select(feeds)))


def remove(url: str) -> bool:
    """Stop following a feed, and say whether it was followed. Its articles stay."""
    with writing() as connection:
        return connection.execute(delete(feeds).where(feeds.c.url == url)).rowcount > 0
