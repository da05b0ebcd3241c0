"""From what each move was worth to a grade for the one that was played."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from durak_tui.analysis.messages import Option
from durak_tui.analysis.reasons import Reason, reason
from durak_tui.engine.moves import Move
from durak_tui.engine.view import View

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
_LEAST_LOSS: dict[Grade, float] = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.04}
_ERRORS = 3
"""A loss within this many standard errors may be noise, and is not held against the player."""


class Verdict(Struct, frozen=True):
    options: tuple[Option, ...]
    played: Option
    best: Option
    exact: bool
    """Both chances are proved, and so is that nothing was better."""
    grade: Grade
    reason: Reason | None

    @property
    def loss(self) -> float:
        return self.best.chance - self.played.chance

    @property
    def is_error(self) -> bool:
        return self.grade in _LEAST_LOSS


def judge(view: View, move: Move, options: Sequence[Option]) -> Verdict:
    """Grade `move` by the `options` of the seat's own `view`, which come best first."""
    played = next(option for option in options if option.move == move)
    best = played if played.chance >= options[0].chance else options[0]
    exact = played.exact and (best.chance == 1 or all(option.exact for option in options))
    loss = best.chance - played.chance
    grade: Grade = "best" if best is played else "good"
    if loss > _ERRORS * (played.noise or best.noise * played.exact):
        grade = next((name for name, least in _LEAST_LOSS.items() if loss >= least), grade)
    why = reason(view, played, best) if grade in _LEAST_LOSS else None
    return Verdict(tuple(options), played, best, exact, grade, why)
