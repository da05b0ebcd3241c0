"""A guest's stay in a room, over one connection."""

import asyncio
import re
from typing import assert_never

from msgspec.structs import replace

from durak_tui.net.server.arranging import carry_out
from durak_tui.net.server.room import Room
from durak_tui.net.server.socket import ServerSocket
from durak_tui.net.server.visitors import Visitor
from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import new_secret, read_code
from durak_tui.protocol.lobby import Arrangement, Lobby, Stage
from durak_tui.protocol.messages import SLOW_CLOCK, Update
from durak_tui.web.live import PageWriter

_LONGEST_LINK = 300
_MOST_UNANSWERED = 64


class RemoteVisitor(Visitor):
    def __init__(self, connection: ServerSocket, hello: wire.Hello, base: str | None) -> None:
        """`base` is the server's public address, if it has one."""
        super().__init__(hello.secret or new_secret(), hello.window, again=hello.again)
        self.code = read_code(hello.code)
        self._connection = connection
        self._base = base or re.split("[?#]", (hello.link or "")[:_LONGEST_LINK])[0]
        self._unanswered: set[asyncio.Task[None]] = set()
        self._page = None if hello.language is None else PageWriter(connection.lang)
        self._short_clocks = hello.window is not None and not (hello.slow or self._page)
        """Release 1.1 sends a `window`, and leaves a table whose clock is over an hour."""
        self._hides_clock = False

    def tell(self, message: Lobby) -> None:
        self._hides_clock = self._short_clocks and (message.clock or 0) > SLOW_CLOCK
        page = self._page.lobby(message, self._base) if self._page else None
        self._connection.send(replace(message, clock=None) if self._hides_clock else message, page)

    async def follow(self, update: Update, file: wire.File | None) -> None:
        if self._hides_clock:
            update = replace(update, now=replace(update.now, clocks=()))
        self._connection.send(update, await self._page.update(update) if self._page else None)

        if file:
            self._connection.send(file)

    async def receive_earlier(self, file: wire.EarlierFile) -> None:
        self._connection.send(file)

    def dismiss(self, reason: NetErrorCode) -> None:
        self._connection.refuse(NetError(reason))

    async def stay(self, room: Room, *, handed_over: bool = False) -> None:
        """Act on the guest's messages, one after another, until one raises NetError."""
        seated = handed_over and room.seat_of(self) is not None
        code = room.setup.link_code if seated else None
        self._connection.send(wire.Welcome(wire.PROTOCOL, self.secret, code))
        self.secret = room.secret_for(self.secret, self.member)
        try:
            if room.stage is Stage.WAITING or room.seat_of(self) is None:
                await room.send_earlier_files(self)  # No game will bring them.
            room.enter(self)
            while True:
                await self._act(room, await self._connection.receive())
        finally:
            room.exit(self)
            for command in self._unanswered:
                command.cancel()

    async def _act(self, room: Room, message: wire.FromGuest) -> None:
        match message:
            case wire.Do() if isinstance(message.command, Arrangement):
                await self._answer(room, message)
            case wire.Do():  # It may have to wait for the disk, and pings are answered meanwhile.
                if len(self._unanswered) >= _MOST_UNANSWERED:
                    raise NetError(NetErrorCode.TOO_FAST)
                self._unanswered.add(task := asyncio.create_task(self._answer(room, message)))
                task.add_done_callback(self._unanswered.discard)
            case wire.Sit():
                await room.sit(self, message)
            case wire.Watch(name):
                room.watch(self, name)
            case wire.Leave():
                await room.leave(self)
            case wire.Kept(seed):
                await room.has_file(self, seed)
            case wire.Ping():
                self._connection.send(wire.Pong())
            case wire.Hello() | wire.Open():
                raise NetError(NetErrorCode.MALFORMED)
            case _:
                assert_never(message)

    async def _answer(self, room: Room, message: wire.Do) -> None:
        rejected = await carry_out(room, self, message.command, message.seen)
        page = self._page.rejected(rejected) if self._page and rejected else None
        self._connection.send(wire.Answer(message.id, rejected), page)
