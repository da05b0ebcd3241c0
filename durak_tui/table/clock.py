"""The players' clocks. A clock is a value, and is handed the time."""

from __future__ import annotations

from collections.abc import Container
from math import floor

from msgspec import Struct
from msgspec.structs import replace

from durak_tui.table.messages import TimeLeft

RESERVE = 3
"""A round's reserve, in decisions."""
_JUST_AFTER = 0.01


class Clock(Struct, frozen=True):
    """Each decision has `seconds`, and what it takes beyond those comes out of the reserve."""

    seconds: float
    reserves: tuple[float, ...]
    asked: tuple[float | None, ...]
    """Since when each seat's clock has run. Several run at once while cards may be added."""
    spent: tuple[float, ...]
    """What each seat's decision had taken before its clock was last stopped."""

    @classmethod
    def for_round(cls, seconds: float, seats: int) -> Clock:
        return cls(seconds, (RESERVE * seconds,) * seats, (None,) * seats, (0,) * seats)

    def with_reserves(self, reserves: tuple[float, ...]) -> Clock:
        """No reserve grows by this, and a list that does not fit the seats changes nothing."""
        fits = len(reserves) == len(self.reserves)
        return replace(self, reserves=tuple(map(min, reserves, self.reserves))) if fits else self

    def left(self, seat: int, now: float) -> TimeLeft:
        spare = self.seconds - self._taken(seat, now)
        reserve = max(self.reserves[seat] + min(spare, 0), 0)
        return TimeLeft(round(max(spare, 0), 3), round(reserve, 3), self.asked[seat] is not None)

    def running_for(self, seats: Container[int], now: float, stopped: Container[int] = ()) -> Clock:
        """Go on with the decisions of `seats`, and end everybody else's.

        Those that are `stopped` keep the time that they have left, and are not charged.
        """
        reserves, asked, spent = list(self.reserves), list(self.asked), list(self.spent)
        for seat, since in enumerate(self.asked):
            if seat not in seats:
                reserves[seat], asked[seat], spent[seat] = self.left(seat, now).reserve, None, 0
            elif seat in stopped:
                asked[seat], spent[seat] = None, self._taken(seat, now)
            elif since is None:
                asked[seat] = now
        return Clock(self.seconds, tuple(reserves), tuple(asked), tuple(spent))

    def stopped(self, now: float) -> Clock:
        everybody = range(len(self.asked))
        return self.running_for(everybody, now, stopped=everybody)

    def answered(self, seat: int, now: float) -> Clock:
        others = set(range(len(self.asked))) - {seat}
        return self.running_for(others, now, stopped=others - self.deadlines().keys())

    def deadlines(self) -> dict[int, float]:
        """When each running seat will be out of time."""
        return {
            seat: since + self.seconds + self.reserves[seat] - self.spent[seat]
            for seat, since in enumerate(self.asked)
            if since is not None
        }

    def reserves_to_store(self, now: float) -> tuple[float, ...]:
        """None if all are whole. One that is running out is rounded down to a whole second."""
        left = [self.left(seat, now) for seat in range(len(self.asked))]
        reserves = tuple(
            floor(each.reserve) if each.running and not each.decision else each.reserve
            for each in left
        )
        return reserves if min(reserves) < RESERVE * self.seconds else ()

    def next_to_store(self, now: float) -> float | None:
        """When `reserves_to_store` will next change, if nobody acts before."""
        running = (self.left(seat, now) for seat in self.deadlines())
        waits = (each.decision or each.reserve % 1 for each in running)
        return min((now + wait + _JUST_AFTER for wait in waits), default=None)

    def _taken(self, seat: int, now: float) -> float:
        since = self.asked[seat]
        return self.spent[seat] + (0 if since is None else now - since)
