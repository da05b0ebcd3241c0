"""The two levels that play by rules of thumb. They need no compiler, and answer at once."""

from collections import Counter
from itertools import count
from typing import assert_never

from msgspec.structs import replace

from durak_tui.bots.baselines import greedy
from durak_tui.bots.randomness import Dice, ordered_moves
from durak_tui.engine.bout import advance
from durak_tui.engine.cards import ACE, Card, Cards, cost, open_cards, table_cards
from durak_tui.engine.guessing import guess_position
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import (
    Attack,
    Cover,
    Exchange,
    Move,
    Pass,
    Resign,
    Show,
    Take,
    Transfer,
    cards_needed,
)
from durak_tui.engine.round import Round
from durak_tui.engine.rules import covers, exchange_card
from durak_tui.engine.view import View, idle_bouts, in_endgame, unseen

_FORGOTTEN = 24
"""The percentage of its own cards that `easy` forgets about when it chooses a move."""
_COUNTED_CARDS, _LOOKS, _DEPTH = 10, 1000, 24
"""With so few cards left, `medium` looks at so many positions for a sure win, so far ahead."""
_CIRCLING = 6
"""A show spends no card, so it can repeat for ever. `medium` stops after so many takes in a row."""

# What `medium` values, in ranks.
_TRUMP, _PAIR, _FORCING, _KNOWN_REPLY, _TRANSFER = 11, 5, 5, 8, 3
_DEAREST_ADDED = ACE + 3


def easy(view: View) -> Move:
    """Cheap cards first, as a beginner is taught, but only of those that it thinks of."""
    dice = Dice(view)
    forgotten = {card for card in sorted(view.hand) if dice.below(100) < _FORGOTTEN}
    if not view.table and forgotten.issuperset(view.hand):
        forgotten.clear()
    legal = tuple(move for move in view.legal if forgotten.isdisjoint(cards_needed(move)))
    noticed = replace(view, legal=legal)
    return _for_nothing(noticed) or greedy(noticed)


def _for_nothing(view: View) -> Move | None:
    """A show or else an exchange, if there is one: neither costs a card."""
    return next((m for kind in (Show, Exchange) for m in view.legal if isinstance(m, kind)), None)


def medium(view: View) -> Move:
    """Sheds low cards and pairs, saves trumps while the stock lasts, and counts at the end."""
    moves = sorted(ordered_moves(view), key=_Judgement(view).merit, reverse=True)
    if len(moves) > 1 and in_endgame(view) and sum(view.counts) <= _COUNTED_CARDS:
        state, looks = guess_position(view), count()

        def wins(state: Round, depth: int) -> bool:
            if state.durak is not None:
                return bool(state.durak) and view.seat not in state.durak
            if next(looks) > _LOOKS or depth > _DEPTH:
                return False
            lines = (wins(advance(state, move), depth + 1) for move in legal_moves(state))
            return any(lines) if state.to_move == view.seat else all(lines)

        return next((move for move in moves if wins(advance(state, move), 0)), moves[0])
    return moves[0]


class _Judgement:
    def __init__(self, view: View) -> None:
        self.view = view
        self.plain = Counter(card.rank for card in view.hand if card.suit is not view.trump)
        rival = view.attacker if view.seat == view.defender else view.defender
        self.theirs = view.known[rival] + (unseen(view) if in_endgame(view) else ())

    def merit(self, move: Move) -> int:
        """How good a move is. Passing is worth nothing."""
        match move:
            case Attack():
                return self._attack(move.cards)
            case Cover():
                return self._safety(move) - self._price((move.card,))
            case Transfer():
                return _TRANSFER + len(move.cards) - self._price(move.cards)
            case Show() if idle_bouts(self.view) >= _CIRCLING:
                return -150
            case Show():  # Above any cover, and below a plain card, which keeps the show in hand.
                return _TRANSFER - move.card.rank
            case Exchange():  # At once, unless the lowest trump can first be shown.
                lowest = exchange_card(self.view.rules, self.view.trump)
                return -99 if Show(move.seat, lowest) in self.view.legal else 1000
            case Pass():
                return 0
            case Take() | Resign():
                return -100
            case _:
                assert_never(move)

    def _price(self, cards: Cards) -> int:
        return cards[0].rank + _TRUMP * any(card.suit is self.view.trump for card in cards)

    def _attack(self, cards: Cards) -> int:
        view, price = self.view, self._price(cards)
        if view.table:
            return (_DEAREST_ADDED - 2 * view.taking if view.stock else 100) - price
        forcing = in_endgame(view) and not self._cheapest_cover(cards[0], self.theirs)
        return _PAIR * self.plain[cards[0].rank] + len(cards) + _FORCING * forcing - price

    def _safety(self, move: Cover) -> int:
        """A cover is wasted if another card must be taken, and risky if its rank can be added."""
        spare = tuple(card for card in self.view.hand if card != move.card)
        for attack in sorted(set(open_cards(self.view.table)) - {move.on}):
            if not (cover := self._cheapest_cover(attack, spare)):
                return -200
            spare = tuple(card for card in spare if card != cover)
        if any(card.rank == move.card.rank for card in table_cards(self.view.table)):
            return 2
        return -_KNOWN_REPLY * sum(card.rank == move.card.rank for card in self.theirs)

    def _cheapest_cover(self, attack: Card, hand: Cards) -> Card | None:
        trump, rules = self.view.trump, self.view.rules
        able = (card for card in hand if covers(card, attack, trump, rules))
        return min(able, key=lambda card: cost(card, trump), default=None)
