"""The private database opens whole from each version of its schema."""

import sqlite3
from contextlib import closing

import pytest

from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.reader import read_bytes
from durak_tui.storage.archive import Archive
from durak_tui.storage.database import _MIGRATIONS, SCHEMA_VERSION, Database
from durak_tui.storage.members import MemberStore
from durak_tui.storage.paths import database_path
from durak_tui.storage.seats import held_seats
from durak_tui.storage.tables import TableStore
from tests.support import ROOT

SAMPLES = ROOT / "tests" / "data" / "store"


def sample(version):
    """Lay out a store that was dumped at that version. Returns its tables' codes and stages."""
    database_path().parent.mkdir(parents=True)
    with closing(sqlite3.connect(database_path())) as db:
        db.executescript((SAMPLES / f"schema-{version}.sql").read_text("utf-8"))
        db.execute(f"PRAGMA user_version = {version}")
        return db.execute("SELECT code, stage FROM tables").fetchall()


@pytest.mark.parametrize("version", [1, SCHEMA_VERSION])
def test_every_table_and_seat_is_there_after_the_migrations(version):
    tables = sample(version)
    assert {stage for _code, stage in tables} >= {"playing", "over"}
    with closing(TableStore()) as store, closing(Database()) as database:
        for code, stage in tables:
            table = store.load(code)
            assert read_bytes(table.data).finished == (stage == "over")
            store.save(table)
        assert MemberStore(database).enrol("Olga", "", None).name == "Olga"
    assert {seat.code for seat in held_seats()} == {code for code, _stage in tables}


def test_a_clubs_members_and_archive_open():
    sample(SCHEMA_VERSION)
    with closing(Database()) as database:
        front = Archive(database).front_page(MemberStore(database).by_name("Ana"))
    assert (front.rating, len(front.finished), front.tables[0].clock) == (1484, 1, 86_400)


def test_a_migration_that_fails_changes_nothing_and_a_newer_store_is_refused(monkeypatch):
    sample(1)
    broken = (_MIGRATIONS[0], (*_MIGRATIONS[1], "NO SUCH STATEMENT"))
    with monkeypatch.context() as patched, closing(Database()) as database:
        patched.setattr("durak_tui.storage.database._MIGRATIONS", broken)
        with pytest.raises(ReplayFileError):
            database.setting("port")
    with closing(Database()) as database, database.transaction() as db:
        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    with closing(Database()) as database, pytest.raises(ReplayFileError) as caught:
        database.setting("port")
    assert caught.value.reason is Fault.NEWER_VERSION
