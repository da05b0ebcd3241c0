"""What the people at a table have agreed to, or asked for, besides their moves."""

from collections.abc import Iterable


class Agreements:
    def __init__(self) -> None:
        self.declined: int | None = None
        """Who has turned down or withdrawn the last offer of a rematch."""
        self.salts: dict[int, str] = {}
        """By seat, for the rematch."""
        self.pausing: set[int] = set()
        self.paused = False
        self.passers: set[int] = set()
        """Those for whom the referee passes when they have nothing to add."""

    def pause(self, seat: int, on: bool, present: Iterable[int]) -> None:
        """It takes all who are `present` to stop the clocks, and anybody to start them."""
        self.pausing = self.pausing | {seat} if on else set()
        self.paused = on and self.pausing >= set(present)
        if self.paused:
            self.pausing = set()
