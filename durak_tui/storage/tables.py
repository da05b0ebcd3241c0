"""The store of the tables that this machine runs, for `host` and for `serve` alike."""

import shutil
import sqlite3
import time
from collections.abc import Container, Sequence
from hashlib import sha256
from typing import NamedTuple

from durak_tui.engine.codec import DECODE_ERRORS, decoder, encode
from durak_tui.files.errors import WriteError, WriteFault
from durak_tui.files.locks import Lock
from durak_tui.match.seating import TableSetup, person_key
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Stage
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.lines import MAX_FILE_BYTES
from durak_tui.replay.record import Replay
from durak_tui.storage.database import Database
from durak_tui.storage.group_commit import GroupCommit
from durak_tui.storage.results import due_time, involved, note_involved, record_result

_SPARE_BYTES, _SPARE_SHARE = 256 * 2**20, 0.1
"""The room that is kept for the tables that are being played: whichever of these is less."""
_ENDINGS = (NetErrorCode.TABLE_CLOSED, NetErrorCode.TABLE_EXPIRED)
"""A table that has been removed has one of these for its stage, so that its link can say why."""
_FILES_AT_ONCE = 20


class StoredTable(NamedTuple):
    """A table as it is on disk."""

    setup: TableSetup
    served: bool
    """Whether it belongs to `serve`, and not to `host`."""
    stage: Stage
    seed: str
    data: bytes
    """The replay of its latest series. A lobby's has only a header."""
    result: tuple[tuple[int, ...], bool] | None = None
    """As a finished series is saved: its score, and whether it was played in teams."""

    @classmethod
    def of(cls, setup: TableSetup, replay: Replay, *, served: bool) -> "StoredTable":
        stage = Stage.OVER if replay.finished else Stage.PLAYING if replay.rounds else Stage.WAITING
        result = (replay.series.score, replay.header.rules.teams) if replay.finished else None
        return cls(setup, served, stage, replay.header.seed, replay.to_bytes(), result)


_Change = tuple[StoredTable, StoredTable | None]


class TableStore:
    """Every method waits for the disk, and raises FileError if that fails."""

    def __init__(self) -> None:
        self._database = Database()
        self._saves = GroupCommit(self._save_all)

    def close(self) -> None:
        self._database.close()

    def lock(self, code: str) -> Lock:
        """The right to run one hosted table."""
        return self._lock(table_label(code))

    def lock_served(self) -> Lock:
        """The right to run all the served ones. Raises NetError if a server has it."""
        try:
            return self._lock("serve")
        except WriteError as error:
            if error.reason is WriteFault.LOCKED:
                raise NetError(NetErrorCode.ALREADY_SERVING) from None
            raise

    def _lock(self, name: str) -> Lock:
        self._database.make_folder()
        return Lock(self._database.path.with_name(name))

    def save(self, table: StoredTable, before: StoredTable | None = None) -> None:
        """Store `table`. If it goes on from `before`, only its new lines are written.

        A series with another seed is added, and the earlier ones stay.
        """
        self._check_size(table)
        self._save_all([(table, before)])

    async def save_soon(self, table: StoredTable, before: StoredTable) -> None:
        """As `save`, together with whatever other tables are saving."""
        self._check_size(table)
        await self._saves.add((table, before))

    def _check_size(self, table: StoredTable) -> None:
        if len(table.data) > MAX_FILE_BYTES:
            raise ReplayFileError(Fault.TOO_BIG, source=str(self._database.path))

    def _save_all(self, changes: Sequence[_Change]) -> None:
        with self._database.transaction() as db:
            for table, before in changes:
                _save(db, table, before)

    def add_earlier(self, table: StoredTable) -> None:
        """Store the series of `table` beside the one that is being played there."""
        with self._database.transaction() as db:
            _write_series(db, table)

    def load(self, code: str) -> StoredTable | None:
        """None if there never was such a table. Raises NetError for one that has been removed."""
        with self._database.transaction(writes=False) as db:
            query = """SELECT code, stage, served, seed, setup FROM tables
                WHERE code = coalesce((SELECT code FROM links WHERE link = :code), :code)"""
            if not (row := db.execute(query, {"code": code}).fetchone()):
                return None
            code, stage, served, seed, setup = row
            if stage in _ENDINGS:
                raise NetError(NetErrorCode(stage))
            data = read_series(db, _series_id(db, code, seed))
        try:
            return StoredTable(decode_setup(setup), bool(served), Stage(stage), seed, data)
        except DECODE_ERRORS as error:
            raise ReplayFileError(
                Fault.MALFORMED, str(error), source=str(self._database.path)
            ) from None

    def has_series(self, code: str, seed: str) -> bool:
        with self._database.transaction(writes=False) as db:
            return _series_id(db, code, seed) is not None

    def remove(self, code: str, why: NetErrorCode) -> None:
        """Delete a table. Its code is kept, with `why`, and so are its finished series."""
        with self._database.transaction() as db:
            _remove(db, code, why)

    def expire(self, stage: Stage, before: float, spared: Container[str]) -> list[str]:
        """Remove the served tables at `stage` that were last used `before`. Returns their codes.

        Their finished series go too, but for a lobby's.
        """
        with self._database.transaction() as db:
            query = "SELECT code FROM tables WHERE stage = ? AND served AND active < ?"
            found = db.execute(query, (stage.value, before)).fetchall()
            codes = [code for (code,) in found if code not in spared]
            for code in codes:
                _remove(db, code, NetErrorCode.TABLE_EXPIRED, finished=stage is not Stage.WAITING)
        return codes

    def files_owed(self, code: str, secret: str) -> list[tuple[str, bytes, int]]:
        """The seed, file and seat of each finished series here that a person has yet to confirm."""
        with self._database.transaction(writes=False) as db:
            found = db.execute(
                """SELECT id, seed, seat FROM players JOIN series ON series = id
                WHERE person = ? AND code = ? AND finished AND NOT has_file ORDER BY id LIMIT ?""",
                (person_key(secret), code, _FILES_AT_ONCE),
            )
            return [(seed, read_series(db, at), seat) for at, seed, seat in found.fetchall()]

    def seats_owed(self, code: str) -> set[int]:
        """The seats whose people lack the file of a finished series."""
        with self._database.transaction(writes=False) as db:
            query = """SELECT seat FROM series JOIN players ON series = id
                WHERE code = ? AND finished AND NOT has_file"""
            return {seat for (seat,) in db.execute(query, (code,))}

    def confirm_file(self, code: str, seed: str, secret: str) -> None:
        with self._database.transaction() as db:
            db.execute(
                """UPDATE players SET has_file = 1 WHERE person = ?
                AND series = (SELECT id FROM series WHERE code = ? AND seed = ? AND finished)""",
                (person_key(secret), code, seed),
            )

    def served_port(self) -> int | None:
        """Where `serve` last listened, and so where its links lead."""
        port = self._database.setting("port")
        return None if port is None else int(port)

    def keep_served_port(self, port: int) -> None:
        self._database.keep_setting("port", port)

    def due(self, now: float) -> list[str]:
        """The served slow games that have something to do by themselves, the longest due first."""
        query = "SELECT code FROM tables WHERE due <= ? AND served ORDER BY due"
        with self._database.transaction(writes=False) as db:
            return [code for (code,) in db.execute(query, (now,))]

    def is_nearly_full(self) -> bool:
        self._database.make_folder()
        disk = shutil.disk_usage(self._database.path.parent)
        return disk.free < min(_SPARE_BYTES, _SPARE_SHARE * disk.total)


def table_label(code: str) -> str:
    """A name for a table in a log or a file's name, which lets nobody in."""
    return sha256(code.encode()).hexdigest()[:10]


decode_setup = decoder(TableSetup).decode


def _save(db: sqlite3.Connection, table: StoredTable, before: StoredTable | None) -> None:
    setup, stage = table.setup, table.stage
    listed = setup.listed and stage is Stage.WAITING and None in setup.sitters
    row = time.time(), encode(setup), due_time(setup, stage), setup.code
    same = before and (stage, table.seed) == (before.stage, before.seed)
    moved_on = "UPDATE tables SET active = ?, setup = ?, due = ? WHERE code = ?"
    if not (same and stage is Stage.PLAYING and db.execute(moved_on, row).rowcount):
        db.execute(
            """INSERT OR REPLACE INTO tables (active, setup, due, code, stage, seed, served, listed)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            (*row, stage.value, table.seed, table.served, listed),
        )
    if not (before and same and stage is Stage.PLAYING and setup.sitters is before.setup.sitters):
        note_involved(db, setup.code, involved(setup, stage))
    if not before or setup.later_codes != before.setup.later_codes:
        links = [(link, setup.code) for link in setup.later_codes]
        db.executemany("INSERT OR IGNORE INTO links VALUES (?, ?)", links)
    if before and before.stage is Stage.WAITING and before.seed != table.seed:
        _delete_series(db, "code = ? AND seed = ?", setup.code, before.seed)
    if not (before and _append(db, table, before)):
        _write_series(db, table)


def _series_id(db: sqlite3.Connection, code: str, seed: str) -> int | None:
    row = db.execute("SELECT id FROM series WHERE code = ? AND seed = ?", (code, seed)).fetchone()
    return int(row[0]) if row else None


def read_series(db: sqlite3.Connection, series: int | None) -> bytes:
    parts = db.execute("SELECT data FROM parts WHERE series = ? ORDER BY start", (series,))
    return b"".join(data for (data,) in parts)


def _append(db: sqlite3.Connection, table: StoredTable, before: StoredTable) -> bool:
    """Add the new lines as a part, if that is enough. A new stage joins the parts into one."""
    same = (table.seed, table.stage) == (before.seed, before.stage)
    if not (same and table.setup.sitters == before.setup.sitters):
        return False
    if not table.data.startswith(before.data):
        return False
    start = len(before.data)
    statement = """INSERT INTO parts SELECT id, :start, :added FROM series
        WHERE code = :code AND seed = :seed AND :start = (SELECT start + length(data) FROM parts
        WHERE series = id ORDER BY start DESC LIMIT 1)"""
    values = {"start": start, "added": table.data[start:], "code": table.setup.code}
    if not values["added"]:
        return _series_id(db, table.setup.code, table.seed) is not None
    return db.execute(statement, values | {"seed": table.seed}).rowcount == 1


def _write_series(db: sqlite3.Connection, table: StoredTable) -> None:
    db.execute(
        """INSERT INTO series (code, seed, finished) VALUES (?, ?, ?)
        ON CONFLICT (code, seed) DO UPDATE SET finished = excluded.finished""",
        (table.setup.code, table.seed, table.stage is Stage.OVER),
    )
    series = _series_id(db, table.setup.code, table.seed)
    db.execute("DELETE FROM parts WHERE series = ?", (series,))
    db.execute("INSERT INTO parts VALUES (?, 0, ?)", (series, table.data))
    if table.result and series:
        record_result(db, series, table.setup, *table.result)
    for seat, sitter in enumerate(table.setup.sitters):
        if sitter and sitter.secret and table.stage is not Stage.WAITING:
            db.execute(
                """INSERT INTO players (person, series, seat, has_file) VALUES (?, ?, ?, 0)
                ON CONFLICT (series, seat) DO UPDATE SET person = excluded.person,
                has_file = has_file AND person = excluded.person""",
                (person_key(sitter.secret), series, seat),
            )


def _delete_series(db: sqlite3.Connection, which: str, *values: object) -> None:
    for table in ("parts", "players"):
        db.execute(
            f"DELETE FROM {table} WHERE series IN (SELECT id FROM series WHERE {which})", values
        )
    db.execute(f"DELETE FROM series WHERE {which}", values)


def _remove(
    db: sqlite3.Connection, code: str, why: NetErrorCode, *, finished: bool = False
) -> None:
    _delete_series(db, "code = ? AND finished <= ?", code, finished)
    note_involved(db, code, set())
    db.execute(
        """UPDATE tables SET stage = ?, seed = NULL, setup = NULL, due = NULL, listed = 0
        WHERE code = ?""",
        (why.value, code),
    )
