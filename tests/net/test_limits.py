"""Each limit is broken at a table whose seats are playing, and play on with no drop."""

import asyncio
import time

import aiohttp
import pytest

from durak_tui.net.server import http
from durak_tui.net.server import socket as connection
from durak_tui.net.server.visitors import MAX_LOOKERS, MAX_WATCHERS
from durak_tui.protocol.lobby import Start
from durak_tui.protocol.messages import Say
from tests.net.support import LOOPBACK, link_of, plan, play_all, port_of, unhurried, until


@pytest.fixture
async def link(paced_net):
    host, guest = await paced_net.started(plan(target=99))
    reasons = []

    async def watch_the_line():
        reasons.extend([guest.net_error async for _lobby in guest.lobbies() if guest.net_error])

    tasks = [asyncio.create_task(work) for work in (watch_the_line(), play_all(host, guest))]
    yield link_of(host)
    serial = guest.now.serial
    await until(guest, lambda now: now.serial > serial + 4)
    assert tasks[1].cancel()
    await guest.aclose()
    await asyncio.wait(tasks)
    assert reasons == []


@pytest.fixture
def visit(paced_net, link):
    async def connect(**hello):
        raw = await paced_net.raw(link.base)
        await raw.hello(link.code, **hello)
        return raw

    return connect


async def test_a_message_over_4_kib(visit):
    raw = await visit()
    await raw.socket.send_str('{"type":"ping"}'.ljust(4096))
    await raw.next("pong")
    await raw.socket.send_str('{"type":"ping"}'.ljust(4097))
    assert await raw.refusal() == "too_big"
    assert await raw.receive() is None


async def test_a_huge_message_is_not_read(visit):
    raw = await visit()
    await raw.socket.send_str(" " * 70_000)
    assert await raw.receive() is None
    assert raw.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


@pytest.mark.parametrize("ping", [lambda raw: raw.send("ping"), lambda raw: raw.socket.ping()])
async def test_more_than_20_messages_a_second(visit, ping):
    raw = await visit()
    for _ in range(45):
        await ping(raw)
    refused = await raw.next("refused")
    assert (refused["reason"], refused["retry"]) == ("too_fast", True)


async def test_a_seat_that_breaks_limits_keeps_its_place_and_holds_nobody_up(paced_net):
    host = await paced_net.host(plan("human,friend,friend"))
    link = link_of(host)
    guest, noisy = await paced_net.guest(link), await paced_net.raw(link.base)
    await noisy.hello(link.code)
    await noisy.send("sit", name="Eve")
    await noisy.next("lobby")
    await host.arrange(Start())
    serial = (await noisy.next("update"))["now"]["serial"]
    lines = ["x" * 201, *map(str, range(6))]
    answers = [await noisy.do({"type": "say", "text": line}, serial) for line in lines]
    causes = [answer and answer["cause"] for answer in answers]
    assert causes == ["chat_too_long", *[None] * 5, "chat_too_fast"]
    for _ in range(45):
        await noisy.send("ping")
    assert await noisy.refusal() == "too_fast"
    now = await until(guest, lambda now: now.players[2].away)
    assert await guest.send(Say("I can still talk"), now.serial) is None
    again = await paced_net.raw(link.base)
    assert (await again.hello(link.code, secret=noisy.secret))["you"] == 2
    serial = (await again.next("update"))["now"]["serial"]
    assert (await again.do({"type": "say", "text": "6"}, serial))["cause"] == "chat_too_fast"


async def test_more_than_20_watchers(visit):
    watchers = []
    for _ in range(MAX_WATCHERS + 1):
        watchers.append(await visit())
        await watchers[-1].send("watch")
        if len(watchers) <= MAX_WATCHERS:
            await watchers[-1].next("update")
    assert await watchers[-1].refusal() == "too_many_watchers"
    for raw in watchers:
        await raw.socket.close()


async def test_visitors_who_only_look_cannot_keep_others_out(visit):
    lookers = [await visit() for _ in range(MAX_LOOKERS + 1)]
    assert await lookers[0].refusal() == "busy"


async def test_a_visitor_without_a_seat_can_do_nothing(visit):
    raw = await visit(secret="0" * 32)
    await raw.send("watch")
    serial = (await raw.next("update"))["now"]["serial"]
    resign = {"type": "play", "move": {"type": "resign", "seat": 0}}
    for command in (resign, {"type": "say", "text": "hi"}, {"type": "remove", "seat": 1}):
        assert (await raw.do(command, serial))["cause"] == "not_allowed"
    await raw.send("sit", name="Eve")
    assert await raw.refusal() == "table_full"


async def test_repeated_wrong_codes_are_slowed(paced_net, link, visit, monkeypatch):
    monkeypatch.setattr(http, "WAIT_TO_GUESS", 0)
    monkeypatch.setattr(http, "WAIT_IF_WRONG", 0.2)
    for _ in range(http.FREE_GUESSES + 1):
        raw, began = await paced_net.raw(link.base), time.monotonic()
        await raw.send("hello", protocol=1, code="0" * 12)
        assert await raw.refusal() == "wrong_code"
    assert time.monotonic() - began >= 0.15
    await visit()


async def test_a_connection_that_does_not_say_who_it_is(paced_net, link, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(http, "GREETING_SECONDS", 0.3)
        reader, writer = await asyncio.open_connection(LOOPBACK, port_of(link))
        writer.write(b"GET / HT")
        assert await (await paced_net.raw(link.base)).refusal() == "silent"
        assert await reader.read() == b""
        writer.close()


async def test_too_many_strangers_displace_the_oldest(paced_net, link, visit, monkeypatch):
    monkeypatch.setattr(http, "MAX_STRANGERS", 2)
    strangers = [await paced_net.raw(link.base) for _ in range(2)]
    await visit()
    assert await strangers[0].refusal() == "busy"


async def test_a_reader_so_slow_that_its_queue_fills(visit, monkeypatch):
    stalled, send_frame = asyncio.Event(), aiohttp.web.WebSocketResponse.send_frame

    async def with_full_buffers(socket, data, kind):
        if data == b'{"type":"pong"}':
            await stalled.wait()
        await send_frame(socket, data, kind)

    with unhurried():
        raw = await visit()
    with monkeypatch.context() as patch:
        patch.setattr(aiohttp.web.WebSocketResponse, "send_frame", with_full_buffers)
        refuse = connection.ServerSocket.refuse
        patch.setattr(connection.ServerSocket, "refuse", lambda *it: (refuse(*it), stalled.set()))
        for _ in range(connection.BACKLOG + 2):
            await raw.send("ping")
        refused = await raw.next("refused")
    assert (refused["reason"], refused["retry"]) == ("too_slow", True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"type":"hello","protocol":0}', "guest_too_old"),
        ('{"type":"greetings","protocol":2,"code":[]}', "host_too_old"),
        ('{"type":"sit","name":"Eve"}', "malformed"),
        ("[" * 4000, "malformed"),
        ('{"type":"open","protocol":1,"plan":{"rules":{},"name":"E","seats":["human","friend"]}}',
         "one_table_only"),
    ],
    ids=lambda value: value[:20],
)  # fmt: skip
async def test_a_greeting_that_cannot_be_taken(paced_net, link, text, reason):
    raw = await paced_net.raw(link.base)
    await raw.socket.send_str(text)
    assert await raw.refusal() == reason


async def test_another_sites_page_cannot_connect(paced_net, link):
    await paced_net.raw(link.base, origin=link.base.rstrip("/"))
    for origin in ("http://other.example", "null", "http://["):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await paced_net.raw(link.base, origin=origin)


async def test_what_is_not_http_gets_an_error_and_no_traceback(link):
    reader, writer = await asyncio.open_connection(LOOPBACK, port_of(link))
    writer.write(b"\x16\x03\x01 hello\r\n\r\n")
    assert b" 400 " in await reader.readline()
    writer.close()
