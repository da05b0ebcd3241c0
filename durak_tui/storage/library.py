"""The saved games, from the index where it is up to date and otherwise from their files."""

import datetime
import os
import time
from collections.abc import Awaitable, Callable, Iterator
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from durak_tui.files.errors import FileError
from durak_tui.replay.lines import Header
from durak_tui.replay.reader import file_bytes, read_bytes
from durak_tui.replay.record import Replay
from durak_tui.storage.cache import CacheTable
from durak_tui.storage.games import bring_up_to_date, saved_files
from durak_tui.storage.paths import games_folder, old_table_file
from durak_tui.storage.played import PlayRecord, RoundSummary, all_played, game_key


class Summary(Struct, frozen=True, array_like=True, gc=False):
    header: Header
    score: tuple[int, ...]
    finished: bool
    rounds: tuple[RoundSummary, ...]
    """The finished rounds, but for those that a branch took over whole from another game."""
    key: str


def summarise(replay: Replay) -> Summary:
    header = replay.header
    inherited = (header.origin and header.origin.move) or 0
    rounds = tuple(
        RoundSummary.of(record)
        for record in replay.rounds
        if record.end.over and record.moves_before + len(record.moves) > inherited
    )
    return Summary(header, replay.series.score, replay.finished, rounds, game_key(header))


BATCH = 25
"""How many files are read between two writes to the index."""
_SETTLED_NS = 2 * 10**9
"""Some disks keep times so coarse that a file this fresh could change and keep its stamp."""


class _Indexed(Struct, array_like=True, gc=False):
    stamp: tuple[int, ...]
    digest: str
    summary: Summary


_CACHE = CacheTable("games", _Indexed, version=2)


class SavedGame(NamedTuple):
    """A file of the games folder. One with neither `summary` nor `fault` is yet to be read."""

    name: str
    modified: float
    summary: Summary | None = None
    fault: FileError[Any] | None = None
    played: PlayRecord = PlayRecord()

    @property
    def path(self) -> Path:
        return games_folder() / self.name

    @property
    def date(self) -> datetime.date:
        """The day that the game began or, if it does not say, that the file last changed."""
        return (self.summary and self.summary.header.date) or datetime.date.fromtimestamp(
            min(max(self.modified, 86_400), time.time())
        )


class Library:
    """The games folder as it is now. Making one is quick, and reads no replay."""

    def __init__(self) -> None:
        files, indexed = dict(saved_files()), _CACHE.all()
        self._by_digest = {row.digest: row.summary for row in indexed.values()}
        self._played = all_played()
        self._games: dict[str, SavedGame] = {}
        self._unread: list[tuple[str, os.stat_result]] = []
        for name, status in files.items():
            row = indexed.get(name)
            summary = row.summary if row and row.stamp == _stamp(status) else None
            self._games[name] = SavedGame(name, status.st_mtime)
            if summary:
                self._describe(name, summary)
            else:
                self._unread.append((name, status))
        _CACHE.drop(indexed.keys() - files.keys())

    @property
    def games(self) -> list[SavedGame]:
        """The one last played first."""
        return list(self._games.values())

    @property
    def unread(self) -> int:
        return len(self._unread)

    @property
    def maybe_unfinished(self) -> Iterator[Path]:
        """The files that the index does not know to be over, the one last played first."""
        return (game.path for game in self.games if not (game.summary and game.summary.finished))

    def read_batch(self) -> None:
        """Read the latest few files that the index does not know, and index the sound ones."""
        rows = {}
        for name, status in self._unread[:BATCH]:
            game = self._games[name]
            try:
                rows[name] = row = self._read(game.path, status)
                self._describe(name, row.summary)
            except FileError as error:
                # A fresh error, so that the game and the traceback are not kept alive with it.
                fault = FileError(error.reason, error.detail, line=error.line)
                self._games[name] = game._replace(fault=fault)
        _CACHE.put(rows)
        del self._unread[:BATCH]

    def reading(self) -> Iterator[None]:
        """Read all that is unread, yielding after each batch."""
        while self._unread:
            self.read_batch()
            yield

    def _describe(self, name: str, summary: Summary) -> None:
        self._games[name] = self._games[name]._replace(
            summary=summary, played=self._played[summary.key]
        )

    def _read(self, path: Path, status: os.stat_result) -> _Indexed:
        """A file that was only renamed, copied or touched is known by its digest."""
        settled = abs(time.time_ns() - status.st_mtime_ns) > _SETTLED_NS
        if old_table_file(path).exists():
            bring_up_to_date(path)
            self._played = all_played()
        data = file_bytes(path)
        digest = blake2b(data, digest_size=12).hexdigest()
        if digest not in self._by_digest:
            self._by_digest[digest] = summarise(read_bytes(data))
        return _Indexed(_stamp(status) if settled else (), digest, self._by_digest[digest])


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


_SHOW_EVERY = 0.5


async def read_library(
    in_background: Callable[[Callable[[], Any]], Awaitable[Any]],
    so_far: Callable[[Library], object] | None = None,
) -> Library:
    """If many files are new, `so_far` gets what the index knows, and more now and again."""
    library: Library = await in_background(Library)
    shown_at = -_SHOW_EVERY
    while library.unread:
        if so_far and library.unread > BATCH and time.monotonic() - shown_at >= _SHOW_EVERY:
            so_far(library)
            shown_at = time.monotonic()
        await in_background(library.read_batch)
    return library
