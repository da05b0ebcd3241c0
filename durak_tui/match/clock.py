"""The players' clocks, which are values, and the timer that tells a match the time."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Container, Mapping
from math import floor
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from durak_tui.protocol.lobby import RESERVE
from durak_tui.protocol.messages import TimeLeft, is_slow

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
        reserve = 0 if is_slow(seconds) else RESERVE * seconds
        return cls(seconds, (reserve,) * seats, (None,) * seats, (0,) * seats)

    def with_deadlines(self, deadlines: Mapping[int, float]) -> Clock:
        """A slow game's clock, running until those times."""
        seats = range(len(self.asked))
        asked = (deadlines[seat] - self.seconds if seat in deadlines else None for seat in seats)
        return replace(self, asked=tuple(asked))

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


_TICK, _LONGEST_GAP, _GLANCE = 0.25, 1.0, 30.0
_BACK_ON_LINE = 5.0
"""The seconds that guests need to find that a host is awake again, and to reconnect."""


class Timer(Protocol):
    """The part of an event loop that tells the time."""

    def time(self) -> float: ...

    def call_at(self, when: float, callback: Callable[[], object], /) -> Any:
        """Returns a handle that has `cancel()`. The call may come early."""


class CalendarTimer:
    """A slow game's time, which runs on while the process sleeps or is stopped."""

    def time(self) -> float:
        return time.time()

    def call_at(self, when: float, callback: Callable[[], object], /) -> asyncio.TimerHandle:
        """It calls early rather than trust the loop's time for long."""
        return asyncio.get_running_loop().call_later(min(when - self.time(), _GLANCE), callback)


class AwakeTimer:
    """Its time stands still while the process does: suspended, or on a machine that sleeps.

    It looks at the loop's time several times a second until `close`, and leaves out a long gap.
    All the tables of a server share one.
    """

    def __init__(self) -> None:
        self.on_waking: set[Callable[[], object]] = set()
        """Each is called when the time runs again after such a gap."""
        self._loop = asyncio.get_running_loop()
        self._now = self._last_look = self._still_until = self._loop.time()
        self._slept = False
        self._ticking = self._loop.call_later(_TICK, self._tick)

    def time(self) -> float:
        real = self._loop.time()
        if (gap := real - self._last_look) > _LONGEST_GAP:
            self._still_until, self._slept = real + min(gap, _BACK_ON_LINE), True
        self._now += max(real - max(self._last_look, self._still_until), 0)
        self._last_look = real
        return self._now

    def call_at(self, when: float, callback: Callable[[], object], /) -> asyncio.TimerHandle:
        wait = when - self.time()
        still = max(self._still_until - self._last_look, 0) if wait > 0 else 0
        return self._loop.call_later(wait + still, callback)

    def close(self) -> None:
        self._ticking.cancel()

    def _tick(self) -> None:
        self.time()
        if self._slept and self._last_look >= self._still_until:
            self._slept = False
            for woke in self.on_waking:
                woke()
        self._ticking = self._loop.call_later(_TICK, self._tick)
