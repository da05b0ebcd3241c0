import asyncio
import random

import pytest

from durak_tui.engine.events import Moved
from durak_tui.engine.layout import Setup
from durak_tui.engine.moves import Resign
from durak_tui.match import presence
from durak_tui.match.rebuilder import rounds_played
from durak_tui.match.seating import Listen
from durak_tui.net.client import socket
from durak_tui.net.client.joining import join, knock, own_seat, trusting, watch
from durak_tui.net.hosting import reopen
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Start
from durak_tui.protocol.messages import NextRound, Play, RejectionCause, Rematch, Said, Say, StandIn
from durak_tui.replay.reader import read_file
from durak_tui.storage.games import game_to_resume, seat_of
from tests.net.support import (
    LOOPBACK,
    ending,
    first,
    link_of,
    plan,
    play_all,
    port_of,
    stored_replay,
    until,
)
from tests.support import random_table


async def resign(client, *others):
    now = (await first(client.updates())).now
    assert await client.send(Play(Resign(now.seat)), now.serial) is None
    for each in (client, *others):
        await until(each, lambda now: now.durak is not None)


@pytest.mark.parametrize("number", range(3))
async def test_everybody_ends_with_the_hosts_file(net, number):
    rng = random.Random(number)
    rules, count = random_table(rng)
    seats = ["human", "friend", *rng.choices(["friend", "greedy"], k=count - 2)]
    clients = await net.started(plan(",".join(seats), rules, target=2))
    clients.append(await net.closing(watch(link_of(clients[0]))))
    await play_all(*clients)
    assert read_file(clients[0].path).finished
    assert len({client.path for client in clients}) == len(clients)
    assert len({client.path.read_bytes() for client in clients}) == 1
    assert {client.replay.to_bytes() for client in clients} == {clients[0].path.read_bytes()}
    for client in clients:
        await client.aclose()
    assert game_to_resume() is None


async def test_an_abandoned_series_leaves_its_finished_rounds_without_the_seed(net):
    host, guest = await net.started(plan(target=3))
    await resign(guest, host)
    for client in (host, guest):
        await client.send(NextRound(), client.now.serial)
    await until(guest, lambda now: now.round == 2)
    await host.aclose()
    await first(guest.lobbies(), lambda _lobby: guest.net_error)
    assert guest.net_error.reason is NetErrorCode.HOST_LEFT
    theirs, ours = stored_replay(link_of(host)), read_file(guest.path)
    assert rounds_played(ours) == rounds_played(theirs)[:1] == rounds_played(host.replay)
    assert read_file(host.path).lines == ours.lines
    assert isinstance(ours.rounds[0].layout, Setup)
    assert theirs.header.seed not in (ours.header.seed, host.replay.header.seed)


async def test_a_rematch_keeps_the_link_and_gives_everybody_a_second_file(net, tmp_path):
    host = await net.host()
    guest = await net.guest(link_of(host), output=tmp_path / "first.jsonl")
    await host.arrange(Start())
    for client in (host, guest):
        await first(client.updates())
    await resign(guest, host)
    old = host.path
    for client in (host, guest):
        assert await client.send(Rematch(), client.now.serial) is None
    for client in (host, guest):
        await until(client, lambda now: not now.finished)
    assert [seat_of(path) for path in (old, tmp_path / "first.jsonl")] == [None, None]
    assert own_seat(link_of(host)).path == guest.path
    await play_all(host, guest)
    assert (tmp_path / "first.jsonl").read_bytes() == old.read_bytes()
    assert guest.path.read_bytes() == host.path.read_bytes() != old.read_bytes()


async def test_a_second_window_takes_over_the_seat_and_the_file(net):
    host, old = await net.started()
    new = await net.closing(knock(link_of(host), trusting(link_of(host), own_seat(link_of(host)))))
    assert await ending(old) is NetErrorCode.SECOND_WINDOW
    await old.aclose()
    assert (new.lobby.you, new.now.view, new.path) == (1, old.now.view, old.path)
    assert seat_of(new.path)
    await play_all(host, new)
    assert old.path.read_bytes() == host.path.read_bytes()


async def test_a_window_that_wakes_does_not_take_the_seat_back(net):
    host = await net.host()
    relay, link = await net.relayed(link_of(host))
    asleep = await net.guest(link)
    relay.down = relay.cut()
    awake = await net.closing(
        knock(link_of(host), trusting(link_of(host), own_seat(link_of(host))))
    )
    relay.down = False
    assert await ending(asleep) is NetErrorCode.SECOND_WINDOW
    assert (awake.net_error, awake.lobby.you) == (None, 1)


async def test_one_machine_can_hold_two_guests(net, tmp_path):
    link = link_of(await net.host(plan("human,friend,friend")))
    boris = await net.guest(link, "Boris", output=tmp_path / "b.jsonl")
    assert own_seat(link).path == own_seat(link, "Boris", boris.path).path == boris.path
    assert own_seat(link, "Vera") is None
    assert own_seat(link, output=tmp_path / "other.jsonl") is None


async def test_a_move_made_while_the_line_is_down_is_played_once(net):
    host = await net.host()
    relay, link = await net.relayed(link_of(host))
    guest = await net.guest(link)
    await host.arrange(Start())
    for client in (host, guest):
        await first(client.updates())
    if host.now.legal:
        await host.send(Play(host.now.legal[0]), host.now.serial)
    now = await until(guest, lambda now: now.legal)
    relay.down = relay.cut()
    await until(host, lambda now: now.players[1].away)
    twice = asyncio.gather(*(guest.send(Play(now.legal[0]), now.serial) for _ in range(2)))
    relay.down = False
    assert await twice == [None, None]
    assert stored_replay(link).rounds[0].moves == [*now.view.history, now.legal[0]]


async def test_guests_carry_on_when_the_host_opens_the_table_again(net):
    host, guest = await net.started()
    if host.now.legal:
        await host.send(Play(host.now.legal[0]), host.now.serial)
    now = await until(guest, lambda now: now.legal)
    await host.aclose()
    await first(guest.lobbies(), lambda _lobby: guest.net_error)
    sending = asyncio.create_task(guest.send(Play(now.legal[0]), now.serial))
    again = await net.closing(reopen(host.seat))
    assert again.links == host.links
    assert await sending is None
    told = [e.move for e in (await first(guest.updates())).events if isinstance(e, Moved)]
    assert told[: len(now.view.history)] == list(now.view.history)
    await play_all(again, guest)
    assert guest.path.read_bytes() == host.path.read_bytes()
    assert read_file(host.path).rounds[0].moves[len(now.view.history)] == now.legal[0]


async def test_a_line_that_looks_open_and_is_dead_is_replaced(net, monkeypatch):
    host = await net.host()
    relay, link = await net.relayed(link_of(host))
    with monkeypatch.context() as patch:
        patch.setattr(socket, "_HEARTBEAT", 0.3)
        guest = await net.guest(link)
    await host.arrange(Start())
    now = await until(guest, lambda _now: True)
    relay.deaden()
    assert await host.send(Say("are you there?"), now.serial) is None
    assert await guest.send(Say("yes"), now.serial) is None
    heard = (await first(guest.updates())).events
    assert Said(0, "are you there?") in heard


async def test_a_table_moves_to_another_port_and_its_guest_follows(net):
    host, guest = await net.started()
    for client in (guest, host):
        await client.aclose()
    await net.host(listen=Listen(port_of(link_of(host)), LOOPBACK))
    with pytest.raises(NetError) as caught:
        await reopen(host.seat)
    assert caught.value.reason is NetErrorCode.CANNOT_LISTEN
    moved = await net.closing(reopen(host.seat, moved=Listen(port=0)))
    link = link_of(moved)
    assert link.code == link_of(host).code
    await (await net.guest(link, seat=trusting(link, own_seat(link)))).aclose()
    await moved.aclose()
    assert (await net.closing(reopen(seat_of(host.path)))).links == moved.links
    again = await net.closing(reopen(seat_of(guest.path)))
    assert (again.links, again.now.view) == (moved.links, guest.now.view)


async def test_a_stand_in_outlasts_the_hosts_restart(net, monkeypatch):
    monkeypatch.setattr(presence, "STAND_IN_AFTER", 0)
    host, guest = await net.started()
    await guest.aclose()
    now = await until(host, lambda now: now.players[1].replaceable)
    assert await host.send(StandIn(1), now.serial) is None
    await host.aclose()
    await play_all(await net.closing(reopen(host.seat)))
    assert host.path.read_text("utf-8").count("Guest 0 is away") == 1


async def test_a_guest_that_quits_resumes_from_its_file(net):
    _host, guest = await net.started()
    await guest.aclose()
    again = await net.closing(reopen(guest.seat))
    assert (again.now.view, again.path) == (guest.now.view, guest.path)


async def test_a_bot_stands_in_until_the_guest_is_back_and_the_file_says_so(net, monkeypatch):
    monkeypatch.setattr(presence, "STAND_IN_AFTER", 0)
    host, guest = await net.started()
    await guest.aclose()
    now = await until(host, lambda now: now.players[1].replaceable)
    assert await host.send(StandIn(1), now.serial) is None
    await play_all(host)
    again = await net.closing(reopen(guest.seat))
    assert again.path.read_bytes() == host.path.read_bytes()
    assert "Guest 0 is away" in again.path.read_text("utf-8")


async def test_chat_arrives_as_typed_within_its_limits_and_is_not_saved(net):
    host, guest = await net.started()
    serial, text = guest.now.serial, "<b>[/]да</b>"
    assert (await guest.send(Say("x" * 5000), serial)).cause is RejectionCause.CHAT_TOO_LONG
    answers = [await guest.send(Say(f"{text}{n}"), serial) for n in range(6)]
    assert [answer and answer.cause for answer in answers] == [None] * 5 + [
        RejectionCause.CHAT_TOO_FAST
    ]
    await first(host.updates(), lambda update: Said(1, f"{text}4") in update.events)
    assert "да" not in stored_replay(link_of(host)).to_bytes().decode()


async def test_each_way_of_not_getting_a_seat_has_its_own_trouble(net):
    async def reason(link, arriving=lambda link: join(link, "Late")):
        with pytest.raises(NetError) as caught:
            await arriving(link)
        return caught.value.reason

    host, guest = await net.started()
    link = link_of(host)
    assert await reason(link) is NetErrorCode.TABLE_FULL
    assert await reason(link._replace(code="0" * 12)) is NetErrorCode.WRONG_CODE
    assert await reason(link._replace(base=f"{link.base}elsewhere/")) is NetErrorCode.NOT_A_TABLE
    secure = link._replace(base=link.base.replace("http", "https"))
    assert await reason(secure) is NetErrorCode.BAD_CERTIFICATE
    await resign(guest)
    assert await reason(link) is await reason(link, watch) is NetErrorCode.SERIES_OVER
    await host.aclose()
    assert await reason(link) is NetErrorCode.NOBODY_LISTENING
