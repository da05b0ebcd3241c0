"""The two fixed bots that strength is measured against. They never change."""

from durak_tui.bots.randomness import Dice, ordered_moves
from durak_tui.engine.cards import Card, cost
from durak_tui.engine.moves import Cover, Move, Pass, Take, cards_of
from durak_tui.engine.view import View


def random(view: View) -> Move:
    """Any legal move, each as likely as the next."""
    return ordered_moves(view)[Dice(view).below(len(view.legal))]


def greedy(view: View) -> Move:
    """The cheapest single card that can be played, keeping trumps back while the stock lasts."""

    def wanted(move: Move) -> bool:
        cards = cards_of(move)
        if len(cards) != 1:
            return False
        must_play = isinstance(move, Cover) or not view.table
        return must_play or not (view.stock and cards[0].suit is view.trump)

    def price(move: Move) -> tuple[tuple[bool, Card], int]:
        # A transfer wins a tie with a cover, and a cover of a lower card with one of a higher.
        return cost(cards_of(move)[0], view.trump), move.on if isinstance(move, Cover) else 0

    give_up = Take(view.seat) if view.seat == view.defender else Pass(view.seat)
    return min(filter(wanted, view.legal), key=price, default=give_up)
