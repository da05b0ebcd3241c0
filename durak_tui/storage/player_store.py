"""A player's own files of the series at one table, and the seat that leads back to it."""

import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from threading import RLock
from typing import Any

from msgspec.structs import replace

from durak_tui.files.errors import FileError, WriteError, WriteFault
from durak_tui.files.writing import make_folder
from durak_tui.match.open_replay import OpenReplay
from durak_tui.match.rebuilder import rounds_played
from durak_tui.replay.lines import STAND_IN
from durak_tui.replay.record import Replay
from durak_tui.storage.games import save_new
from durak_tui.storage.played import game_key, record_seat
from durak_tui.storage.seats import HeldSeat, Reach, forget_seat, keep_seat, same_file

_HANDOVER_TRIES, _HANDOVER_PAUSE = 40, 0.05
"""The window that had the seat needs a moment to let go of the file."""


class PlayerStore:
    """It is the same for a guest, a watcher and the host. Every method waits for the disk."""

    def __init__(self, output: Path | None = None, seat: HeldSeat | None = None) -> None:
        """The first series goes to `output`, or on in the file that the `seat` has."""
        self.seat = seat
        self.error: FileError[Any] | None = None
        self.unsaved: list[Replay] = []
        """The series that have yet to be written, the earliest first."""
        self.path = seat.path if seat and seat.has_file() else None
        self._output = output if output and not same_file(output, self.path) else None
        self._open_replay: OpenReplay | None = None
        self._number: int | None = None
        self._recorded: object = None
        self._saved_seeds: list[str] = []
        self._turn = RLock()

    def keep(self, replay: Replay, number: int | None) -> None:
        """Write `replay`, in which the user has the seat `number`, and keep their notes on it.

        A series that is not the file's own, such as a rematch, gets a new file. A failure sets
        `error`, and every later call tries again.
        """
        with self._turn:
            self._number = number
            if self.unsaved and _goes_on_from(replay, self.unsaved[-1]):
                self.unsaved.pop()
            self.unsaved.append(replay.prefix(len(replay.lines)))
            self.save_again()

    def save_again(self, elsewhere: Path | None = None) -> None:
        """Write what is `unsaved`, the first of it in a new file `elsewhere` if that is given."""
        with self._turn:
            try:
                while self.unsaved:
                    self._write(self.unsaved[0], elsewhere)
                    replay, elsewhere = self.unsaved.pop(0), None
                    if not replay.header.seed.startswith(STAND_IN):
                        self._saved_seeds.append(replay.header.seed)
                self.error = None
            except FileError as error:
                self.error = error

    def take_saved_seeds(self) -> list[str]:
        """Those of the host's files that have been written since the last call."""
        seeds, self._saved_seeds = self._saved_seeds, []
        return seeds

    def change_seat(self, **changes: Any) -> None:
        """Note something about the seat that nothing else depends on."""
        with self._turn, suppress(FileError):
            if self.seat:
                self._keep_seat(replace(self.seat, **changes))

    def close(self) -> None:
        with self._turn:
            open_replay, self._open_replay = self._open_replay, None
            if open_replay:
                open_replay.close()

    def give_up(self, *, removed: bool = False) -> None:
        """The seat is gone. If nothing was played, nothing is left of it.

        Somebody who was `removed` keeps the secret, by which the table knows them again.
        """
        with self._turn, suppress(FileError, OSError):
            open_replay = self._open_replay or self._take_over()
            if open_replay and open_replay.replay.rounds:
                self.change_seat(reach=Reach.GONE)
            else:
                self.unsaved, self.error = [], None
                if open_replay:
                    open_replay.file.path.unlink()
                    self.path = None
                if self.seat and (self.seat.earlier_seeds or removed):
                    self.change_seat(reach=Reach.GONE)
                elif self.seat:
                    forget_seat(self.seat)
        self.close()

    def _write(self, replay: Replay, elsewhere: Path | None) -> None:
        if self.seat and replay.header.seed in self.seat.earlier_seeds:
            return
        open_replay = self._open_replay or self._take_over()
        held = (
            open_replay.replay
            if open_replay and _goes_on_from(replay, open_replay.replay)
            else None
        )
        if held:
            replay = self._with_own_notes(replay, held)
        if open_replay and held and not (elsewhere or self._output):
            self._rewrite(open_replay, replay)
        else:
            self._begin(replay, elsewhere, follows=open_replay is not None and held is None)
        if self.seat and any(note.round <= len(replay.rounds) for note in self.seat.notes):
            self.change_seat(notes=())

    def _with_own_notes(self, replay: Replay, held: Replay) -> Replay:
        """Until the host's file comes, the game keeps the stand-in seed that it is known by."""
        if replay.header.seed.startswith(STAND_IN):
            if held.finished and not held.header.seed.startswith(STAND_IN):
                return held
            header = replace(replay.header, seed=held.header.seed, date=held.header.date)
            copy = Replay.new(header)
            for line in replay.lines:
                copy.add(line)
            replay = copy
        own = Counter(held.notes) | Counter(self.seat.notes if self.seat else ())
        return replay.with_notes((own - Counter(replay.notes)).elements())

    def _rewrite(self, open_replay: OpenReplay, replay: Replay) -> None:
        """What leads back to the file is stored first, under its old seed and its new one."""
        path, seed = open_replay.file.path, replay.header.seed
        if self.seat and seed not in self.seat.seeds:
            self._keep_seat(replace(self.seat, seeds=(*self.seat.seeds, seed)))
        self._record_seat(replay, path)
        if self.error:
            make_folder(path.parent)
        open_replay.file.save(replay)
        open_replay.replay = replay

    def _begin(self, replay: Replay, elsewhere: Path | None, *, follows: bool) -> None:
        """Go on in a new file, which `follows` that of another series or takes its place."""
        path = elsewhere or self._output
        open_replay = (
            OpenReplay.create(path, replay, overwrite=not elsewhere) if path else save_new(replay)
        )
        try:
            if seat := self.seat:
                earlier = (*seat.earlier_seeds, *seat.seeds[-1:] * follows)
                moved = replace(seat, seeds=(replay.header.seed,), earlier_seeds=earlier)
                self._keep_seat(moved.at(open_replay.file.path))
            self._record_seat(replay, open_replay.file.path)
        except FileError:
            if not elsewhere:  # That is for when the user's own folder cannot be written.
                with closing(open_replay), suppress(OSError):
                    open_replay.file.path.unlink()
                raise
        self.close()
        self._open_replay, self.path, self._output = open_replay, open_replay.file.path, None

    def _record_seat(self, replay: Replay, path: Path) -> None:
        if replay.rounds and (game := (game_key(replay.header), path)) != self._recorded:
            record_seat(replay.header, path, self._number)
            self._recorded = game

    def _keep_seat(self, seat: HeldSeat) -> None:
        keep_seat(seat)
        self.seat = seat

    def _take_over(self) -> OpenReplay | None:
        """Raises WriteError if the file cannot be had. One that cannot be read is left alone."""
        for tries_left in reversed(range(_HANDOVER_TRIES)):
            try:
                self._open_replay = OpenReplay.open(self.path) if self.path else None
                break
            except FileError as error:
                if isinstance(error, WriteError) and error.reason is not WriteFault.LOCKED:
                    raise
                if error.reason is not WriteFault.LOCKED or not tries_left:
                    break
                time.sleep(_HANDOVER_PAUSE)
        return self._open_replay


def _goes_on_from(replay: Replay, earlier: Replay) -> bool:
    """Whether it is the same series, at the same point or a later one."""
    before = rounds_played(earlier)
    return rounds_played(replay)[: len(before)] == before
