"""The user's private database, of the tables that they run and the seats that they hold."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from threading import RLock

from durak_tui.files.errors import WriteError, WriteFault, as_write_error
from durak_tui.files.locks import Lock
from durak_tui.files.writing import make_folder
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.storage.paths import database_path

_WAIT_SECONDS = 5
"""How long another running copy's write is waited for."""
_MIGRATIONS = (
    (
        """CREATE TABLE tables (code TEXT PRIMARY KEY, served INTEGER NOT NULL,
            stage TEXT NOT NULL, active REAL NOT NULL, seed TEXT, setup BLOB) WITHOUT ROWID""",
        """CREATE TABLE series (id INTEGER PRIMARY KEY, code TEXT NOT NULL, seed TEXT NOT NULL,
            finished INTEGER NOT NULL, UNIQUE (code, seed))""",
        """CREATE TABLE parts (series INTEGER NOT NULL, start INTEGER NOT NULL, data BLOB NOT NULL,
            PRIMARY KEY (series, start)) WITHOUT ROWID""",
        """CREATE TABLE players (person TEXT NOT NULL, series INTEGER NOT NULL,
            seat INTEGER NOT NULL, has_file INTEGER NOT NULL, PRIMARY KEY (series, seat))
            WITHOUT ROWID""",
        "CREATE INDEX players_by_person ON players (person)",
        "CREATE INDEX tables_by_stage ON tables (stage)",
        "CREATE TABLE seats (secret TEXT PRIMARY KEY, used REAL NOT NULL, seat BLOB NOT NULL)",
        "CREATE TABLE server (name TEXT PRIMARY KEY, value NOT NULL)",
    ),
    (
        "CREATE TABLE links (link TEXT PRIMARY KEY, code TEXT NOT NULL) WITHOUT ROWID",
        "CREATE TABLE pledges (seed TEXT PRIMARY KEY, commitment TEXT NOT NULL, salt TEXT)",
    ),
    (
        """CREATE TABLE members (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL,
            key TEXT UNIQUE, rating REAL NOT NULL, games INTEGER NOT NULL, joined REAL NOT NULL)""",
        "CREATE INDEX members_by_rating ON members (rating) WHERE games",
        """CREATE TABLE devices (id INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT NOT NULL UNIQUE,
            member INTEGER NOT NULL, label TEXT NOT NULL, added REAL NOT NULL)""",
        "CREATE INDEX devices_by_member ON devices (member)",
        "CREATE TABLE passes (hash TEXT PRIMARY KEY, member INTEGER, expires REAL NOT NULL)",
        """CREATE TABLE involved (member INTEGER NOT NULL, code TEXT NOT NULL,
            PRIMARY KEY (member, code)) WITHOUT ROWID""",
        "CREATE INDEX involved_by_table ON involved (code)",
        "ALTER TABLE tables ADD COLUMN due REAL",
        "ALTER TABLE tables ADD COLUMN listed INTEGER NOT NULL DEFAULT 0",
        "CREATE INDEX tables_by_due ON tables (due) WHERE due IS NOT NULL",
        "CREATE INDEX tables_listed ON tables (active) WHERE listed",
        """CREATE TABLE results (id INTEGER PRIMARY KEY AUTOINCREMENT,
            series INTEGER NOT NULL UNIQUE, ended REAL NOT NULL, score TEXT NOT NULL,
            share TEXT UNIQUE)""",
        """CREATE TABLE played (member INTEGER NOT NULL, result INTEGER NOT NULL,
            seat INTEGER NOT NULL, change REAL, PRIMARY KEY (member, result)) WITHOUT ROWID""",
        "CREATE INDEX played_by_result ON played (result)",
        """CREATE TABLE rivals (member INTEGER NOT NULL, other INTEGER NOT NULL,
            wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,
            PRIMARY KEY (member, other)) WITHOUT ROWID""",
        """CREATE TABLE pages (result INTEGER NOT NULL, language TEXT NOT NULL, html BLOB NOT NULL,
            PRIMARY KEY (result, language))""",
        """CREATE TRIGGER series_deleted AFTER DELETE ON series BEGIN
            DELETE FROM played WHERE result = (SELECT id FROM results WHERE series = old.id);
            DELETE FROM pages WHERE result = (SELECT id FROM results WHERE series = old.id);
            DELETE FROM results WHERE series = old.id; END""",
        """CREATE TABLE memberships (base TEXT PRIMARY KEY, secret TEXT NOT NULL,
            name TEXT NOT NULL)""",
    ),
)
"""The statements that lead from each version of the schema to the next. Only ever add to them."""
SCHEMA_VERSION = len(_MIGRATIONS)


class Database:
    """One connection, which any thread may use. It opens with the first transaction."""

    def __init__(self) -> None:
        self.path = database_path()
        self._connection: sqlite3.Connection | None = None
        self._native_locks = True
        self._turn = RLock()

    def make_folder(self) -> None:
        """Nobody else may look into it. Raises WriteError."""
        folder = self.path.parent
        make_folder(folder.parent)
        with as_write_error(folder):
            folder.mkdir(mode=0o700, exist_ok=True)
        with suppress(OSError):  # Some file systems have no modes.
            folder.chmod(0o700)

    @contextmanager
    def transaction(self, *, writes: bool = True) -> Iterator[sqlite3.Connection]:
        """All that is done in it is on disk when it ends, or none of it. Raises FileError."""
        with self._turn:
            try:
                connection = self._open()
                with nullcontext() if self._native_locks else Lock(self.path, _WAIT_SECONDS):
                    try:
                        connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                        yield connection
                        connection.commit()
                    finally:
                        connection.rollback()
            except sqlite3.Error as error:
                source = str(self.path)
                if writes:
                    raise WriteError(WriteFault.UNWRITABLE, str(error), source=source) from None
                raise ReplayFileError(Fault.UNREADABLE, str(error), source=source) from None

    def setting(self, name: str) -> str | int | None:
        """One of the server's. Raises FileError."""
        with self.transaction(writes=False) as db:
            row = db.execute("SELECT value FROM server WHERE name = ?", (name,)).fetchone()
            return row[0] if row else None

    def keep_setting(self, name: str, value: str | int) -> None:
        """Raises FileError."""
        with self.transaction() as db:
            db.execute("INSERT OR REPLACE INTO server VALUES (?, ?)", (name, value))

    def close(self) -> None:
        with self._turn:
            connection, self._connection = self._connection, None
            if connection:
                connection.close()

    def _open(self) -> sqlite3.Connection:
        if self._connection and self.path.exists():
            return self._connection
        self.close()  # The folder has been deleted, and what is written would go nowhere.
        self.make_folder()
        with Lock(self.path, _WAIT_SECONDS) as lock:
            self._native_locks = lock.native
            connection = sqlite3.connect(
                self.path.absolute().as_uri() + ("" if lock.native else "?nolock=1"),
                timeout=_WAIT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
            try:
                self._prepare(connection)
            except BaseException:
                connection.close()
                raise
        self._connection = connection
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise ReplayFileError(Fault.NEWER_VERSION, str(version), source=str(self.path))
        if self._native_locks:
            connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA secure_delete = ON")
        for number, statements in enumerate(_MIGRATIONS[version:], version + 1):
            connection.execute("BEGIN IMMEDIATE")
            for statement in (*statements, f"PRAGMA user_version = {number}"):
                connection.execute(statement)
            connection.commit()
