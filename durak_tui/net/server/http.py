"""The HTTP server: the page, the health route, and the door through which guests reach rooms."""

import asyncio
import logging
import re
from contextlib import suppress
from typing import Protocol
from urllib.parse import urlsplit

from aiohttp import hdrs, web
from aiohttp.http import HttpProcessingError
from msgspec.structs import replace

from durak_tui.match.seating import Listen
from durak_tui.net.rate_limit import RateLimit
from durak_tui.net.server.addresses import bases, listening_socket
from durak_tui.net.server.desk import Desk
from durak_tui.net.server.desk_routes import answer_call, game_page
from durak_tui.net.server.remote_visitor import RemoteVisitor
from durak_tui.net.server.room import Room
from durak_tui.net.server.socket import ServerSocket
from durak_tui.net.server.table_match import Premises
from durak_tui.protocol import wire
from durak_tui.protocol.club import CLUB_PATH
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import Link, code_in_path, dashed, new_secret, read_code, read_link
from durak_tui.storage.members import Member
from durak_tui.text.net_errors import net_error_text
from durak_tui.web.site import respond, spoken

GREETING_SECONDS = 10.0
_AFTER_FAILED_ACCEPT = 0.05
_UNCACHED = {"Cache-Control": "no-store"}
_HERE = ("127.", "::1")
MAX_STRANGERS = 512
"""Connections that have not said who they are. One more displaces the oldest."""
FREE_GUESSES, GUESS_SECONDS = 5, 60
WAIT_TO_GUESS, WAIT_IF_WRONG = 0.25, 2.0
"""Past so many wrong codes, each new visitor waits before theirs is looked at, and again if it
is wrong. Guesses are not counted by address, since behind a tunnel everybody has the same."""


class Rooms(Protocol):
    """The tables behind a server: the one that `host` runs, or the many of `serve`."""

    premises: Premises

    @property
    def desk(self) -> Desk | None:
        """A club has one, and opens tables."""

    def __len__(self) -> int:
        """How many are awake."""

    async def find(self, code: str) -> Room | None:
        """Raises NetError for a table that is no more."""

    async def open(self, request: wire.Open, client: str | None) -> Room:
        """A new table for a visitor at the address `client`, if that is known. Raises NetError."""


class Server:
    """It has its port from the start, and answers between `start` and `aclose`."""

    _rooms: Rooms

    def __init__(self, listen: Listen) -> None:
        """Raises NetError."""
        self._socket = listening_socket(listen)
        self.listen = replace(listen, port=self._socket.getsockname()[1])
        self._connections: set[ServerSocket] = set()
        self._strangers: dict[ServerSocket, None] = {}
        self._unheard: dict[object, asyncio.TimerHandle] = {}
        self._guesses = RateLimit(FREE_GUESSES, GUESS_SECONDS)
        self._listener: asyncio.Task[None] | None = None
        self._closing = False
        app = web.Application(client_max_size=wire.MAX_GUEST_BYTES)
        app.router.add_get("/{path:.*}", self._get)
        app.router.add_post("/link", self._read_link)
        app.router.add_post(f"/{CLUB_PATH}", self._call)
        self._runner = web.AppRunner(
            app, access_log=None, keepalive_timeout=GREETING_SECONDS, shutdown_timeout=3
        )

    def links(self, code: str) -> list[str]:
        return [str(Link(base, code)) for base in bases(self.listen)]

    async def start(self, rooms: Rooms) -> None:
        self._rooms = rooms
        # A request that is not HTTP is the sender's fault: it gets a 400, and no traceback here.
        logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
        await self._runner.setup()
        self._listener = asyncio.create_task(self._listen())

    async def aclose(self, reason: NetErrorCode) -> None:
        """Stop listening, and tell whoever is still connected why."""
        if self._listener and not self._listener.done():
            # asyncio would lose a connection that it accepts just as the wait for one is cancelled.
            self._closing = True
            with suppress(NotImplementedError):  # Windows's loop has no readers.
                asyncio.get_running_loop().remove_reader(self._socket)
            await asyncio.sleep(0)
            self._listener.cancel()
            await asyncio.wait([self._listener])
        self._socket.close()
        for connection in self._connections:
            connection.refuse(NetError(reason))
        for timer in self._unheard.values():
            timer.cancel()
        if self._listener:
            self._listener = None
            while self._connections:  # Each is cut within moments, if its goodbye is not read.
                await next(iter(self._connections)).ended.wait()
            await self._runner.cleanup()

    async def _listen(self) -> None:
        """asyncio's own server would, on Windows, stop for good at the first failed accept."""
        loop = asyncio.get_running_loop()
        self._socket.setblocking(False)
        while not self._closing:
            try:
                accepted, _address = await loop.sock_accept(self._socket)
                await loop.connect_accepted_socket(self._accept, accepted)
            except OSError:  # A guest has hung up already, or we are out of descriptors.
                await asyncio.sleep(_AFTER_FAILED_ACCEPT)

    def _accept(self) -> web.RequestHandler:
        """aiohttp would wait for ever for a connection's first request."""
        assert self._runner.server
        handler = self._runner.server()

        def give_up() -> None:
            del self._unheard[handler]
            handler.force_close()

        self._unheard[handler] = asyncio.get_running_loop().call_later(GREETING_SECONDS, give_up)
        return handler

    def _heard(self, request: web.Request) -> None:
        if timer := self._unheard.pop(request.protocol, None):
            timer.cancel()

    async def _body(self, request: web.Request) -> bytes:
        """That of a POST from our own page or a program, which must come soon."""
        self._heard(request)
        self._check_origin(request)
        try:
            async with asyncio.timeout(GREETING_SECONDS):
                return await request.read()
        except (TimeoutError, ConnectionError):
            raise web.HTTPRequestTimeout from None

    async def _read_link(self, request: web.Request) -> web.Response:
        """The page has its links read here, as a terminal reads them."""
        text = (await self._body(request)).decode(errors="replace")
        try:
            base, code = read_link(text)
        except NetError:
            base, code = "", read_code(text.rpartition("#")[2])
        return web.json_response({"base": base, "code": dashed(code)}, headers=_UNCACHED)

    async def _call(self, request: web.Request) -> web.Response:
        body = await self._body(request)
        if not (desk := self._rooms.desk):
            raise web.HTTPNotFound
        return await answer_call(desk, body, self._client(request), self.listen.public_url)

    async def _get(self, request: web.Request) -> web.StreamResponse:
        self._heard(request)
        path, asked = request.match_info["path"], request.headers.get
        if path == wire.SOCKET_PATH:
            return await self._talk(request)
        if path == "health":
            health = {"protocol": wire.PROTOCOL, "tables": len(self._rooms)}
            return web.json_response({"status": "ok", **health}, headers=_UNCACHED)
        if self._rooms.desk and (game := re.fullmatch("game/([0-9]{1,15})", path)):
            return await game_page(self._rooms.desk, int(game[1]), request)
        front = self._rooms.desk is not None
        found = respond(
            path, asked(hdrs.ACCEPT_LANGUAGE, ""), asked(hdrs.ACCEPT_ENCODING, ""), front
        )
        if found is None and (code := code_in_path(path)):
            back = "../" * request.rel_url.raw_path[1:].count("/")
            raise web.HTTPFound(f"./{back}#{dashed(code)}")
        if found is None:
            raise web.HTTPNotFound
        return web.Response(body=found.body, headers=found.headers)

    def _is_own_page(self, request: web.Request) -> bool:
        """Whether a browser's request comes from our page. Other programs send no `Origin`."""
        if (origin := request.headers.get(hdrs.ORIGIN)) is None:
            return True
        ours = (f"//{request.host}", self.listen.public_url or "//")
        with suppress(ValueError):
            return bool(_site(origin)) and _site(origin) in map(_site, ours)
        return False

    def _client(self, request: web.Request) -> str | None:
        """The visitor's address. Behind a proxy it is known only if the proxy passes it on."""
        address = request.remote or ""
        if not self.listen.public_url and not address.removeprefix("::ffff:").startswith(_HERE):
            return address
        return request.headers.get(hdrs.X_FORWARDED_FOR, "").rpartition(",")[2].strip() or None

    def _check_origin(self, request: web.Request) -> None:
        if not self._is_own_page(request):
            lang = spoken(request.headers.get(hdrs.ACCEPT_LANGUAGE, ""))
            raise web.HTTPForbidden(text=net_error_text(lang, NetError(NetErrorCode.WRONG_ORIGIN)))

    async def _talk(self, request: web.Request) -> web.StreamResponse:
        self._check_origin(request)
        connection = ServerSocket(request)
        await connection.socket.prepare(request)
        writing = asyncio.create_task(connection.write())
        self._connections.add(connection)
        try:
            await self._receive(connection, self._client(request))
        except NetError as error:
            connection.refuse(error)
        except ConnectionError:
            pass
        finally:
            connection.hang_up()
            await asyncio.wait([writing])
            self._connections.remove(connection)
            connection.ended.set()
        return connection.socket

    async def _receive(self, connection: ServerSocket, client: str | None) -> None:
        if len(self._strangers) >= MAX_STRANGERS:
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            oldest.refuse(NetError(NetErrorCode.BUSY))
        self._strangers[connection] = None
        try:
            greeting = await _greeting(connection)
            if isinstance(greeting, wire.Open):
                room = await self._rooms.open(greeting, client)
                secret = new_secret() if greeting.member else room.setup.opener_secret
                connection.send(wire.Opened(room.setup.code, secret, self._public_link(room)))
                return
            desk = self._rooms.desk
            member = await desk.member_of(greeting.member) if desk else None
            if handed := self._rooms.premises.handovers.take(read_code(greeting.code)):
                greeting = replace(greeting, code=handed.table, secret=handed.secret, again=False)
            room = await self._find(greeting, member)
        finally:
            self._strangers.pop(connection, None)
        visitor = RemoteVisitor(connection, greeting, self.listen.public_url)
        visitor.member = member
        await visitor.stay(room, handed_over=handed is not None)

    async def _find(self, hello: wire.Hello, member: Member | None) -> Room:
        code = read_code(hello.code)
        room = await self._rooms.find(code)
        if room and room.setup.seat_of(room.secret_for(hello.secret or "", member)) is not None:
            return room
        if self._guesses.wait:
            await asyncio.sleep(WAIT_TO_GUESS)
        if room and (room := await self._rooms.find(code)):
            return room
        if not self._guesses.admit():
            await asyncio.sleep(WAIT_IF_WRONG)
        raise NetError(NetErrorCode.WRONG_CODE)

    def _public_link(self, room: Room) -> str | None:
        return self.links(room.setup.code)[0] if self.listen.public_url else None


async def _greeting(connection: ServerSocket) -> wire.Hello | wire.Open:
    try:
        async with asyncio.timeout(GREETING_SECONDS):
            message = await connection.receive()
    except TimeoutError:
        raise NetError(NetErrorCode.SILENT) from None
    if not isinstance(message, wire.Hello | wire.Open):
        raise NetError(NetErrorCode.MALFORMED)
    connection.speak(message.language)
    return message


def _site(url: str) -> str:
    """A URL's host and port, without a port that goes without saying."""
    return urlsplit(url).netloc.lower().removesuffix(":80").removesuffix(":443")


def _is_our_fault(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
