"""From what each move was worth to a grade for the one that was played."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from durak_tui.engine.moves import Move
from durak_tui.engine.view import View
from durak_tui.review.messages import Option
from durak_tui.review.reasons import Continuation, Reason
from durak_tui.review.themes import Theme

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
_LEAST_LOSS: dict[Grade, float] = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.04}
_ERRORS = 3
"""A loss within this many standard errors may be noise."""


class Verdict(Struct, frozen=True):
    options: tuple[Option, ...]
    played: Option
    best: Option
    exact: bool
    """Both chances are proved, and so is that nothing was better."""
    grade: Grade
    reason: Reason | None = None
    """Why the best move beats an error, or why a best move beat one that was tempting."""
    line: Continuation | None = None
    """What the best move leads to, if the move played is an error."""

    @property
    def loss(self) -> float:
        return _gap(self.played, self.best)

    @property
    def is_error(self) -> bool:
        return self.grade in _LEAST_LOSS

    @property
    def theme(self) -> Theme | None:
        """The idea that an error got wrong."""
        return self.reason.theme if self.reason and self.is_error else None


def judge(view: View, move: Move, options: Sequence[Option]) -> Verdict:
    """Grade `move` by the `options` of the seat's own `view`, which come best first."""
    played = next(option for option in options if option.move == move)
    best = played if played.chance >= options[0].chance else options[0]
    exact = played.exact and (best.chance == 1 or all(option.exact for option in options))
    grade: Grade = "best" if best is played else "good"
    if is_clearly_worse(played, best):
        grade = next(name for name, least in _LEAST_LOSS.items() if _gap(played, best) >= least)
    return Verdict(tuple(options), played, best, exact, grade)


def is_clearly_worse(option: Option, best: Option) -> bool:
    """Whether to play `option` would be an error."""
    return _gap(option, best) >= _LEAST_LOSS["inaccuracy"]


def is_doubtful(option: Option, best: Option) -> bool:
    """Whether it looks like an error by a gap that may be noise, so that it needs more work."""
    return _gap(option, best) >= _LEAST_LOSS["inaccuracy"] - 0.01 and not is_surely_worse(
        option, best
    )


def is_surely_worse(option: Option, best: Option) -> bool:
    """Whether the gap between them, however small, is more than noise."""
    return _gap(option, best) > _ERRORS * (option.noise or best.noise * option.exact)


def _gap(option: Option, best: Option) -> float:
    return round(best.chance - option.chance, 4)
