"""How often something may happen."""

import time
from collections import OrderedDict, deque


class RateLimit:
    """At most `count` times in any stretch of `seconds`."""

    def __init__(self, count: int, seconds: float) -> None:
        self._times: deque[float] = deque(maxlen=count)
        self._seconds = seconds

    @property
    def wait(self) -> float:
        """The seconds until it may happen again."""
        if len(self._times) != self._times.maxlen:
            return 0.0
        return max(self._times[0] + self._seconds - time.monotonic(), 0.0)

    def admit(self) -> bool:
        """Count one more time, if there is room for it."""
        if self.wait:
            return False
        self._times.append(time.monotonic())
        return True


class RateLimits:
    """One `RateLimit` for each of many keys. Those unused for longest are forgotten first."""

    _MOST_KEYS = 20_000

    def __init__(self, count: int, seconds: float) -> None:
        self._count, self._seconds = count, seconds
        self._limits = OrderedDict[object, RateLimit]()

    def admit(self, key: object) -> bool:
        limit = self._limits.pop(key, None) or RateLimit(self._count, self._seconds)
        self._limits[key] = limit
        if len(self._limits) > self._MOST_KEYS:
            self._limits.popitem(last=False)
        return limit.admit()
