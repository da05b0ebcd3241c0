"""Among real people: removal, links that change, other devices, and changing who plays."""

import aiohttp
import pytest
from yarl import URL

from durak_tui.engine.events import Dealt
from durak_tui.match import presence
from durak_tui.net.client.joining import join, knock, open_on, own_seat, watch
from durak_tui.net.hosting import reopen
from durak_tui.net.server import room_lobby
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import dashed
from durak_tui.protocol.lobby import (
    ClaimSeat,
    Fill,
    Handover,
    NewLink,
    Private,
    Regroup,
    Remark,
    Remove,
    Stage,
    Start,
    TakeOver,
    Vouch,
)
from durak_tui.protocol.messages import NextRound, Said, Say, StandIn
from durak_tui.replay.reader import read_file
from durak_tui.storage.settings import load_settings
from tests.net.support import ending, first, link_of, plan, play_all, until
from tests.net.test_playing import resign


async def refusal(opening):
    with pytest.raises(NetError) as caught:
        await (await opening).aclose()
    return caught.value.reason


async def test_removal_lasts_until_the_link_is_changed_and_the_old_link_keeps_only_seats(net):
    host = await net.host(plan("human,friend,friend"))
    old = link_of(host)
    boris, vera = [await net.guest(old, name) for name in ("Boris", "Vera")]
    await vera.arrange(Handover())
    spare = old._replace(code=vera.lobby.handover)
    await host.arrange(Remove(2))
    assert await ending(vera) is NetErrorCode.REMOVED
    for again in (
        join(old, "Other", own_seat(old, "Vera")),
        join(old, "vеra"),
        watch(old, None, "Vera"),
    ):
        assert await refusal(again) is NetErrorCode.REMOVED

    lurker = await net.closing(watch(old))
    assert await boris.arrange(NewLink())
    assert await host.arrange(NewLink()) is None
    assert await ending(lurker) is NetErrorCode.LINK_CHANGED
    assert link_of(lurker) == old != link_of(host)
    assert await refusal(knock(old)) is NetErrorCode.LINK_CHANGED
    raw = await net.raw(old.base)
    await raw.send("hello", protocol=1, code=spare.code)
    assert await raw.refusal() == "link_changed" and link_of(host).code not in "".join(raw.frames)
    await first(boris.lobbies(), lambda lobby: lobby.code != old.code)
    await boris.aclose()
    assert (await net.closing(reopen(own_seat(link_of(host), "Boris")))).lobby.you == 1
    assert (await net.guest(link_of(host), "Vera")).lobby.you == 2


async def test_a_served_table_wakes_at_its_new_link(net):
    club, base = await net.club()
    ana = await open_on(base, plan())
    await ana.arrange(NewLink())
    await ana.aclose()
    await club.tidy(later=1000)
    assert (await net.guest(link_of(ana))).lobby.you == 1


async def test_watchers_are_named_to_all_and_can_be_turned_off(net):
    host, guest = await net.started()
    watcher = await net.closing(watch(link_of(host), None, "Olga"))
    await first(guest.lobbies(), lambda lobby: lobby.watching == ("Olga",))
    await host.arrange(Private(on=True))
    assert await ending(watcher) is NetErrorCode.NO_WATCHING
    assert await refusal(watch(link_of(host))) is NetErrorCode.NO_WATCHING


async def test_a_seat_moves_to_another_device_once(net, monkeypatch, tmp_path):
    host, guest = await net.started()
    assert await host.arrange(Handover())
    assert await guest.arrange(Handover()) is None
    link = link_of(guest)._replace(code=guest.lobby.handover)
    assert host.lobby.handover is None
    monkeypatch.setenv("DURAK_TUI_HOME", str(tmp_path / "phone"))
    phone = await net.closing(knock(link))
    assert phone.now.view.hand == guest.now.view.hand
    assert await ending(guest) is NetErrorCode.SECOND_WINDOW
    assert await refusal(knock(link)) is NetErrorCode.WRONG_CODE
    await phone.aclose()
    assert (await net.closing(reopen(own_seat(link_of(host))))).lobby.you == 1


async def test_somebody_who_is_readmitted_sees_no_hand_that_was_dealt_to_the_old_secret(net):
    host, lost = await net.started(plan(target=2, deck=24))
    await lost.aclose()
    claimant = await net.closing(knock(link_of(host)))
    assert await claimant.arrange(ClaimSeat(0))
    assert await claimant.arrange(ClaimSeat(1)) is None
    assert await claimant.arrange(Vouch(1, agree=True))
    await host.arrange(Vouch(1, agree=True))
    await until(host, lambda now: now.players[1].stand_in)
    assert (claimant.lobby.you, claimant.now) == ("looking", None)
    await resign(host)
    assert (await first(claimant.updates())).now.durak == (0,)
    assert await refusal(reopen(lost.seat)) is NetErrorCode.REMOVED
    await play_all(host, claimant)
    assert claimant.path.read_bytes() == host.path.read_bytes()


async def test_a_claim_falls_to_one_refusal_or_to_the_owners_return(net):
    host, lost = await net.started()
    await lost.aclose()
    claimant = await net.closing(knock(link_of(host)))
    await claimant.arrange(ClaimSeat(1))
    await host.arrange(Vouch(1, agree=False))
    assert host.lobby.claim is None
    await claimant.arrange(ClaimSeat(1))
    await host.arrange(Vouch(1, agree=True))
    back = await net.closing(reopen(lost.seat))
    await resign(host)
    await until(back, lambda now: now.finished)
    assert (host.lobby.claim, claimant.lobby.you, back.ended) == (None, "looking", False)


async def test_a_lobby_whose_opener_has_gone_is_taken_over(net, monkeypatch):
    monkeypatch.setattr(room_lobby, "STAND_IN_AFTER", 0.05)
    _club, base = await net.club()
    ana = await open_on(base, plan())
    boris = await net.guest(link_of(ana))
    assert await boris.arrange(TakeOver())
    await ana.aclose()
    await first(boris.lobbies(), lambda lobby: lobby.allows(TakeOver()))
    for change in (TakeOver(), Remove(0), Fill(0, "easy"), Start()):
        assert await boris.arrange(change) is None


async def test_the_players_change_between_two_series_and_all_keep_their_games(net, monkeypatch):
    monkeypatch.setattr(presence, "STAND_IN_AFTER", 0)
    host, boris = await net.started()
    assert await host.arrange(Regroup())
    await boris.aclose()
    await host.send(StandIn(1), (await until(host, lambda now: now.players[1].replaceable)).serial)
    await resign(host)
    await until(host, lambda now: now.finished)
    earlier = host.path
    assert (await net.closing(knock(link_of(host)))).lobby.score == (0, 1)
    for change in (Regroup(), Remove(1)):
        assert await host.arrange(change) is None
    vera = await net.guest(link_of(host), "Vera")
    await play_all(host, vera)
    assert read_file(host.path).header.players[1].name == "Vera"
    assert vera.path.read_bytes() == host.path.read_bytes()
    assert await refusal(reopen(boris.seat)) is NetErrorCode.REMOVED
    assert boris.path.read_bytes() == earlier.read_bytes()


async def test_the_lobbys_chat_outlasts_a_restart_and_goes_on_at_the_table(net):
    host = await net.host(plan(target=2))
    guest = await net.guest(link_of(host))
    assert await guest.arrange(Say("hi [/]")) is None
    assert (await net.closing(knock(link_of(host)))).lobby.chat == ()
    await host.aclose()
    host = await net.closing(reopen(host.seat))
    assert host.lobby.chat == (Remark("Boris", "hi [/]"),)
    await host.arrange(Start())
    await resign(host)
    await host.send(Say("oh"), host.now.serial)
    await host.send(NextRound(), host.now.serial)
    await host.aclose()
    host = await net.closing(reopen(host.seat))
    events = (await first(host.updates())).events
    assert host.lobby.stage is Stage.PLAYING
    assert isinstance(events[1], Dealt)
    assert [e for e in events if isinstance(e, Said)] == [Said(1, "hi [/]"), Said(0, "oh")]


@pytest.mark.parametrize("path", ["%23{}", "{}", "/{}", "{}/", "%2523{}?utm_source=chat"])
async def test_a_link_that_lost_its_hash_is_sent_on_to_the_table(net, path):
    link = link_of(await net.host())
    async with (
        aiohttp.ClientSession() as session,
        session.get(link.base + path.format(dashed(link.code)), allow_redirects=False) as answer,
    ):
        assert str(answer.url.join(URL(answer.headers["Location"]))) == str(link)


def test_a_name_given_on_joining_is_remembered_by_a_user_who_had_none(durak):
    for name in ("Vera", "Other"):
        durak("join", "http://127.0.0.1:1/#7KQM-3XHD-9BTF", "--name", name)
    assert load_settings()[0].name == "Vera"
