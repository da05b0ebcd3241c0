from durak_tui.engine.moves import Pass, Take, cards_of
from durak_tui.learn.progress_file import load_done
from durak_tui.replay.reader import read_file
from durak_tui.review.themes import Theme
from durak_tui.storage.games import save_new, saved_games
from durak_tui.tui.home.screen import HomeScreen
from durak_tui.tui.puzzles.screen import PuzzlesScreen
from tests.support import missed_win_game
from tests.tui.driver import playing, running


def puzzle_of(user):
    return user.screen.coaches[0].task.puzzle


def results():
    return [each.solved for each in load_done().puzzles]


async def answer(user, right=True):
    """Add a card or be done, by mouse."""
    puzzle = puzzle_of(user)
    move = next(each.move for each in puzzle.options if (each.move in puzzle.answers) == right)
    if isinstance(move, Pass | Take):
        await user.click("[Done]" if isinstance(move, Pass) else "[Take]")
    else:
        await user.click_card(*cards_of(move))


async def test_puzzles_on_a_theme_go_on_and_each_is_explained_and_counted_once(in_process):
    async with running(HomeScreen) as user:
        await user.press("z")
        await user.click("Throwing in")
        first = puzzle_of(user)
        assert first.theme is Theme.THROWING_IN
        await answer(user)
        assert all(text in user.text for text in ("Solved!", "Up to level 2!", "Best: "))
        await user.press("enter")
        assert puzzle_of(user).id != first.id
        moves = user.replay.move_count
        await answer(user, right=False)
        assert "There is a better move." in user.text
        assert "Best: " not in user.text
        assert user.replay.move_count == moves
        await user.press("h")
        assert "The best move: " in user.text
        await answer(user)
        assert "Down to level 1." in user.text
        await user.press("escape")
        assert "1/2" in user.text
    assert (results(), saved_games()) == ([True, False], [])


async def test_a_missed_win_is_played_out_and_returns_until_it_is_solved_unaided(in_process):
    save_new(missed_win_game()).close()
    async with running(PuzzlesScreen, name="Ana") as user:
        await user.press("down", "enter")
        assert "You missed this win" in user.text
        await user.press("1")
        await user.play_round()
        assert "Not solved" in user.text
        while user.replay.move_count:
            await user.press("u")
        await user.press("2")
        await user.play_round()
        assert "Solved, with help" in user.text
        await user.click("[Next puzzle]")
        await user.press("2")
        await user.play_round()
        assert "That mistake is put right." in user.text
        await user.press("enter")
        assert "No mistake of yours is waiting." in user.text
    assert results() == [False, True]


async def test_a_seeds_puzzle_is_saved_and_once_resumed_leads_on_to_others(in_process):
    async with running(lambda: PuzzlesScreen(seed="7"), name="Ana") as user:
        assert "Exactly one move wins. Find it." in user.text
    game = read_file(*saved_games())
    assert (game.header.seed, game.header.players[1].name) == ("7", "Ana")
    async with playing(game) as user:
        await user.press("1")
        assert "That lets the win slip." in user.text
        await user.press("n")
        assert puzzle_of(user).id != "7"


async def test_without_a_compiler_it_says_so(monkeypatch):
    monkeypatch.setattr("durak_tui.workers.bot_client.has_compiler", lambda: False)
    async with running(lambda: PuzzlesScreen(at_once=True)) as user:
        assert "numba" in user.text
