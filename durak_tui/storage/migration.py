"""Moves the tables and seats that version 1.1 kept in files into the database.

It had a hidden `.NAME.table` beside each such replay, a folder `joined` with the path of each
guest's, and a folder `served`. That hidden file goes last, so a migration can be stopped anywhere.
"""

import os
import re
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from durak_tui.engine.codec import DECODE_ERRORS, decoder
from durak_tui.engine.layout import Setup
from durak_tui.files.errors import FileError, as_write_error
from durak_tui.match.open_replay import OpenReplay
from durak_tui.match.seating import TableSetup
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Name, Secret, Stage
from durak_tui.replay.errors import ReplayFileError
from durak_tui.replay.lines import STAND_IN, Note
from durak_tui.replay.reader import file_bytes
from durak_tui.replay.record import Replay
from durak_tui.replay.seedless import without_seed
from durak_tui.storage.paths import home, old_table_file
from durak_tui.storage.played import record_seat
from durak_tui.storage.seats import HeldSeat, held_seats, keep_seat
from durak_tui.storage.tables import StoredTable, TableStore

_MAX_BYTES = 64 * 1024
_TABLES_OWN_NOTE = re.compile(r".+ is (away: the bot \w+ plays this seat|back)\.", re.DOTALL)


class _Joined(Struct, frozen=True, kw_only=True, tag="joined"):
    version: Literal[1] = 1
    link: str
    secret: Secret
    name: Name
    bot: str | None = None
    public_link: str | None = None


_decode = decoder(TableSetup | _Joined).decode


def parse_table_file(data: bytes) -> TableSetup | _Joined:
    """Raises NetError."""
    with suppress(*DECODE_ERRORS):
        found: TableSetup | _Joined = _decode(data)
        if isinstance(found, _Joined) or found.opener_secret:
            return found
    raise NetError(NetErrorCode.DAMAGED_KEYS)


def migrate_file(path: Path, *, served: bool = False) -> None:
    """Carry over the table or the seat of the replay at `path`.

    Raises FileError, or NetError if the hidden file is damaged. Nothing is lost either way.
    """
    hidden = old_table_file(path)
    try:
        found = parse_table_file(file_bytes(hidden, _MAX_BYTES))
    except (ReplayFileError, NetError):
        raise NetError(NetErrorCode.DAMAGED_KEYS, str(hidden)) from None
    with closing(OpenReplay.open(path)) as open_replay:
        if isinstance(found, _Joined):
            _carry_seat(found, open_replay)
        elif _is_its_series(found, open_replay.replay):
            _carry_table(found, open_replay, served=served)
        elif served:
            raise NetError(NetErrorCode.DAMAGED_KEYS, str(hidden))
        with as_write_error(hidden):
            hidden.unlink(missing_ok=True)
            if served:
                path.unlink()


def migrate_joined() -> None:
    """Carry over each seat that can be, wherever its replay is. It never raises."""
    for pointer in (home() / "joined").glob("[!.]*"):
        with suppress(OSError, ValueError, FileError, NetError):
            path = Path(os.fsdecode(pointer.read_bytes()))
            if old_table_file(path).exists():
                migrate_file(path)
            pointer.unlink()
    with suppress(OSError):
        (home() / "joined").rmdir()


def old_served_files() -> list[Path]:
    """The replays of a server's tables that have yet to be carried over, the oldest first."""
    return sorted(p for p in (home() / "served").glob("*.jsonl") if old_table_file(p).exists())


def _is_its_series(setup: TableSetup, replay: Replay) -> bool:
    """A hidden file could outlive its replay, and then lay beside the next game of that name."""
    names = [player.name for player in replay.header.players]
    if not replay.rounds:
        return len(names) == len(setup.sitters)
    return names == [sitter and sitter.name for sitter in setup.sitters]


def _carry_table(setup: TableSetup, open_replay: OpenReplay, *, served: bool) -> None:
    replay = open_replay.replay
    if replay.header.seed.startswith(STAND_IN):  # Only the hidden file was left to remove.
        return
    table = StoredTable.of(setup, _without_private_notes(replay), served=served)
    with closing(TableStore()) as store:
        known = store.load(setup.code)
        if known and known.seed != table.seed and table.stage is Stage.OVER:
            store.add_earlier(table)  # A kill in the middle of a rematch left two files.
            if not served:
                record_seat(replay.header, open_replay.file.path, setup.opener)
            return
        if not store.has_series(setup.code, table.seed):
            store.save(table)
        if served and setup.listen.port:
            store.keep_served_port(setup.listen.port)
    if not served:
        _leave_the_hosts_copy(setup, open_replay)


def _without_private_notes(replay: Replay) -> Replay:
    copy = Replay(replay.header_text)
    for line, text in zip(replay.lines, replay.texts, strict=True):
        if not isinstance(line, Note) or _TABLES_OWN_NOTE.fullmatch(line.text):
            copy.add(line, text)
    return copy


def _leave_the_hosts_copy(setup: TableSetup, open_replay: OpenReplay) -> None:
    """Cut the file down to what a guest has. Notes on the round being played wait for its end."""
    replay, path, secret = open_replay.replay, open_replay.file.path, setup.opener_secret
    over = sum(record.end.over for record in replay.rounds)
    stand_in = STAND_IN + sha256(f"{secret}/{replay.header.seed}".encode()).hexdigest()[:20]
    copy = replay if replay.finished else without_seed(replay, over, stand_in)
    waiting = (n for n in replay.notes if n.round > over and not _TABLES_OWN_NOTE.fullmatch(n.text))
    seat = HeldSeat(
        code=setup.code,
        secret=secret,
        name=replay.header.players[setup.opener].name,
        bot=setup.bot,
        seeds=(copy.header.seed,),
        notes=tuple(waiting),
    )
    keep_seat(seat.at(path))
    record_seat(copy.header, path, setup.opener)
    open_replay.file.save(copy)


def _carry_seat(joined: _Joined, open_replay: OpenReplay) -> None:
    replay, path = open_replay.replay, open_replay.file.path
    base, _mark, code = joined.link.partition("#")
    seat = HeldSeat(
        code=code.replace("-", ""),
        secret=joined.secret,
        name=joined.name,
        addresses=(base,),
        bot=joined.bot,
        public_link=joined.public_link,
    )
    laid_out = all(isinstance(each.layout, Setup) and each.end.over for each in replay.rounds)
    if not replay.header.origin and (laid_out or (replay.finished and replay.header.people[1:])):
        seat = replace(seat, seeds=(replay.header.seed,)).at(path)
    known = next((each for each in held_seats() if each.secret == seat.secret), None)
    if not (known and known.has_file() and replay.finished):
        keep_seat(seat)
