import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from vocabgen.errors import InputError, SetupError
from vocabgen.store import database, settings, tables


def test_migrations_match_the_tables(new_database):
    with database.reading() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == tables.REVISION
        assert compare_metadata(context, tables.whole_schema()) == []


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_the_file_is_private_and_in_wal_mode(home):
    with database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    assert {path.stat().st_mode & 0o077 for path in [home, *home.iterdir()]} == {0}


def test_processes_can_start_and_write_at_once(new_database):
    code = (
        "from vocabgen.store import database, settings\n"
        "for _ in range(20):\n"
        "    with database.writing() as c: settings.write(c, 'n', settings.read(c, 'n', 0) + 1)"
    )
    rivals = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(3)]
    assert [rival.wait() for rival in rivals] == [0, 0, 0]
    assert settings.get("n") == 60


def test_a_current_database_does_not_import_alembic():
    database.engine()
    code = (
        "import sys; from vocabgen.store import settings; settings.get('n');"
        "sys.exit('alembic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_failed_write_changes_nothing(new_database):
    settings.put("n", 1)
    with pytest.raises(TypeError):
        settings.put("n", object())
    assert settings.get("n") == 1


@pytest.mark.parametrize("new_database", ["postgresql"], indirect=True)
def test_a_value_that_postgresql_refuses_is_the_users_mistake(new_database):
    with pytest.raises(InputError, match="null character"):
        settings.get("a\0b")


def test_a_newer_database_is_refused(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "vocabgen.db")) as connection:
        connection.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    with pytest.raises(SetupError, match="newer release"):
        database.engine()


def test_a_damaged_file_is_named_and_left_alone(home):
    home.mkdir()
    (home / "vocabgen.db").write_text("not a database " * 100)
    with pytest.raises(SetupError, match=r"vocabgen\.db: file is not a database"):
        database.engine()
    assert (home / "vocabgen.db").read_text() == "not a database " * 100


def test_a_home_that_is_a_file_is_explained(home):
    home.touch()
    with pytest.raises(SetupError, match="Cannot use the database"):
        database.engine()


@pytest.mark.parametrize("url", ["nonsense", "oracle://ann:secret@db/words", "sqlite://"])
def test_a_bad_url_is_explained_without_its_password(monkeypatch, url):
    monkeypatch.setenv("VOCABGEN_DATABASE_URL", url)
    with pytest.raises(SetupError) as raised:
        database.engine()
    assert "secret" not in raised.value.message
