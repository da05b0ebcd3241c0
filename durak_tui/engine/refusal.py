"""Why a move is illegal, in terms that give away no hidden card."""

from enum import StrEnum, auto

from msgspec import Struct

from durak_tui.engine.cards import Card, Suit
from durak_tui.engine.moves import Move
from durak_tui.engine.rules import Rules


class Why(StrEnum):
    """The rule that a move breaks."""

    ROUND_OVER = auto()
    NO_SUCH_SEAT = auto()
    SEAT_IS_OUT = auto()
    NOT_A_THROWER = auto()
    OUT_OF_TURN = auto()
    MUST_LEAD = auto()
    MUST_DEFEND = auto()
    MUST_ADD_OR_PASS = auto()
    NO_CARDS = auto()
    CARD_TWICE = auto()
    NOT_HELD = auto()
    SEEN_ELSEWHERE = auto()
    LEAD_ONE_CARD = auto()
    MIXED_RANKS = auto()
    ADD_ONE_CARD = auto()
    RANK_NOT_ON_TABLE = auto()
    NO_ROOM = auto()
    NOT_OPEN = auto()
    DOES_NOT_COVER = auto()
    TRANSFER_OFF = auto()
    TRANSFER_AFTER_COVER = auto()
    TRANSFER_RANK = auto()
    TRANSFER_TOO_BIG = auto()
    TRANSFER_BEFORE_DISCARD = auto()
    SHOW_OFF = auto()
    SHOW_TWICE = auto()
    SHOW_CARD = auto()
    SHOW_TOO_BIG = auto()
    EXCHANGE_OFF = auto()
    EXCHANGE_NO_STOCK = auto()
    EXCHANGE_CARD = auto()
    EXCHANGE_PLAYED = auto()


class Refusal(Struct, frozen=True, kw_only=True):
    """An illegal move, the rule and card at fault, and the public facts that explain it."""

    why: Why
    move: Move
    card: Card | None
    rules: Rules
    trump: Suit
    to_move: int
    room: int
    """How many cards would have fitted."""
    between_bouts: bool
    """A bout has ended, and nothing has been led since."""
