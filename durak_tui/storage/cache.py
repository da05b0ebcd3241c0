"""index.sqlite: whatever is slow to work out from the replays, kept so as to do it only once.

Nothing in it is the only copy, so nothing here raises. A damaged or outdated database is started
again, a damaged row is as good as missing, and one that cannot be had is done without.
"""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Generic, TypeVar
from zlib import crc32

from durak_tui.engine.codec import DECODE_ERRORS, decoder, encode
from durak_tui.storage.paths import home

T = TypeVar("T")

_LAYOUT = 1
_TABLE = """CREATE TABLE IF NOT EXISTS kept
    (shelf TEXT, key BLOB, value BLOB, crc INTEGER, PRIMARY KEY (shelf, key))"""
_WAIT_SECONDS = 2
"""How long another running copy's write is waited for."""
_OUT_OF_REACH = ("BUSY", "LOCKED", "CANTOPEN", "READONLY", "PERM", "FULL", "IOERR")
"""SQLite's errors that say nothing against the file itself."""
_log = logging.getLogger(__name__)

_Row = tuple[bytes, bytes, int]


def index_path() -> Path:
    return home() / "index.sqlite"


class CacheTable(Generic[T]):
    """Values of one type, by key. Each call has a connection of its own, so any thread may call."""

    def __init__(self, name: str, kind: type[T], version: int = 1) -> None:
        """The `version` seeds each row's checksum, so rows of any other are as good as missing."""
        self._name, self._decode, self._version = name, decoder(kind).decode, version

    def all(self) -> dict[str, T]:
        query = "SELECT key, value, crc FROM kept WHERE shelf = ?"
        return self._sound(lambda db: db.execute(query, (self._name,)).fetchall())

    def some(self, keys: Iterable[str]) -> dict[str, T]:
        """The values that there are for `keys`."""
        query = "SELECT key, value, crc FROM kept WHERE shelf = ? AND key = ?"
        wanted = [(self._name, _raw(key)) for key in keys]
        return self._sound(lambda db: [row for each in wanted for row in db.execute(query, each)])

    def put(self, values: Mapping[str, T]) -> None:
        pairs = [(_raw(key), encode(value)) for key, value in values.items()]
        rows = [(self._name, key, value, crc32(key + value, self._version)) for key, value in pairs]
        self._write("INSERT OR REPLACE INTO kept VALUES (?, ?, ?, ?)", rows)

    def drop(self, keys: Iterable[str]) -> None:
        rows = [(self._name, _raw(key)) for key in keys]
        self._write("DELETE FROM kept WHERE shelf = ? AND key = ?", rows)

    def _write(self, statement: str, rows: Iterable[tuple[object, ...]]) -> None:
        if rows:
            with suppress(OSError):
                home().mkdir(parents=True, exist_ok=True)
            _attempt(lambda db: db.executemany(statement, rows).fetchall())

    def _sound(self, select: Callable[[sqlite3.Connection], list[_Row]]) -> dict[str, T]:
        found = {}
        for key, value, crc in _attempt(select):
            try:
                if crc32(key + value, self._version) == crc:
                    found[key.decode(errors="surrogatepass")] = self._decode(value)
            except (*DECODE_ERRORS, TypeError):
                _log.info("a damaged or outdated row of %s", self._name)
        return found


def _raw(key: str) -> bytes:
    """A key may be a file's name, which need not be valid Unicode."""
    return key.encode(errors="surrogatepass")


def _attempt(work: Callable[[sqlite3.Connection], list[_Row]]) -> list[_Row]:
    """Do `work` as one transaction, in a new database if need be. It gives no rows on failure."""
    for _try in range(2):
        try:
            with closing(sqlite3.connect(index_path(), timeout=_WAIT_SECONDS)) as db, db:
                _prepare(db)
                return work(db)
        except (sqlite3.DatabaseError, UnicodeError) as error:
            _log.info("the index failed: %s", error)
            if any(name in getattr(error, "sqlite_errorname", "") for name in _OUT_OF_REACH):
                break
            with suppress(OSError):
                index_path().unlink()
    return []


def _prepare(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA synchronous = OFF")  # What a power cut spoils is only read again.
    (layout,) = db.execute("PRAGMA user_version").fetchone()
    if layout == 0:
        db.execute(_TABLE)
        db.execute(f"PRAGMA user_version = {_LAYOUT}")
    elif layout != _LAYOUT:
        raise sqlite3.DatabaseError(f"layout {layout}")
