import asyncio
import logging
import shutil
import socket
from contextlib import closing, suppress
from types import SimpleNamespace

import aiohttp
import pytest
from msgspec import to_builtins

from durak_tui.bots.baselines import greedy
from durak_tui.bots.levels import LEVELS
from durak_tui.engine.rules import Rules
from durak_tui.match.hooks import MatchOptions
from durak_tui.match.open_replay import OpenReplay
from durak_tui.match.redaction import update_for
from durak_tui.match.referee import Referee
from durak_tui.match.seating import Listen
from durak_tui.net.client.joining import knock, open_on
from durak_tui.net.hosting import reopen
from durak_tui.net.server.http import Server
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Fill, Start
from durak_tui.protocol.messages import Began, Rematch
from durak_tui.storage.games import seat_of
from durak_tui.storage.tables import TableStore
from durak_tui.text.language import ENGLISH
from durak_tui.web.live import PageWriter
from durak_tui.workers.process import Process
from tests.net.support import LOOPBACK, ending, first, link_of, plan, play_all, stored_replay, until
from tests.support import series
from tests.without_numba import needs_numba


async def pair(net, base):
    opener = await net.closing(open_on(base, plan(), bot="greedy"))
    return opener, await net.guest(link_of(opener))


async def refusal(base, table):
    with pytest.raises(NetError) as caught:
        await open_on(base, table)
    return caught.value.reason


async def test_tables_are_played_side_by_side_and_the_log_holds_no_key(net, caplog):
    caplog.set_level(logging.DEBUG)
    _club, base = await net.club()
    tables = [await pair(net, base) for _ in range(2)]
    keys = [opener.seat for opener, _guest in tables]
    await play_all(*tables[0], *tables[1])
    kept = {stored_replay(link_of(opener)).to_bytes() for opener, _guest in tables}
    assert len(kept) == 2
    assert [{client.path.read_bytes() for client in table} < kept for table in tables] == [True] * 2
    assert "is opened" in caplog.text
    for key in keys:
        assert key.secret not in caplog.text
        assert key.code not in caplog.text.replace("-", "")
    async with aiohttp.ClientSession() as session, session.get(f"{base}health") as health:
        assert await health.json() == {"status": "ok", "protocol": 1, "tables": 2}


async def test_lobbies_and_games_carry_on_after_a_restart(net):
    club, base = await net.club()
    playing, waiting = await pair(net, base), await pair(net, base)
    await playing[0].arrange(Start())
    before = await until(playing[1], lambda _now: True)
    await club.aclose()
    await first(playing[1].lobbies(), lambda _lobby: playing[1].net_error)
    assert playing[1].net_error.reason is NetErrorCode.RESTARTING
    assert (await net.club(Listen(bind=LOOPBACK)))[1] == base
    assert (await until(playing[1], lambda now: now.serial > before.serial + 9)).view == before.view
    await play_all(*playing, *waiting)
    assert waiting[0].path.read_bytes() == waiting[1].path.read_bytes()


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("tables", NetErrorCode.TOO_MANY_TABLES), ("new_tables", NetErrorCode.TOO_MANY_NEW_TABLES)],
)
async def test_past_a_limit_new_tables_are_refused_and_the_old_play_on(net, limit, reason):
    _club, base = await net.club(**{limit: 1})
    table = await pair(net, base)
    assert await refusal(base, plan()) is reason
    await play_all(*table)


async def test_other_tables_are_served_while_a_long_series_is_worded():
    game = series(target=3)
    while not game.finished:
        game.play(greedy(game.view())) if game.current else game.deal()
    retold = update_for(
        0, Referee(OpenReplay(None, game), MatchOptions(apart=True), False), [Began()], 0
    )
    wording = asyncio.create_task(PageWriter(ENGLISH).update(retold))
    for _ in game.rounds[1:]:
        await asyncio.sleep(0)
        assert not wording.done()
    assert len((await wording).rounds) == len(game.rounds)


async def test_the_network_cannot_name_a_program(net):
    club, base = await net.club()
    for seats in ("human,exec:true", "human,human", "friend,friend", "human,../x"):
        assert await refusal(base, plan(seats)) is NetErrorCode.BAD_PLAN
    assert await refusal(base, plan("human,friend,friend", teams=True)) is NetErrorCode.BAD_PLAN
    assert not club.awake
    opener = await net.closing(open_on(base, plan()))
    assert await opener.arrange(Fill(1, "exec:true"))


async def rematch(clients):
    for client in clients:
        await client.send(Rematch(), client.now.serial)
    for client in clients:
        await until(client, lambda now: not now.finished)


async def test_an_owner_can_have_finished_and_idle_tables_cleared(net):
    club, base = await net.club(idle=1000, finished=100)
    finished, idle = await pair(net, base), await pair(net, base)
    await play_all(*finished)
    await club.tidy(101)
    assert await ending(finished[1]) is NetErrorCode.TABLE_EXPIRED
    assert finished[1].path.exists() and list(club.awake) == [link_of(idle[0]).code]
    await club.tidy(1001)
    assert await ending(idle[1]) is NetErrorCode.TABLE_EXPIRED
    assert await reason_at(link_of(finished[0])) is NetErrorCode.TABLE_EXPIRED


async def reason_at(link):
    with pytest.raises(NetError) as caught:
        await knock(link)
    return caught.value.reason


async def test_what_was_dealt_sleeps_for_years_and_a_lobby_expires(net):
    club, base = await net.club(tables=3)
    finished, playing, lobby = [await pair(net, base) for _ in range(3)]
    await play_all(*finished)
    first_seed = finished[0].replay.header.seed
    await rematch(finished)
    await play_all(*finished)
    await playing[0].arrange(Start())
    before = await until(playing[1], lambda _now: True)
    for client in (*finished, *playing, *lobby):
        await client.aclose()
    while not all(room.deserted for room in club.awake.values()):
        await asyncio.sleep(0)
    await club.tidy(10 * 365 * 86_400)
    assert not club.awake

    assert await reason_at(link_of(lobby[0])) is NetErrorCode.TABLE_EXPIRED
    assert (await net.closing(reopen(playing[1].seat))).now.view == before.view
    whole = finished[1].path.read_bytes()
    finished[1].path.unlink()
    assert (await net.closing(reopen(finished[1].seat))).path.read_bytes() == whole
    with closing(TableStore()) as store:
        assert store.has_series(link_of(finished[0]).code, first_seed)


async def test_empty_lobbies_and_deserted_games_leave_room_for_a_real_game(net):
    club, base = await net.club(tables=1)
    for _ in range(3):
        await net.closing(open_on(base, plan()))
    deserted = await pair(net, base)
    await deserted[0].arrange(Start())
    for client in deserted:
        await client.aclose()
    while not club.awake[link_of(deserted[0]).code].deserted:
        await asyncio.sleep(0)
    await play_all(*await pair(net, base))


async def test_one_address_cannot_take_all_the_new_tables(net):
    async def opening(address):
        raw = await net.raw(base, headers={"X-Forwarded-For": f"forged, {address}"})
        await raw.send("open", protocol=1, plan=to_builtins(plan(rules=Rules())))
        return (await raw.receive())["type"]

    _club, base = await net.club(new_tables=4)
    answers = [await opening(address) for address in ("one", "one", "one", "other")]
    assert answers == ["opened", "opened", "refused", "opened"]


async def test_on_a_nearly_full_disk_new_tables_are_refused_and_the_old_play_on(net, monkeypatch):
    _club, base = await net.club()
    table = await pair(net, base)
    monkeypatch.setattr(
        shutil, "disk_usage", lambda _path: SimpleNamespace(total=2**40, free=2**20)
    )
    assert await refusal(base, plan()) is NetErrorCode.CANNOT_SAVE
    await play_all(*table)


async def test_an_opener_who_only_goes_away_leaves_the_table_open(net):
    opener, guest = await pair(net, (await net.club())[1])
    await opener.aclose()
    await first(guest.lobbies(), lambda lobby: lobby.chairs[0].away)
    await play_all(await net.closing(reopen(seat_of(opener.path))), guest)


async def test_a_second_server_on_one_folder_is_refused(net):
    await net.club()
    with pytest.raises(NetError) as caught:
        await net.club()
    assert caught.value.reason is NetErrorCode.ALREADY_SERVING


async def test_a_failed_accept_does_not_stop_the_server(net, monkeypatch):
    loop, failures = asyncio.get_running_loop(), [ConnectionResetError(64, "gone")]

    async def accept(listener, accept=loop.sock_accept):
        if failures:
            raise failures.pop()
        return await accept(listener)

    monkeypatch.setattr(loop, "sock_accept", accept)
    await pair(net, (await net.club())[1])
    assert not failures


@pytest.mark.parametrize("turns", range(5))
async def test_a_guest_who_arrives_as_the_server_stops_is_hung_up_on(net, turns):
    server = Server(Listen(0, LOOPBACK))
    await server.start([])
    await asyncio.sleep(0)
    with socket.create_connection((LOOPBACK, server.listen.port)) as guest:
        for _ in range(turns):
            await asyncio.sleep(0)
        await server.aclose(NetErrorCode.RESTARTING)
        guest.setblocking(False)
        with suppress(ConnectionError):
            assert await asyncio.get_running_loop().sock_recv(guest, 1) == b""


async def test_the_opener_who_leaves_the_lobby_closes_the_table(net):
    opener, guest = await pair(net, (await net.club())[1])
    await opener.leave()
    assert await ending(guest) is NetErrorCode.TABLE_CLOSED


async def test_the_link_has_the_public_address(net):
    public = "https://club.example/durak/"
    _club, base = await net.club(Listen(0, LOOPBACK, public))
    opener = await net.closing(open_on(base, plan()))
    assert link_of(opener).base == public
    await net.raw(base, origin="https://club.example")


@needs_numba
async def test_tables_share_the_processes_of_compiled_bots(net, monkeypatch):
    monkeypatch.setitem(LEVELS, "greedy", LEVELS["greedy"]._replace(compiled=True))
    started, start = [], Process.start
    monkeypatch.setattr(Process, "start", lambda *a, **k: started.append(a) or start(*a, **k))
    _club, base = await net.club(bot_processes=1)
    openers = [await net.closing(open_on(base, plan("human,greedy"), bot="easy")) for _ in range(3)]
    await play_all(*openers, bot="random")
    assert len(started) == 1
    assert {opener.replay.header.players[1].bot for opener in openers} == {"greedy"}
