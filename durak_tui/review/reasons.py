"""Why one move is better than another, and what it leads to, as data. `text` has the words."""

from enum import StrEnum, auto
from itertools import accumulate

from msgspec import Struct

from durak_tui.engine.bout import advance
from durak_tui.engine.cards import Cards, Suit
from durak_tui.engine.moves import Cover, Move, Take, cards_of
from durak_tui.engine.round import Round
from durak_tui.review.themes import Theme

LOW_STOCK = 6
"""With no more cards than this to draw, a spent trump is unlikely to be replaced."""


class Claim(StrEnum):
    """What the playouts of two moves showed. `tallies` says exactly what each one counts."""

    TAKES_ANYWAY = auto()
    SHOWS_CARD = auto()
    WASTES_TRUMP = auto()
    WINS_BACK = auto()
    COSTS_TRUMPS = auto()
    COSTS_HIGH_CARDS = auto()
    PICKS_UP_GOOD_CARDS = auto()
    PICKS_UP_PAIRS = auto()
    HOLDS = auto()
    TAKES_LESS_OFTEN = auto()
    OPENS_RANK = auto()
    COMES_BACK = auto()
    TAKES_FEWER = auto()
    FORCES_TAKE = auto()
    LOADS_THEM = auto()
    RETURNS_TRUMPS = auto()
    DRAWS_TRUMP = auto()
    SAVES_TRUMP = auto()
    SAVES_LAST_TRUMP = auto()
    GIVES_TRUMP = auto()
    NEEDS_TRUMP = auto()
    KEEPS_MORE_TRUMPS = auto()
    SAVES_HIGHER = auto()
    SAVES_HIGH_CARD = auto()
    SAVES_PAIR = auto()
    SAVES_FOR_DEFENCE = auto()
    SAVES_FOR_ATTACK = auto()
    SHEDS_CARD = auto()
    SHEDS_MORE = auto()
    LETS_THEM_SHED = auto()
    GETS_LAST_CARD = auto()
    GOES_OUT = auto()
    NEXT_DEFENCE = auto()
    NEXT_ATTACK = auto()
    NEXT_TRUMPS = auto()
    NEXT_CARDS = auto()
    THEY_GO_OUT = auto()
    NEXT_THEIR_TRUMPS = auto()
    NEXT_THEIR_CARDS = auto()
    PARTNER_TAKES = auto()
    PARTNER_SHEDS = auto()
    PARTNER_TRUMPS = auto()


class Tally(Struct, frozen=True, tag=True, omit_defaults=True):
    """Evidence from the playouts of both moves in the same likely deals."""

    claim: Claim
    better: int = 0
    worse: int = 0
    """In how many playouts of ten the thing happens, after each move."""
    count: int = 0
    """How many cards or trumps are usually at stake."""
    cards: Cards = ()
    opens: int | None = None
    """A rank that only the worse cover brings to the table, and that is often added."""


class Sequel(StrEnum):
    """What happens in a line of an endgame."""

    YOU_GO_OUT = auto()
    THEY_GO_OUT = auto()
    UNBEATABLE = auto()
    THEY_TAKE = auto()
    THEY_BEAT = auto()
    THEY_SPEND = auto()
    THEY_TRANSFER = auto()
    THEY_OVERLOAD = auto()
    THEY_ADD = auto()
    THEY_CANNOT_ADD = auto()
    THEY_KEEP = auto()
    THEY_GET_TRUMP = auto()
    YOU_TAKE = auto()
    YOU_HOLD = auto()
    YOU_DRAW = auto()
    THEY_DRAW = auto()
    YOU_SPEND = auto()
    YOU_KEEP = auto()
    YOU_SHED = auto()
    LEFT_WITH = auto()
    # The rest are of later bouts.
    KEPT_TO_COVER = auto()
    KEPT_TO_ATTACK = auto()
    NO_ANSWER = auto()
    STUCK_WITH = auto()
    YOU_HOLD_NEXT = auto()
    YOU_TAKE_NEXT = auto()
    THEY_HOLD_NEXT = auto()
    THEY_TAKE_NEXT = auto()
    YOU_FINISH = auto()
    NEITHER_FIRST = auto()
    TRUMPS_LEFT = auto()
    CARDS_LEFT = auto()


class Branch(Struct, frozen=True, omit_defaults=True):
    sequel: Sequel
    cards: Cards = ()
    result: float | None = None
    """The seat's share of the round, if that is proved."""


class Contrast(Struct, frozen=True, tag=True):
    """Evidence from the best play after each move, when every card is known."""

    better: Branch
    worse: Branch


class Sign(StrEnum):
    """Something to be seen from the seat, which points to the better move."""

    KNOWN_RANK = auto()
    """They are known to hold cards of the rank that the worse move brings to the table."""
    KNOWN_BEATER = auto()
    """The defender is known to hold a plain card that beats only the worse attack."""
    FOLLOW_UP = auto()
    """The seat has more of the rank that the better move leads, and often goes on to add them."""
    NO_ANSWER = auto()
    """After the worse cover, nothing in the hand beats a card that is still open."""
    NOTHING_NEW = auto()
    """The better cover's rank is on the table already, or no opponent can have it."""
    THEIR_HAND = auto()
    """In an endgame, the other hand."""


class Cue(Struct, frozen=True):
    sign: Sign
    cards: Cards


class Reason(Struct, frozen=True):
    theme: Theme
    better: Move
    worse: Move
    evidence: Tally | Contrast
    cue: Cue | None
    stock: int
    leading: bool
    """Whether the table was empty, so that an attack is a lead."""
    trump: Suit

    def plays_trump(self, move: Move) -> bool:
        """Whether `move` is the only one of the two to put a trump on the table."""
        other = self.worse if move == self.better else self.better
        ours, theirs = (any(c.suit is self.trump for c in cards_of(m)) for m in (move, other))
        return ours and not theirs


def fights_on(better: Move, worse: Move) -> bool:
    """Whether the playouts of `worse` are those of a defence that never takes by choice."""
    return isinstance(better, Take) and isinstance(worse, Cover)


class Continuation(Struct, frozen=True):
    """A move and its sequel. It is made from one seat's view, so it betrays no hidden card."""

    start: Round
    """The position before the move. The cards that the seat could not place are a likely guess."""
    moves: tuple[Move, ...]
    open: bool
    """Whether nothing is guessed, because the seat could work out every card."""
    result: float | None = None
    """The seat's proved share of the round, which every move of the line keeps. Else None."""

    @property
    def seat(self) -> int:
        return self.start.to_move

    @property
    def proved(self) -> bool:
        return self.result is not None

    def states(self) -> list[Round]:
        """The start, and then the position after each move."""
        return list(accumulate(self.moves, advance, initial=self.start))
