"""The review as a coach: its story, lines and lessons, and what it must not give away."""

import asyncio

import pytest

from durak_tui.engine.moves import Take
from durak_tui.engine.view import View
from durak_tui.replay.lines import Note
from durak_tui.replay.reader import read_file
from durak_tui.replay.timeline import Timeline
from durak_tui.review.cache import BRIEFS
from durak_tui.review.client import ReviewClient
from durak_tui.review.worker import answer
from durak_tui.storage.games import save_new, saved_games
from durak_tui.text.cards import card_text
from durak_tui.text.language import ENGLISH
from durak_tui.tui.home.screen import HomeScreen
from durak_tui.tui.play.screen import PlayScreen
from durak_tui.tui.viewer.opening import look_back, viewer
from durak_tui.workers.errors import ChildError, Failure
from tests.support import DATA, ROOT, missed_win_game
from tests.tui.driver import playing, running

LOST_BOUT = ROOT / "tests" / "data" / "lost-bout.jsonl"
_ANSWERS = {}


@pytest.fixture(autouse=True)
def asked(in_process, monkeypatch):
    """What the review asks. Each question is worked out once for all these tests."""
    requests = []

    async def ask(self, request):
        requests.append(request)
        if request not in _ANSWERS:
            _ANSWERS[request] = answer(request)
        return _ANSWERS[request]

    monkeypatch.setattr(ReviewClient, "ask", ask)
    return requests


def words(user, pane):
    return " ".join(str(user.screen.query_one(pane).canvas).split())


async def test_a_new_round_leads_to_the_story_of_the_one_just_lost_and_on_to_its_lesson():
    async with playing(read_file(LOST_BOUT)) as user:
        table = user.screen
        await user.press("r")
        assert "The story of round 1 · Ana" in user.text
        assert "Moves 55-61 · Taking early" in user.text
        await user.press("i")
        assert "- Boris: " in user.text
        await user.press("escape")
        await user.press("enter")
        told_at = user.screen.position.number + 1
        assert "3 trumps and 2 aces" in words(user, "#reason")
        await user.press("g")
        await user.type("54" if told_at > 55 else "60")
        assert f"The same idea as move {told_at}" in words(user, "#reason")
        await user.press("g")
        await user.type(str(told_at - 1))
        await user.press("l", "enter", "t", "enter", "t", "enter")
        assert user.screen.position.number == told_at - 1  # The lesson is done, and has led back.
        await user.press("m")  # The other errors of the bout are not gone through.
        assert "No more mistakes" in user.text
        assert "Take the lesson: Taking early" in user.text
        await user.press("escape", "escape")
        await user.click("Round 2 ▶")
        assert "No grades until" in user.text
        assert "view: Ana" in user.text
        await user.click("[Review round 1]")
        await user.press("escape")
        assert user.screen is table
    assert not read_file(saved_games()[0]).header.assisted


async def test_the_better_line_becomes_a_variation_with_the_real_cards():
    save_new(read_file(LOST_BOUT)).close()
    (path,) = saved_games()
    async with running(lambda: viewer(read_file(path), path, 55, review=True)) as user:
        assert "Move 55 · Ana" in user.text
        await user.press("b")
        assert "├55 Ana takes" in user.text
        await user.press("escape", "b", "escape")
        assert user.screen.position.number == 54
    (variation,) = Timeline(read_file(path))[54].variations
    assert variation.lines[0] == Take(0) and len(variation.lines) > 2


async def test_the_mouse_alone_follows_a_proved_line_plays_it_out_and_goes_home():
    async with running(lambda: viewer(missed_win_game(), review=True)) as user:
        await user.click("Move 1 · Counting the endgame")
        assert "A♥ wins (proved) ●6♣ ?? loses (proved)" in words(user, "#verdict")
        await user.click("[Line]")
        await user.click("Not now")
        await user.click("Boris is the durak")
        await user.click("[Back to the game]")
        await user.click("[Play out]")
        await user.click("6♣ │")
        assert "Ana is the durak" in words(user, "#table")
        assert user.screen.playhead.address.turns == ((1, 2),)
        await user.click("[Back to the game]")
        await user.click("esc story")
        await user.click("[What next?]")
        await user.click("Go to the home screen")
        assert isinstance(user.screen, HomeScreen)
    assert saved_games() == []


async def test_any_candidate_has_its_reason_and_enter_plays_it_into_a_variation():
    game = read_file(DATA / "note-on-mistake.jsonl")
    async with running(lambda: viewer(game, None, 31, review=True)) as user:
        assert "●7♥ ??" in user.text and "I was saving the other card" in user.text
        assert "Ana's chance" in user.text and "50%" in user.text
        await user.press("down", "down")  # Past the move that was played.
        other = user.screen.review_mode.chosen.move
        assert card_text(ENGLISH, other.cards[0]) in words(user, "#reason")
        await user.press("enter", "escape")
        assert user.screen.position.move == other
        assert "Move 32 · Ana" in user.text and "take" in words(user, "#verdict")
        await user.press("escape", "v")
        assert "The moves of Boris are not listed" in words(user, "#verdict")


async def test_a_round_is_graded_as_it_is_played_and_nothing_shows_it(asked, monkeypatch):
    monkeypatch.delenv("DURAK_TUI_NO_PRECOMPILE")
    monkeypatch.setattr("durak_tui.tui.solo.grading._FIRST_WAIT", 0)
    monkeypatch.setattr("durak_tui.tui.app._PRECOMPILE_AFTER", 1000)
    async with playing(missed_win_game().prefix(1)) as user:
        await user.play_round()
        while not BRIEFS.all():
            await user.drain()
        assert "blunder" not in user.text
        asked.clear()
        await user.press("r")
        assert "Move 1 · Counting the endgame" in user.text
        assert asked == []


async def test_a_game_reviewed_before_needs_no_analysis(asked):
    for first_time in (True, False):
        asked.clear()
        async with running(lambda: viewer(missed_win_game(), review=True)) as user:
            assert "Move 1 · Counting the endgame" in user.text
        assert any(not isinstance(request, View) for request in asked) == first_time


async def test_the_wait_for_the_compiler_is_named_and_a_key_pressed_in_it_counts(monkeypatch):
    compiled = asyncio.Event()

    async def ask(self, request):
        await compiled.wait()
        return answer(request)

    monkeypatch.setattr(ReviewClient, "ask", ask)
    monkeypatch.setattr("durak_tui.tui.viewer.review_progress.will_compile", lambda: True)
    async with running(lambda: viewer(missed_win_game(), review=True), settle=False) as user:
        assert "happens once" in user.text
        user.send("m")
        await user.drain()
        compiled.set()
        await user.settle()
        assert "?? blunder" in user.text


async def test_a_failed_analysis_says_why(monkeypatch):
    async def ask(self, request):
        raise ChildError("master", Failure.EXITED)

    monkeypatch.setattr(ReviewClient, "ask", ask)
    async with running(lambda: viewer(missed_win_game(), review=True)) as user:
        assert "exited without answering" in user.text


async def test_without_spoilers_the_screen_is_the_same_whatever_comes_next():
    whole, screens = read_file(LOST_BOUT), []
    timeline = Timeline(whole)
    for game in (whole, whole.prefix(timeline.lines_through(timeline[30]))):
        async with running(lambda game=game: viewer(game, None, 20, spoilers=False)) as user:
            seen = [user.text]
            for key in ("v", "v", "r"):
                await user.press(key)
                seen.append(user.text)
            screens.append(seen)
    assert screens[0] == screens[1]
    assert "Move 21 · " in screens[0][-1]


def test_the_command_line_opens_without_spoilers_or_on_the_review(durak, monkeypatch):
    opened = []
    monkeypatch.setattr("durak_tui.cli.replay.need_terminal", lambda args: None)
    monkeypatch.setattr("durak_tui.cli.replay.show", lambda _, first, __: opened.append(first) or 0)
    for flag in ("--no-spoilers", "--review"):
        assert durak("replay", LOST_BOUT, flag).status == 0
    assert [first.keywords for first in opened] == [
        {"review": False, "spoilers": False},
        {"review": True, "spoilers": True},
    ]


async def test_a_look_back_on_a_game_with_friends_is_from_ones_own_seat_and_keeps_its_secrets():
    game = read_file(LOST_BOUT)
    async with running(lambda: look_back(game, 1)) as user:
        assert "The story of round 1 · Boris" in user.text
        game.deal()  # The game goes on.
        await user.press("end", "p", "n", "escape")
        assert user.screen.position.state.number == 1
        assert "Hand: Boris" in user.text


async def test_a_note_from_inside_a_game_reaches_its_file():
    async with playing(read_file(LOST_BOUT)) as user:
        await user.press("r", "right", "n")
        await user.type("hm")
        assert "│ hm" in user.text
    assert read_file(saved_games()[0]).lines[2] == Note("hm")


async def test_the_end_of_a_replay_leads_to_a_new_game_at_the_same_table():
    game = read_file(ROOT / "replays" / "duel.jsonl")
    save_new(game).close()
    async with running(lambda: viewer(game, saved_games()[0])) as user:
        await user.press("end", "enter", "1")
        assert isinstance(user.screen, PlayScreen)
        assert user.replay.header.rules == game.header.rules
        assert user.replay.header.seed != game.header.seed
