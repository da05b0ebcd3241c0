import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from durak_tui.replay.errors import Fault
from durak_tui.storage import cache, library
from durak_tui.storage.cache import CacheTable, index_path
from durak_tui.storage.library import Library
from tests.learn.games import resigned, save
from tests.support import saved_library


def scores(games):
    return {game.name: game.summary and game.summary.score for game in games}


@pytest.fixture
def indexed():
    paths = save(resigned([0], seed="a"), "a"), save(resigned([1, 1], seed="b"), "b")
    assert Library().unread == 2
    saved_library()
    return paths


def test_indexed_games_are_known_without_being_read(indexed):
    assert scores(Library().games) == {"a.jsonl": (0, 1), "b.jsonl": (2, 0)}


def test_files_added_changed_and_removed_by_hand_are_noticed(indexed):
    first, second = indexed
    before = first.stat()
    first.write_bytes(resigned([1], seed="a").to_bytes())
    os.utime(first, ns=(before.st_atime_ns, before.st_mtime_ns + 100))  # One tick of NTFS.
    assert first.stat().st_size == before.st_size
    second.unlink()
    save(resigned([0, 0, 0]), "c")
    assert scores(saved_library()) == {"a.jsonl": (1, 0), "c.jsonl": (0, 3)}
    assert library._CACHE.all().keys() == {"a.jsonl", "c.jsonl"}


def test_a_renamed_file_is_not_played_through_again(indexed, monkeypatch):
    indexed[0].rename(indexed[0].with_name("z.jsonl"))
    monkeypatch.delattr(library, "summarise")
    assert scores(saved_library()) == {"z.jsonl": (0, 1), "b.jsonl": (2, 0)}


def test_a_file_written_a_moment_ago_is_looked_at_again(indexed):
    indexed[0].touch()
    saved_library()
    assert Library().unread == 1


def test_a_damaged_game_is_listed_with_its_fault(indexed):
    indexed[0].write_bytes(indexed[0].read_bytes().replace(b"resign", b"resing"))
    damaged = saved_library()[0]
    assert (damaged.summary, damaged.fault.reason) == (None, Fault.UNKNOWN_TYPE)


def sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return spoil


SPOILED = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "not a database": lambda path: path.write_bytes(b"Durak" * 2000),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "a digit changed": lambda path: path.write_bytes(path.read_bytes().replace(b"[2,0]", b"[3,0]")),
    "another layout": sql("PRAGMA user_version = 99"),
    "no table": sql("DROP TABLE kept"),
    "rows of another kind": sql("UPDATE kept SET value = 7"),
}


@pytest.mark.parametrize("spoil", SPOILED.values(), ids=SPOILED)
def test_a_spoiled_index_is_rebuilt(indexed, spoil):
    spoil(index_path())
    assert scores(saved_library()) == {"a.jsonl": (0, 1), "b.jsonl": (2, 0)}
    assert Library().unread == 0


def test_an_index_that_is_busy_is_done_without_and_left_whole(indexed, monkeypatch):
    monkeypatch.setattr(cache, "_WAIT_SECONDS", 0)
    with closing(sqlite3.connect(index_path())) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert scores(saved_library()) == {"a.jsonl": (0, 1), "b.jsonl": (2, 0)}
    assert Library().unread == 0


def test_an_index_that_cannot_be_made_is_done_without():
    save(resigned([0]), "a")
    index_path().mkdir()
    assert scores(saved_library()) == {"a.jsonl": (0, 1)}


def test_writers_at_the_same_time_lose_nothing():
    shelf = CacheTable("numbers", int)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: shelf.put({str(number): number}), range(40)))
    assert shelf.all() == {str(number): number for number in range(40)}
    assert shelf.some(["3", "none"]) == {"3": 3}
