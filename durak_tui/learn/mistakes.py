"""The user's own mistakes, as puzzles that return until they are solved."""

from collections.abc import Sequence
from contextlib import suppress

from durak_tui.learn.habits import LATEST_ROUNDS, OwnRound, own_rounds
from durak_tui.learn.own_games import OwnGame
from durak_tui.learn.progress_file import PuzzleTried
from durak_tui.replay.errors import ReplayFileError
from durak_tui.replay.lines import OWN_GAME
from durak_tui.replay.seedless import single_round
from durak_tui.review.client import ReviewClient
from durak_tui.review.messages import OwnPuzzles, Puzzle
from durak_tui.review.results import VERSION
from durak_tui.storage.cache import CacheTable

_CACHE = CacheTable("mistakes", list[Puzzle], VERSION)


class Mistakes:
    """Those of the latest rounds, and of any older one whose puzzle is still unsolved."""

    def __init__(self, games: Sequence[OwnGame], tries: Sequence[PuzzleTried]) -> None:
        solved = {each.id for each in tries if each.solved}
        owed = {each.id.rpartition("/")[0] + "/" for each in tries if each.id not in solved}
        self._rounds = {
            _prefix(played): played
            for age, played in enumerate(own_rounds(games))
            if age < LATEST_ROUNDS or (owed and _prefix(played) in owed)
        }
        self._found = _CACHE.some(self._rounds)

    @property
    def unsearched(self) -> int:
        return len(self._rounds) - len(self._found)

    def unsolved(self, tries: Sequence[PuzzleTried]) -> list[Puzzle]:
        """The latest round's first."""
        solved = {each.id for each in tries if each.solved}
        found = (puzzle for prefix in self._rounds for puzzle in self._found.get(prefix, ()))
        return [puzzle for puzzle in found if puzzle.id not in solved]

    async def search_one(self, review_client: ReviewClient) -> None:
        """Search the latest round that has not been. Raises ChildError."""
        prefix = next(prefix for prefix in self._rounds if prefix not in self._found)
        played, game = self._rounds[prefix], None
        with suppress(ReplayFileError):  # The file has been changed or removed.
            game = single_round(played.read()[0], played.played.number)
        if game is None:
            del self._rounds[prefix]
            return
        request = OwnPuzzles(game.to_bytes().decode(), played.game.seat, prefix)
        self._found[prefix] = await review_client.puzzles(request)
        _CACHE.put({prefix: self._found[prefix]})


def _prefix(played: OwnRound) -> str:
    """How the ids of a round's puzzles begin. Each ends with the number of its move."""
    return f"{OWN_GAME}{played.played.key}/{played.game.seat}/"
