"""A series that is being played or annotated, and its file."""

from __future__ import annotations

from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from durak_tui.bots.levels import LEVELS
from durak_tui.engine.layout import Layout
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Move, Resign
from durak_tui.files.errors import FileError
from durak_tui.match.new_series import bot_player
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.lines import Annotation, Note
from durak_tui.replay.record import Replay
from durak_tui.replay.timeline import Position, Timeline
from durak_tui.replay.writer import ReplayFile
from durak_tui.workers.bot_client import DEFAULT_TIMEOUT


class OpenReplay:
    """Changes stay in memory until `save`, which sets `save_error` if it fails."""

    def __init__(self, file: ReplayFile | None, replay: Replay) -> None:
        """With no `file`, as for a lesson, the game is not kept."""
        self._file = file
        self.replay = replay
        self.timeline = Timeline(replay)
        self.save_error: FileError[Any] | None = None
        self.helped: set[int] = set()
        """The rounds in which there has been a hint or a take-back since the game was opened."""
        self.timeout = DEFAULT_TIMEOUT
        self.bots: dict[int, str] = {
            seat: player.bot
            for seat, player in enumerate(replay.header.players)
            if player.bot is not None and player.bot in LEVELS
        }
        """The bot that plays each seat. Of the labels in a file, only built-in ones count."""

    @classmethod
    def create(cls, path: Path, replay: Replay, *, overwrite: bool = False) -> OpenReplay:
        return cls(ReplayFile.create(path, replay, overwrite=overwrite), replay)

    @classmethod
    def open(cls, path: Path) -> OpenReplay:
        return cls(*ReplayFile.open(path))

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def file(self) -> ReplayFile:
        """The file of a game that is kept."""
        assert self._file
        return self._file

    @property
    def people(self) -> list[int]:
        return self.replay.header.people

    @property
    def vacant_seats(self) -> list[int]:
        """Seats whose label names no bot that can play here."""
        seats = range(len(self.replay.header.players))
        return [seat for seat in seats if seat not in self.bots and seat not in self.people]

    def seat_bot(self, seat: int, bot: str) -> None:
        header = self.replay.header
        players = list(header.players)
        players[seat] = bot_player(bot, seat, players[seat].name)
        self.replay.change_header(replace(header, players=tuple(players)))
        self.bots[seat] = bot

    def last_choice(self, seat: int) -> Position | None:
        """The position after the last unforced move that `seat` made in this round."""
        last, header = self.timeline[-1], self.replay.header
        given = (header.origin.move or 0) if header.origin and header.is_puzzle else 0
        for index in range(last.index, last.index - last.offset, -1):
            position = self.timeline[index]
            move = position.move
            if move is None or move.seat != seat or position.number <= given:
                continue
            if isinstance(move, Resign) or len(legal_moves(position.before)) > 1:
                return position
        return None

    def take_back(self, seat: int) -> None:
        if choice := self.last_choice(seat):
            self.replay.truncate(self.timeline.lines_through(self.timeline[choice.index - 1]))
            self.mark_assisted()

    def mark_assisted(self) -> None:
        self.helped.add(len(self.replay.rounds))
        if not self.replay.header.assisted:
            self.replay.change_header(replace(self.replay.header, assisted=True))

    def note_stand_in(self, seat: int, bot: str | None) -> None:
        """Record that a bot plays a person's seat or, with no `bot`, that they are back.

        It is in English, as a file is the same in every language.
        """
        name = self.replay.header.players[seat].name
        told = f"{name} is away: the bot {bot} plays this seat." if bot else f"{name} is back."
        self.replay.add(Note(told))

    def save(self) -> None:
        try:
            if self._file:
                self._file.save(self.replay)
            self.save_error = None
        except FileError as error:
            self.save_error = error

    def save_again(self) -> None:
        """Try again after a failure, bringing back the folder if it has vanished."""
        with suppress(OSError, FileError):
            self.file.path.parent.mkdir(parents=True)
            self.save_as(self.file.path)
        self.save()

    def save_as(self, path: Path) -> None:
        """Go on in a new file."""
        file = ReplayFile.create(path, self.replay)
        self.close()
        self._file, self.save_error = file, None

    def close(self) -> None:
        if self._file:
            self._file.close()


def annotate(path: Path, viewed: Replay, index: int, *annotations: Annotation | str) -> Replay:
    """Give the position at `index` these annotations in the file. A text stands for a note.

    Returns the game as the file now has it, which is `viewed` itself unless another program has
    added to it. Raises FileError, as when that position has changed, and then changes nothing.
    """
    file, replay = ReplayFile.open(path, viewed)
    with closing(file):
        timeline = Timeline(replay)
        if replay is not viewed and not _agree(timeline, Timeline(viewed), index):
            raise ReplayFileError(Fault.CHANGED, source=str(path))
        before = timeline[index].annotations
        timeline.annotate(index, (Note(a) if isinstance(a, str) else a for a in annotations))
        try:
            file.save(replay)
        except FileError:
            timeline.annotate(index, before)
            raise
        return replay


def _agree(now: Timeline, viewed: Timeline, index: int) -> bool:
    """Whether a file still has all the play that was viewed, and the same notes at `index`."""
    new, old = (
        [line for line in each.replay.lines if isinstance(line, Layout | Move)]
        for each in (now, viewed)
    )
    return new[: len(old)] == old and now[index].annotations == viewed[index].annotations
