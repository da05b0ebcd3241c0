"""The built-in bots by name. Each one's code is imported when it first plays."""

from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import NamedTuple

from durak_tui.engine.moves import Move
from durak_tui.engine.view import View

Chooser = Callable[[View], Move]


class Level(NamedTuple):
    function: str
    revision: int | None = None
    """Goes up whenever the level's play changes. The fixed baselines have none."""
    compiled: bool = False
    """Whether it needs numba, which the app must not wait for."""

    def load(self) -> Chooser:
        return _load(self)


@cache
def _load(level: Level) -> Chooser:
    chooser: Chooser = resolve_name(f"durak_tui.bots.{level.function}")
    if level.compiled:
        resolve_name("durak_tui.bots.warm_up:warm_up")()
    return chooser


LEVELS = {
    "easy": Level("rule_based:easy", 2),
    "medium": Level("rule_based:medium", 1),
    "hard": Level("master:hard", 2, compiled=True),
    "master": Level("master:master", 3, compiled=True),
    "greedy": Level("baselines:greedy"),
    "random": Level("baselines:random"),
}
DEFAULT_LEVEL = "medium"
