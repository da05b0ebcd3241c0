"""A sitting at the puzzles: which comes next, and what to search for meanwhile."""

import datetime
from enum import Enum, auto
from pathlib import Path

from durak_tui.learn.mistakes import Mistakes
from durak_tui.learn.own_games import own_games
from durak_tui.learn.progress_file import PuzzleTried, add_done, load_done, puzzle_level
from durak_tui.learn.puzzle_cache import PuzzleCache
from durak_tui.replay.lines import OWN_GAME
from durak_tui.review.client import ReviewClient
from durak_tui.review.messages import Puzzle
from durak_tui.review.themes import Theme
from durak_tui.storage.library import SavedGame
from durak_tui.storage.settings import Settings

SPARE_SEARCHES = 30
"""How many rounds may be searched after each puzzle, to have the right one ready."""
_BETWEEN_OWN = 2
"""So many new puzzles come between two of the user's own mistakes."""
_REST = 3
"""A mistake returns no sooner than after so many other puzzles, if there are others."""


class Blend(Enum):
    MIXED = auto()
    OWN = auto()


PuzzleFilter = Blend | Theme
"""What the user has chosen to be set."""


class PuzzleSession:
    def __init__(self, saved: list[SavedGame], settings: Settings) -> None:
        done = load_done()
        self.tries, self.fault = list(done.puzzles), done.fault
        self._settings = settings
        self._cache = PuzzleCache(settings.last_rules)
        self._mistakes = Mistakes([], ())
        self._ids = [each.id for each in self.tries]
        self._themes = [each.theme for each in self.tries]
        """Of each puzzle that has been set, tried or not."""
        self._until_own, self._spare = 0, SPARE_SEARCHES
        self.use_library(saved)

    def use_library(self, saved: list[SavedGame]) -> None:
        self._mistakes = Mistakes(own_games(saved, self._settings), self.tries)

    @property
    def level(self) -> int:
        return puzzle_level(self.tries)

    @property
    def mistakes(self) -> list[Puzzle]:
        """Those of the user's own that have yet to be solved."""
        return self._mistakes.unsolved(self.tries)

    @property
    def unsearched(self) -> int:
        """How many of the user's rounds may hold more."""
        return self._mistakes.unsearched

    def take(self, puzzle_filter: PuzzleFilter) -> Puzzle | None:
        """The next puzzle, if there is one ready."""
        puzzle = self._own(puzzle_filter)
        if puzzle:
            self._until_own = _BETWEEN_OWN
        elif puzzle_filter is not Blend.OWN:
            puzzle = self._cache.take(_theme(puzzle_filter), self.level, self._themes)
            self._until_own -= bool(puzzle)
        if puzzle:
            self._ids.append(puzzle.id)
            self._themes.append(puzzle.theme)
        self._spare = SPARE_SEARCHES
        return puzzle

    def _own(self, puzzle_filter: PuzzleFilter) -> Puzzle | None:
        """One that was missed before and has rested, or else a new one."""
        last_set = {name: at for at, name in enumerate(self._ids)}
        fitting = [each for each in self.mistakes if _theme(puzzle_filter) in (None, each.theme)]
        back = [each for each in fitting if each.id in last_set]
        back.sort(key=lambda each: last_set[each.id])
        due = [each for each in back if each.id not in self._ids[-_REST:]]
        due += [each for each in fitting if each.id not in last_set]
        if puzzle_filter is Blend.OWN:
            return next(iter(due or back), None)
        return due[0] if due and self._until_own <= 0 else None

    def note(self, puzzle: Puzzle, solved: bool) -> Path | None:
        """Count a try. It returns and raises as `add_done` does, and counts for now either way."""
        tried = PuzzleTried(puzzle.id, datetime.date.today(), solved, puzzle.level, puzzle.theme)
        self.tries.append(tried)
        return add_done(tried)

    async def search(self, puzzle_filter: PuzzleFilter, review_client: ReviewClient) -> bool:
        """Do the most urgent bit of searching, if there is any to do. Raises ChildError.

        The user's latest round comes first, so that a mistake just made is the first puzzle.
        """
        theme, cache = _theme(puzzle_filter), self._cache
        starving = puzzle_filter is not Blend.OWN and not cache.on(theme)
        begun = self.mistakes or self._spare < SPARE_SEARCHES
        if self.unsearched and not (starving and begun):
            await self._mistakes.search_one(review_client)
        elif starving or (self._spare > 0 and not cache.is_ready_for(theme, self.level)):
            await cache.add(theme, review_client)
        elif self._spare > 0 and (lacking := [each for each in Theme if not cache.on(each)]):
            await cache.add(lacking[self._spare % len(lacking)], review_client)
        else:
            return False
        self._spare -= 1
        return True


def is_own(puzzle_id: str) -> bool:
    return puzzle_id.startswith(OWN_GAME)


def _theme(puzzle_filter: PuzzleFilter) -> Theme | None:
    return puzzle_filter if isinstance(puzzle_filter, Theme) else None
