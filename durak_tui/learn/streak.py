"""The days on which the daily deal was played."""

import datetime
from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from durak_tui.learn.own_games import OwnGame
from durak_tui.replay.lines import DAILY, Header

_DAY = datetime.timedelta(1)


class Streak(Struct):
    played: int = 0
    """The days whose deal was played to its end."""
    streak: int = 0
    """How many days in a row, up to today or yesterday."""
    best: int = 0
    today: bool = False


def next_deal_in() -> int:
    """In hours, rounded up."""
    return 24 - datetime.datetime.now().hour


def deal_day(header: Header) -> datetime.date | None:
    """The day whose deal this is, if it was begun on that day in some time zone."""
    if header.is_daily_deal and header.date:
        with suppress(ValueError):
            day = datetime.date.fromisoformat(header.seed.removeprefix(DAILY))
            return day if abs(day - header.date) <= _DAY else None
    return None


def days_played(games: Iterable[OwnGame]) -> frozenset[datetime.date]:
    days = (deal_day(game.summary.header) for game in games if game.summary.rounds)
    return frozenset(filter(None, days))


def streak_of(games: Iterable[OwnGame], today: datetime.date) -> Streak:
    days = days_played(games)
    found, last, run = Streak(today=today in days), datetime.date.min, 0
    for day in sorted(days):
        run, last = run + 1 if day - last == _DAY else 1, day
        found.played += 1
        found.best = max(found.best, run)
    found.streak = run if today - last <= _DAY else 0
    return found
