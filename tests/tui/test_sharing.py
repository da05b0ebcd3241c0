from durak_tui.match.branches import challenge
from durak_tui.replay.lines import Note
from durak_tui.replay.reader import read_file
from durak_tui.replay.share import from_code, to_code
from durak_tui.storage.games import saved_games
from durak_tui.tui.viewer.opening import viewer
from tests.support import CLEAN, DUEL
from tests.tui.driver import playing, running
from tests.tui.test_viewer import viewing


async def test_export_and_copy_from_the_viewer(durak, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with viewing(DUEL) as user:
        await user.press("right", "e", "3", "enter", "e", "3", "enter", "c")
        assert from_code(user.app.clipboard).to_bytes() == DUEL.read_bytes()
        assert "durak1:" in user.text
    expected = durak("export", DUEL, "--format", "svg", "--at", "1").data
    assert [path.read_bytes() for path in tmp_path.glob("greedy-duel*.svg")] == [expected] * 2


async def test_a_note_on_a_code_offers_a_new_file():
    async with running(lambda: viewer(from_code(to_code(read_file(CLEAN))))) as user:
        await user.press("n")
        await user.type("hi")
        await user.click("Save a copy")
    assert read_file(saved_games()[0]).lines[1] == Note("hi")


async def test_play_my_deal_ends_with_both_results():
    async with playing(challenge(read_file(DUEL), 1, "Ana")) as user:
        assert "moves" not in user.text
        await user.press("ctrl+r", "2")
        assert "You                  │ greedy 0" in user.text
        assert "lost                 │ lost" in user.text
        assert "2 moves              │ 47 moves" in user.text
