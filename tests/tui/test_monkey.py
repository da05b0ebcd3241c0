"""Random keys, clicks and resizes. DURAK_MONKEY_EVENTS sets how many each starting screen gets."""

import os
import random

import pytest
from textual import events
from textual.geometry import Size

from durak_tui.match.new_series import seat_players
from durak_tui.replay.reader import read_file
from durak_tui.storage.games import save_new, saved_games
from durak_tui.text.cards import card_text
from durak_tui.text.language import ENGLISH
from durak_tui.tui.daily.screen import DailyScreen
from durak_tui.tui.friends.screen import FriendsScreen, hosting
from durak_tui.tui.home.screen import HomeScreen
from durak_tui.tui.lessons.course import CourseScreen
from durak_tui.tui.lessons.first_round import first_round
from durak_tui.tui.library.screen import LibraryScreen
from durak_tui.tui.new_game.screen import NewGameScreen
from durak_tui.tui.play.screen import PlayScreen
from durak_tui.tui.progress.screen import ProgressScreen
from durak_tui.tui.puzzles.one_move import OneMoveSeat
from durak_tui.tui.puzzles.screen import PuzzlesScreen
from durak_tui.tui.settings.screen import SettingsScreen
from durak_tui.tui.solo.game import SoloGame
from durak_tui.tui.solo.opening import screen_for
from durak_tui.tui.viewer.opening import viewer
from durak_tui.tui.viewer.screen import ViewerScreen
from tests.net.support import plan
from tests.support import HOSTILE, missed_win_game, series
from tests.tui.driver import running

EVENTS = int(os.environ.get("DURAK_MONKEY_EVENTS", "60"))
KEYS = [
    *["enter", "escape", "left", "right", "up", "down", "t", "d", "1", "2", "3"] * 4,
    *"4590xuhrsgvpnecmMaflеЖ王",
    *[
        "space",
        "tab",
        "home",
        "end",
        "pageup",
        "pagedown",
        "plus",
        "minus",
        "backspace",
        "delete",
        "ctrl+r",
        "slash",
        "question_mark",
    ],
    *("left_square_bracket", "right_square_bracket"),
]
SIZES = [(80, 24)] * 6 + [(140, 40), (60, 22), (61, 50), (200, 23), (30, 8), (1, 1)]


def game(rules, seats, **changes):
    players = seat_players(seats.split(), "Ana")
    return lambda: screen_for(save_new(series(rules, players, "a secret seed", **changes)))


STARTS = {
    "home": HomeScreen,
    "new-game": NewGameScreen,
    "settings": SettingsScreen,
    "library": LibraryScreen,
    "progress": ProgressScreen,
    "puzzles": lambda: PuzzlesScreen(at_once=True),
    "daily": lambda: DailyScreen(missed_win_game(), None),
    "lesson": lambda: first_round("Ana"),
    "puzzle": lambda: screen_for(save_new(missed_win_game().prefix(1))),
    "viewer": lambda: viewer(read_file(HOSTILE)),
    "review": lambda: viewer(missed_win_game(), review=True),
    "course": CourseScreen,
    "friends": FriendsScreen,
    "lobby": lambda: hosting(plan("human,friend,easy")),
    "hosted": lambda: hosting(plan("human,greedy,easy", clock=5)),
    "duel": game("duel", "human medium"),
    "six": game("perevodnoy", "human easy greedy random medium easy", deck=52),
    "one-keyboard": game("podkidnoy", "human human greedy human", teams=True),
}


def act(user, rng):
    roll, (width, height) = rng.random(), user.app.size
    if roll < (0.3 if width < 60 else 0.02):
        size = Size(*rng.choice(SIZES))
        user.app._driver._size = size
        user.app.post_message(events.Resize(size, size))
    elif roll < 0.25:
        x, y = rng.randrange(width), rng.randrange(height)
        clicks = [events.MouseDown, events.MouseMove, events.MouseUp]
        for kind in rng.choice([clicks] * 4 + [[events.MouseScrollUp], [events.MouseScrollDown]]):
            user.app.post_message(
                kind(None, x, y, 0, 0, rng.choice([1, 1, 3]), False, False, False, x, y)
            )
    else:
        for _ in range(rng.choice([1, 1, 1, 3])):  # Sometimes faster than the app.
            user.send(rng.choice(KEYS))


def solo_table(user):
    """The play screen, if it is in front and has a game of its own that is not a puzzle."""
    screen = user.screen
    solo = isinstance(screen, PlayScreen) and isinstance(screen.source, SoloGame)
    return screen if solo and screen.controller.paced.now else None


def assert_hidden(state, seat, panes):
    others = [card for at, hand in enumerate(state.hands) if at != seat for card in hand]
    drawn = f"{panes.table.canvas}{panes.hand.canvas}"
    hidden = {*others, *state.stock} - state.seen
    assert [card for card in hidden if card_text(ENGLISH, card) in drawn] == []


def is_exercise(user):
    """A puzzle or a lesson, which shows a hand that could be worked out."""
    return user.replay.header.is_puzzle or user.replay.header.seed == "course"


def stops_after_a_move(user):
    return isinstance(user.screen.source.seat, OneMoveSeat) or user.replay.header.seed == "course"


def check_nothing_is_given_away(user):
    screen = user.screen
    if isinstance(screen, ViewerScreen) and screen.board.secret:
        assert_hidden(screen.position.state, screen.board.presenter.seat, screen.board.panes)
    elif solo_table(user) and user.replay.current and not is_exercise(user):
        controller = screen.controller
        if controller.paced.told.moves == user.replay.move_count and controller.now.durak is None:
            seat = controller.now.seat if controller.revealed else None
            assert_hidden(user.replay.current, seat, screen.board.panes)
    else:
        return
    assert "secret seed" not in user.text


@pytest.mark.parametrize("start", STARTS)
async def test_a_monkey_breaks_nothing(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_new(missed_win_game()).close()
    rng = random.Random(f"{start}/{EVENTS}")
    async with running(STARTS[start]) as user:
        for _ in range(EVENTS):
            act(user, rng)
            await user.drain()
            check_nothing_is_given_away(user)
            screen = solo_table(user)
            if screen and screen.controller.waiting and not stops_after_a_move(user):
                await user.settle()
                pausing = user.app.settings.beat  # The monkey may have changed the speed.
                assert pausing or user.screen is not screen or not screen.controller.waiting, (
                    "stuck"
                )
    assert all(read_file(path) for path in saved_games())
