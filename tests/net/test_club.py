"""A club: its members, their lists and games, and what nobody else may have of those."""

import io
import sqlite3
import zipfile
from contextlib import closing
from typing import get_args

import aiohttp
import pytest
from msgspec import to_builtins

from durak_tui.match.seating import Listen
from durak_tui.net.client.club import call
from durak_tui.net.client.joining import join, knock, open_on
from durak_tui.net.server import desk, reviews
from durak_tui.protocol import club
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import Link
from durak_tui.protocol.lobby import ClaimSeat, Handover, Stage
from durak_tui.protocol.messages import Play, Say
from durak_tui.replay.reader import read_bytes
from durak_tui.storage.paths import database_path
from tests.net.club import DAY, challenge, enrol, front, later, open_table, played, visit
from tests.net.support import LOOPBACK, ending, link_of, plan, port_of, stored_replay, until
from tests.net.test_playing import resign

Code = NetErrorCode


@pytest.fixture
async def three(net):
    server, base = await net.club()
    return server, *[await enrol(base, name) for name in ("Ana", "Boris", "<b>Vera")]


async def refused(asking):
    with pytest.raises(NetError) as caught:
        await asking
    return caught.value.reason


def everything_stored():
    with closing(sqlite3.connect(database_path())) as db:
        tables = [
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        own = set(tables) - {"seats", "memberships"}  # Here the guests share the server's folder.
        return repr([db.execute(f"SELECT * FROM {name}").fetchall() for name in own])


async def test_a_device_is_added_once_and_signed_out_even_at_a_table(net, three, caplog):
    caplog.set_level("DEBUG")
    _server, ana, boris, _vera = three
    for name in ("\u0410na", "\u200b", "Former member"):
        assert await refused(enrol(ana.base, name)) is Code.NAME_TAKEN
    code = (await call(ana, club.AddDevice(), club.LinkCode)).code
    assert await refused(knock(Link(ana.base, code))) is Code.CLUB_LINK
    assert await refused(enrol(ana.base, "Olga", code)) is Code.CODE_SPENT
    assert not {ana.secret, code} & {s for s in (ana.secret, code) if s in everything_stored()}
    phone = ana._replace(secret=(await call(ana.base, club.SignIn(code), club.SignedIn)).secret)
    assert await refused(call(ana.base, club.SignIn(code), club.SignedIn)) is Code.CODE_SPENT

    own, theirs = await challenge(net, ana, boris)
    seat = await visit(net, phone, link_of(own))
    assert (seat.now.view.hand, await ending(own)) == (own.now.view.hand, Code.SECOND_WINDOW)
    assert await seat.arrange(Handover())
    lost = (await call(ana, club.GetDevices(), club.DeviceList)).devices[1]
    await call(boris, club.SignOut(lost.id), club.Acknowledged)
    assert (await front(phone)).name == "Ana"
    await call(ana, club.SignOut(lost.id), club.Acknowledged)
    assert await ending(seat) is await refused(front(phone)) is Code.SIGNED_OUT
    raw = await net.raw(ana.base)  # What the device was told of its seat opens nothing.
    assert (await raw.hello(link_of(own).code, secret=seat.seat.secret))["you"] == "looking"
    assert await (await net.closing(knock(link_of(theirs)))).arrange(ClaimSeat(0))
    assert not any(each in caplog.text for each in (ana.secret, code, link_of(own).code))


async def test_a_closed_club_takes_the_invited_and_still_seats_guests(net, three):
    server, ana, *_ = three
    server.desk.members.set_closed(True)
    assert await refused(enrol(ana.base, "Olga")) is Code.INVITED_ONLY
    assert await refused(open_on(ana.base, plan())) is Code.MEMBERS_ONLY
    code = server.desk.members.new_pass(None, DAY)
    assert await refused(enrol(ana.base, "Ana", code)) is Code.NAME_TAKEN
    with later(DAY):
        assert await refused(enrol(ana.base, "Olga", code)) is Code.CODE_SPENT
    assert (await enrol(ana.base, "Olga", code)).name == "Olga"
    assert (await net.guest(await open_table(ana))).lobby.you == 1


async def test_challenges_open_tables_and_an_organiser(net, three):
    _server, ana, boris, vera = three
    assert await refused(open_table(ana, challenge="Nobody")) is Code.NO_SUCH_MEMBER
    link = await open_table(ana, challenge="boris")
    assert [len((await front(each)).to_move) for each in (ana, boris, vera)] == [0, 1, 0]
    assert await refused(join(link, "Boris")) is Code.TABLE_FULL
    assert await refused(call(vera, club.Withdraw(link.code), club.Acknowledged))
    await call(boris, club.Withdraw(link.code), club.Acknowledged)
    assert (await front(ana)).tables == ()

    await open_table(ana)
    link = await open_table(vera, plan("friend,friend"), listed=True)
    assert [table.code for table in (await front(boris)).open] == [link.code]
    await (await visit(net, ana, link)).leave()
    seats = [await visit(net, each, link) for each in (boris, ana)]
    now = await until(seats[0], lambda _now: True)
    assert [[t.stage for t in (await front(vera)).tables], (await front(ana)).open] == [
        ["playing"],
        (),
    ]
    assert [bool((await front(each)).to_move) for each in (boris, ana)] == [
        now.to_move == seat for seat in (0, 1)
    ]


async def test_a_slow_game_times_out_asleep_and_gives_a_day_after_a_stop(net, three):
    server, ana, boris, _vera = three
    seats = await challenge(net, ana, boris, plan(clock=2 * DAY))
    link = link_of(seats[0])
    for seat in seats:
        await seat.aclose()

    async def moves_after(days):
        await server.tidy(later=1000)
        assert not server.awake
        with later(days * DAY):
            await server.tidy()
            for room in server.awake.values():
                await room.match.runner.settled()
                await room.match.runner.settled()
        return stored_replay(link).move_count

    assert [await moves_after(days) for days in (1.9, 2.1, 4)] == [0, 1, 1]
    await server.aclose()
    with later(30 * DAY):
        server, _base = await net.club(Listen(port=port_of(link), bind=LOOPBACK))
    assert [await moves_after(days) for days in (30, 30.9, 31.1)] == [1, 1, 2]


async def test_a_guest_of_release_1_1_is_not_shown_a_clock_that_it_cannot_read(net, three):
    link = await open_table(three[1], plan(clock=14 * DAY))
    told = [
        (await (await net.raw(link.base)).hello(link.code, **hello))["clock"]
        for hello in ({}, {"window": "w"}, {"window": "w", "slow": True})
    ]
    assert told == [14 * DAY, None, 14 * DAY]


async def test_the_archive_rates_and_is_its_players_own_until_one_shares_it(net, three):
    _server, ana, boris, vera = three
    game = await played(net, ana, boris)
    await played(net, ana, boris)
    standings = await call(ana, club.GetStandings(), club.Standings)
    assert [(row.name, row.rating) for row in standings.table] == [("Boris", 1531), ("Ana", 1469)]
    assert standings.rivals == (club.Rival("Boris", 0, 0, 2),)
    assert [each.change for each in (await front(ana)).finished] == [-15, -16]
    assert [each.id for each in (await front(ana, before=game + 1)).finished] == [game]
    with zipfile.ZipFile(io.BytesIO(await call(ana, club.GetAllGames(), bytes))) as folder:
        assert [read_bytes(folder.read(name)).finished for name in folder.namelist()] == [True] * 2

    for ask in (club.GetGame(game), club.OpenReview(game), club.GetGame(game, "")):
        for who in (vera, ana.base):
            assert await refused(call(who, ask, object)) is Code.NO_SUCH_GAME
    assert await refused(call(vera, club.ShareGame(game), object)) is Code.NO_SUCH_GAME
    code = (await call(ana, club.ShareGame(game), club.LinkCode)).code
    assert await call(ana.base, club.GetGame(game, code), club.GameFile)
    assert await refused(call(ana.base, club.GetGame(game + 1, code), object)) is Code.NO_SUCH_GAME
    await call(boris, club.ShareGame(game, on=False), club.Acknowledged)
    assert await refused(call(ana.base, club.GetGame(game, code), object)) is Code.NO_SUCH_GAME


async def test_no_call_works_for_a_stranger_or_from_another_origin(three):
    _server, ana, *_ = three
    given = {"game": 1, "code": "0" * 12, "name": "Eve"}
    async with aiohttp.ClientSession(ana.base) as session:
        for kind in get_args(club.MemberCall | club.PublicCall):
            ask = kind(**{key: given[key] for key in kind.__struct_fields__ if key in given})
            body, evil = {"ask": to_builtins(ask)}, {"Origin": "http://evil.test"}
            for keys, headers in (
                ({}, {}),
                ({"member": "0" * 32}, {}),
                ({"member": ana.secret}, evil),
            ):
                async with session.post("club", json=body | keys, headers=headers) as answer:
                    assert answer.status == 403, (ask, keys)
        for data, status in ((b"\xff{", 400), (b'{"ask": {"type": "x"}}', 400), (bytes(5000), 413)):
            async with session.post("club", data=data) as answer:
                assert answer.status == status
        for ticket in ("", "9999999999-00", "é-"):
            cookie = {"Cookie": f"ticket={ticket}"}
            async with session.get("game/1", headers=cookie, allow_redirects=False) as answer:
                assert answer.headers["Location"] == "../#game-1"
    assert (await front(ana)).name == "Ana"


async def test_each_limit_refuses_in_words(net, monkeypatch):
    for name, most in (("MEMBERS_AN_HOUR", 2), ("CALLS_A_MINUTE", 9)):
        monkeypatch.setattr(desk, name, most)
    monkeypatch.setattr(reviews, "MOST_EACH", 0)
    _server, base = await net.club()
    ana, boris = await enrol(base, "Ana"), await enrol(base, "Boris")
    assert await refused(enrol(base, "Vera")) is Code.TOO_MANY_MEMBERS
    game = await played(net, ana, boris)
    assert await refused(call(ana, club.OpenReview(game), object)) is Code.TOO_MANY_REVIEWS
    for _ in range(10):
        await open_table(ana, challenge="Boris")
    assert await refused(open_table(ana, challenge="Boris")) is Code.TOO_MANY_GAMES
    for _ in range(8):
        await front(ana)
    assert await refused(front(ana)) is Code.TOO_MANY_CALLS
    assert len((await front(boris)).to_move) == 10


async def test_a_member_who_leaves_is_named_nowhere_and_a_bot_plays_on(net, three):
    _server, ana, boris, _vera = three
    game = await played(net, boris, ana)
    await open_table(boris, challenge="Ana")
    own, theirs = await challenge(net, ana, boris, plan(clock=DAY))
    await theirs.send(Say("I am Boris"), theirs.now.serial)
    await call(boris, club.LeaveClub(), club.Acknowledged)
    assert await ending(theirs) is Code.SIGNED_OUT
    now = await until(own, lambda now: now.players[1].stand_in and now.legal)
    assert await own.send(Play(now.legal[0]), now.serial) is None
    await resign(own)
    await until(own, lambda now: now.finished)
    assert "Boris" not in everything_stored()
    text = (await call(ana, club.GetGame(game), club.GameFile)).text
    assert read_bytes(text.encode()).header.players[0].name == "Former member"
    assert ((await front(ana)).tables, len((await front(ana)).finished)) == ((), 2)
    assert own.lobby.stage is Stage.OVER
    assert (await front(await enrol(ana.base, "Boris"))).finished == ()
