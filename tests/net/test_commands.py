"""`host`, `join`, `resume` and `serve` as people type them."""

import socket
import sys

import pytest

from durak_tui.net.client.joining import open_on
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Start
from durak_tui.text.errors import error_text
from durak_tui.text.language import LANGUAGES, language_for
from tests.net.support import LOOPBACK, first, kill, link_of, plan, until

HERE = ("--bind", LOOPBACK, "--port", 0)


@pytest.mark.parametrize("reason", NetErrorCode)
def test_every_trouble_has_words_in_every_language(reason):
    told = {error_text(language_for(code), NetError(reason)) for code in LANGUAGES}
    assert len(told) == len(LANGUAGES)


def test_a_link_that_leads_nowhere_says_what_to_do(durak):
    with socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        base = f"http://{LOOPBACK}:{closed.getsockname()[1]}/"
        for link, words in [
            (f"{base}#7KQM-3XHD-9BTF", "Nobody answers"),
            (f"{base}#7KQM", "whole code"),
            ("hello", "not a link"),
        ]:
            ran = durak("join", link, "--bot", "greedy")
            assert (ran.status, ran.out) == (1, "")
            assert words in ran.err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("host --seed 1", "unrecognized"),
        ("host --seats friend,friend", "needs one human"),
        ("host --clock 0", "--clock"),
        ("host --public-url ftp://x", "not an address"),
        ("host --on 127.0.0.1:1 --port 1", "cannot be combined"),
        ("host --on 127.0.0.1:1 --seats human,exec:x", "only the built-in"),
        ("resume --port 1", "a table that you host"),
        ("resume --bot easy", "a table with friends"),
    ],
)
def test_bad_usage(durak, line, words):
    ran = durak(*line.split())
    assert ran.status == 2
    assert words in ran.err


def test_a_host_with_only_bots_prints_its_link_and_plays_to_the_end(durak, tmp_path):
    table = ("--seats", "human,easy", "--to", 1, "-o", tmp_path / "game.jsonl")
    ran = durak("host", "--bot", "greedy", *table, *HERE, "--public-url", "a.example/durak")
    assert ran.status == 0
    assert ran.out.startswith("http://a.example/durak/#") and len(ran.out.splitlines()) == 1
    assert '"finished":true' in durak("verify", "--json", tmp_path / "game.jsonl").out
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.jsonl", "home"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
async def test_serve_carries_on_after_a_kill_and_stops_cleanly(net, home):
    server, base = await net.run(home, "serve", *HERE)
    opener = await net.closing(open_on(base, plan()))
    guest = await net.guest(link_of(opener))
    await opener.arrange(Start())
    before = await until(guest, lambda _now: True)
    await kill(server)
    server, again = await net.run(home, "serve", "--bind", LOOPBACK)
    assert again == base
    assert (await until(guest, lambda now: now.serial > before.serial + 9)).view == before.view
    server.terminate()
    await first(guest.lobbies(), lambda _lobby: guest.net_error)
    assert (guest.net_error.reason, await server.wait()) == (NetErrorCode.RESTARTING, 0)
