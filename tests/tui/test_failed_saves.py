import os
import shutil
import sys

import pytest

from durak_tui.replay.lines import Player
from durak_tui.replay.reader import read_file
from durak_tui.storage.games import saved_games
from tests.support import missed_win_game, series
from tests.tui.driver import playing
from tests.without_numba import needs_numba


def take_away(folder):
    if sys.platform == "win32":
        pytest.skip("Windows does not let the folder of an open game be deleted")
    shutil.rmtree(folder)


async def test_a_vanished_folder_comes_back_on_a_retry(home):
    async with playing(series()) as user:
        take_away(home)
        await user.press("enter")
        assert "could not be saved" in user.text
        await user.click("Try again")
        assert user.lines[0].endswith("saved")
        assert read_file(saved_games()[0]).lines == user.replay.lines


async def test_a_read_only_folder_lets_you_play_on_and_save_elsewhere(home, tmp_path, monkeypatch):
    async with playing(series()) as user:
        original, sync = saved_games()[0], os.fsync

        def refuse(descriptor):
            if user.app.played[0].file.path == original and not (tmp_path / "ok").exists():
                raise PermissionError(13, "Permission denied")
            sync(descriptor)

        monkeypatch.setattr(os, "fsync", refuse)
        monkeypatch.chdir(tmp_path)
        await user.press("enter")
        assert "denied" in user.text
        await user.press("3", "enter")
        assert "NOT SAVED" in user.lines[0]
        assert read_file(original).move_count == 1
        (tmp_path / "ok").touch()
        await user.press("escape", "2")
        await user.type("b.jsonl")
        await user.make_move()
        assert read_file(tmp_path / "b.jsonl").lines == user.replay.lines


async def test_going_home_from_a_review_does_not_lose_an_unsaved_game(home):
    async with playing(series()) as user:
        take_away(home)
        await user.press("enter", "3", "r")
        user.app.go_home()
        await user.settle()
        assert "could not be saved" in user.text


def unseated():
    return series(players=(Player("Ana"), Player("Boris", "somebody's own bot")))


WRITES = {
    "take-back": (series, ["t"], ["u"]),
    "hint": (lambda: missed_win_game().prefix(1), [], ["h"]),
    "deal": (series, ["ctrl+r", "2"], ["enter"]),
    "resigning": (series, [], ["ctrl+r", "2"]),
    "seating a bot": (unseated, [], ["1"]),
    "note": (series, ["r", "n", "a"], ["enter"]),
}


@pytest.mark.parametrize(
    "write", [pytest.param(write, marks=[needs_numba] * (write == "hint")) for write in WRITES]
)
async def test_every_way_of_writing_meets_a_failed_save_as_a_move_does(write, home):
    game, before, keys = WRITES[write]
    async with playing(game()) as user:
        await user.press(*before)
        take_away(home)
        await user.press(*keys)
        await user.until("could not be saved")
        await user.click("Try again")
        open_replay = user.app.played[0]
        assert open_replay.save_error is None
        assert read_file(saved_games()[0]).lines == open_replay.replay.lines
