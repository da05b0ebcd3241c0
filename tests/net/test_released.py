"""What version 1.1 stored beside a replay, and said over the line, must always be understood."""

import json
import shutil
from contextlib import closing
from unittest.mock import patch

import pytest

from durak_tui.engine.moves import Resign
from durak_tui.match.seating import Listen
from durak_tui.net.client.joining import own_seat, trusting
from durak_tui.net.hosting import reopen
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import Link
from durak_tui.protocol.lobby import Start
from durak_tui.protocol.messages import Play
from durak_tui.replay.reader import read_bytes, read_file
from durak_tui.replay.record import PlacedNote
from durak_tui.storage import migration
from durak_tui.storage.games import saved_games, seat_of
from durak_tui.storage.paths import games_folder, old_table_file
from durak_tui.storage.tables import TableStore
from tests.benchmarks.wire_fuzz import follow
from tests.net.support import link_of, plan, stored_replay, until
from tests.support import DATA, series

SAMPLES = DATA / "version-1.1" / "friends"
FROM_HOST = (SAMPLES / "from-host.jsonl").read_bytes().splitlines()
FROM_GUEST = (SAMPLES / "from-guest.jsonl").read_bytes().splitlines()


def stored(name, folder):
    folder.mkdir(parents=True, exist_ok=True)
    path = shutil.copyfile(SAMPLES / f"{name}.jsonl", folder / f"{name}.jsonl")
    shutil.copyfile(SAMPLES / f"{name}.table", old_table_file(path))
    return path


def joined(name, folder, home):
    """A guest's files, with the pointer by which a link found them."""
    (home / "joined").mkdir(parents=True)
    (home / "joined" / "0123").write_bytes(bytes(path := stored(name, folder)))
    return path


async def back_in_seat(net, link):
    """The samples' port cannot be had again, so the guest agrees to the new one."""
    return await net.guest(link, seat=trusting(link, own_seat(link)))


async def test_a_stored_table_opens_and_a_stored_seat_is_found_at_it(net, home, tmp_path):
    hosted, path = stored("hosted", tmp_path), joined("joined", tmp_path, home)
    host = await net.closing(reopen(seat_of(hosted), moved=Listen(port=0)))
    now = await until(host, lambda _now: True)
    assert (link_of(host).code, host.lobby.clock, now.round) == ("YA5YZRXPJJD3", 1, 2)
    assert (now.clocks[0].reserve, now.players[2].stand_in) == (0, "medium")
    guest = await back_in_seat(net, link_of(host))
    assert (guest.lobby.you, guest.path, len(guest.replay.rounds)) == (1, path, 1)
    assert not [*tmp_path.glob(".*.table"), *home.glob("joined")]


@pytest.mark.parametrize(("stage", "moves"), [("lobby", 0), ("over", 1)])
async def test_a_stored_lobby_and_a_finished_table_keep_their_seats(net, home, stage, moves):
    hosted, path = (
        stored(f"hosted-{stage}", games_folder()),
        joined(f"joined-{stage}", games_folder(), home),
    )
    host = await net.closing(reopen(seat_of(hosted), moved=Listen(port=0)))
    guest = await back_in_seat(net, link_of(host))
    assert (guest.lobby.you, guest.path, read_file(path).move_count) == (1, path, moves)
    assert set(saved_games()) == {hosted, path}


async def test_served_tables_keep_their_links_seats_and_moves(net, home):
    paths = [stored(f"served-{stage}", home / "served") for stage in ("lobby", "playing")]
    (home / "served" / "torn.jsonl").write_text("{")
    (home / "served" / ".torn.jsonl.table").write_text("{")
    _club, base = await net.club()
    assert sorted(path.name for path in home.glob("served/*")) == [
        ".torn.jsonl.table",
        "torn.jsonl",
    ]
    for path in paths:
        keys = json.loads((SAMPLES / f"{path.stem}.table").read_bytes())
        lobby = await (await net.raw(base)).hello(keys["code"], secret=keys["sitters"][1]["secret"])
        assert lobby["you"] == 1
        assert (
            stored_replay(Link(base, keys["code"])).to_bytes() == (SAMPLES / path.name).read_bytes()
        )
    with closing(TableStore()) as store:
        assert store.served_port() == keys["listen"]["port"]


def test_a_command_shows_no_live_round_of_a_table_that_is_yet_to_be_carried_over(durak, tmp_path):
    found = json.loads(durak("verify", "--json", stored("hosted", tmp_path)).out)
    assert (found["rounds"], found["hands"]) == (1, None)


async def test_the_hosts_notes_are_kept_for_the_host_alone(net, tmp_path):
    path = stored("hosted", tmp_path)
    mine = [PlacedNote(1, 1, "on a finished round"), PlacedNote(2, 1, "on the live one")]
    path.write_bytes(read_file(path).with_notes(mine).to_bytes())
    host = await net.closing(reopen(seat_of(path), moved=Listen(port=0)))
    now = await until(host, lambda _now: True)
    await host.send(Play(Resign(0)), now.serial)
    await until(host, lambda now: now.durak is not None)
    assert read_file(path).notes == mine
    assert [note.text[:15] for note in stored_replay(link_of(host)).notes] == ["Guest 1 is away"]


@pytest.mark.parametrize("step", ["keep_seat", "record_seat", "as_write_error"])
def test_a_migration_that_is_stopped_goes_on_later(tmp_path, step):
    path, before = stored("hosted", tmp_path), (SAMPLES / "hosted.jsonl").read_bytes()
    with (
        patch.object(migration, step, side_effect=KeyboardInterrupt),
        pytest.raises(KeyboardInterrupt),
    ):
        seat_of(path)
    assert stored_replay(seat_of(path)).to_bytes() == before
    assert len(read_file(path).rounds) == 1


@pytest.mark.parametrize("name", ["hosted", "joined"])
def test_a_hidden_file_that_outlived_its_replay_captures_no_other_game(tmp_path, name):
    path, game = stored(name, tmp_path), series().dealt().to_bytes()
    path.write_bytes(game)
    assert (seat_of(path), path.read_bytes()) == (None, game)


@pytest.mark.parametrize(
    ("old", "new"),
    [("{", ""), ('"version":1', '"version":2'), ('"opener":0', '"opener":3'), ("[0,", "[-1,")],
)
def test_damaged_keys_are_named_and_left_as_they_are(tmp_path, old, new):
    hidden = old_table_file(path := stored("hosted", tmp_path))
    hidden.write_text(damaged := hidden.read_text().replace(old, new, 1))
    with pytest.raises(NetError) as caught:
        seat_of(path)
    assert (caught.value.reason, caught.value.detail) == (NetErrorCode.DAMAGED_KEYS, str(hidden))
    assert hidden.read_text() == damaged


async def test_a_guest_follows_a_host_of_protocol_1_and_skips_what_is_added():
    added = [frame.replace(b'"type"', b'"new":[1],"type"', 1) for frame in FROM_HOST]
    reason, updates = await follow([*added[:6], b'{"type":"new"}', *added[6:]])
    assert (reason, len(updates), updates[-1].now.finished) == (NetErrorCode.LINE_DOWN, 8, True)


@pytest.mark.parametrize(
    "offer", [{"type": "attack", "seat": 1, "cards": ["KS"]}, {"type": "exchange", "seat": 1}]
)
@pytest.mark.parametrize("in_the_view_too", [False, True])
async def test_a_guest_refuses_an_offer_that_does_not_fit_its_view(offer, in_the_view_too):
    update = json.loads(FROM_HOST[4])  # The other seat is to lead.
    update["now"]["legal"], update["now"]["view"]["legal"] = [offer], [offer] * in_the_view_too
    assert await follow([*FROM_HOST[:4], json.dumps(update)]) == (NetErrorCode.GARBLED, [])


def _holds(new, old):
    """Whether `new` says all that `old` did, apart from what depends on the time."""
    if isinstance(old, dict):
        timeless = old.keys() - {"serial", "clocks", "secret"}
        return old.keys() <= new.keys() and all(_holds(new[key], old[key]) for key in timeless)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(_holds, new, old))
    return new == old


async def test_a_guest_of_protocol_1_is_told_what_it_was_told_then(net):
    then, (hello, sit, *commands, _kept) = [
        list(map(json.loads, frames)) for frames in (FROM_HOST, FROM_GUEST)
    ]
    game = read_bytes(next(m for m in then if m["type"] == "file")["text"].encode())
    with patch("durak_tui.storage.open_table.new_deal_secret", lambda: game.header.seed):
        host = await net.host(plan(deck=24, clock=600))
    raw, link = await net.raw(link_of(host).base), link_of(host)
    await raw.socket.send_json(hello | {"code": link.code})
    await raw.socket.send_json(sit)
    while (await raw.next("lobby"))["you"] != 1:
        pass
    await host.arrange(Start())
    await until(host, lambda _now: True)
    await raw.next("update")
    for message in commands:
        move = game.rounds[0].moves[len(host.now.view.history)]
        if message["id"] > 3 and move.seat == 0:  # The first three came before the host's lead.
            await host.send(Play(move), host.now.serial)
        await raw.socket.send_json(message | {"seen": host.now.serial})
        await raw.next("answer")
    while not any('"type":"file"' in frame for frame in raw.frames):
        await raw.receive()
    for kind in ("welcome", "lobby", "update", "answer"):
        now = [message for message in map(json.loads, raw.frames) if message["type"] == kind]
        assert _holds(now, [message for message in then if message["type"] == kind]), kind
