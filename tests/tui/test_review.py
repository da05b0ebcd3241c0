import sys

import pytest

from durak_tui.engine.moves import Attack, Pass, Take
from durak_tui.replay.lines import Player
from durak_tui.replay.reader import read_file
from durak_tui.storage.games import save_new, saved_games
from durak_tui.tui.solo.opening import screen_for
from durak_tui.workers.bot_client import EXEC
from tests.support import cards, missed_win_game, position, series
from tests.tui.driver import playing, running
from tests.without_numba import needs_numba
from tests.workers.test_outside_bots import join


@needs_numba
async def test_from_the_end_of_a_round_to_trying_again(snapshot):
    async with playing(missed_win_game().prefix(1)) as user:
        await user.play_round()
        await user.press("r", "a")
        assert "?? blunder (proved)" in user.text
        assert "wins" not in user.text
        await user.press("1")
        assert "Not 6♣ (loses)" in user.text
        await user.press("2")
        assert user.text == snapshot
        await user.press("escape", "v", "v")
        assert "blunder" not in user.text  # Not in the other seat's view.
    saved = read_file(saved_games()[0])
    assert (saved.header.assisted, saved.variation_count) == (False, 1)


async def test_the_round_in_progress_has_no_grades():
    async with playing(series()) as user:
        await user.press("enter", "r", "r", "m")
        assert "No grades until" in user.text
        assert user.screen.review_mode.progress.review.verdicts == {}


@needs_numba
async def test_a_hint_points_at_the_move_and_marks_the_game():
    async with playing(missed_win_game().prefix(1)) as user:
        await user.press("h")
        assert "Hint: A♥ (wins)" in user.text
        await user.press("enter")
        await user.play_round()
        assert "Boris is the durak" in user.text
    assert read_file(saved_games()[0]).header.assisted


@pytest.mark.parametrize(("attacker", "lead", "hint"), [(1, "7C", Take(0)), (0, "6C", Pass(0))])
async def test_enter_follows_a_hint_that_plays_no_card(attacker, lead, hint, monkeypatch):
    async def advise(self, view):
        return hint, "Hint", ""

    monkeypatch.setattr("durak_tui.tui.solo.game.SoloGame.advise", advise)
    game = position("6C 6D 8C AH / 7C 9S 10S JS", attacker=attacker)
    game.play(Attack(attacker, cards(lead)))
    async with playing(game) as user:
        assert user.screen.controller.selection.playable
        await user.press("h", "enter")
        assert hint in user.replay.rounds[0].moves


async def test_the_app_goes_on_while_a_bot_thinks_and_quitting_kills_it(tmp_path):
    (script := tmp_path / "slow.py").write_text("import threading; threading.Event().wait()")

    def first():
        open_replay = save_new(series())
        open_replay.bots[1] = EXEC + join([sys.executable, str(script)])
        return screen_for(open_replay)

    async with running(first, settle=False) as user:
        while "Boris is thinking…" not in user.text:
            await user.drain()
        (child,) = user.screen.source._bot_client._outside.values()
        await child.start()
        process = child._process
        user.send("i")
        while "This game: Duel" not in user.text:
            await user.drain()
        user.send("q")
    assert process._exited.is_set()


@needs_numba
async def test_a_failed_bot_is_reported_and_its_seat_can_be_filled():
    def first():
        open_replay = save_new(series())
        open_replay.bots[1] = EXEC + join([sys.executable, "-c", "pass"])
        return screen_for(open_replay)

    async with running(first) as user:
        assert "exited" in user.text
        await user.click("master")
        assert user.screen.controller.selection
    assert read_file(saved_games()[0]).header.players[1] == Player("Boris", "master", 3)
