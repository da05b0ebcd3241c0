import re

import pytest

from durak_tui.engine.rules import Rules
from durak_tui.replay.lines import Player
from durak_tui.review.cache import remember
from durak_tui.tui.home.screen import HomeScreen
from durak_tui.tui.progress.screen import ProgressScreen
from tests.learn.games import USER, lost_bout, resigned, reviewed, save
from tests.support import missed_win_game
from tests.tui.driver import playing, running
from tests.without_numba import needs_numba


async def test_with_no_games_it_says_how_to_begin_and_starts_one(snapshot):
    async with running(HomeScreen) as user:
        await user.press("y")
        assert user.text == snapshot
        await user.press("enter", "l", "z", "p")
        assert user.replay.header.players[1].bot == "medium"


async def test_it_reviews_the_latest_rounds_while_it_is_open(in_process):
    save(missed_win_game(), "missed")
    async with running(ProgressScreen, name="Ana") as user:
        assert "−1.00 from your errors" in user.text
        assert "Counting the endgame" in user.text


async def test_a_theme_is_a_key_away_from_its_example_and_its_lesson(in_process):
    path = save(lost_bout(), "lost")
    remember(reviewed())
    async with running(ProgressScreen, name="Ana") as user:
        assert "▶ Taking early" in user.text
        await user.click("Taking early")
        assert 51 <= user.screen.position.number <= 61
        await user.press("escape", "l")
        assert not isinstance(user.screen, ProgressScreen)
        assert "Taking early" in user.text
        await user.press("escape")
        path.unlink()
        await user.press("enter")
        assert "No rating yet" in user.text


@needs_numba
async def test_the_end_of_a_round_shows_the_change_and_offers_an_even_game():
    save(resigned([1] * 4, seed="before"), "0-before")
    game = resigned([], ["easy"], rules=Rules(target=1))
    async with playing(game) as user:
        await user.press("ctrl+r", "2")
        assert re.search(r"Rating about 1\d{3} \(−\d+\)", user.text)
        assert "An even game: hard" in user.text
        await user.press("p")
        assert user.replay.header.players[1].bot == "hard"


@pytest.mark.parametrize(
    ("game", "told"),
    [
        (resigned([], assisted=True), "Not rated: this round had help"),
        (resigned([], seed="known"), "Not rated: you may know these cards"),
    ],
)
async def test_it_says_why_a_round_is_not_rated(game, told):
    save(resigned([1], seed="known"), "0-before")
    async with playing(game) as user:
        await user.press("ctrl+r", "2")
        assert told in user.text


async def test_a_round_with_a_friend_gives_the_score_between_the_two():
    save(resigned([0, 0, 1], [USER], seed="before", user=Player("Vera")), "0-before")
    async with playing(resigned([], [Player("Vera")])) as user:
        await user.press("enter", "ctrl+r", "2")
        assert re.search("All your rounds against Vera (3-1|2-2)", user.text)
        assert "Rating" not in user.text
