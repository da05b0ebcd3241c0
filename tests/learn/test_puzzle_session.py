"""Which puzzle comes next."""

from itertools import count

import pytest

from durak_tui.learn import mistakes
from durak_tui.learn.progress_file import load_done
from durak_tui.learn.puzzle_session import Blend, PuzzleSession, is_own
from durak_tui.review.messages import HARDEST, OwnPuzzles, Puzzle
from durak_tui.review.themes import Theme
from durak_tui.storage.cache import index_path
from durak_tui.storage.settings import Settings
from tests.learn.games import resigned, save
from tests.support import saved_library


class Finder:
    """An analyst that finds a puzzle of each level in any round, and one mistake."""

    def __init__(self):
        self._numbers, self.asked = count(), 0

    async def puzzles(self, request):
        self.asked += 1
        if isinstance(request, OwnPuzzles):
            return [Puzzle(f"{request.prefix}1", "", Theme.LAST_CARD, 3, (), (), (), None)]
        theme = request.theme or Theme.THROWING_IN
        return [
            Puzzle(str(next(self._numbers)), "", theme, level, (), (), (), None)
            for level in range(1, HARDEST + 1)
        ]


@pytest.fixture
def finder():
    return Finder()


def sit_down():
    return PuzzleSession(saved_library(), Settings())


async def try_puzzles(finder, results, diet=Blend.MIXED):
    """The puzzles that a new sitting sets. Each of `results` is + for solved, or -."""
    sitting, puzzles = sit_down(), []
    for result in results:
        while await sitting.search(diet, finder):
            pass
        puzzles.append(sitting.take(diet))
        sitting.note(puzzles[-1], result == "+")
    return puzzles


async def test_the_level_follows_the_results_from_one_sitting_to_the_next(finder):
    puzzles = await try_puzzles(finder, "-++++++++++-") + await try_puzzles(finder, "--+")
    assert [each.level for each in puzzles] == [1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 4, 3, 2]
    assert [each.id for each in load_done().puzzles] == list(dict.fromkeys(p.id for p in puzzles))


async def test_the_next_sitting_has_a_puzzle_ready_on_every_theme(finder):
    await try_puzzles(finder, "+")
    sitting = sit_down()
    assert [sitting.take(theme).theme for theme in Theme] == list(Theme)


async def test_a_mix_has_no_puzzle_that_needs_rules_which_the_user_does_not_play(finder):
    themes = {each.theme for each in await try_puzzles(finder, "+-" * 10)}
    assert set(Theme) - themes == {Theme.TRANSFERRING, Theme.HELPING_PARTNER}


async def test_a_mistake_comes_first_and_returns_until_it_is_solved(finder):
    save(resigned([0]), "lost")
    puzzles = await try_puzzles(finder, "-+++-+++" + "+" * 8)
    assert [at for at, each in enumerate(puzzles) if is_own(each.id)] == [0, 4, 8]
    assert sit_down().take(Blend.OWN) is None


async def test_a_missed_mistake_outlives_the_index_and_its_rounds_growing_old(finder, monkeypatch):
    monkeypatch.setattr(mistakes, "LATEST_ROUNDS", 1)
    save(resigned([0]), "1")
    (missed,) = await try_puzzles(finder, "-", Blend.OWN)
    save(resigned([0], seed="2"), "2")
    save(resigned([0], seed="3"), "3")
    index_path().unlink()
    assert missed in await try_puzzles(finder, "++", Blend.OWN)
    assert sit_down().mistakes == []


async def test_a_round_whose_file_has_gone_is_passed_over(finder):
    path, sitting = save(resigned([0]), "lost"), sit_down()
    path.unlink()
    while await sitting.search(Blend.OWN, finder):
        pass
    assert (sitting.unsearched, sitting.mistakes) == (0, [])
