"""One table as its visitors find it: a lobby to sit down in, and then a game. No sockets."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import aclosing, contextmanager, suppress

from durak_tui.engine.view import WATCHER
from durak_tui.files.errors import FileError
from durak_tui.files.writing import on_disk
from durak_tui.match import seating
from durak_tui.match.hooks import Bots
from durak_tui.match.seating import Sitter, TableSetup
from durak_tui.net.server.table_match import TableMatch
from durak_tui.net.server.visitors import Visitor, Visitors
from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Arrangement, Chair, Lobby, Stage, Start
from durak_tui.protocol.messages import Command, Rejected, RejectionCause, SeatChannel
from durak_tui.storage.open_table import OpenTable

_LOG = logging.getLogger(__name__)
_NOT_ALLOWED = Rejected(RejectionCause.NOT_ALLOWED)


class Room:
    def __init__(self, table: OpenTable, bots: Bots) -> None:
        """Carries on a series that has begun. It needs a running event loop."""
        self.table, self._bots = table, bots
        self.last_active = self.last_left = time.monotonic()
        self.closed: NetErrorCode | None = None
        """Why everybody was sent away."""
        self.match: TableMatch | None = None
        self._visitors = Visitors(lambda secret: self.setup.seat_of(secret))
        self._changing = asyncio.Lock()
        self._told_stage = self.stage
        self._file_kept = asyncio.Event()
        if self.stage is not Stage.WAITING:
            self._begin()

    @property
    def setup(self) -> TableSetup:
        return self.table.setup

    @property
    def stage(self) -> Stage:
        return self.table.stage

    @property
    def deserted(self) -> bool:
        return not self._visitors

    @property
    def people(self) -> int:
        """How many have a seat."""
        return sum(bool(sitter and sitter.secret) for sitter in self.setup.sitters)

    def enter(self, visitor: Visitor) -> None:
        """Let a visitor look, or back into the seat of their secret. Raises NetError."""
        if self.closed:
            raise NetError(self.closed)
        self._visitors.admit(visitor)
        if self._visitors.role(visitor) == "looking":
            visitor.tell(self._lobby_for(visitor))
        else:
            self._came_or_went(visitor)

    def exit(self, visitor: Visitor) -> None:
        """A visitor's connection has ended. Their seat stays theirs."""
        if visitor in self._visitors:
            self._visitors.forget(visitor)
            self.last_left = time.monotonic()
            if self._visitors.role(visitor) != "looking":
                self._came_or_went(visitor)

    def _came_or_went(self, visitor: Visitor) -> None:
        self._show_lobby()
        if self.match and (seat := self._seat(visitor)) is not None:
            self.match.runner.set_away(seat, self._is_away(seat))
        self._relay_to(visitor)

    async def sit(self, visitor: Visitor, sit: wire.Sit) -> None:
        """Raises NetError."""
        async with self._changing:
            if visitor not in self._visitors or self._seat(visitor) is not None:
                return
            if None not in self.setup.sitters:
                over = self.stage is Stage.OVER
                raise NetError(NetErrorCode.SERIES_OVER if over else NetErrorCode.TABLE_FULL)
            sitter = Sitter(sit.name, secret=visitor.secret, automatic=sit.automatic)
            visitor.watching = False
            await self._change(seating.seated(self.setup, self.setup.sitters.index(None), sitter))
            self._visitors.took_seat(visitor)

    def watch(self, visitor: Visitor) -> None:
        """Raises NetError."""
        if self._visitors.role(visitor) != "looking":
            return
        if self.stage is Stage.OVER and not visitor.again:
            raise NetError(NetErrorCode.SERIES_OVER)
        self._visitors.let_watch(visitor)
        self._show_lobby()
        self._relay_to(visitor)

    async def leave(self, visitor: Visitor) -> None:
        """Give up a seat before the deal. The opener's leaving closes the table for good.

        Raises NetError.
        """
        async with self._changing:
            seat = self._seat(visitor)
            if seat is None or self.closed or self.stage is not Stage.WAITING:
                return
            if seat != self.setup.opener:
                await self._change(seating.seated(self.setup, seat, None))
                return
            with self._saving():
                code = self.setup.code
                await on_disk(lambda: self.table.store.remove(code, NetErrorCode.TABLE_CLOSED))
            self._shut(NetErrorCode.TABLE_CLOSED)

    async def do(
        self, visitor: Visitor, command: Command | Arrangement, seen: int = 0
    ) -> Rejected | None:
        """Raises NetError if a change to the lobby cannot be saved."""
        seat = self._seat(visitor)
        if seat is None or visitor not in self._visitors:
            return _NOT_ALLOWED
        self.last_active = time.monotonic()
        if isinstance(command, Arrangement):
            async with self._changing:
                return await self._arrange(visitor, command)
        return (
            await self.match.runner.seat(seat).send(command, seen) if self.match else _NOT_ALLOWED
        )

    async def has_file(self, visitor: Visitor, seed: str | None) -> None:
        """A guest has saved a series. If that cannot be noted, it is only sent to them again."""
        if (seed := seed or visitor.last_file) and self._seat(visitor) is not None:
            store, code = self.table.store, self.setup.code
            with suppress(FileError):
                await on_disk(lambda: store.confirm_file(code, seed, visitor.secret))
            self._file_kept.set()

    async def all_have_file(self) -> None:
        """Wait until everybody with a seat has said that they have every finished series."""
        with suppress(FileError):
            while await on_disk(lambda: self.table.store.seats_owed(self.setup.code)):
                await self._file_kept.wait()
                self._file_kept.clear()

    async def close(self, reason: NetErrorCode) -> None:
        """Stop the game and send everybody away. The table stays in the store."""
        async with self._changing:
            self._shut(reason)
            if self.match:
                await self.match.stop()

    def _shut(self, reason: NetErrorCode) -> None:
        self.closed = reason
        for visitor in self._visitors:
            self._visitors.send_away(visitor, reason)

    async def _arrange(self, visitor: Visitor, change: Arrangement) -> Rejected | None:
        if self._seat(visitor) != self.setup.opener:
            return _NOT_ALLOWED
        if self.closed or self.stage is not Stage.WAITING:
            return Rejected(RejectionCause.TOO_LATE)
        if isinstance(change, Start):
            if None in self.setup.sitters:
                return _NOT_ALLOWED
            with self._saving():
                await self.table.deal()
            self._begin()
            self._show_lobby()
        elif setup := seating.arranged(self.setup, change):
            await self._change(setup)
        else:
            return _NOT_ALLOWED
        return None

    async def _change(self, setup: TableSetup) -> None:
        """Nobody hears of a seating that a crash could lose."""
        before = self.setup
        with self._saving():
            await self.table.save(setup)
        self.last_active = time.monotonic()
        for sitter in before.sitters:
            if sitter and sitter.secret and setup.seat_of(sitter.secret) is None:
                self._visitors.lost_seat(sitter.secret)
        self._show_lobby()

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            _LOG.error("%s cannot be saved: %s", self.table.name, error.detail)
            raise NetError(NetErrorCode.CANNOT_SAVE, error.detail) from None

    def _begin(self) -> None:
        self.match = TableMatch(
            self.table, self._bots, self._is_away, lambda: self._shut(NetErrorCode.HOST_LEFT)
        )
        for visitor in self._visitors:
            self._relay_to(visitor)

    def _relay_to(self, visitor: Visitor) -> None:
        role = self._visitors.role(visitor)
        if self.match and role != "looking" and visitor in self._visitors and not visitor.relay:
            seat = self.match.runner.seat(WATCHER if role == "watching" else role)
            visitor.relay = asyncio.create_task(self._relay(seat, visitor))

    async def _relay(self, seat: SeatChannel, visitor: Visitor) -> None:
        await self._send_earlier_files(visitor)
        async with aclosing(seat.updates()) as updates:
            async for update in updates:
                if self.stage is not self._told_stage:
                    self._show_lobby()
                over, file = self.table.last_finished, None
                if update.now.finished and over and over.seed != visitor.last_file:
                    visitor.last_file, file = over.seed, wire.File(over.data.decode())
                await visitor.follow(update, file)

    async def _send_earlier_files(self, visitor: Visitor) -> None:
        """A bot can stand in for somebody to the end of a series, and on into a rematch."""
        store, code = self.table.store, self.setup.code
        with suppress(FileError):
            for seed, data in await on_disk(lambda: store.files_owed(code, visitor.secret)):
                if seed != self.table.seed:
                    await visitor.receive_earlier(wire.EarlierFile(seed, data.decode()))

    def _seat(self, visitor: Visitor) -> int | None:
        return self.setup.seat_of(visitor.secret)

    def _is_away(self, seat: int) -> bool:
        sitter = self.setup.sitters[seat]
        return bool(sitter and sitter.secret and not self._visitors.holds(sitter.secret))

    def _show_lobby(self) -> None:
        self._told_stage = self.stage
        for visitor in self._visitors:
            visitor.tell(self._lobby_for(visitor))

    def _lobby_for(self, visitor: Visitor) -> Lobby:
        return Lobby(
            rules=self.table.open_replay.replay.header.rules,
            clock=self.setup.clock,
            chairs=tuple(
                Chair(sitter.name, sitter.bot, self._is_away(seat)) if sitter else None
                for seat, sitter in enumerate(self.setup.sitters)
            ),
            opener=self.setup.opener,
            watchers=self._visitors.watchers,
            stage=self.stage,
            you=self._visitors.role(visitor),
        )
