"""The screens of a table with friends, against real hosts and guests on loopback."""

import asyncio

import pytest
from textual import events

from durak_tui.cli.screen import say_where_kept
from durak_tui.engine.moves import Resign
from durak_tui.net.client.joining import join
from durak_tui.protocol.links import dashed, read_link
from durak_tui.protocol.lobby import Regroup, Remove, Start
from durak_tui.protocol.messages import Pause, Phrase, Play, Rematch, Said, Say
from durak_tui.render.qr import qr_lines
from durak_tui.replay.reader import read_file
from durak_tui.replay.share import from_code
from durak_tui.storage.games import saved_games, seat_of
from durak_tui.storage.memberships import memberships
from durak_tui.text.cards import card_text
from durak_tui.text.language import ENGLISH
from durak_tui.tui.friends.screen import arrived, hosting, joining
from durak_tui.tui.home.screen import HomeScreen
from tests.net.club import DAY, challenge, enrol, front, played
from tests.net.support import first, link_of, plan, play_all, until
from tests.net.test_keeping import files_fail, store_fails
from tests.tui.driver import running


@pytest.fixture(autouse=True)
def any_port(monkeypatch):
    monkeypatch.setattr("durak_tui.net.server.addresses.DEFAULT_PORT", 0)


async def play_on(user):
    """Play the round out against people elsewhere."""
    controller = user.screen.controller
    async with asyncio.timeout(100):
        while controller.now.durak is None:
            await (user.make_move() if controller.selection else user.drain())


async def test_two_keys_from_home_put_a_link_on_the_clipboard(net, tmp_path):
    async with running(HomeScreen, name="Ana") as user:
        await user.press("f", "enter")
        await user.until("waiting for 1")
        assert user.app.clipboard in user.text
        assert "█▀▀▀▀▀█" in user.text
        await user.press("enter")
        assert "Start" in user.text
        await net.guest(read_link(user.app.clipboard), "[/]", output=tmp_path / "theirs.jsonl")
        await user.until("[/]")
        await user.press("enter")
        await user.until("Your hand")
        assert "h hint" not in user.text
    assert seat_of(saved_games()[0]).hosted


async def test_a_guest_sees_the_rules_sits_plays_and_keeps_the_hosts_file(net, tmp_path):
    host = await net.host(plan(deck=24, clock=600), tmp_path / "host.jsonl")
    async with running(HomeScreen, name="Vera") as user:
        user.app.post_message(events.Paste(f"come and play: {host.links[0]}."))
        await user.until("Sit down")
        assert "24 cards" in user.text
        assert "has 600 s" in user.text
        assert host.lobby.chairs[1] is None
        await user.press("enter")
        await user.until("Waiting for Ana to deal")
        hosted = asyncio.create_task(play_all(host))
        await user.until("Your hand")
        await play_on(user)
        await hosted
        await host.linger(10)
        await host.aclose()
        await user.until("All your rounds against ")
        await user.until("enter home")
        await user.press("enter")
        assert isinstance(user.screen, HomeScreen)
    assert read_file(saved_games()[0]).lines == read_file(tmp_path / "host.jsonl").lines


async def test_the_host_arranges_the_seats(net, tmp_path):
    async with running(lambda: hosting(plan("human,friend,friend,friend"))) as user:
        await user.until("waiting for 3")
        link = read_link(user.app.clipboard)
        guest = await net.guest(link, "Vera", output=tmp_path / "a.jsonl")
        await user.until("Vera")
        await user.click("Vera")
        await user.click("Move down")
        await user.until("3 Vera")
        for seat in ("2 Free seat", "4 Free seat"):
            await user.click(seat)
            await user.click("bot: easy")
        await user.click("Start")
        await user.until("Your hand")
        now = await until(guest, lambda _now: True)
        assert (now.seat, [each.bot for each in now.players]) == (2, [None, "easy", None, "easy"])


async def test_chat_stays_text_and_phrases_are_in_the_readers_language(net):
    host, guest = await net.started()
    async with running(lambda: arrived(guest), language="es") as user:
        await user.until("c chat")
        await host.send(Say("[b]hi[/]"), host.now.serial)
        await host.send(Say(phrase=Phrase.HELLO), host.now.serial)
        await user.until("Ana: ¡Hola!")
        assert "Ana: [b]hi[/]" in user.text
        await user.press("c")
        await user.type("q t")
        await first(host.updates(), lambda update: Said(1, "q t") in update.events)


async def test_a_slow_line_acknowledges_a_card_at_once_and_a_cut_one_comes_back(net, tmp_path):
    host = await net.host(output=tmp_path / "host.jsonl")
    relay, link = await net.relayed(link_of(host))
    guest = await net.guest(link, bot=None)
    hosted = asyncio.create_task(play_all(host))
    async with running(lambda: arrived(guest)) as user:
        await user.until("Your move")
        moves = user.screen.controller.paced.told.moves
        relay.down = True
        relay.cut()
        await user.until("Reconnecting…")
        user.send("enter" if user.screen.controller.selection.cursor else "t")
        while not ("Playing" in user.text or "Sending…" in user.text):
            await user.drain()
        relay.down = False
        await user.until("Your move")
        assert "Reconnecting…" not in user.text
        assert user.screen.controller.paced.told.moves > moves
    hosted.cancel()


async def test_leaving_asks_first_and_continue_goes_back_to_the_table(net, tmp_path):
    host = await net.host(plan(target=2), tmp_path / "host.jsonl")
    guest = await join(link_of(host), "Vera")
    await host.arrange(Start())
    async with running(lambda: arrived(guest)) as user:
        await user.until("Your hand")
        await user.press("escape", "enter")
        assert "Your hand" in user.text
        await user.press("escape", "2")
        await user.until("Quick game")
        now = await until(host, lambda now: now.players[1].away)
        await host.send(Play(Resign(0)), now.serial)
        await user.press("c")
        await user.until("Ana is the durak")
        await user.press("r")
        await user.press("escape")
        await user.until("Next round")


async def test_a_failure_says_what_to_do_and_can_be_tried_again(net, tmp_path):
    host = await net.host(output=tmp_path / "host.jsonl")
    relay, link = await net.relayed(link_of(host))
    relay.down = True
    async with running(lambda: joining(str(link))) as user:
        await user.until("Try again")
        relay.down = False
        await user.press("enter")
        await user.until("Sit down")
        await user.press("enter")
        await user.until("Waiting for Ana to deal")
        await host.arrange(Remove(1))
        await user.until("The host has taken you off the table")
        await user.click("Go back")
        assert isinstance(user.screen, HomeScreen)


async def test_a_full_table_can_be_watched_and_shows_no_hand(net, tmp_path, monkeypatch):
    host, guest = await net.started()
    monkeypatch.setenv("DURAK_TUI_HOME", str(tmp_path / "watcher"))
    async with running(lambda: joining(host.links[0])) as user:
        await user.until("no seat is free")
        await user.press("enter")
        await user.until("─ Table ─")
        panes = user.screen.board.panes
        drawn = f"{panes.hand.canvas}"
        held = (*host.now.view.hand, *guest.now.view.hand)
        assert [card for card in held if card_text(ENGLISH, card) in drawn] == []
        assert "watching" in user.lines[0]


def test_a_qr_code_keeps_a_margin_or_is_left_out():
    link = "http://192.168.100.200:3636/#7KQM-3XHD-9BTF"
    assert [len(qr_lines(link, width, 20)) for width in (37, 33, 32)] == [19, 17, 0]


async def test_quitting_keeps_a_lobby_and_only_closing_it_ends_it(net):
    async with running(lambda: hosting(plan())) as user:
        await user.until("waiting for 1")
        link = user.app.clipboard
    async with running(HomeScreen) as user:
        for answer in ("Keep it", "Close it"):
            await user.press("c")
            await user.until(link)
            await user.press("escape")
            await user.click(answer)
            await user.until("Quick game")
    assert saved_games() == []


async def test_a_link_to_a_new_address_asks_before_the_secret_is_sent(net):
    host, guest = await net.started()
    await guest.aclose()
    relay, link = await net.relayed(link_of(host))
    async with running(lambda: joining(str(link))) as user:
        assert link.base in user.text and "see your cards" in user.text
        assert not relay.cut()
        await user.click("go there")
        await user.until("Your hand")
    async with running(lambda: joining(str(link))) as user:
        await user.until("Your hand")


async def test_both_failing_disks_are_explained_and_a_guest_can_save_elsewhere(net, tmp_path):
    host, guest = await net.started()
    async with running(lambda: arrived(guest)) as user:
        await user.until("Your hand")
        with files_fail():
            with store_fails():
                ending = asyncio.create_task(host.send(Play(Resign(0)), host.now.serial))
                await user.until("disk cannot be written")
            await ending
            await user.until("could not be saved")
        await user.click("Save elsewhere")
        user.screen.query_one("Input").value = str(tmp_path / "mine.jsonl")
        await user.press("enter")
        assert read_file(tmp_path / "mine.jsonl").finished


async def test_a_game_that_a_guest_could_not_save_leaves_as_a_code(net, capsys):
    host, guest = await net.started()
    with files_fail():
        await host.send(Play(Resign(0)), host.now.serial)
        await until(guest, lambda now: now.finished)
    say_where_kept(ENGLISH, guest)
    assert from_code(capsys.readouterr().err).finished


async def test_a_line_typed_in_the_lobby_outlasts_the_deal_and_manners_are_in_sight(net):
    host = await net.host(plan(clock=600))
    guest = await net.guest(link_of(host), bot=None)
    async with running(lambda: arrived(guest)) as user:
        await user.press("t")
        await user.type("hi")
        await user.until("Boris: hi")
        await user.press("t", "h", "a")
        await host.arrange(Start())
        await user.until("Your hand")
        await user.type("lf")
        await first(host.updates(), lambda update: Said(1, "half") in update.events)

        await host.send(Pause(on=True), host.now.serial)
        await user.until("A pause is asked for by Ana")
        await user.press("y")
        await user.until("The clocks are stopped")
        await user.press("m")
        await user.click("Move to another device")
        assert dashed(guest.lobby.handover) in user.text
        await user.press("escape")

        await host.send(Play(Resign(0)), host.now.serial)
        await user.until("Deal checked")
        await host.send(Rematch(), host.now.serial)
        await user.until("A rematch is offered by Ana")
        await user.press("n")
        await until(host, lambda now: now.declined == 1)
        await host.arrange(Regroup())
        await user.until("Waiting for Ana to deal")
        await host.arrange(Remove(1))
        await user.until("Ask them before you join again.")
        assert "again.." not in user.text


async def test_a_member_joins_sees_whose_move_it_is_and_goes_from_game_to_game(net):
    _server, base = await net.club()
    boris = await enrol(base, "[/]Boris")
    async with running(HomeScreen, name="Ana") as user:
        await user.press("f")
        await user.click("Join a club")
        await user.until("Paste its address")
        await user.type(base)
        await user.until("Your name")
        await user.press("enter")
        await user.until("Ana · 1500")
    (ana,) = memberships()
    await played(net, boris, ana)
    for _game in range(2):
        own, theirs = await challenge(net, ana, boris, plan(clock=DAY))
        if theirs.now.legal:
            await theirs.send(Play(theirs.now.legal[0]), theirs.now.serial)
        await until(own, lambda now: now.legal)
        await own.aclose()
    async with running(HomeScreen) as user:
        await user.until("It is your move in 2 games")
        await user.press("f")
        await user.until("Won 1:0 · +16")
        await user.press("enter")
        await user.until("You: 24 hours")
        await user.press("ctrl+r", "2")
        await user.until("Next game (1)")
        await user.press("g")
        await user.until("You: 24 hours")
        await user.press("escape")
        await user.until("Lost 0:1")
        await user.click("Ana · ")
        await user.press("1")
        await user.until("Their name")
        await user.type("[/]boris")
        await user.until("10 seconds a move")
        await user.press("9")
        await user.until("waiting for 1")
        assert 2 * DAY in [table.clock for table in (await front(boris)).to_move]
