"""A person's turn: the cursor, the marked cards, and the moves that a card may mean."""

from collections.abc import Sequence
from typing import NamedTuple

from durak_tui.engine.cards import Card, Cards, cost
from durak_tui.engine.moves import Attack, Move, Transfer, cards_needed, cards_of
from durak_tui.engine.view import View, cards_chosen, distinct, likely_meant
from durak_tui.present.live.move_menu import MoveMenu
from durak_tui.render.hand import Grip


class ChosenMove(NamedTuple):
    """A move, and the cards to add after it as soon as the rules ask for them."""

    move: Move
    then: Cards = ()


class Selection:
    def __init__(self, view: View, legal: Sequence[Move], hand: Cards) -> None:
        """`hand` is in the order shown."""
        self.view, self.legal, self.hand, self.seat = view, legal, hand, view.seat
        self.playable = frozenset(card for move in legal for card in cards_chosen(view, move))
        self.cursor = min(self.playable, key=lambda card: cost(card, view.trump), default=None)
        self.marked: frozenset[Card] = frozenset()
        self.pointed: Move | None = None

    @property
    def grip(self) -> Grip:
        return Grip(self.playable, self.cursor, self.marked)

    def of_kind(self, kind: type) -> Move | None:
        """The cheapest."""
        return min(
            (move for move in self.legal if isinstance(move, kind)),
            key=lambda move: [cost(card, self.view.trump) for card in cards_needed(move)],
            default=None,
        )

    def step(self, by: int) -> None:
        """Move the cursor to the next card that can be played."""
        cards = [card for card in self.hand if card in self.playable or card == self.cursor]
        if cards:
            at = cards.index(self.cursor) + by if self.cursor else min(by, 0)
            self.cursor = cards[at % len(cards)]

    def fellows(self, card: Card | None) -> Cards:
        """The cards of `card`'s rank that can be played in one step, if there are several."""
        sets = [cards_of(move) for move in self.legal if isinstance(move, Attack | Transfer)]
        sets = [cards for cards in sets if card and cards[0].rank == card.rank]
        if self.seat == self.view.defender:  # A transfer is made whole, or not at all.
            found = max(sets, key=len, default=())
        else:
            found = tuple(sorted({each for cards in sets for each in cards}))
        return found if len(found) > 1 else ()

    def all_of_rank(self) -> Cards:
        """The set that the cursor is on or, failing that, the cheapest that there is."""
        cheapest = sorted(self.playable, key=lambda card: cost(card, self.view.trump))
        return next(filter(None, map(self.fellows, (self.cursor, *cheapest))), ())

    def mark(self, card: Card) -> None:
        """Add `card` to the set, or take it out. A card of another rank starts a new set."""
        self.cursor = card
        self.marked = frozenset(each for each in self.marked if each.rank == card.rank) ^ {card}

    def point_at(self, move: Move) -> None:
        """Choose a move, and its cards if it has any, so that Enter makes it."""
        self.pointed, cards = move, cards_chosen(self.view, move)
        self.cursor = cards[0] if cards else None
        self.marked = frozenset(cards if len(cards) > 1 else ())

    def chosen(self, card: Card | None = None) -> Cards:
        """`card` with the marked cards of its rank; with none, the marked cards or the cursor's."""
        if card:
            return tuple(sorted({card, *(each for each in self.marked if each.rank == card.rank)}))
        return tuple(sorted(self.marked)) or ((self.cursor,) if self.cursor else ())

    def meanings(self, cards: Cards) -> list[ChosenMove]:
        """What playing `cards` may mean.

        If nothing is legal, the move that was most likely meant, for the referee to refuse.
        """
        if not cards:
            return []
        if moves := [move for move in self.legal if cards_chosen(self.view, move) == cards]:
            return list(map(ChosenMove, distinct(self.view, moves)))
        if self.seat != self.view.defender:
            return [self._attack(cards)]
        return [ChosenMove(likely_meant(self.view, cards))]

    def _attack(self, cards: Cards) -> ChosenMove:
        """As many of `cards` as one move can hold, the cheapest first, and then the rest."""
        cheapest = tuple(sorted(cards, key=lambda card: cost(card, self.view.trump)))
        for count in range(len(cards), 0, -1):
            if (move := Attack(self.seat, cheapest[:count])) in self.legal:
                return ChosenMove(move, cheapest[count:])
        return ChosenMove(Attack(self.seat, cheapest[:1]))

    def transfers(self) -> list[ChosenMove]:
        """The transfers that the transfer key may mean."""
        wanted = Transfer(self.seat, self.chosen() or self.hand[:1])
        others: list[Move] = [move for move in self.legal if isinstance(move, Transfer)]
        return list(
            map(ChosenMove, [wanted] if self.marked or wanted in others else others or [wanted])
        )


class CardSelection(Selection):
    """A selection at a table, where the moves come with their words."""

    def __init__(self, view: View, legal: Sequence[Move], menu: MoveMenu, hand: Cards) -> None:
        super().__init__(view, legal, hand)
        self.menu = menu
