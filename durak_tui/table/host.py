"""The host: the one owner of a game's replay, bots and clocks."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from durak_tui.engine.bout import advance
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.moves import Move, Pass
from durak_tui.play.failures import ChildError
from durak_tui.play.session import Session
from durak_tui.table.commands import Commands
from durak_tui.table.messages import Began, Cause, Command, Event, Rejected, Seat, Update
from durak_tui.table.owner import Bots, Owner
from durak_tui.table.referee import Referee
from durak_tui.table.telling import update_for
from durak_tui.table.terms import Standing, Terms
from durak_tui.table.timer import Timer

T = TypeVar("T")
_Job = tuple[Callable[[], Any], asyncio.Future[Any] | None]

_RETRY_SECONDS = 1.0


class TableClosedError(Exception):
    """The host is no longer running."""


class Host:
    """Nothing happens until `run` is awaited.

    One task makes every change, saves it and only then tells the seats, so no seat hears of a
    move that a crash could lose, and a caller that is cancelled leaves nothing half done.
    """

    def __init__(
        self,
        session: Session,
        bots: Bots,
        terms: Terms | None = None,
        owner: Owner | None = None,
        timer: Timer | None = None,
    ) -> None:
        self._bots, self._owner, self._own_timer = bots, owner or Owner(), timer
        self._referee = Referee(session, terms or Terms(), self._owner.offers_rematch)
        self._commands = Commands(self._referee)
        self._jobs = asyncio.Queue[_Job]()
        self._put_off = deque[_Job]()
        """The jobs that came while the table was waiting for the disk."""
        self._readers: list[_Reader] = []
        self._thinking: asyncio.Task[None] | None = None
        self._still = asyncio.Event()
        """Set unless a bot is thinking."""
        self._still.set()
        self._kept = self._referee.terms.standing
        self._on_disk = session, len(session.replay.lines)
        """The series as it was last saved, and how many lines it had."""
        self._shown = self._referee
        """What a seat that sits down is told from: during a stall, the game as it was saved."""
        self._closed = False

    @property
    def session(self) -> Session:
        """The series being played, to read. To write to it, use `amend`."""
        return self._referee.session

    def seat(self, number: int) -> Seat:
        """A place at the table, or WATCHER's."""
        return _LocalSeat(self, number)

    def set_away(self, seat: int, away: bool) -> None:
        """Tell the table that a person has gone, or is back."""
        self._jobs.put_nowait(
            (lambda: self._referee.set_away(seat, away, self._timer.time()), None)
        )

    def refresh(self) -> None:
        """Send every seat the game as it stands, with its clocks."""
        self._jobs.put_nowait((self._referee.tell, None))

    async def amend(self, change: Callable[[Session], object]) -> None:
        """Between two moves, make a `change` that is no move, such as a note, and save it."""

        def job() -> None:
            change(self.session)
            self._referee.unsaved = True
            self._referee.tell()

        await self._do(job)

    async def settled(self) -> None:
        """Wait until the game stands still for a person, its owner or the time."""
        with suppress(TableClosedError):
            while not await self._do(self._still.is_set):
                await self._still.wait()

    async def run(self, absent: Iterable[int] = ()) -> None:
        """Run the table until this is cancelled or, if it is unattended, the series ends.

        The people who are `absent` are not there yet. At the end every seat's updates end,
        and the session is closed.
        """
        referee = self._referee
        try:
            referee.open(absent, self._timer.time())
            await self._publish()
            while True:
                await self._go_on()
                if referee.terms.unattended and self.session.replay.finished:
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
        """Have the host's task run `job`. It returns once the seats have been told."""
        if self._closed:
            raise TableClosedError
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
        failure: Exception | None = TableClosedError()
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
            if self.session.replay.finished and referee.all_ready():
                await self._rematch()
            else:
                referee.proceed(self._timer.time())
            if referee.news is None:
                return
            await self._publish()

    async def _rematch(self) -> None:
        if following := await self._owner.rematch(self.session):
            self.session.close()
            self._referee.begin(following)
        else:
            self._referee.ready.clear()
            self._referee.tell()

    async def _publish(self) -> None:
        """Save whatever has changed, and then tell the seats."""
        referee, now = self._referee, self._timer.time()
        standing = referee.standing(now)
        if referee.unsaved or standing != self._kept:
            failed_before, referee.unsaved = referee.saved is False, False
            referee.saved = await self._owner.save(self.session, standing)
            if referee.saved is False and not failed_before:
                self._owner.save_failed()
            if referee.stalled:
                await self._wait_for_disk(standing, now)
            self._kept, self._on_disk = standing, (self.session, len(self.session.replay.lines))
        if referee.news is not None:
            self._send(referee.take_news(self._timer.time()))

    async def _wait_for_disk(self, standing: Standing, since: float) -> None:
        """Stop the clocks, show the game as it was saved, and try again until that works.

        A seat that sits down meanwhile is answered, and every other job is put off.
        """
        referee, (session, lines) = self._referee, self._on_disk
        referee.clock = referee.clock and referee.clock.stopped(since)
        referee.serial += 1
        self._shown = referee.as_it_was(Session(None, session.replay.prefix(lines)))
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
            referee.saved = await self._owner.save(self.session, standing)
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
        return [] if self.session.replay.finished else self.session.vacant_seats

    async def _think(self) -> None:
        """Work something out beside the host's task, which then gets the outcome as a job."""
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
        state, history = referee.state, list(self.session.replay.rounds[-1].moves)
        asked, due, moves = state, self._timer.time() + referee.terms.bot_seconds, list[Move]()
        while not state.over and (bot := referee.bot_of(state.to_move)):
            try:
                moves.append(await self._bots.choose(bot, view_of(state, history, state.to_move)))
            except ChildError as error:
                return await self._replace_bot(state.to_move, error)
            history.append(moves[-1])
            state = advance(state, moves[-1])
            # Bots that are asked to add cards one after another share one pause.
            if not (referee.terms.bot_seconds and isinstance(moves[-1], Pass) and state.table):
                break

        def answered() -> None:
            if referee.state is asked and all(referee.bot_of(move.seat) for move in moves):
                referee.bots_answered(moves, due)

        return answered

    async def _replace_bot(self, seat: int, failure: ChildError | None) -> Callable[[], object]:
        self._still.set()
        bot = await self._owner.replace_bot(seat, failure)

        def seat_it() -> None:
            self.session.seat_bot(seat, bot)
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
                outcome.set_exception(TableClosedError())
        for reader in self._readers:
            reader.updates.put_nowait(None)
        self.session.close()


def _nothing() -> None:
    pass


def _raising(error: Exception) -> Callable[[], None]:
    def fail() -> None:
        raise error

    return fail


class _Reader:
    """The updates that wait for one seat, which None ends. As a job, it sits the seat down."""

    def __init__(self, host: Host, seat: int) -> None:
        self._host, self.seat, self.gone = host, seat, False
        self.updates = asyncio.Queue[Update | None]()

    def __call__(self) -> None:
        self._host._sit_down(self)


class _LocalSeat:
    def __init__(self, host: Host, number: int) -> None:
        self._host, self._number = host, number

    async def updates(self) -> AsyncGenerator[Update, None]:
        host, reader = self._host, _Reader(self._host, self._number)
        try:
            await host._do(reader)
            while update := await reader.updates.get():
                yield update
        except TableClosedError:
            return
        finally:
            reader.gone = True
            with suppress(ValueError):
                host._readers.remove(reader)

    async def send(self, command: Command, seen: int) -> Rejected | None:
        host = self._host
        try:
            return await host._do(
                lambda: host._commands.carry_out(self._number, command, seen, host._timer.time())
            )
        except TableClosedError:
            return Rejected(Cause.TOO_LATE)
