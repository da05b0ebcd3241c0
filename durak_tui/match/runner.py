"""The runner of a match: the one task that changes its replay, and asks its bots."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from durak_tui.bots.levels import DEFAULT_LEVEL
from durak_tui.engine.bout import advance
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.moves import Move, Pass
from durak_tui.match.clock import Timer
from durak_tui.match.commands import Commands
from durak_tui.match.hooks import Bots, MatchHooks, MatchOptions, ResumeState
from durak_tui.match.open_replay import OpenReplay
from durak_tui.match.redaction import update_for
from durak_tui.match.referee import Referee
from durak_tui.protocol.messages import (
    Began,
    Command,
    Event,
    Rejected,
    RejectionCause,
    SeatChannel,
    Update,
)
from durak_tui.workers.errors import ChildError

T = TypeVar("T")
_Job = tuple[Callable[[], Any], asyncio.Future[Any] | None]

_RETRY_SECONDS = 1.0


class MatchEndedError(Exception):
    """The match is no longer running."""


class MatchRunner:
    """Nothing happens until `run` is awaited.

    One task makes every change, saves it and only then tells the seats, so no seat hears of a
    move that a crash could lose, and a caller that is cancelled leaves nothing half done.
    """

    def __init__(
        self,
        open_replay: OpenReplay,
        bots: Bots,
        options: MatchOptions | None = None,
        hooks: MatchHooks | None = None,
        timer: Timer | None = None,
    ) -> None:
        self._bots, self._hooks, self._own_timer = bots, hooks or MatchHooks(), timer
        self._referee = Referee(open_replay, options or MatchOptions(), self._hooks.offers_rematch)
        self._commands = Commands(self._referee)
        self._jobs = asyncio.Queue[_Job]()
        self._put_off = deque[_Job]()
        """The jobs that came while the table was waiting for the disk."""
        self._readers: list[_Reader] = []
        self._thinking: asyncio.Task[None] | None = None
        self._still = asyncio.Event()
        """Set unless a bot is thinking."""
        self._still.set()
        self._kept = self._referee.options.resume_state
        self._on_disk = open_replay, len(open_replay.replay.lines)
        """The series as it was last saved, and how many lines it had."""
        self._shown = self._referee
        """What a seat that sits down is told from: during a stall, the game as it was saved."""
        self._closed = False

    @property
    def open_replay(self) -> OpenReplay:
        """The series being played, to read. To write to it, use `amend`."""
        return self._referee.open_replay

    def seat(self, number: int) -> SeatChannel:
        """A seat's channel, or WATCHER's."""
        return _LocalSeat(self, number)

    def set_away(self, seat: int, away: bool) -> None:
        """Tell the table that a person has gone, or is back."""
        self._jobs.put_nowait(
            (lambda: self._referee.set_away(seat, away, self._timer.time()), None)
        )

    def stand_in(self, seat: int) -> None:
        """Have a bot play for a person until they are back, without anybody's asking."""

        def job() -> None:
            if seat in self._referee.people():
                self._referee.stand_in(seat, DEFAULT_LEVEL, self._timer.time())

        self._jobs.put_nowait((job, None))

    def refresh(self) -> None:
        """Send every seat the game as it stands, with its clocks."""
        self._jobs.put_nowait((self._referee.tell, None))

    async def amend(self, change: Callable[[OpenReplay], object]) -> None:
        """Between two moves, make a `change` that is no move, such as a note, and save it."""

        def job() -> None:
            change(self.open_replay)
            self._referee.unsaved = True
            self._referee.tell()

        await self._do(job)

    async def settled(self) -> None:
        """Wait until the game stands still for a person, its hooks or the time."""
        with suppress(MatchEndedError):
            while not await self._do(self._still.is_set):
                await self._still.wait()

    async def run(self, absent: Iterable[int] = ()) -> None:
        """Run the table until this is cancelled or, if it is unattended, the series ends.

        The people who are `absent` are not there yet. At the end every seat's updates end,
        and the replay's file is closed.
        """
        referee = self._referee
        try:
            referee.open(absent, self._timer.time())
            await self._publish()
            while True:
                await self._go_on()
                if referee.options.unattended and self.open_replay.replay.finished:
                    return
                if not self._thinking and (referee.bot_to_ask() or self._vacant_seats()):
                    self._still.clear()
                    self._thinking = asyncio.create_task(self._think())
                await self._next_job()
        finally:
            self._close()

    @property
    def _timer(self) -> Timer:
        return self._own_timer or asyncio.get_running_loop()

    async def _do(self, job: Callable[[], T]) -> T:
        """Have the runner's task run `job`. It returns once the seats have been told."""
        if self._closed:
            raise MatchEndedError
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put_nowait((job, outcome))
        return await outcome

    async def _job_before(self, deadline: float | None) -> _Job:
        """The next job, or at the `deadline` one that does nothing."""
        alarm = None
        if deadline is not None:
            alarm = self._timer.call_at(deadline, lambda: self._jobs.put_nowait((_nothing, None)))
        try:
            return await self._jobs.get()
        finally:
            if alarm:
                alarm.cancel()

    async def _next_job(self) -> None:
        """Run one job, or return at the referee's next deadline."""
        if self._put_off:
            job, outcome = self._put_off.popleft()
        else:
            job, outcome = await self._job_before(self._referee.next_deadline(self._timer.time()))
        failure: Exception | None = MatchEndedError()
        try:
            result = job()
            await self._publish()
            failure = None
        except Exception as error:
            failure = error
            if outcome is None:
                raise
        finally:
            if outcome and not outcome.done():
                outcome.set_exception(failure) if failure else outcome.set_result(result)

    async def _go_on(self) -> None:
        """Make every change that is due."""
        referee = self._referee
        while True:
            if self.open_replay.replay.finished and referee.all_ready():
                await self._rematch()
            else:
                referee.proceed(self._timer.time())
            if referee.news is None:
                return
            await self._publish()

    async def _rematch(self) -> None:
        if following := await self._hooks.rematch(self.open_replay):
            self.open_replay.close()
            self._referee.begin(following)
        else:
            self._referee.ready.clear()
            self._referee.tell()

    async def _publish(self) -> None:
        """Save whatever has changed, and then tell the seats."""
        referee, now = self._referee, self._timer.time()
        if referee.options.slow:  # Its deadlines are saved with the move that sets them.
            referee.run_clocks(now)
        resume_state = referee.resume_state(now)
        if referee.unsaved or resume_state != self._kept:
            failed_before, referee.unsaved = referee.saved is False, False
            referee.saved = await self._hooks.save(self.open_replay, resume_state)
            if referee.saved is False and not failed_before:
                self._hooks.save_failed()
            if referee.stalled:
                await self._wait_for_disk(resume_state, now)
            self._kept, self._on_disk = (
                resume_state,
                (self.open_replay, len(self.open_replay.replay.lines)),
            )
        if referee.news is not None:
            self._send(referee.take_news(self._timer.time()))

    async def _wait_for_disk(self, resume_state: ResumeState, since: float) -> None:
        """Stop the clocks, show the game as it was saved, and try again until that works.

        A seat that sits down meanwhile is answered, and every other job is put off.
        """
        referee, (open_replay, lines) = self._referee, self._on_disk
        referee.clock = referee.clock and referee.clock.stopped(since)
        referee.serial += 1
        self._shown = referee.as_it_was(OpenReplay(None, open_replay.replay.prefix(lines)))
        self._send([])
        while referee.stalled:
            retry = self._timer.time() + _RETRY_SECONDS
            while self._timer.time() < retry:
                job, outcome = await self._job_before(retry)
                if isinstance(job, _Reader) and outcome and not outcome.done():
                    job()
                    outcome.set_result(None)
                elif job is not _nothing:
                    self._put_off.append((job, outcome))
            # A guest that has lost its connection sends its command again.
            self._put_off = deque(j for j in self._put_off if not (j[1] and j[1].cancelled()))
            referee.saved = await self._hooks.save(self.open_replay, resume_state)
        self._shown = referee
        referee.tell()

    def _send(self, events: list[Event]) -> None:
        seats, now = {reader.seat for reader in self._readers}, self._timer.time()
        updates = {seat: update_for(seat, self._shown, events, now) for seat in seats}
        for reader in self._readers:
            reader.updates.put_nowait(updates[reader.seat])

    def _sit_down(self, reader: _Reader) -> None:
        if not reader.gone:
            first = update_for(reader.seat, self._shown, [Began()], self._timer.time())
            reader.updates.put_nowait(first)
            self._readers.append(reader)

    def _vacant_seats(self) -> list[int]:
        return [] if self.open_replay.replay.finished else self.open_replay.vacant_seats

    async def _think(self) -> None:
        """Work something out beside the runner's task, which then gets the outcome as a job."""
        try:
            outcome = await self._consult()
        except Exception as error:
            outcome = _raising(error)

        def job() -> None:
            self._thinking = None
            outcome()

        self._jobs.put_nowait((job, None))
        self._still.set()

    async def _consult(self) -> Callable[[], object]:
        referee = self._referee
        if vacant := self._vacant_seats():
            return await self._replace_bot(vacant[0], None)
        state, history = referee.state, list(self.open_replay.replay.rounds[-1].moves)
        asked, due, moves = state, self._timer.time() + referee.options.bot_seconds, list[Move]()
        while not state.over and (bot := referee.bot_of(state.to_move)):
            try:
                moves.append(await self._bots.choose(bot, view_of(state, history, state.to_move)))
            except ChildError as error:
                return await self._replace_bot(state.to_move, error)
            history.append(moves[-1])
            state = advance(state, moves[-1])
            # Bots that are asked to add cards one after another share one pause.
            if not (referee.options.bot_seconds and isinstance(moves[-1], Pass) and state.table):
                break

        def answered() -> None:
            if referee.state is asked and all(referee.bot_of(move.seat) for move in moves):
                referee.bots_answered(moves, due)

        return answered

    async def _replace_bot(self, seat: int, failure: ChildError | None) -> Callable[[], object]:
        self._still.set()
        bot = await self._hooks.replace_bot(seat, failure)

        def seat_it() -> None:
            self.open_replay.seat_bot(seat, bot)
            self._referee.unsaved = True
            self._referee.tell()

        return seat_it

    def _close(self) -> None:
        self._closed = True
        self._still.set()
        if self._thinking:
            self._thinking.cancel()
        while not self._jobs.empty():
            self._put_off.append(self._jobs.get_nowait())
        for _job, outcome in self._put_off:
            if outcome and not outcome.done():
                outcome.set_exception(MatchEndedError())
        for reader in self._readers:
            reader.updates.put_nowait(None)
        self.open_replay.close()


def _nothing() -> None:
    pass


def _raising(error: Exception) -> Callable[[], None]:
    def fail() -> None:
        raise error

    return fail


class _Reader:
    """The updates that wait for one seat, which None ends. As a job, it sits the seat down."""

    def __init__(self, runner: MatchRunner, seat: int) -> None:
        self._runner, self.seat, self.gone = runner, seat, False
        self.updates = asyncio.Queue[Update | None]()

    def __call__(self) -> None:
        self._runner._sit_down(self)


class _LocalSeat:
    def __init__(self, runner: MatchRunner, number: int) -> None:
        self._runner, self._number = runner, number

    async def updates(self) -> AsyncGenerator[Update, None]:
        runner, reader = self._runner, _Reader(self._runner, self._number)
        try:
            await runner._do(reader)
            while update := await reader.updates.get():
                yield update
        except MatchEndedError:
            return
        finally:
            reader.gone = True
            with suppress(ValueError):
                runner._readers.remove(reader)

    async def send(self, command: Command, seen: int) -> Rejected | None:
        runner = self._runner
        try:
            return await runner._do(
                lambda: runner._commands.carry_out(
                    self._number, command, seen, runner._timer.time()
                )
            )
        except MatchEndedError:
            return Rejected(RejectionCause.TOO_LATE)
