"""The built-in bots by name. Each one's code is imported when it first plays."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import NamedTuple

from durak_tui.engine.moves import Move
from durak_tui.engine.view import View

Chooser = Callable[[View], Move]


class Level(NamedTuple):
    function: str
    revision: int | None = None
    """Goes up whenever the level's play changes. The fixed baselines have none."""

    def load(self) -> Chooser:
        chooser: Chooser = resolve_name(f"durak_tui.bots.{self.function}")
        return chooser


LEVELS = {
    "random": Level("baselines:random"),
    "greedy": Level("baselines:greedy"),
}
DEFAULT_LEVEL = "greedy"
