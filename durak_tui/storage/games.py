"""Where games are saved."""

import datetime
import os
from collections.abc import Iterable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from durak_tui.engine.layout import Setup
from durak_tui.files.errors import FileError, UserError, WriteError, WriteFault, as_write_error
from durak_tui.files.locks import Lock
from durak_tui.files.writing import make_folder
from durak_tui.match.open_replay import OpenReplay
from durak_tui.replay.errors import ReplayFileError
from durak_tui.replay.lines import STAND_IN, Result
from durak_tui.replay.parsing import decoded, parse_header, parse_line
from durak_tui.replay.reader import file_bytes, read_bytes, read_file, read_header
from durak_tui.replay.record import Replay
from durak_tui.storage.paths import games_folder, old_table_file
from durak_tui.storage.seats import HeldSeat, Reach, forget_seat, held_seats, seat_with_file

RECEIVED = "received-"
"""Starts the name of a game that came as a share code, and so is somebody else's."""


def save_new(replay: Replay) -> OpenReplay:
    """Save a game under a name of its own, even if another begins in the same second."""
    folder = games_folder()
    make_folder(folder)
    stamp = f"{RECEIVED * replay.from_code}{datetime.datetime.now():%Y-%m-%d-%H%M%S}"
    for number in count(1):
        path = folder / (f"{stamp}.jsonl" if number == 1 else f"{stamp}-{number}.jsonl")
        try:
            return OpenReplay.create(path, replay)
        except WriteError as error:
            if error.reason not in (WriteFault.EXISTS, WriteFault.LOCKED):
                raise
    raise AssertionError("count() never ends")


def saved_files() -> list[tuple[str, os.stat_result]]:
    """The name and status of each file in the games folder, the one last played first."""
    found = []
    with suppress(OSError), os.scandir(games_folder()) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.name.endswith(".jsonl") and entry.is_file():
                    found.append((entry.name, entry.stat()))
    return sorted(found, key=lambda file: (file[1].st_mtime_ns, file[0]), reverse=True)


def saved_games() -> list[Path]:
    folder = games_folder()
    return [folder / name for name, _status in saved_files()]


def read_saved(path: Path) -> Replay:
    """A game in a file, with no card of a round that friends are playing. Raises FileError."""
    bring_up_to_date(path)
    return read_file(path)


def bring_up_to_date(path: Path) -> None:
    """Migrate a file of version 1.1 that belongs to a table. Raises FileError."""
    if os.path.isfile(old_table_file(path)):  # noqa: PTH113
        from durak_tui.protocol.errors import NetError
        from durak_tui.storage.migration import migrate_file

        with suppress(NetError):  # `seat_of` names a damaged file, to whoever wants its table.
            migrate_file(path)


def seat_of(path: Path) -> HeldSeat | None:
    """The seat that `resume` goes back to from a saved game. Raises FileError or NetError."""
    if os.path.isfile(old_table_file(path)):  # noqa: PTH113
        from durak_tui.storage.migration import migrate_file

        migrate_file(path)
    try:
        header = read_header(path)
    except ReplayFileError:
        return None
    try:
        seat = seat_with_file(path, header, held_seats())
    except FileError:
        if header.seed.startswith(STAND_IN):
            raise
        return None  # A game at this keyboard does not depend on the database.
    return seat if seat and seat.reach is not Reach.GONE else None


def game_to_resume(among: Iterable[Path] | None = None) -> Path | None:
    """The latest game that can be played on or, failing that, a table that was set aside.

    A finished one counts while it is the latest and a guest has yet to get its file from us.
    `among` may leave out games that are known to be finished.
    """
    paths, set_aside, seats = saved_games(), None, list[HeldSeat]()
    for path in paths[:1]:
        with suppress(UserError):
            if (seat := seat_of(path)) and seat.reach is Reach.OPEN and seats_owed(seat):
                return path
    with suppress(FileError):
        seats = held_seats()
    for path in paths if among is None else among:
        with suppress(FileError):
            if os.path.isfile(old_table_file(path)):  # noqa: PTH113
                bring_up_to_date(path)
                seats = held_seats()
            data = file_bytes(path)
            if _claims_to_be_over(data):
                continue
            replay = read_bytes(data)
            seat = seat_with_file(path, replay.header, seats)
            if replay.finished or replay.header.is_puzzle or _is_only_a_study(replay):
                continue
            if (seat.reach is Reach.OPEN) if seat else not _is_only_a_record(replay):
                return path
            if seat and seat.reach is Reach.SET_ASIDE:
                set_aside = set_aside or path
    return set_aside


def seats_owed(seat: HeldSeat) -> set[int]:
    """Who has yet to get a finished series from the user, as their host. Raises FileError."""
    if not seat.hosted:
        return set()
    from durak_tui.storage.tables import TableStore

    with closing(TableStore()) as store:
        return store.seats_owed(seat.code)


def _is_only_a_study(replay: Replay) -> bool:
    """A position, or a seat's own file. A game that is being written down has its date."""
    return not (
        replay.can_be_run or (replay.is_written_down and replay.current and replay.header.date)
    )


def _is_only_a_record(replay: Replay) -> bool:
    """Whether it is what was seen at a table, and nobody has played on in it here."""
    laid_out = all(isinstance(record.layout, Setup) for record in replay.rounds)
    return replay.header.seed.startswith(STAND_IN) and laid_out and not replay.current


def _claims_to_be_over(data: bytes) -> bool:
    """Whether the last line is a winning score, which spares playing through the game."""
    with suppress(ReplayFileError):
        header = parse_header(decoded(data.partition(b"\n")[0]))
        last = parse_line(decoded(data.rstrip().rpartition(b"\n")[2]))
        return isinstance(last, Result) and max(last.score, default=0) >= header.rules.target
    return False


def delete(path: Path) -> None:
    """Remove a saved game with its seat, and the table if the user hosts it.

    Raises FileError, as for a game that is being played.
    """
    seat = None
    with suppress(UserError):
        seat = seat_with_file(path, read_header(path), held_seats())
    with Lock(path), as_write_error(path):
        if seat and seat.hosted:
            from durak_tui.protocol.errors import NetErrorCode
            from durak_tui.storage.tables import TableStore

            with closing(TableStore()) as store, store.lock(seat.code):
                store.remove(seat.code, NetErrorCode.TABLE_CLOSED)
        if seat:
            forget_seat(seat)
        path.unlink(missing_ok=True)
        old_table_file(path).unlink(missing_ok=True)
