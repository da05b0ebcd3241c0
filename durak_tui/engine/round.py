"""The state of a round, and what can be read off it."""

from typing import assert_never

from msgspec import Struct

from durak_tui.engine.cards import UNKNOWN, Card, Cards, Suit, Table, deck, open_cards
from durak_tui.engine.layout import Layout
from durak_tui.engine.rules import Rules, exchange_card, side


class Bout(Struct, frozen=True, gc=False):
    """How a bout ended."""

    table: Table
    defender: int
    taken: bool
    draws: tuple[tuple[int, Cards], ...]
    """Each seat that refilled, in order, with the cards that it drew."""


class Round(Struct, frozen=True, kw_only=True, gc=False):
    """Everything about a round at one moment, hidden cards included."""

    rules: Rules
    number: int
    dealer: int
    trump: Suit
    hands: tuple[Cards, ...]
    stock: Cards
    discard: Cards
    seen: frozenset[Card]
    """Cards that everybody has seen go into a hand. One that is in a hand now is known."""
    shown: tuple[int, Card] | None
    opener: int
    attacker: int
    defender: int
    to_move: int
    table: Table = ()
    taking: bool = False
    passed: tuple[int, ...] = ()
    out: tuple[int, ...] = ()
    bout: int = 1
    idle_bouts: int = 0
    last_bout: Bout | None = None
    redeals: int = 0
    showing: tuple[int, Card] | None = None
    """The seat that has shown a trump to transfer in this bout, and that card."""
    exchanged: tuple[int, Card] | None = None
    """The seat that has made this round's exchange, and the card that it took."""
    lowest_played: bool = False
    """Under `exchange`, whether the lowest trump was on the table in an earlier bout."""
    durak: tuple[int, ...] | None = None
    """The losing seats once the round is over: none for a draw."""
    has_unknown: bool = False
    """Whether a hand, the stock or the discard holds a card that is UNKNOWN."""

    @property
    def over(self) -> bool:
        return self.durak is not None

    @property
    def defending(self) -> bool:
        """Whether an open card waits for the defender's answer."""
        return not self.taking and bool(open_cards(self.table))

    @property
    def limit(self) -> int:
        """The most attack cards that this bout may hold."""
        first = None if self.discard else self.rules.first_limit
        return first or self.rules.limit or self.rules.deck

    @property
    def room(self) -> int:
        """How many more attack cards fit."""
        answerable = len(self.hands[self.defender]) - len(open_cards(self.table))
        return min(self.limit - len(self.table), answerable)

    @property
    def transfers_have_begun(self) -> bool:
        """Some tables allow no transfer until the first discard."""
        return self.rules.first_transfer or bool(self.discard)

    @property
    def exchange_card(self) -> Card:
        return exchange_card(self.rules, self.trump)

    def side(self, seat: int) -> tuple[int, ...]:
        return side(self.rules, len(self.hands), seat)

    def clockwise(self, seat: int) -> list[int]:
        """Every seat, starting with `seat`."""
        return [*range(seat, len(self.hands)), *range(seat)]

    def left_of(self, seat: int, step: int = 1) -> int:
        """The first seat after `seat` that is not out. A step of 2 stays within a team."""
        seat = (seat + step) % len(self.hands)
        return self.left_of(seat, step) if seat in self.out else seat

    def throwers(self) -> list[int]:
        """The seats that may add cards, in the order that they are asked."""
        match self.rules.throwers:
            case "all":
                defenders = self.side(self.defender)
                return [seat for seat in self.clockwise(self.attacker) if seat not in defenders]
            case "neighbours":
                return [self.attacker, self.left_of(self.defender)]
            case "attacker":
                return [self.attacker]
            case _:
                assert_never(self.rules.throwers)

    def known(self, seat: int) -> Cards:
        """The cards that everybody knows `seat` to hold."""
        return tuple(card for card in self.hands[seat] if card in self.seen)


def start_round(
    rules: Rules,
    layout: Layout,
    turned: Card | None = None,
    shown: tuple[int, Card] | None = None,
    redeals: int = 0,
) -> Round:
    """The first position of a round, from the fields of a `Dealing`. A set-up has only a layout."""
    shown = shown or layout.shown
    seen = {*layout.stock[-1:], turned, shown and shown[1], *layout.known}
    in_play = layout.in_play
    discard = tuple(sorted(set(deck(rules.deck)).difference(in_play)))
    if has_unknown := UNKNOWN in in_play:
        discard = layout.discard + (UNKNOWN,) * (rules.deck - len(in_play) - len(layout.discard))
    return Round(
        rules=rules,
        number=layout.round,
        dealer=layout.dealer,
        trump=layout.trump,
        hands=layout.hands,
        stock=layout.stock,
        discard=discard,
        has_unknown=has_unknown,
        seen=frozenset(card for card in seen if card),
        shown=shown,
        redeals=redeals,
        opener=layout.attacker,
        attacker=layout.attacker,
        defender=(layout.attacker + 1) % len(layout.hands),
        to_move=layout.attacker,
    )
