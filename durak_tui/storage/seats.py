"""The seats that the user holds at tables with friends, and which saved game each belongs to."""

import os
import time
from contextlib import closing, suppress
from enum import StrEnum, auto
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from durak_tui.engine.codec import DECODE_ERRORS, decoder, encode
from durak_tui.protocol.fair_deal import Pledge
from durak_tui.replay.errors import ReplayFileError
from durak_tui.replay.lines import Header
from durak_tui.replay.reader import read_header
from durak_tui.replay.record import PlacedNote
from durak_tui.storage.paths import database_path, games_folder


class Reach(StrEnum):
    """How the last attempt to go back to a table went, which decides what `resume` picks."""

    OPEN = auto()
    SET_ASIDE = auto()
    """It led nowhere, so every other game comes first."""
    GONE = auto()
    """The table was closed, or the seat taken away. Only its link leads there now."""


class HeldSeat(Struct, frozen=True, kw_only=True, omit_defaults=True):
    code: str
    secret: str
    name: str
    addresses: tuple[str, ...] = ()
    """Where the secret may be sent, the latest first. None for a table that the user hosts."""
    bot: str | None = None
    public_link: str | None = None
    file: bytes = b""
    """Where the series is saved, relative to the games folder if it is in there."""
    seeds: tuple[str, ...] = ()
    """The seeds by which that file is known: a stand-in, and at the end the host's."""
    earlier_seeds: tuple[str, ...] = ()
    """Those of the series before, at the same table."""
    reach: Reach = Reach.OPEN
    notes: tuple[PlacedNote, ...] = ()
    """The user's notes on a round that the file does not have yet."""
    as_member: bool = False
    """It was taken as a member of the club at its address."""
    later_code: str | None = None
    """That of the table's link, if its opener has changed it."""
    pledges: tuple[tuple[int, Pledge], ...] = ()
    """The latest, each with the number of its series."""

    @property
    def hosted(self) -> bool:
        return not self.addresses

    @property
    def path(self) -> Path | None:
        return games_folder() / os.fsdecode(self.file) if self.file else None

    def at(self, path: Path) -> "HeldSeat":
        """The same seat, with its series at `path`."""
        in_library = path.parent.resolve() == games_folder().resolve()
        return replace(self, file=os.fsencode(path.name if in_library else path.absolute()))

    def has_file(self) -> bool:
        """Whether its file is still there, and has not been replaced by another game."""
        with suppress(ReplayFileError):
            return self.path is not None and read_header(self.path).seed in self.seeds
        return False


def held_seats() -> list[HeldSeat]:
    """The one last used first. Raises FileError."""
    if not database_path().exists():
        return []
    seats = []
    for (row,) in execute("SELECT seat FROM seats ORDER BY used DESC"):
        with suppress(*DECODE_ERRORS):
            seats.append(_decode(row))
    return seats


def keep_seat(seat: HeldSeat) -> None:
    """Raises FileError."""
    execute("INSERT OR REPLACE INTO seats VALUES (?, ?, ?)", seat.secret, time.time(), encode(seat))


def forget_seat(seat: HeldSeat) -> None:
    """Raises FileError."""
    execute("DELETE FROM seats WHERE secret = ?", seat.secret)


def keep_pledge(seed: str, pledge: Pledge) -> None:
    """Remember what the series of this seed was to be checked against. Raises FileError."""
    execute("INSERT OR REPLACE INTO pledges VALUES (?, ?, ?)", seed, *astuple(pledge))


def pledge_for(seed: str) -> Pledge | None:
    """Raises FileError."""
    query = "SELECT commitment, salt FROM pledges WHERE seed = ?"
    rows = execute(query, seed) if database_path().exists() else []
    return Pledge(*rows[0]) if rows else None


def seat_with_file(path: Path, header: Header, seats: list[HeldSeat]) -> HeldSeat | None:
    """The one of `seats` whose series the file at `path` is.

    A file is known by its seed, so it may be moved or renamed, and a new game that takes its name
    is not mistaken for it. A copy is a game of its own for as long as the original is there.
    """
    fitting = [seat for seat in seats if header.seed in seat.seeds and not header.origin]
    here = (seat for seat in fitting if same_file(path, seat.path))
    moved = (seat.at(path) for seat in fitting if not seat.has_file())
    return next(here, None) or next(moved, None)


def same_file(one: Path, other: Path | None) -> bool:
    return other is not None and one.resolve() == other.resolve()


_decode = decoder(HeldSeat).decode


def execute(statement: str, *values: object) -> list[tuple[Any, ...]]:
    """The rows of one statement on the private database. Raises FileError."""
    from durak_tui.storage.database import Database  # Solo play does without SQLite at the start.

    writes = not statement.startswith("SELECT")
    with closing(Database()) as database, database.transaction(writes=writes) as db:
        return db.execute(statement, values).fetchall()
