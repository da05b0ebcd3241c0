import errno
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from durak_tui.files import writing
from durak_tui.files.errors import WriteError
from durak_tui.files.locks import Lock, is_locked
from durak_tui.replay.reader import read_file
from durak_tui.storage.games import save_new
from durak_tui.storage.paths import database_path
from durak_tui.storage.seats import HeldSeat, held_seats, keep_seat
from tests.support import series


@pytest.fixture(params=[errno.ENOLCK, errno.ENOTSUP, errno.ENOSYS])
def no_locks(request, monkeypatch):
    def refuse(*_args):
        raise OSError(request.param, "No locks available")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)


def test_without_locks_a_game_is_saved_and_still_has_one_writer(no_locks):
    with closing(save_new(series().dealt())) as open_replay:
        assert is_locked(open_replay.path) and read_file(open_replay.path).current
    assert list(open_replay.path.parent.iterdir()) == [open_replay.path]


def test_without_locks_the_database_asks_for_none(no_locks):
    keep_seat(seat := HeldSeat(code="A", secret="b", name="c"))
    assert held_seats() == [seat]
    with closing(sqlite3.connect(database_path())) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_a_lock_is_held_by_one_at_a_time(tmp_path):
    with Lock(tmp_path / "a"), pytest.raises(WriteError):
        Lock(tmp_path / "a")
    assert not is_locked(tmp_path / "a")


def test_a_rename_that_a_scanner_blocks_for_a_moment_is_tried_again(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def blocked(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(writing, "_RETRY_PAUSES", (0, 0, 0))  # As on Windows, but with no waiting.
    monkeypatch.setattr(Path, "replace", blocked)
    writing.write_whole(tmp_path / "a", b"new")
    assert (tmp_path / "a").read_bytes() == b"new"
