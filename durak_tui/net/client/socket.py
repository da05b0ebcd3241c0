"""A guest's end of a WebSocket, and the commands that wait for an answer over it.

Whatever goes wrong with the socket is a NetError.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import count
from typing import TypeVar

import aiohttp

from durak_tui.engine.codec import encode
from durak_tui.net.client.dialling import CONNECT_SECONDS, FAILURES, session_for, why_no_socket
from durak_tui.net.rate_limit import RateLimit
from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Arrangement
from durak_tui.protocol.messages import Command, Rejected, RejectionCause

T = TypeVar("T")
ANSWER_SECONDS = 30.0
_HEARTBEAT = 5.0
"""Shorter than the host's, so that a laptop that wakes finds its dead connection soon."""
_SLACK = 1.1
"""A guest sends this much slower than it may, since a network can bunch its messages."""


class ClientSocket:
    def __init__(self, socket: "aiohttp.ClientWebSocketResponse[bool]") -> None:
        self._socket = socket
        self._rate = RateLimit(wire.MESSAGES_A_SECOND, _SLACK)
        self._turn = asyncio.Lock()

    async def send(self, message: wire.FromGuest) -> None:
        """Send in order and within the host's limit. A dead socket shows in `receive`."""
        async with self._turn:
            while not self._rate.admit():
                await asyncio.sleep(self._rate.wait)
            with suppress(OSError, aiohttp.ClientError):
                await self._socket.send_frame(encode(message), aiohttp.WSMsgType.TEXT)

    async def receive(self) -> wire.FromHost:
        """The next message. A `Refused` is raised, as is the end of the connection."""
        while True:
            frame = await self._socket.receive()
            if frame.type is aiohttp.WSMsgType.ERROR and isinstance(
                frame.data, aiohttp.WebSocketError
            ):
                raise NetError(NetErrorCode.GARBLED, str(frame.data))
            if frame.type not in (aiohttp.WSMsgType.TEXT, aiohttp.WSMsgType.BINARY):
                raise NetError(NetErrorCode.LINE_DOWN)
            message = wire.read_host(frame.data)
            if isinstance(message, wire.Refused):
                raise error_in(message)
            if message is not None:
                return message

    async def expect(self, kind: type[T]) -> T:
        """The next message, which must come soon and be of this `kind`."""
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                message = await self.receive()
        except TimeoutError:
            raise NetError(NetErrorCode.LINE_DOWN) from None
        if not isinstance(message, kind):
            raise NetError(NetErrorCode.GARBLED)
        return message


def error_in(refused: wire.Refused) -> NetError:
    try:
        return NetError(NetErrorCode(refused.reason))
    except ValueError:
        return NetError(
            NetErrorCode.LINE_DOWN if refused.retry else NetErrorCode.GARBLED, refused.text
        )


@asynccontextmanager
async def connect(base: str, *, again: bool = False) -> AsyncIterator[ClientSocket]:
    """A connection to the server at `base`. If that has answered before, any failure may pass."""
    async with session_for(base) as session:
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                socket = await session.ws_connect(
                    base + wire.SOCKET_PATH,
                    heartbeat=_HEARTBEAT,
                    max_msg_size=wire.MAX_HOST_BYTES,
                    timeout=aiohttp.ClientWSTimeout(ws_close=0.5),
                    decode_text=False,
                )
        except FAILURES as error:
            cause = NetErrorCode.LINE_DOWN if again else await why_no_socket(session, base, error)
            raise NetError(cause, base) from None
        try:
            yield ClientSocket(socket)
        finally:
            await socket.close()


TOO_LATE = Rejected(RejectionCause.TOO_LATE)
_Answer = asyncio.Future[Rejected | None]


class PendingCommands:
    """They outlast a connection, so that they can be sent again down the next."""

    def __init__(self) -> None:
        self._ids = count(1)
        self._waiting: dict[int, tuple[wire.Do, _Answer]] = {}

    @property
    def messages(self) -> list[wire.Do]:
        return [message for message, _answer in self._waiting.values()]

    @contextmanager
    def asking(
        self, command: Command | Arrangement, seen: int
    ) -> Iterator[tuple[wire.Do, _Answer]]:
        """The message to send, and its answer to wait for."""
        message = wire.Do(next(self._ids), command, seen)
        self._waiting[message.id] = message, asyncio.get_running_loop().create_future()
        try:
            yield self._waiting[message.id]
        finally:
            del self._waiting[message.id]

    def answer(self, number: int, rejected: Rejected | None) -> None:
        if number in self._waiting and not self._waiting[number][1].done():
            self._waiting[number][1].set_result(rejected)

    def connection_fell(self) -> None:
        """A change to the lobby is not safe to send twice."""
        for message in self.messages:
            if isinstance(message.command, Arrangement):
                self.answer(message.id, TOO_LATE)

    def give_up(self) -> None:
        for number in self._waiting:
            self.answer(number, TOO_LATE)
