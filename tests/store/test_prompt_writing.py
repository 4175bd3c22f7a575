import threading

import pytest

from vocabgen.errors import SetupError
from vocabgen.store import database, settings


def test_it_waits_for_the_disk_and_not_in_sqlites_backoff():
    with database.writing_promptly() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert connection.exec_driver_sql("PRAGMA busy_timeout").scalar() == 0


def test_no_update_is_lost_among_writers_of_both_kinds():
    def count(transaction):
        for _ in range(20):
            with transaction() as connection:
                settings.write(connection, "n", settings.read(connection, "n", 0) + 1)

    database.engine()
    kinds = [database.writing, database.writing_promptly] * 2
    threads = [threading.Thread(target=count, args=[kind]) for kind in kinds]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert settings.get("n") == 80


def test_a_lock_that_is_never_freed_is_explained(monkeypatch):
    with database.writing():
        monkeypatch.setattr(database, "_PATIENCE_SECONDS", 0.02)
        with pytest.raises(SetupError, match="locked"), database.writing_promptly():
            pass
