"""What the manual tells people to run is run as it stands."""

import asyncio
import ssl
import subprocess
import sys
from typing import get_args

import aiohttp
from msgspec import inspect

from durak_tui.engine.rules import Rules
from durak_tui.engine.view import View
from durak_tui.protocol import club, wire
from durak_tui.protocol.errors import NetErrorCode
from durak_tui.protocol.messages import Hint, Phrase, RejectionCause, TakeBack, TakenBack
from tests.net.manual import behind_nginx, blocks, manual, needs_nginx
from tests.net.support import kill, link_of, plan, play_all, until


async def test_the_example_client_plays_a_series_through_a_cut(net):
    host = await net.host(plan(deck=24))
    relay, link = await net.relayed(link_of(host))
    command = (sys.executable, "-I", "-c", *blocks("protocol.md", "python"), str(link).lower())
    client = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
    net.push_async_callback(kill, client)
    playing = asyncio.create_task(play_all(host))
    await until(host, lambda now: len(now.view.history) > 3)
    assert relay.cut()
    printed, _ = await client.communicate()
    await playing
    assert (client.returncode, printed) == (0, host.path.read_bytes())


def _words_of(kind):
    """The tags and keys of a type and all that it holds, but for what other pages describe."""
    if isinstance(kind, inspect.StructType):
        moves_and_setups = kind.cls.__module__.endswith(("moves", "layout"))
        if not moves_and_setups and kind.cls not in (View, Rules, Hint, TakeBack, TakenBack):
            yield from filter(None, [kind.tag != "rejected" and kind.tag])
            for field in kind.fields:
                yield field.encode_name
                yield from _words_of(field.type)
    for part in (*getattr(kind, "types", ()), getattr(kind, "item_type", None)):
        yield from _words_of(part) if part else ()


def test_the_protocols_page_names_every_type_key_and_reason():
    kinds = map(inspect.type_info, get_args(wire.FromGuest | wire.FromHost))
    kinds = [*kinds, *map(inspect.type_info, get_args(club.PublicCall | club.MemberCall))]
    from_a_host = list(NetErrorCode)[: list(NetErrorCode).index(NetErrorCode.NOT_A_LINK)]
    words = {word for kind in kinds for word in _words_of(kind)} | {
        *from_a_host,
        *RejectionCause,
        *Phrase,
    }
    page = manual("protocol.md")
    assert len(words) > 120
    assert {word for word in words if f"`{word}`" not in page} == {
        NetErrorCode.WRONG_ORIGIN
    }  # A 403.


@needs_nginx
async def test_a_series_through_nginx_with_tls_under_a_prefix(net, tmp_path):
    site, certificate = await behind_nginx(net, tmp_path, "/durak/")
    trust, files = {"SSL_CERT_FILE": str(certificate)}, [tmp_path / "a", tmp_path / "b"]
    table = ("--on", f"{site}/durak", "--to", 1, "--deck", 24)
    host, link = await net.run(tmp_path, "host", *table, "--bot", "greedy", "-o", files[0], **trust)
    assert link.startswith(f"{site}/durak/#")
    guest, _ = await net.run(tmp_path, "join", link, "--bot", "easy", "-o", files[1], **trust)
    assert [await host.wait(), await guest.wait()] == [0, 0]
    assert files[0].read_bytes() == files[1].read_bytes()
    logged = (tmp_path / "access.log").read_text()
    assert "/durak/ws" in logged and link[-4:] not in logged.replace(site, "").partition('"')[2]


@needs_nginx
async def test_several_servers_behind_one_proxy(net, tmp_path):
    site, certificate = await behind_nginx(net, tmp_path, "/durak/1/", "/durak/2/")
    connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=certificate))
    async with aiohttp.ClientSession(connector=connector) as open_replay:
        async with open_replay.ws_connect(f"{site}/durak/2/ws", origin=site) as line:
            table = {"rules": {}, "seats": ["human", "friend"], "name": "Ana"}
            await line.send_json({"type": "open", "protocol": 1, "plan": table})
            assert (await line.receive_json())["link"].startswith(f"{site}/durak/2/#")
        for server, tables in ((1, 0), (2, 1)):
            async with open_replay.get(f"{site}/durak/{server}/health") as health:
                assert (await health.json())["tables"] == tables
