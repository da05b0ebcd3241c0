"""A guest's stay in a room, over one connection."""

import asyncio
from typing import assert_never

from durak_tui.net.server.room import Room
from durak_tui.net.server.socket import ServerSocket
from durak_tui.net.server.visitors import Visitor
from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import new_secret
from durak_tui.protocol.lobby import Arrangement, Lobby
from durak_tui.protocol.messages import Update
from durak_tui.web.live import PageWriter

_LONGEST_LINK = 300
_MOST_UNANSWERED = 64


class RemoteVisitor(Visitor):
    def __init__(self, connection: ServerSocket, hello: wire.Hello, link: str | None) -> None:
        """`link` is the table's public one, if it has one."""
        super().__init__(hello.secret or new_secret(), hello.window, again=hello.again)
        self._connection = connection
        self._link = link or (hello.link or "")[:_LONGEST_LINK]
        self._unanswered: set[asyncio.Task[None]] = set()
        self._page = None if hello.language is None else PageWriter(connection.lang)

    def tell(self, message: Lobby) -> None:
        page = self._page.lobby(message, self._link) if self._page else None
        self._connection.send(message, page)

    async def follow(self, update: Update, file: wire.File | None) -> None:
        self._connection.send(update, await self._page.update(update) if self._page else None)

        if file:
            self._connection.send(file)

    async def receive_earlier(self, file: wire.EarlierFile) -> None:
        self._connection.send(file)

    def dismiss(self, reason: NetErrorCode) -> None:
        self._connection.refuse(NetError(reason))

    async def stay(self, room: Room) -> None:
        """Act on the guest's messages, one after another, until one raises NetError."""
        self._connection.send(wire.Welcome(wire.PROTOCOL, self.secret))
        try:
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
            case wire.Watch():
                room.watch(self)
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
        rejected = await room.do(self, message.command, message.seen)
        page = self._page.rejected(rejected) if self._page and rejected else None
        self._connection.send(wire.Answer(message.id, rejected), page)
