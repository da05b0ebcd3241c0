"""The server's end of one WebSocket: its limits, and its words for a browser."""

import asyncio
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import Struct, json
from msgspec.structs import asdict

from durak_tui.engine.cards import ALL_CARDS
from durak_tui.net.rate_limit import RateLimit
from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.text.errors import CAUSES
from durak_tui.text.language import ENGLISH, LANGUAGES, Language, language_for
from durak_tui.text.net_errors import net_error_text
from durak_tui.text.plain import sentence

BACKLOG = 256
"""So many messages may wait for a reader, beyond what the system has buffered."""
_READ_TO_REFUSE = 16 * wire.MAX_GUEST_BYTES
"""A message up to this size is refused in words. A larger one gets the WebSocket's own 1009."""
_GOODBYE_SECONDS = 1.0
_encode = json.Encoder(enc_hook={card: str(card) for card in ALL_CARDS}.__getitem__).encode
"""As `codec.encode`, without a call to Python for each of an update's hundreds of cards."""


class ServerSocket:
    """Sending never waits, so that a slow reader holds up nobody else."""

    def __init__(self, request: web.Request) -> None:
        self.lang: Language = ENGLISH
        self.socket = web.WebSocketResponse(
            timeout=_GOODBYE_SECONDS,
            heartbeat=wire.HEARTBEAT,
            autoping=False,
            compress=False,
            max_msg_size=_READ_TO_REFUSE,
            decode_text=False,
        )
        self.ended = asyncio.Event()
        self._hung_up = False
        self._request = request
        self._rate = RateLimit(wire.MESSAGES_A_SECOND, 1)
        self._outbox = asyncio.Queue[bytes | None]()

    def speak(self, language: str | None) -> None:
        self.lang = language_for(language) if language in LANGUAGES else ENGLISH

    async def receive(self) -> wire.FromGuest:
        """The next message. Raises NetError at a broken limit, and at the end of the connection."""
        while True:
            frame = await self.socket.receive()
            if self._hung_up or frame.type not in _FRAMES:
                raise NetError(NetErrorCode.LINE_DOWN)
            if not self._rate.admit():
                raise NetError(NetErrorCode.TOO_FAST)
            if len(frame.data) > wire.MAX_GUEST_BYTES:
                raise NetError(NetErrorCode.TOO_BIG)
            if frame.type is WSMsgType.PING:
                await self.socket.pong(frame.data)
            elif frame.type is not WSMsgType.PONG:
                return wire.read_guest(frame.data)

    def send(self, message: wire.FromHost, page: object = None) -> None:
        if self._outbox.qsize() >= BACKLOG:
            self.refuse(NetError(NetErrorCode.TOO_SLOW))
        if not self._hung_up:
            self._outbox.put_nowait(encoded(message, page))

    def refuse(self, error: NetError) -> None:
        """Say why, and hang up."""
        if not self._hung_up:
            self._outbox.put_nowait(encoded(refusal(self.lang, error)))
            self.hang_up()

    def hang_up(self) -> None:
        """End the connection once all that waits is sent, or soon if nobody reads it."""
        if not self._hung_up:
            self._hung_up = True
            self._outbox.put_nowait(None)
            if transport := self._request.transport:
                asyncio.get_running_loop().call_later(2 * _GOODBYE_SECONDS, transport.abort)

    async def write(self) -> None:
        """Send what waits, until the connection is hung up."""
        with suppress(OSError):
            while data := await self._outbox.get():
                await self.socket.send_frame(data, WSMsgType.TEXT)
        await self.socket.close(code=WSCloseCode.OK)


_FRAMES = (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG)


def refusal(lang: Language, error: NetError) -> wire.Refused:
    text = sentence(lang(CAUSES[error.conflict])) if error.conflict else net_error_text(lang, error)
    return wire.Refused(error.reason, error.reason.passes, text)


def encoded(message: Struct, page: object = None) -> bytes:
    """With the words for our own `page`, if there are any."""
    if page is None:
        return _encode(message)
    return _encode({"type": message.__struct_config__.tag, **asdict(message), "page": page})
