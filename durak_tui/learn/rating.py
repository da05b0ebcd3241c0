"""A Glicko rating, in which each round is a game and the bots' ratings are fixed."""

import datetime
from collections.abc import Iterable
from math import log, sqrt

from msgspec import Struct

from durak_tui.bots.levels import LEVELS

ANCHORS: dict[tuple[str, int], int | dict[str, int]] = {
    ("random", 1): 650,
    ("easy", 1): 1340,
    ("easy", 2): {"duel": 1280, "podkidnoy": 1280, "perevodnoy": 1270},
    ("greedy", 1): 1435,
    ("medium", 1): 1500,
    ("hard", 1): 1675,
    ("hard", 2): {"duel": 1735, "podkidnoy": 1735, "perevodnoy": 1805},
    ("master", 1): 1835,
    ("master", 2): 1905,
    ("master", 3): {"duel": 1920, "podkidnoy": 1930, "perevodnoy": 2045},
}
"""By level and revision (1 for none), from `python -m tests.benchmarks.rating anchors`: one for
each preset, or one for all. A line never changes, so that past rounds keep their worth."""
OPPONENTS = tuple(name for name, level in LEVELS.items() if level.revision)
"""The levels that are meant for people: all but the baselines."""

_Q = log(10) / 400
FIRST_RATING, _FIRST_DEVIATION = 1500.0, 350.0
_DRIFT_A_ROUND, _DRIFT_A_DAY = 4.0**2, 10.0**2
"""How much variance is added, since a person's strength changes with play and with time."""
_PROVISIONAL = 100
"""A rating whose deviation is above this is still a guess."""


class Rated(Struct, frozen=True, gc=False):
    """A round that counts: the bot's anchor, and the user's share of the round."""

    date: datetime.date
    anchor: int
    share: float


class Rating(Struct, frozen=True, gc=False):
    value: float
    deviation: float
    date: datetime.date
    """That of the last round in it."""

    @property
    def margin(self) -> int:
        """Half the width of the 95% interval."""
        return round(1.96 * self.deviation)

    @property
    def provisional(self) -> bool:
        return self.deviation > _PROVISIONAL


def expected_share(rating: float, anchor: float) -> float:
    return 1 / (1 + 10 ** ((anchor - rating) / 400))


def ratings(rounds: Iterable[Rated]) -> list[Rating]:
    """The rating after each of `rounds`, which come in the order played."""
    value, variance, last = FIRST_RATING, _FIRST_DEVIATION**2, None
    history = []
    for each in rounds:
        if last and each.date > last:
            variance = min(variance + _DRIFT_A_DAY * (each.date - last).days, _FIRST_DEVIATION**2)
        variance += _DRIFT_A_ROUND
        expected = expected_share(value, each.anchor)
        variance = 1 / (1 / variance + _Q * _Q * expected * (1 - expected))
        value += _Q * variance * (each.share - expected)
        history.append(Rating(value, sqrt(variance), last := each.date))
    return history


def bot_anchor(level: str, revision: int | None, preset: str) -> int:
    """Raises KeyError for a bot that has none."""
    found = ANCHORS[level, revision or 1]
    return found if isinstance(found, int) else found[preset]


def current_anchor(level: str, preset: str = "duel") -> int:
    return bot_anchor(level, LEVELS[level].revision, preset)


def even_level(rating: float) -> str:
    """The level that would give the most even game."""
    return min(OPPONENTS, key=lambda level: abs(current_anchor(level) - rating))
