"""What the review's worker is asked, and what it answers."""

from msgspec import Struct

from durak_tui.engine.moves import Move
from durak_tui.engine.round import Round
from durak_tui.engine.rules import Rules
from durak_tui.engine.view import View
from durak_tui.review.reasons import Reason
from durak_tui.review.themes import Theme


class Option(Struct, frozen=True):
    """A legal move, and its seat's expected share of the round after it."""

    move: Move
    chance: float
    noise: float
    """The standard error of its gap to the best move."""
    exact: bool


class VerdictRequest(Struct, frozen=True, tag=True):
    view: View
    move: Move


class ReasonRequest(Struct, frozen=True, tag=True):
    view: View
    better: Option
    worse: Option


class HintRequest(Struct, frozen=True, tag=True):
    view: View


class Advice(Struct, frozen=True):
    """A hint: the best move, and why it beats one that is worse."""

    best: Option
    reason: Reason | None
    close: bool
    """Whether there are other moves, and none of them is clearly worse."""


class LuckRequest(Struct, frozen=True, tag=True):
    """A finished round. If it was `dealt`, not set up, the deal is part of its luck."""

    start: Round
    moves: tuple[Move, ...]
    dealt: bool


class Luck(Struct, frozen=True):
    """For each seat, how far the deal and the draws moved its chance."""

    deal: tuple[float, ...]
    draws: tuple[float, ...]


class SeededPuzzle(Struct, frozen=True, tag=True):
    """The one endgame that `seed` stands for."""

    seed: str


class BotsPuzzles(Struct, frozen=True, tag=True):
    """The puzzles in a round between bots. Any that can teach `theme` is set on that theme."""

    seed: str
    rules: Rules
    players: int
    theme: Theme | None = None


class OwnPuzzles(Struct, frozen=True, tag=True):
    """The mistakes of a `seat` in a `game` of one round. Each one's id begins with `prefix`."""

    game: str
    seat: int
    prefix: str


HARDEST = 5


class Puzzle(Struct, frozen=True):
    id: str
    game: str
    """The text of a replay that stops where the one person in it is to move."""
    theme: Theme | None
    level: int
    """From 1 to HARDEST."""
    options: tuple[Option, ...]
    """The best first."""
    answers: tuple[Move, ...]
    """The best move, and any that is not clearly worse."""
    reasons: tuple[Reason, ...]
    """Against the other moves, the most tempting first."""
    played: Move | None
    """The mistake that the user made here."""


PuzzleRequest = SeededPuzzle | BotsPuzzles | OwnPuzzles
Request = View | VerdictRequest | ReasonRequest | HintRequest | LuckRequest | PuzzleRequest
"""Answered with the seat's Options, best first; a Verdict; any Reason; Advice; Luck; Puzzles."""
