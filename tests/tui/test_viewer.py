from durak_tui.replay.lines import Note
from durak_tui.replay.reader import read_file
from durak_tui.storage.games import saved_games
from durak_tui.tui.viewer.opening import viewer
from tests.support import CLEAN, DUEL
from tests.tui.driver import running


def viewing(path, **options):
    return running(lambda: viewer(read_file(path), path), **options)


async def test_keys_step_in_both_directions(snapshot):
    steps = [
        ("left", 0),
        ("right", 1),
        ("right_square_bracket", 3),
        ("ъ", 10),
        ("left_square_bracket", 3),
        ("pagedown", 47),
        ("end", 328),
        ("right", 328),
        ("home", 0),
    ]
    async with viewing(DUEL) as user:
        for key, number in steps:
            await user.press(key)
            assert f"Move {number}/328" in user.text
        await user.press("g")
        await user.type("999")
        assert "no such position" in user.text
        await user.press("escape", "g")
        await user.type("2:5")
        assert user.text == snapshot
        await user.press("pageup")
        assert (user.screen.position.state.number, user.screen.position.offset) == (2, 0)


async def test_the_log_and_the_timeline_can_be_clicked_and_dragged():
    async with viewing(DUEL) as user:
        await user.click("covers 10♣")
        assert user.screen.position.number == 2
        await user.pilot.mouse_down("#timeline", offset=(78, 1))
        assert user.screen.position.number == 328
        await user.pilot.hover("#timeline", offset=(16, 1))
        await user.pilot.mouse_up("#timeline", offset=(16, 1))
        await user.pilot.hover("#timeline", offset=(50, 1))
        assert user.screen.playhead.index == 0


async def test_an_unfinished_game_opens_in_the_persons_own_view():
    async with viewing(CLEAN) as user:
        assert "view: Ana" in user.text
        assert "K♠" not in user.text
        await user.press("right", "v", "v")
        assert "all cards" in user.text
        assert "K♠" in user.text
        assert user.screen.playhead.index == 1


async def test_autoplay_runs_to_the_end_and_stops(monkeypatch):
    monkeypatch.setattr("durak_tui.tui.viewer.playhead._SECONDS_A_MOVE", 1e-3)
    async with viewing(CLEAN) as user:
        await user.press("plus", "space")
        while user.screen.playhead.speed:
            await user.settle()
        assert user.screen.position.number == 10


async def test_a_note_is_the_only_change_to_the_file(tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_bytes(CLEAN.read_bytes())
    async with viewing(path) as user:
        await user.press("right", "n")
        await user.type("[b]quiet")
        assert "[b]quiet" in user.text
    lines = read_file(CLEAN).lines
    assert read_file(path).lines == [*lines[:2], Note("[b]quiet"), *lines[2:]]


async def test_playing_on_makes_a_new_file():
    async with viewing(DUEL) as user:
        await user.press("right", "p", "1")
        assert "Your move: cover 9♣" in user.text
        await user.press("escape")
        assert "Move 1/328" in user.text
    assert read_file(saved_games()[0]).header.origin.move == 1


async def test_a_seats_view_has_none_of_the_moves_to_come():
    async with viewing(DUEL) as user:
        assert "covers 10♣" in user.text
        await user.press("v", "right")
        assert "covers 10♣" not in user.text
        await user.press("right")
        assert "covers 10♣" in user.text
