"""One table and whoever is connected to it: coming and going, and what they are told. No sockets.

What they can ask to have changed is in `arranging`.
"""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import aclosing, contextmanager, suppress

from durak_tui.engine.view import WATCHER
from durak_tui.files.errors import FileError
from durak_tui.files.writing import on_disk
from durak_tui.match import seating
from durak_tui.match.presence import ChatLimit
from durak_tui.match.seating import Sitter, TableSetup
from durak_tui.net.server.claims import SeatClaim
from durak_tui.net.server.room_lobby import lobby_for, opener_replaceable_at
from durak_tui.net.server.table_match import Premises, TableMatch
from durak_tui.net.server.visitors import Visitor, Visitors
from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Lobby, Stage
from durak_tui.protocol.messages import SeatChannel, is_slow
from durak_tui.protocol.names import tidy_name
from durak_tui.storage.members import Member
from durak_tui.storage.open_table import OpenTable

_LOG = logging.getLogger(__name__)


class Room:
    def __init__(self, table: OpenTable, premises: Premises) -> None:
        """Carries on a series that has begun. It needs a running event loop."""
        self.table, self.premises = table, premises
        self.last_active = self.last_left = time.monotonic()
        self.opener_seen = self.last_active
        """When the opener last acted, came or went, or the seats changed."""
        self.closed: NetErrorCode | None = None
        """Why everybody was sent away."""
        self.match: TableMatch | None = None
        self.visitors = Visitors(lambda secret: self.setup.seat_of(secret))
        self.claim: SeatClaim | None = None
        self.chat_limit = ChatLimit()
        self.changing = asyncio.Lock()
        """Held by whoever changes the setup."""
        self._told_stage = self.stage
        self._file_kept = asyncio.Event()
        self._reminder: asyncio.TimerHandle | None = None
        if self.stage is not Stage.WAITING:
            self.begin()

    @property
    def setup(self) -> TableSetup:
        return self.table.setup

    @property
    def stage(self) -> Stage:
        return self.table.stage

    @property
    def deserted(self) -> bool:
        return not self.visitors

    @property
    def people(self) -> int:
        """How many have a seat."""
        return sum(bool(sitter and sitter.secret) for sitter in self.setup.sitters)

    def secret_for(self, own: str, member: Member | None) -> str:
        """What a visitor is known by. A member's devices share one, which none is told."""
        if not member or self.setup.seat_of(own) is not None:
            return own
        seat = self.setup.seat_of_member(member.id)
        sitter = None if seat is None else self.setup.sitters[seat]
        derived = f"{self.premises.key}/{self.setup.code}/{member.id}"
        return sitter.secret if sitter and sitter.secret else seating.person_key(derived)

    def enter(self, visitor: Visitor) -> None:
        """Let a visitor look, or back into the seat of their secret. Raises NetError."""
        if self.closed:
            raise NetError(self.closed)
        if self.seat_of(visitor) is None:
            if self.setup.bars(visitor.secret):
                raise NetError(NetErrorCode.REMOVED)
            if visitor.code != self.setup.link_code:
                raise NetError(NetErrorCode.LINK_CHANGED)
        self.visitors.admit(visitor)
        if self.claim and self.claim.lost == visitor.secret:
            self.drop_claim()
        if self.visitors.role(visitor) == "looking":
            visitor.tell(self.lobby_for(visitor))
        else:
            self.came_or_went(visitor)

    def exit(self, visitor: Visitor) -> None:
        """A visitor's connection has ended. Their seat stays theirs."""
        if visitor in self.visitors:
            self.visitors.forget(visitor)
            self.last_left = time.monotonic()
            if (claim := self.claim) and claim.secret == visitor.secret and not claim.granting:
                self.drop_claim()
                self.show_lobby()
            elif self.visitors.role(visitor) != "looking":
                self.came_or_went(visitor)

    def came_or_went(self, visitor: Visitor) -> None:
        seat = self.seat_of(visitor)
        if seat == self.setup.opener:
            self.opener_seen = time.monotonic()
        self.show_lobby()
        if self.match and seat is not None:
            self.match.runner.set_away(seat, self.is_away(seat))
        self._relay_to(visitor)

    def drop_claim(self) -> None:
        claim, self.claim = self.claim, None
        if claim and claim.granting:
            claim.granting.cancel()

    async def sit(self, visitor: Visitor, sit: wire.Sit) -> None:
        """Take a free seat, or add a salt to one's own. Raises NetError."""
        async with self.changing:
            if visitor not in self.visitors:
                return
            if (seat := self.seat_of(visitor)) is None:
                await self._seat_newcomer(visitor, sit)
            elif sit.salt and self.stage is Stage.WAITING:
                await self.change(seating.resat(self.setup, seat, salt=sit.salt))
            setup, seats = self.setup, range(len(self.setup.sitters))
            ready = is_slow(setup.clock) or not any(map(self.is_away, seats))
            full = None not in setup.sitters
            if setup.deals_itself and self.stage is Stage.WAITING and full and ready:
                await self.deal()

    async def _seat_newcomer(self, visitor: Visitor, sit: wire.Sit) -> None:
        setup, member = self.setup, visitor.member
        name, number = (member.name, member.id) if member else (sit.name, None)
        if setup.bars(visitor.secret, name):
            raise NetError(NetErrorCode.REMOVED)
        awaited = setup.challenged not in (None, number)
        kept = awaited and setup.seat_of_member(setup.challenged) is None
        if setup.sitters.count(None) <= kept:
            over = self.stage is Stage.OVER
            raise NetError(NetErrorCode.SERIES_OVER if over else NetErrorCode.TABLE_FULL)
        sitter = Sitter(name, None, visitor.secret, sit.automatic, sit.salt, number)
        visitor.watching = False
        await self.change(seating.seated(self.setup, self.setup.sitters.index(None), sitter))
        self.visitors.took_seat(visitor)

    def watch(self, visitor: Visitor, name: str | None) -> None:
        """Raises NetError."""
        if self.visitors.role(visitor) != "looking":
            return
        name = visitor.member.name if visitor.member else name
        if self.setup.bars(visitor.secret, name):
            raise NetError(NetErrorCode.REMOVED)
        if self.setup.private:
            raise NetError(NetErrorCode.NO_WATCHING)
        if self.stage is Stage.OVER and not visitor.again:
            raise NetError(NetErrorCode.SERIES_OVER)
        self.visitors.let_watch(visitor)
        visitor.name = tidy_name(name or "")
        self.show_lobby()
        self._relay_to(visitor)

    async def leave(self, visitor: Visitor) -> None:
        """Give up a seat before the deal. The opener's leaving closes the table for good.

        Raises NetError.
        """
        async with self.changing:
            seat = self.seat_of(visitor)
            if seat is None or self.closed or self.stage is not Stage.WAITING:
                return
            if seat != self.setup.opener or self.setup.organiser:
                await self.change(seating.seated(self.setup, seat, None))
            else:
                await self.remove()

    async def remove(self) -> None:
        """Close the table for good. Raises NetError."""
        with self.saving():
            code = self.setup.code
            await on_disk(lambda: self.table.store.remove(code, NetErrorCode.TABLE_CLOSED))
        self._shut(NetErrorCode.TABLE_CLOSED)

    async def has_file(self, visitor: Visitor, seed: str | None) -> None:
        """A guest has saved a series. If that cannot be noted, it is only sent to them again."""
        if (seed := seed or visitor.last_file) and not visitor.watching:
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
        async with self.changing:
            self._shut(reason)
            await self.stop_match()

    async def stop_match(self) -> None:
        match, self.match = self.match, None
        for visitor in self.visitors:
            visitor.stop_relay()
        if match:
            await match.stop()

    def _shut(self, reason: NetErrorCode) -> None:
        self.closed = reason
        self.drop_claim()
        if self._reminder:
            self._reminder.cancel()
        for visitor in self.visitors:
            self.visitors.send_away(visitor, reason)

    async def deal(self) -> None:
        """Raises NetError."""
        with self.saving():
            await self.table.deal()
        self.begin()
        self.show_lobby()

    async def change(self, setup: TableSetup) -> None:
        """Nobody hears of a seating that a crash could lose."""
        before = self.setup
        with self.saving():
            await self.table.save_setup(setup)
        self.last_active = time.monotonic()
        if (setup.sitters, setup.opener) != (before.sitters, before.opener):
            self.opener_seen = self.last_active
        for sitter in before.sitters:
            if sitter and sitter.secret and setup.seat_of(sitter.secret) is None:
                self.visitors.lost_seat(sitter.secret)
        self.show_lobby()

    @contextmanager
    def saving(self) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            _LOG.error("%s cannot be saved: %s", self.table.name, error.detail)
            raise NetError(NetErrorCode.CANNOT_SAVE, error.detail) from None

    def begin(self) -> None:
        self.match = TableMatch(
            self.table, self.premises, self.is_away, lambda: self._shut(NetErrorCode.HOST_LEFT)
        )
        for visitor in self.visitors:
            self._relay_to(visitor)

    def _relay_to(self, visitor: Visitor) -> None:
        role = self.visitors.role(visitor)
        if self.match and role != "looking" and visitor in self.visitors and not visitor.relay:
            seat = self.match.runner.seat(WATCHER if role == "watching" else role)
            visitor.relay = asyncio.create_task(self._relay(seat, visitor))

    async def _relay(self, seat: SeatChannel, visitor: Visitor) -> None:
        await self.send_earlier_files(visitor)
        async with aclosing(seat.updates()) as updates:
            async for update in updates:
                if self.stage is not self._told_stage:
                    self.show_lobby()
                over, file = self.table.last_finished, None
                if update.now.finished and over and over.seed != visitor.last_file:
                    visitor.last_file, file = over.seed, wire.File(over.data.decode())
                await visitor.follow(update, file)

    async def send_earlier_files(self, visitor: Visitor) -> None:
        """A bot can stand in for somebody to the end of a series, and on into a rematch."""
        store, code = self.table.store, self.setup.code
        with suppress(FileError):
            for seed, data, seat in await on_disk(lambda: store.files_owed(code, visitor.secret)):
                if seed != self.table.seed:
                    await visitor.receive_earlier(wire.EarlierFile(seed, data.decode(), seat))

    def seat_of(self, visitor: Visitor) -> int | None:
        return self.setup.seat_of(visitor.secret)

    def is_away(self, seat: int) -> bool:
        sitter = self.setup.sitters[seat]
        return bool(sitter and sitter.secret and not self.visitors.holder(sitter.secret))

    def show_lobby(self) -> None:
        """And again when the opener has been gone for long enough to be replaced."""
        self._told_stage = self.stage
        for visitor in self.visitors:
            visitor.tell(self.lobby_for(visitor))
        if self._reminder:
            self._reminder.cancel()
        due = opener_replaceable_at(self.table, self.visitors, self.opener_seen)
        if due and not self.closed and (wait := due - time.monotonic()) > 0:
            self._reminder = asyncio.get_running_loop().call_later(wait, self.show_lobby)

    def lobby_for(self, visitor: Visitor) -> Lobby:
        return lobby_for(visitor, self.table, self.visitors, self.claim, self.opener_seen)
