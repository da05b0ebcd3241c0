"""Puzzles that have been found ahead of time, so that the next one is ready at once."""

from collections.abc import Sequence

from msgspec.structs import replace

from durak_tui.engine.rules import PRESETS, Rules, nearest_preset
from durak_tui.match.new_series import new_seed
from durak_tui.review.client import ReviewClient
from durak_tui.review.messages import HARDEST, BotsPuzzles, Puzzle
from durak_tui.review.results import VERSION
from durak_tui.review.themes import Theme
from durak_tui.storage.cache import CacheTable

_CACHE = CacheTable("puzzles", Puzzle, VERSION)
_OF_A_KIND = 3
"""The most that are kept of one theme and level."""
OWN_TABLES: dict[Theme | None, tuple[Rules, int]] = {
    Theme.TRANSFERRING: (PRESETS["perevodnoy"], 2),
    Theme.HELPING_PARTNER: (replace(PRESETS["podkidnoy"], teams=True), 4),
}
"""The themes that need rules of their own, with those and the number of players."""


class PuzzleCache:
    """A theme of None stands for any that comes up under the user's usual rules."""

    def __init__(self, usual: Rules) -> None:
        self._rules = PRESETS[nearest_preset(usual)[0]]
        self._puzzles = _CACHE.all()

    def on(self, theme: Theme | None) -> list[Puzzle]:
        if theme:
            return [each for each in self._puzzles.values() if each.theme is theme]
        unusual = [theme for theme, table in OWN_TABLES.items() if table != (self._rules, 2)]
        return [each for each in self._puzzles.values() if each.theme not in unusual]

    def take(self, theme: Theme | None, level: int, recent: Sequence[str | None]) -> Puzzle | None:
        """One of the nearest level and, of those, of the theme that is least `recent`."""
        last_set = {each: at for at, each in enumerate(recent)}
        puzzle = min(
            self.on(theme),
            key=lambda each: (abs(each.level - level), last_set.get(each.theme, -1)),
            default=None,
        )
        if puzzle:
            del self._puzzles[puzzle.id]
            _CACHE.drop([puzzle.id])
        return puzzle

    def is_ready_for(self, theme: Theme | None, level: int) -> bool:
        """Whether the next puzzle is there, whichever way the level goes."""
        near = range(max(level - 1, 1), min(level + 1, HARDEST) + 1)
        return {each.level for each in self.on(theme)}.issuperset(near)

    async def add(self, theme: Theme | None, review_client: ReviewClient) -> None:
        """Search one round between bots that may bring up `theme`. Raises ChildError."""
        rules, players = OWN_TABLES.get(theme, (self._rules, 2))
        usual, added = (rules, players) == (self._rules, 2), {}
        for puzzle in await review_client.puzzles(BotsPuzzles(new_seed(), rules, players, theme)):
            alike = sum(each.level == puzzle.level for each in self.on(puzzle.theme))
            if alike < _OF_A_KIND and (usual or puzzle.theme is theme):
                self._puzzles[puzzle.id] = added[puzzle.id] = puzzle
        _CACHE.put(added)
