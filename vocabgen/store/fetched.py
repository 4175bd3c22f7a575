"""Pages already fetched, so that an online source is not asked twice."""

import hashlib
import time
from datetime import timedelta

from sqlalchemy import delete, insert, select

from vocabgen.store.database import reading, writing
from vocabgen.store.tables.library import fetched_pages

# Articles are trusted for this long, and nothing for longer.
LONGEST_KEPT = timedelta(days=30)


def get(key: str, max_age: float | timedelta) -> str | None:
    """The body stored under a key, unless it is older than `max_age` (a number is seconds)."""
    seconds = max_age.total_seconds() if isinstance(max_age, timedelta) else max_age
    query = select(fetched_pages.c.body).where(
        fetched_pages.c.digest == _digest(key), fetched_pages.c.fetched_at > time.time() - seconds
    )
    with reading() as connection:
        body: bytes | None = connection.scalar(query)
    return None if body is None else body.decode(errors="surrogatepass")


def put(key: str, body: str) -> None:
    """Store a body, in place of any older one, and drop the pages that have expired."""
    # As bytes, because PostgreSQL's text cannot hold every character that a page can.
    row = {
        "digest": _digest(key),
        "body": body.encode(errors="surrogatepass"),
        "fetched_at": time.time(),
    }
    expired = fetched_pages.c.fetched_at < time.time() - LONGEST_KEPT.total_seconds()
    with writing() as connection:
        connection.execute(delete(fetched_pages).where(expired))
        connection.execute(delete(fetched_pages).where(fetched_pages.c.digest == row["digest"]))
        connection.execute(insert(fetched_pages), row)


def _digest(key: str) -> str:
    """A URL can be longer than PostgreSQL lets an index entry be."""
    return hashlib.sha256(key.encode(errors="surrogatepass")).hexdigest()
