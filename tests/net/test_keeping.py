"""Whatever happens to a process or a disk, everybody ends with the game."""

import asyncio
import json
import os
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from durak_tui.engine.events import Moved
from durak_tui.engine.moves import Resign
from durak_tui.files.errors import WriteError, WriteFault
from durak_tui.learn.own_games import WinCount
from durak_tui.learn.stats import result_after
from durak_tui.match import presence
from durak_tui.match.open_replay import annotate
from durak_tui.net.client.joining import join, own_seat, watch
from durak_tui.net.hosting import reopen
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Start
from durak_tui.protocol.messages import NextRound, Play, Rematch, StandIn
from durak_tui.replay.reader import read_bytes, read_file
from durak_tui.storage.games import game_to_resume, save_new, saved_games, seat_of, seats_owed
from durak_tui.storage.settings import Settings
from tests.net.support import ending, first, link_of, plan, play_all, stored_replay, until
from tests.net.test_playing import resign
from tests.support import saved_library, series


def store_fails():
    full = WriteError(WriteFault.UNWRITABLE, "full")
    return patch("durak_tui.storage.tables._save", side_effect=full)


@contextmanager
def files_fail():
    with patch.object(os, "fsync", side_effect=OSError(28, "No space left on device")):
        yield


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr("durak_tui.match.runner._RETRY_SECONDS", 0.01)


async def test_a_guest_who_missed_the_end_gets_the_file_when_the_host_resumes(net):
    host, guest = await net.started()
    await guest.aclose()
    await resign(host)
    await host.aclose()
    assert (game_to_resume(), seats_owed(host.seat)) == (host.path, {1})
    again = await net.closing(reopen(seat_of(host.path)))
    back = await net.guest(link_of(host), seat=own_seat(link_of(host)))
    await again.linger(60)
    assert (back.path, back.path.read_bytes()) == (guest.path, host.path.read_bytes())
    assert not seats_owed(host.seat)


async def test_a_guest_who_missed_the_end_and_a_rematch_gets_both_games(net, monkeypatch):
    monkeypatch.setattr(presence, "STAND_IN_AFTER", 0)
    host, guest = await net.started()
    await guest.aclose()
    now = await until(host, lambda now: now.players[1].replaceable)
    await host.send(StandIn(1), now.serial)
    await resign(host)
    missed = host.path
    await host.send(Rematch(), host.now.serial)
    await until(host, lambda now: not now.finished)
    back = await net.closing(reopen(guest.seat))
    assert guest.path.read_bytes() == missed.read_bytes()
    await play_all(host, back)
    assert back.path.read_bytes() == host.path.read_bytes()
    assert len(saved_games()) == 4


async def test_a_lobby_outlasts_its_hosts_program(net):
    host = await net.host(plan("human,friend,friend"))
    guest = await net.guest(link_of(host))
    await host.aclose()
    again = await net.closing(reopen(seat_of(host.path)))
    await play_all(again, guest, await net.guest(link_of(host), "Vera"))
    assert guest.path.read_bytes() == host.path.read_bytes()


async def test_a_table_waits_for_its_disk_and_nobody_hears_of_the_move(net):
    host, guest = await net.started(plan(clock=600))
    mover = host if host.now.legal else guest
    move = mover.now.legal[0]
    with store_fails():
        sending = asyncio.create_task(mover.send(Play(move), mover.now.serial))
        late = await net.closing(watch(link_of(host)))
        for client in (host, guest, late):
            now = await until(client, lambda now: now.stalled)
            assert (now.view.history, now.legal, now.actions) == ((), (), ())
            assert not any(left.running for left in now.clocks)
            assert not [e for e in (await first(client.updates())).events if isinstance(e, Moved)]
        assert not sending.done()
    assert await sending is None
    for client in (host, guest, late):
        assert (await until(client, lambda now: now.saved)).view.history == (move,)


async def test_neither_an_ending_nor_a_rematch_is_told_before_it_is_saved(net):
    host, guest = await net.started()
    with store_fails():
        sending = asyncio.create_task(host.send(Play(Resign(0)), host.now.serial))
        assert not (await until(guest, lambda now: now.stalled)).finished
        assert guest.lobby.stage == "playing"
    await sending
    await until(guest, lambda now: now.finished)
    await guest.send(Rematch(), guest.now.serial)
    with store_fails():
        sending = asyncio.create_task(host.send(Rematch(), host.now.serial))
        assert (await until(guest, lambda now: now.stalled)).finished
    await sending
    await until(guest, lambda now: not now.finished)


async def test_a_deal_that_cannot_be_saved_is_not_made(net):
    host = await net.host()
    await net.guest(link_of(host))
    with store_fails():
        assert await host.arrange(Start())
    assert (host.lobby.stage, host.net_error.reason) == ("waiting", NetErrorCode.CANNOT_SAVE)
    assert await host.arrange(Start()) is None


async def test_a_guest_says_kept_only_once_it_has_the_file(net, tmp_path):
    host, guest = await net.started()
    with files_fail():
        await resign(guest, host)
    assert guest.save_error and guest.unsaved[0].finished
    await host.save_again()
    assert seats_owed(host.seat) == {1}
    await guest.save_again(tmp_path / "elsewhere.jsonl")
    await host.linger(60)
    assert (guest.save_error, seats_owed(host.seat)) == (None, set())
    assert (tmp_path / "elsewhere.jsonl").read_bytes() == host.path.read_bytes()


async def test_notes_stay_with_whoever_wrote_them(net):
    clients = await net.started(plan(target=2))
    await resign(*clients)
    for client, text in zip(clients, ("the host's", "the guest's"), strict=True):
        await client.aclose()
        annotate(client.path, read_file(client.path), 1, text)
    again = [await net.closing(reopen(seat_of(client.path))) for client in clients]
    await play_all(*again)
    assert [[note.text for note in read_file(client.path).notes] for client in clients] == [
        ["the host's"],
        ["the guest's"],
    ]
    assert read_file(clients[0].path).header == stored_replay(link_of(clients[0])).header


async def test_a_file_is_known_by_its_game_and_not_by_its_name(net, tmp_path):
    host = await net.host(output=tmp_path / "game.jsonl")
    await host.aclose()
    moved = host.path.rename(tmp_path / "moved.jsonl")
    host.path.write_bytes(series().dealt().to_bytes())
    assert (seat_of(host.path), seat_of(moved).path) == (None, moved)


async def test_a_table_that_leads_nowhere_comes_after_every_other_game(net, tmp_path):
    solo = save_new(series().dealt())
    solo.close()
    os.utime(solo.path, (1, 1))
    host = await net.host(output=tmp_path / "host.jsonl")
    guest = await net.guest(link_of(host))
    await host.arrange(Start())
    for client in (guest, host):
        await client.aclose()
    assert game_to_resume() == guest.path
    with pytest.raises(NetError):
        await reopen(guest.seat)
    assert game_to_resume() == solo.path
    solo.path.unlink()
    assert game_to_resume() == guest.path


async def test_what_a_watcher_saw_is_no_game_to_resume(net, tmp_path, monkeypatch):
    host, guest = await net.started(plan(target=2))
    await resign(host, guest)
    monkeypatch.setenv("DURAK_TUI_HOME", str(tmp_path / "watcher"))
    watcher = await watch(link_of(host))
    await first(watcher.updates())
    await watcher.aclose()
    assert (len(saved_games()), game_to_resume()) == (1, None)
    assert result_after(saved_games()[0], saved_library(), Settings(name="Ana")) is None


async def test_no_command_on_the_hosts_machine_shows_the_round_being_played(net, durak):
    host, guest = await net.started(plan(target=2))
    await resign(host, guest)
    for client in (host, guest):
        await client.send(NextRound(), client.now.serial)
    await until(host, lambda now: now.round == 2)
    seed = stored_replay(link_of(host)).header.seed
    found = json.loads(durak("verify", "--json", host.path).out)
    assert (found["rounds"], found["hands"]) == (1, None)
    assert "Round 2" not in durak("export", host.path).out
    shared = read_bytes(durak("share", host.path).data)
    assert (len(shared.rounds), shared.header.seed != seed) == (1, True)


async def test_a_seats_secret_goes_to_no_new_address_unasked(net):
    host, guest = await net.started()
    await guest.aclose()
    relay, link = await net.relayed(link_of(host))
    with pytest.raises(NetError) as caught:
        await join(link, "Guest 0", own_seat(link), bot="greedy")
    assert (caught.value.reason, relay.cut()) == (NetErrorCode.NEW_ADDRESS, False)


async def test_those_who_have_the_finished_game_are_told_that_the_table_is_closed(net):
    host, guest = await net.started()
    await resign(host, guest)
    await host.linger(60)
    await host.aclose()
    assert await ending(guest) is NetErrorCode.TABLE_CLOSED


@pytest.mark.parametrize("name", ["Player", "Ana"])
async def test_each_of_two_people_of_one_name_gets_their_own_result(net, name):
    host = await net.host(plan(name=name))
    guest = await net.guest(link_of(host), name)
    await host.arrange(Start())
    await first(host.updates())
    await resign(host, guest)
    names = [chair.name for chair in host.lobby.chairs]
    settings = Settings(name=name, other_names=tuple(names))
    results = [result_after(each.path, saved_library(), settings).friends for each in (host, guest)]
    assert results == [{names[1]: WinCount(0, 1)}, {names[0]: WinCount(1, 0)}]
