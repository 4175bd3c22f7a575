import gzip
import io
import shutil
from pathlib import Path

import pytest
from sqlalchemy import select

from vocabgen.errors import InputError
from vocabgen.services import backups, bank, quizzes, settings, signin, sittings
from vocabgen.store import database, fetched, migrations, snapshots
from vocabgen.store.database import reading
from vocabgen.store.tables import library, whole_schema


@pytest.fixture
def filled(new_database, items, written):
    bank.add([*items, written("w", stem="\0 é \u2028")], "approved", ["tag"])
    quizzes.record_printing(quizzes.create("Q", ["w"]).id, quizzes.paper(1, "A"))
    sittings.create("Monday", {"A": ["w"]})
    fetched.put("page", "bytes \0")
    settings.change("allowed_hosts", "wiki.school", operator=True)
    return backup()


def backup():
    file = io.BytesIO()
    backups.back_up(file)
    return file.getvalue()


def restore(data, operator=True):
    return backups.restore("backup", io.BytesIO(data), operator)


def everything():
    with reading() as connection:
        tables = whole_schema().tables.items()
        return {name: sorted(map(repr, connection.execute(select(t)))) for name, t in tables}


def test_a_backup_goes_to_either_database_and_back(filled, new_database):
    quizzes.delete(quizzes.create("Deleted", []).id)
    before, data = everything(), backup()
    new_database("sqlite")
    restore(data)
    assert everything() == before
    data = backup()
    new_database()
    restore(data)
    assert everything() == before
    assert quizzes.create("Next", []).id == 3
    with reading() as connection:
        empty = "SELECT count(*) FROM sitting_items WHERE recorded IS NULL"
        assert connection.exec_driver_sql(empty).scalar() == 1


def test_a_restore_can_be_undone_from_its_safety_copy(filled, written):
    bank.add([written("later")])
    before = everything()
    copy = Path(restore(filled).safety_copy)
    assert bank.counts().total == 4
    restore(copy.read_bytes())
    assert everything() == before


def test_a_bad_file_changes_nothing(filled):
    plain, before = gzip.decompress(filled), everything()
    spoilt = [
        plain[: plain.rindex(b'{"table"')],
        plain + b"[1]\n",
        plain.replace(b'"bank_tags"', b'"pg_authid"'),
        plain.replace(b'["w", "tag"]', b'["orphan", "tag"]'),
    ]
    for data in (b"", b"text", filled[:-9], *map(gzip.compress, spoilt)):
        with pytest.raises(InputError, match="Nothing was changed"):
            restore(data)
    with pytest.raises(InputError, match="newer release"):
        restore(gzip.compress(plain.replace(b'"revision": "', b'"revision": "9', 1)))
    assert everything() == before


LATER_MIGRATION = """
from alembic import op
revision, down_revision = "later", "{}"

def upgrade():
    with op.batch_alter_table("sittings") as table:
        table.alter_column("title", nullable=True)
"""


@pytest.mark.parametrize("older", ["backup", "database"])
def test_a_migration_that_alters_a_table_keeps_the_rows_that_depend_on_it(
    filled, older, tmp_path, monkeypatch
):
    before = everything()
    folder = shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
    (folder / "versions/later.py").write_text(LATER_MIGRATION.format(database.REVISION))
    monkeypatch.setattr(migrations, "FOLDER", folder)
    if older == "backup":
        restore(filled)
    else:
        monkeypatch.setattr(database, "REVISION", "later")
        database._open.__wrapped__(database.engine().url).dispose()
    with reading() as connection:
        assert connection.exec_driver_sql("SELECT * FROM alembic_version").scalar() == "later"
    assert before["sitting_items"] and everything() == before


def test_a_backup_shows_one_moment(filled, written):
    file = io.BytesIO()
    with snapshots.steady() as connection:
        connection.execute(select(library.settings)).all()
        bank.add([written("meanwhile")])
        snapshots.dump(connection, file)
    assert file.getvalue()[10:] == filled[10:]


def test_secrets_stay_out_and_only_the_operator_restores_hosts(filled, new_database):
    secrets = signin.token(), signin.session_key()
    assert not any(secret.encode() in gzip.decompress(backup()) for secret in secrets)
    new_database()
    restore(filled, operator=False)
    assert settings.load().allowed_hosts == ()
