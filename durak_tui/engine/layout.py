"""Where the cards lie as a round starts. Each struct is also its line in a replay file."""

from msgspec import Struct
from msgspec.structs import force_setattr

from durak_tui.engine.cards import UNKNOWN, Card, Cards, Suit


class Layout(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    """Where the cards lie as a round starts. The stock is listed top first."""

    round: int
    dealer: int
    attacker: int
    trump: Suit
    hands: tuple[Cards, ...]
    stock: Cards
    # Only a set-up has these. A deal's follow from its seed.
    known: Cards = ()
    """Cards in hands that every seat knows to be there."""
    shown: tuple[int, Card] | None = None
    """The lowest trump and its seat, if that was shown to win the first lead."""
    discard: Cards = ()
    """Cards that are known to be beaten."""

    def __post_init__(self) -> None:
        force_setattr(self, "hands", tuple(tuple(sorted(hand)) for hand in self.hands))
        force_setattr(self, "known", tuple(sorted(self.known)))
        force_setattr(self, "discard", tuple(sorted(self.discard)))

    @property
    def in_play(self) -> Cards:
        """The cards of the hands and the stock."""
        return (*(card for hand in self.hands for card in hand), *self.stock)

    @property
    def has_unknown(self) -> bool:
        return UNKNOWN in self.in_play

    @property
    def best_known(self) -> int:
        """The first seat with the fewest unknown cards."""
        return min(range(len(self.hands)), key=lambda seat: self.hands[seat].count(UNKNOWN))


class Deal(Layout, frozen=True):
    """Starts a round with the cards that the seed gives."""


class Setup(Layout, frozen=True):
    """Starts a round from any position. Cards not listed are unknown ones, or else beaten."""
