"""The position editor, writing a game down, and pasting one."""

import json

import pytest
from textual import events

from durak_tui.bots.baselines import greedy
from durak_tui.engine.moves import Attack, Cover
from durak_tui.replay.reader import read_bytes, read_file
from durak_tui.replay.seedless import own_file
from durak_tui.replay.share import to_code
from durak_tui.storage.games import save_new, saved_games
from durak_tui.tui.home.screen import HomeScreen
from durak_tui.tui.solo.opening import saved_screen
from durak_tui.tui.study.editor import EditorScreen
from durak_tui.tui.viewer.opening import viewer
from tests.support import CLEAN, DUEL, STUDY, cards, series
from tests.tui.driver import playing, running
from tests.writing_down import keys_of, steps

pytestmark = pytest.mark.usefixtures("in_process")


async def test_a_six_card_position_takes_under_25_keys_from_the_home_screen():
    keys = ["a", *"8h4", "down", *"7c7s9hjdqsah", "enter"]
    async with running(HomeScreen) as user:
        await user.press(*keys)
        assert len(keys) < 25 and "Move 1 · Player" in user.text
        assert len(user.screen.review_mode.review_view.options) == 6
        await user.press("escape", "y")
        assert user.app.clipboard == (
            "Rules: duel; Trump: 8H; Stock: 4; Player: 7C 7S 9H JD QS AH; Player 2: ? ? ? ? ? ?"
        )


async def test_an_impossible_position_says_why_as_it_is_typed():
    async with running(EditorScreen) as user:
        await user.press("enter")
        assert "First choose the trump" in user.text
        await user.press("h", *"7c7c")
        assert "7♣ is placed already" in user.text
        await user.press(*"2c")
        assert "not in this deck" in user.text
        await user.press("backspace", "up", "4")
        assert "needs its turned-up card" in user.text
        await user.press("0", "up", "up", "right", "right", "right", "right", "up", "r", "end")
        await user.type(" --deck 24")
        assert "Too many players for this deck" in user.text


async def test_the_mouse_alone_sets_up_a_bout_and_plays_on_with_the_unknown_cards_dealt():
    async with running(EditorScreen) as user:
        for target in ("8♥", "Player  ", "7♣", "A♠", "9♦", "(9♦)", "Table", "(7♣)", "9♣"):
            await user.click(target)
        assert "7♣/9♣" in user.text
        await user.click("p play on")
        assert "dealt at random" in user.text
        await user.click("1  Player")
        assert user.replay.rounds[0].moves[:2] == [
            Attack(0, cards("7C")),
            Cover(1, *cards("9C 7C")),
        ]
        assert not user.replay.has_unknown


async def test_russian_letters_are_cards_and_a_saved_position_is_not_a_game_to_continue():
    async with running(HomeScreen) as user:
        await user.press("ф", *"8ч", "down", *"тпвб10к", "ctrl+s", "escape", "c")
        assert isinstance(user.screen, HomeScreen)
    assert read_file(saved_games()[0]).rounds[0].layout.hands[0] == cards("10C JD AS")


async def test_the_editor_opens_on_a_position_of_the_viewer_with_what_its_view_shows():
    async with running(lambda: viewer(read_file(CLEAN), None, 2)) as user:
        await user.press("f")
        assert "9♣/10♣" in user.text and "9♦ ? ? ? ?" in user.text


async def test_a_round_is_written_down_with_a_slip_and_a_break_and_is_not_rated(durak):
    game = series(seed="kitchen", target=1).dealt()
    while game.current:
        game.play(greedy(game.view()))
    record = game.rounds[0]
    seat, entries = (
        record.start.attacker,
        [keys for keys, _ in steps(record, record.start.attacker)],
    )
    async with running(HomeScreen) as user:

        async def enter(some):
            for keys in some:
                for key in keys:
                    user.send("enter" if key == "\r" else key)
                await user.drain()

        await user.press("w")
        await enter([*map(keys_of, (record.start.stock[-1], *record.start.hands[seat])), "\r"])
        await user.settle()
        await enter([*entries[:9], "u", entries[8]])
        await user.press("escape", "c")
        await enter(entries[9:])
        assert "is the durak" in user.text
        await user.press("r")
        assert "The story of round 1 · Player" in user.text
    written = read_file(saved_games()[0]).rounds[0]
    assert [type(move) for move in written.moves] == [type(move) for move in record.moves]
    assert written.end.hands[0] == record.end.hands[seat]
    stats = json.loads(durak("stats", "--json").out)
    assert (stats["rated_rounds"], stats["friends"]) == (0, {})


async def test_a_queen_that_is_typed_past_a_question_does_not_quit():
    async with running(HomeScreen) as user:
        await user.press("w", "up", "up", "right", "down", "down")
        await user.type("7djcjs6s7s8s9s")
        await user.press(*"jcjskdq")
        assert "Which move?" in user.text
        await user.press("2")
        assert "covers J♠" in user.text


async def test_a_card_of_an_unknown_hand_is_tried_by_name():
    async with running(
        lambda: viewer(read_file(STUDY / "kitchen-one-line.durak"), None, 1)
    ) as user:
        assert "10♦ Q♠  ▒▒▒" in user.text
        await user.press("tab", "3")
        await user.type("ks")
        assert "seen elsewhere" in user.text
        await user.press("3")
        await user.type("9 c")
        assert user.screen is not None and "Not saved" in user.text
        await user.press("escape")
        assert user.screen.position.move == Cover(1, *cards("9C 7C"))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Козырь: ч; Я: 7к Тч; Папа: 8к", "Move 1 · Я"),
        (f"look: {to_code(read_file(DUEL))}", "Move 0/328"),
    ],
    ids=["notation", "code"],
)
async def test_a_game_that_is_pasted_on_the_home_screen_opens(text, shown):
    async with running(HomeScreen) as user:
        user.app.post_message(events.Paste(text))
        await user.settle()
        assert shown in user.text


async def test_a_seats_own_file_is_never_run_as_a_game():
    save_new(own_file(read_file(DUEL).prefix(11), 0)).close()
    async with running(lambda: saved_screen(saved_games()[0])) as user:
        assert "Move 10/10" in user.text


async def test_the_code_of_a_game_in_progress_is_the_seats_own_and_counts_as_help():
    async with playing(series()) as user:
        await user.press("r", "c")
        assert read_bytes(user.app.clipboard.encode()).has_unknown
        await user.press("escape", "escape", "ctrl+r", "2")
        assert "this round had help" in user.text
