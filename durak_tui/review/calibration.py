"""From `master`'s estimates to chances that come true as often as they say.

A search finds more for its own seat than for the other, most of all late in the stock, and an
endgame's search is too modest. With more than two sides and no stock, it is too sure. Curves
correct that, and keep the order of the moves.
"""

from math import exp
from typing import NamedTuple

from durak_tui.engine.view import View, in_endgame

_MARGIN = 0.001
"""Only a proof is ever 0 or 1."""
FULL_STOCK = 18
"""More cards than this shift a curve no further."""


class Curve(NamedTuple):
    """A straight line from the log-odds of an estimate to those of a chance."""

    slope: float
    shift: float
    shift_a_card: float
    """A further shift for each card in the stock."""

    def chance(self, estimate: float, stock: int) -> float:
        estimate, shift = _unproved(estimate), self.shift_a_card * min(stock, FULL_STOCK)
        odds: float = (estimate / (1 - estimate)) ** self.slope * exp(self.shift + shift)
        return _unproved(odds / (1 + odds))


CURVES = {
    "two players": Curve(1.24, -0.41, 0.004),
    "endgame": Curve(1.88, 0.00, 0.000),
    "more players": Curve(1.45, -0.77, 0.023),
    "more players, no stock": Curve(0.66, -0.05, 0.000),
    "teams": Curve(1.33, -0.44, 0.016),
}
"""From `python -m tests.benchmarks.calibration fit`. The endgame's search takes both seats' scores,
so it has no shift, and its estimates stay on their own side of a proved draw."""


def kind_of(view: View) -> str:
    """Which of the curves suits a position."""
    if in_endgame(view):
        return "endgame"
    if len(view.counts) == 2:
        return "two players"
    if view.rules.teams:
        return "teams"
    return "more players" if view.stock else "more players, no stock"


def _unproved(chance: float) -> float:
    return min(max(chance, _MARGIN), 1 - _MARGIN)
