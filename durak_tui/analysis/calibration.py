"""From `master`'s estimates to chances that come true as often as they say.

The nets learned against an opponent that now and then plays at random, and sampled deals give the
others too few trumps, so the raw estimates flatter every seat. A curve for each kind of position
corrects that, and keeps the order of the moves.
"""

from math import exp
from typing import NamedTuple

from durak_tui.bots.nets import net_for
from durak_tui.engine.view import View, in_endgame

_MARGIN = 0.001
"""Only a proof is ever 0 or 1."""
_LOW_STOCK = 6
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
    "duel": Curve(1.34, -0.79, 0.008),
    "classic": Curve(1.15, -0.45, -0.018),
    "transfers": Curve(1.76, -0.70, -0.077),
    "any-suit": Curve(1.37, -0.98, 0.034),
    "low stock": Curve(0.96, -1.29, 0.132),
    "crowd": Curve(0.81, -0.20, 0.017),
    "teams": Curve(1.01, -0.42, 0.030),
    "endgame": Curve(2.47, 0.00, 0.000),
}
"""From `python -m tests.benchmarks.calibration fit`. The endgame's search takes both seats' scores,
so it has no shift, and its estimates stay on their own side of a proved draw."""


def kind_of(view: View) -> str:
    """Which of the curves suits a position."""
    if in_endgame(view):
        return "endgame"
    net = net_for(view.rules, len(view.counts))
    if net == "crowd":
        return "teams" if view.rules.teams else net
    if view.stock < _LOW_STOCK:
        return "low stock"
    return "transfers" if net == "classic" and view.rules.transfer else net


def _unproved(chance: float) -> float:
    return min(max(chance, _MARGIN), 1 - _MARGIN)
