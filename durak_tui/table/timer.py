"""What tells a match the time: the event loop, or a timer that skips a suspension."""

import asyncio
from collections.abc import Callable
from typing import Any, Protocol

_TICK, _LONGEST_GAP = 0.25, 1.0
_BACK_ON_LINE = 5.0
"""The seconds that guests need to find that a host is awake again, and to reconnect."""


class Timer(Protocol):
    """The part of an event loop that tells the time."""

    def time(self) -> float: ...

    def call_at(self, when: float, callback: Callable[[], object], /) -> Any:
        """Returns a handle that has `cancel()`. The call may come early."""


class AwakeTimer:
    """Its time stands still while the process does: suspended, or on a machine that sleeps.

    It looks at the loop's time several times a second until `close`, and leaves out a long gap.
    """

    def __init__(self, woke: Callable[[], object]) -> None:
        """`woke` is called when the time runs again after such a gap."""
        self._loop, self._woke = asyncio.get_running_loop(), woke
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
            self._woke()
        self._ticking = self._loop.call_later(_TICK, self._tick)
