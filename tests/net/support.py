"""Tables on loopback, a line that can be cut or slowed, and a guest that speaks raw JSON."""

import asyncio
import json
import os
import random
import sys
from contextlib import AsyncExitStack, aclosing, closing, contextmanager, suppress
from unittest.mock import patch

import aiohttp
from msgspec.structs import replace

from durak_tui.engine.rules import PRESETS
from durak_tui.match.seating import Listen
from durak_tui.net.autoplay import play_out
from durak_tui.net.client.joining import join
from durak_tui.net.hosting import open_table
from durak_tui.net.server.club import Club, Limits
from durak_tui.protocol import wire
from durak_tui.protocol.links import Link, base_of, read_link
from durak_tui.protocol.lobby import Plan, Start
from durak_tui.replay.reader import read_bytes
from durak_tui.storage.tables import TableStore
from durak_tui.workers.bot_client import BotClient

LOOPBACK = "127.0.0.1"
HERE = Listen(port=0, bind=LOOPBACK)


def plan(seats="human,friend", rules=None, name="Ana", clock=None, **changes):
    seats = tuple(seats.split(","))
    rules = rules or PRESETS["duel" if len(seats) == 2 else "podkidnoy"]
    return Plan(
        rules=replace(rules, **{"target": 1, **changes}), seats=seats, name=name, clock=clock
    )


@contextmanager
def seeded(number):
    """Tables take no seed, so this fixes where they get theirs."""
    rng = random.Random(number)
    with (
        patch("durak_tui.storage.open_table.new_deal_secret", lambda: rng.randbytes(16).hex()),
        patch("durak_tui.net.client.pledges.new_salt", lambda: rng.randbytes(8).hex()),
    ):
        yield


def unhurried():
    """Lifts the limit on messages a second, which would otherwise set the pace of bots."""
    return patch.object(wire, "MESSAGES_A_SECOND", 100_000)


def link_of(client):
    return read_link(client.links[0])


def stored_replay(link):
    """The series of a table as its host's store has it, with the seed and the live round."""
    with closing(TableStore()) as store:
        return read_bytes(store.load(link.code).data)


def port_of(link):
    return int(link.base.rstrip("/").rpartition(":")[2])


async def first(stream, wanted=lambda _item: True):
    async with aclosing(stream):
        async for item in stream:
            if wanted(item):
                return item
    raise AssertionError("the stream ended")


async def until(client, wanted):
    """The first snapshot from now on that is `wanted`."""
    return (await first(client.updates(), lambda update: wanted(update.now))).now


async def ending(client):
    """The trouble that ends a place."""
    async for _lobby in client.lobbies():
        pass
    return client.net_error and client.net_error.reason


async def play_all(*clients, bot="greedy"):
    await asyncio.gather(*(play_out(client, bot, BotClient(), 30) for client in clients))


class Relay:
    """Passes TCP on to a port of this machine, each way after `delay` seconds."""

    def __init__(self, port, delay=0.0):
        self.port, self.delay, self.down = port, delay, False
        self._transports, self._tasks, self._dead = set(), set(), set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._pass_on, LOOPBACK, 0)
        self.base = base_of(LOOPBACK, self._server.sockets[0].getsockname()[1])
        return self

    async def __aexit__(self, *_error):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def cut(self):
        """Drop every line, with whatever is on its way. Returns whether there was one."""
        cut, self._transports = self._transports, set()
        for transport in cut:
            transport.abort()
        return bool(cut)

    def deaden(self):
        """Leave every line open and pass nothing on, as when a laptop has slept."""
        self._dead |= self._transports

    async def _pass_on(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        ends = {writer.transport}
        with suppress(OSError):
            if not self.down:
                far_reader, far_writer = await asyncio.open_connection(LOOPBACK, self.port)
                ends.add(far_writer.transport)
                self._transports |= ends
                await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))
        self._transports -= ends
        writer.close()
        self._tasks.discard(asyncio.current_task())

    async def _copy(self, reader, writer):
        def write(data):
            if not (writer.is_closing() or writer.transport in self._dead):
                writer.write(data)

        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                loop.call_later(self.delay, write, data)
        await asyncio.sleep(self.delay + 0.001)
        writer.close()


class Raw:
    """A client written from the protocol's description alone. It keeps every frame."""

    def __init__(self, socket):
        self.socket, self.frames, self.secret = socket, [], None

    async def send(self, kind, **fields):
        await self.socket.send_str(json.dumps({"type": kind, **fields}))

    async def receive(self):
        """The next message, or None at the end of the line."""
        frame = await self.socket.receive()
        if frame.type is not aiohttp.WSMsgType.TEXT:
            return None
        self.frames.append(frame.data)
        return json.loads(frame.data)

    async def next(self, kind):
        while (message := await self.receive()) and message["type"] != kind:
            assert message["type"] != "refused", message
        assert message, f"the line ended before a {kind}"
        return message

    async def hello(self, code, **fields):
        await self.send("hello", protocol=1, code=code, **fields)
        self.secret = (await self.next("welcome"))["secret"]
        return await self.next("lobby")

    async def do(self, command, seen=0):
        await self.send("do", id=1, command=command, seen=seen)
        return (await self.next("answer"))["rejected"]

    async def refusal(self):
        return (await self.next("refused"))["reason"]


class Network(AsyncExitStack):
    """Opens things on loopback, and closes them all at the end."""

    async def closing(self, opening):
        return await self.enter_async_context(aclosing(await opening))

    async def host(self, table=None, output=None, bot="greedy", listen=HERE):
        return await self.closing(open_table(table or plan(), listen, output, bot=bot))

    async def guest(self, link, name="Boris", seat=None, output=None, bot="greedy"):
        return await self.closing(join(link, name, seat, output, bot))

    async def relayed(self, link, delay=0.0):
        """A relay to the table of `link`, and the link that goes through it."""
        relay = await self.enter_async_context(Relay(port_of(link), delay))
        return relay, Link(relay.base, link.code)

    async def started(self, table=None):
        """A host, and a guest in each other seat, once the cards are dealt."""
        clients = [await self.host(table)]
        for number in range((table or plan()).seats.count("friend")):
            clients.append(await self.guest(link_of(clients[0]), f"Guest {number}"))
        assert await clients[0].arrange(Start()) is None
        for client in clients:
            await first(client.updates())
        return clients

    async def raw(self, base, **options):
        session = await self.enter_async_context(aiohttp.ClientSession())
        return Raw(await self.enter_async_context(session.ws_connect(f"{base}ws", **options)))

    async def run(self, home, *argv, **variables):
        """See `start`. The program is killed at the end, if it is still running."""
        process, line = await start(home, *argv, **variables)
        self.push_async_callback(kill, process)
        return process, line

    async def club(self, listen=HERE, **limits):
        club = await self.enter_async_context(aclosing(Club(listen, Limits(**limits))))
        await club.start()
        return club, base_of(LOOPBACK, club.server.listen.port)


async def start(home, *argv, **variables):
    """A real `durak-tui` with a folder of its own, and the first line that it prints."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "durak_tui", *map(str, argv)),
        env=os.environ | {"DURAK_TUI_HOME": str(home / "far"), **variables},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    return process, (await process.stdout.readline()).decode().strip()


async def kill(process):
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()
