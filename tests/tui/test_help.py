"""Help unrates the round that it touched, and no other."""

import json

import pytest

from durak_tui.learn.own_games import own_games, rated_rounds
from durak_tui.learn.rating import current_anchor
from durak_tui.replay.lines import Player
from durak_tui.replay.reader import read_file
from durak_tui.storage.games import saved_games
from durak_tui.storage.settings import Settings
from durak_tui.tui.solo.opening import saved_screen
from durak_tui.tui.viewer.opening import viewer
from tests.learn.games import resigned, save
from tests.support import saved_library, series
from tests.tui.driver import playing, running

RESIGN = ("ctrl+r", "2")


@pytest.fixture
def results(durak):
    def results():
        found = json.loads(durak("stats", "--json").out)
        lost = (
            sum(each["lost"] for each in found[kind].values()) for kind in ("levels", "assisted")
        )
        return found["rated_rounds"], *lost

    return results


async def test_a_take_back_unrates_only_its_round(results):
    path = save(resigned([0, 0], ["greedy"]), "begun with version 1.1")
    async with running(lambda: saved_screen(path)) as user:
        await user.make_move()
        await user.press("u", *RESIGN)
        assert "this round had help" in user.text
        await user.press("enter", *RESIGN)
        assert "Rating" in user.text
    assert results() == (3, 3, 1)


async def test_a_game_that_goes_on_after_an_upgrade_is_rated_against_the_bot_that_plays_it():
    path = save(resigned([0, 0], [Player("Boris", "easy", 1)]), "begun with version 1.1")
    for _day in range(2):
        async with running(lambda: saved_screen(path)) as user:
            await user.press(*RESIGN)
    rounds = rated_rounds(own_games(saved_library(), Settings()))
    assert [each.anchor for _round, each in rounds] == [1340, 1340, *[current_anchor("easy")] * 2]


async def test_taking_back_a_loss_does_not_undo_it(results):
    async with playing(series()) as user:
        await user.press(*RESIGN, "u")
        assert user.replay.current
    assert results() == (1, 1, 0)


async def test_an_assisted_game_of_unknown_help_is_rated_only_from_its_next_round(results):
    path = save(resigned([0], ["greedy"], assisted=True), "old")
    async with running(lambda: saved_screen(path)) as user:
        await user.press(*RESIGN, "enter", *RESIGN)
    assert results() == (1, 1, 2)


@pytest.mark.parametrize("look", ["own view", "v", "export"])
async def test_a_look_at_the_hidden_cards_of_an_unfinished_round_is_help(results, durak, look):
    async with playing(series(players=(Player("Somebody else"), Player("Boris", "greedy")))):
        (path,) = saved_games()
    before = path.read_bytes()
    async with running(lambda: viewer(read_file(path), path)) as user:
        await user.press("end", *["v"] * (look == "v"))
    durak("export", path, *["--seat", 0] * (look != "export"))
    assert path.read_bytes() == before
    async with running(lambda: saved_screen(path)) as user:
        await user.press(*RESIGN)
    assert results() == ((1, 1, 0) if look == "own view" else (0, 0, 1))
