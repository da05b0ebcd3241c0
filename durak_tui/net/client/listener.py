"""Following somebody else's table over one connection after another, and keeping what it tells."""

import asyncio
import random
import secrets
import time
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from durak_tui.files.errors import FileError
from durak_tui.files.writing import on_disk
from durak_tui.net.client.pledges import Pledges
from durak_tui.net.client.socket import ClientSocket, PendingCommands, connect
from durak_tui.net.update_feed import UpdateFeed
from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import Link
from durak_tui.protocol.lobby import Lobby, Stage
from durak_tui.protocol.messages import Update
from durak_tui.protocol.validation import validate
from durak_tui.replay.record import Replay
from durak_tui.storage.memberships import forget_membership
from durak_tui.storage.player_store import PlayerStore
from durak_tui.storage.seats import Reach

_FIRST_PAUSE, _LONGEST_PAUSE = 0.02, 2.0
_NO_WAY_BACK = (NetErrorCode.REMOVED, NetErrorCode.TABLE_CLOSED, NetErrorCode.TABLE_EXPIRED)


class TableListener(UpdateFeed):
    """The half of a `RemoteSeat` that listens. It reconnects by itself."""

    def __init__(self, link: Link, files: PlayerStore, secret: str | None) -> None:
        super().__init__(files)
        self._link, self._secret = link, secret
        self._window = secrets.token_hex(8)
        self._wish: wire.Sit | wire.Watch | None = None
        self._pending, self._pledges = PendingCommands(), Pledges(files)
        self._leaving = self._claimed = False
        self._socket: ClientSocket | None = None
        self._greeted: ClientSocket | None = None
        """The latest connection, which becomes `_socket` once the game has been told over it."""
        self._connections = 0
        """How many connections have been welcomed."""

    @property
    def seated(self) -> bool:
        return self._connections > 0 and isinstance(self.lobby.you, int)

    async def _run(self) -> None:
        """Until the table is lost for good, or this is cancelled."""
        pause = _FIRST_PAUSE
        try:
            while True:
                began = time.monotonic()
                try:
                    await self._converse()
                except NetError as error:
                    if not (self._connections and error.reason.passes):
                        await on_disk(partial(self._let_go, error.reason))
                        self._end(error)
                        return
                    self.net_error = self.net_error or error  # The first cause says the most.
                    self._announce()
                    self._pending.connection_fell()
                if time.monotonic() - began > _LONGEST_PAUSE:
                    pause = _FIRST_PAUSE
                await asyncio.sleep(pause * random.uniform(0.5, 1))
                pause = min(2 * pause, _LONGEST_PAUSE)
        finally:
            self._end(None)
            self._pending.give_up()

    def _let_go(self, reason: NetErrorCode) -> None:
        """The table is lost. Note how, so that `resume` does not choose it ahead of other games."""
        if reason is NetErrorCode.SIGNED_OUT and self.membership:
            with suppress(FileError):
                forget_membership(self.membership)
        if reason in _NO_WAY_BACK:
            self._files.give_up(removed=reason is NetErrorCode.REMOVED and not self._leaving)
        elif (
            reason is not NetErrorCode.SECOND_WINDOW and self.seat and self.seat.reach is Reach.OPEN
        ):
            self._files.change_seat(reach=Reach.SET_ASIDE)
        self._files.close()

    async def _converse(self) -> None:
        """Follow the table over one connection, until it raises NetError."""
        async with connect(self._link.base, again=self._connections > 0) as socket:
            lobby = await self._greet(socket)
            try:
                await self._arrive(socket, lobby)
                while True:
                    await self._hear(socket, await socket.receive())
            finally:
                self._socket = None

    async def _greet(self, socket: ClientSocket) -> Lobby:
        again = self._connections > 0
        member = self.membership.secret if self.membership else None
        hello = wire.Hello(wire.PROTOCOL, self._link.code, self._secret, self._window, again)
        await socket.send(replace(hello, slow=True, member=member))
        welcome = await socket.expect(wire.Welcome)
        self._secret, self._greeted = welcome.secret, socket
        self._link = self._link._replace(code=welcome.code or self._link.code)
        while True:
            match await socket.expect(Struct):
                case Lobby() as lobby:
                    return lobby
                case wire.EarlierFile() as file:
                    await self.receive_earlier(file)
                case _:
                    raise NetError(NetErrorCode.GARBLED)

    async def _arrive(self, socket: ClientSocket, lobby: Lobby) -> None:
        validate(lobby, len((self.lobby if self._connections else lobby).chairs))
        had_a_seat = self.seated or (
            self.seat and self.seat.reach is not Reach.GONE and lobby.stage is not Stage.WAITING
        )
        if had_a_seat and lobby.you == "looking" and not self._claiming(lobby):
            raise NetError(NetErrorCode.REMOVED)
        await self._see(lobby)
        # The game comes first, so that a command that is sent again can be judged by it.
        caught_up = lobby.stage is Stage.WAITING or lobby.you == "looking"
        while not caught_up:
            await self._hear(socket, message := await socket.receive())
            caught_up = isinstance(message, Update)
        self.net_error, self._socket = None, socket
        self._connections += 1
        self._announce()
        # Taken now, as whatever is sent from here on goes straight down the new socket.
        waiting = self._pending.messages
        if self._wish and lobby.you == "looking":
            await socket.send(self._wish)
        for unanswered in waiting:
            await socket.send(unanswered)

    def _claiming(self, lobby: Lobby) -> bool:
        return not self.seated and (self._claimed or bool(lobby.claim and lobby.claim.yours))

    async def _see(self, lobby: Lobby) -> None:
        """What must outlast this program is stored before any reader hears of the lobby."""
        if (seat := self.seat) and isinstance(lobby.you, int):
            await self._pledges.note(lobby)
            if lobby.code not in (None, seat.code, seat.later_code):
                await on_disk(lambda: self._files.change_seat(later_code=lobby.code))
            await self._add_salt(lobby)
        self._take_lobby(lobby)
        await self._follow_into_lobby()

    async def _add_salt(self, lobby: Lobby) -> None:
        """An opener is seated before they have seen the commitment, as are all in a later lobby."""
        chair = lobby.chairs[lobby.you] if isinstance(lobby.you, int) else None
        wanted = lobby.stage is Stage.WAITING and not lobby.salted
        if chair and wanted and self._greeted and (salt := await self._pledges.salt_for(lobby)):
            await self._greeted.send(wire.Sit(chair.name, salt=salt))

    async def _check_deal(self, replay: Replay, *, earlier: bool = False) -> None:
        self.deal_check = await self._pledges.check(replay, None if earlier else self.lobby)

    async def _hear(self, socket: ClientSocket, message: wire.FromHost) -> None:
        seats = len(self.lobby.chairs)
        match message:
            case Lobby():
                validate(message, seats)
                await self._see(message)
            case Update():
                validate(message, seats)
                await self._take_in(message, partial(socket.expect, wire.File))
            case wire.EarlierFile():
                await self.receive_earlier(message)
            case wire.Answer(number, rejected):
                if rejected:
                    validate(rejected, seats)
                self._pending.answer(number, rejected)

    async def _confirm(self, seed: str) -> None:
        if self._greeted:
            await self._greeted.send(wire.Kept(seed))
