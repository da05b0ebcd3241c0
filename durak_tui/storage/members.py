"""A club's members, their devices, and the codes that let one more in. Only hashes are stored."""

import sqlite3
import time
from collections.abc import Collection
from typing import NamedTuple

from durak_tui.engine.codec import encode
from durak_tui.match.seating import person_key
from durak_tui.protocol.club import Device, Peeked, SignedIn
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import new_code, new_secret
from durak_tui.protocol.names import name_key, tidy_name
from durak_tui.replay.lines import DEFAULT_NAMES
from durak_tui.storage.database import Database

FIRST_RATING = 1500.0
FORMER_MEMBER = "Former member"
"""The name that takes the place of one that is removed. A file is the same in every language."""
MOST_DEVICES = 10


class Member(NamedTuple):
    id: int
    name: str
    device: int = 0


class MemberStore:
    """Every method waits for the disk, and raises FileError if that fails.

    A member who has left has no `key`, until their name is out of every game and they are deleted.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def closed(self) -> bool:
        """Whether it takes an invitation to join, and a member to open a table."""
        return bool(self._database.setting("closed"))

    def set_closed(self, closed: bool) -> None:
        self._database.keep_setting("closed", closed)

    def by_secret(self, secret: str) -> Member:
        """Raises NetError."""
        query = """SELECT member, name, devices.id FROM devices
            JOIN members ON member = members.id WHERE hash = ?"""
        with self._database.transaction(writes=False) as db:
            if row := db.execute(query, (person_key(secret),)).fetchone():
                return Member(*row)
        raise NetError(NetErrorCode.SIGNED_OUT)

    def by_name(self, name: str) -> Member | None:
        with self._database.transaction(writes=False) as db:
            row = db.execute("SELECT id, name FROM members WHERE key = ?", (name_key(name),))
            return next((Member(*each) for each in row), None)

    def everybody(self) -> list[tuple[str, float, int, float]]:
        """Each member's name, rating, rated games and time of joining."""
        query = "SELECT name, rating, games, joined FROM members WHERE key NOT NULL ORDER BY key"
        with self._database.transaction(writes=False) as db:
            return db.execute(query).fetchall()

    def enrol(self, typed: str, device: str, invitation: str | None) -> SignedIn:
        """Raises NetError, and then the `invitation` is not used up."""
        name, closed = tidy_name(typed), self.closed
        with self._database.transaction() as db:
            if invitation is None and closed:
                raise NetError(NetErrorCode.INVITED_ONLY)
            if invitation is not None and _use_pass(db, invitation) is not None:
                raise NetError(NetErrorCode.CODE_SPENT)
            if name_key(name) in map(name_key, ("", FORMER_MEMBER, *DEFAULT_NAMES.values())):
                raise NetError(NetErrorCode.NAME_TAKEN)
            added = db.execute(
                "INSERT OR IGNORE INTO members VALUES (NULL, ?, ?, ?, 0, ?)",
                (name, name_key(name), FIRST_RATING, time.time()),
            )
            if not added.rowcount:
                raise NetError(NetErrorCode.NAME_TAKEN)
            return _add_device(db, added.lastrowid or 0, device)

    def new_pass(self, member: int | None, seconds: float) -> str:
        """A code for one use: another device of the `member` or, with none, an invitation.

        It replaces the member's last one.
        """
        code, now = new_code(), time.time()
        with self._database.transaction() as db:
            db.execute("DELETE FROM passes WHERE expires < ? OR member = ?", (now, member))
            row = person_key(code), member, now + seconds
            db.execute("INSERT INTO passes VALUES (?, ?, ?)", row)
        return code

    def peek(self, code: str) -> Peeked | None:
        """What a code is for, if it is a pass or shows a game."""
        query = """SELECT name FROM passes LEFT JOIN members ON member = id
            WHERE hash = ? AND expires > ?"""
        with self._database.transaction(writes=False) as db:
            if row := db.execute(query, (person_key(code), time.time())).fetchone():
                return Peeked("device", row[0]) if row[0] else Peeked("invitation")
            row = db.execute("SELECT id FROM results WHERE share = ?", (code,)).fetchone()
            return Peeked("game", game=row[0]) if row else None

    def sign_in(self, code: str, device: str) -> SignedIn:
        """At the limit, the member's oldest device makes way. Raises NetError."""
        with self._database.transaction() as db:
            if (member := _use_pass(db, code)) is None:
                raise NetError(NetErrorCode.CODE_SPENT)
            db.execute(
                """DELETE FROM devices WHERE id IN
                (SELECT id FROM devices WHERE member = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
                (member, MOST_DEVICES - 1),
            )
            return _add_device(db, member, device)

    def devices(self, member: Member) -> tuple[Device, ...]:
        query = "SELECT id, label, added FROM devices WHERE member = ? ORDER BY id"
        with self._database.transaction(writes=False) as db:
            rows = db.execute(query, (member.id,))
            return tuple(Device(at, label, added, at == member.device) for at, label, added in rows)

    def sign_out(self, member: Member, device: int) -> None:
        """Any code that the device may have asked for goes with it."""
        with self._database.transaction() as db:
            db.execute("DELETE FROM devices WHERE id = ? AND member = ?", (device, member.id))
            db.execute("DELETE FROM passes WHERE member = ?", (member.id,))

    def signed_out(self, devices: Collection[int]) -> set[int]:
        query = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM devices)"
        with self._database.transaction(writes=False) as db:
            return {each for (each,) in db.execute(query, (encode(list(devices)).decode(),))}

    def remove(self, member: int) -> None:
        """They are out at once, and their name is free. `erasing` does the rest."""
        with self._database.transaction() as db:
            db.execute("UPDATE members SET key = NULL, games = 0 WHERE id = ?", (member,))
            for table in ("devices", "passes"):
                db.execute(f"DELETE FROM {table} WHERE member = ?", (member,))
            db.execute("DELETE FROM rivals WHERE ? IN (member, other)", (member,))


def _use_pass(db: sqlite3.Connection, code: str) -> int | None:
    """The member whom it signs in, or None for an invitation. Raises NetError."""
    key = person_key(code)
    query = "SELECT member FROM passes WHERE hash = ? AND expires > ?"
    if not (row := db.execute(query, (key, time.time())).fetchone()):
        raise NetError(NetErrorCode.CODE_SPENT)
    db.execute("DELETE FROM passes WHERE hash = ?", (key,))
    member: int | None = row[0]
    return member


def _add_device(db: sqlite3.Connection, member: int, label: str) -> SignedIn:
    secret = new_secret()
    row = person_key(secret), member, tidy_name(label), time.time()
    db.execute("INSERT INTO devices VALUES (NULL, ?, ?, ?, ?)", row)
    (name,) = db.execute("SELECT name FROM members WHERE id = ?", (member,)).fetchone()
    return SignedIn(secret, name)
