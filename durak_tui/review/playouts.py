"""What a move leads to while cards are hidden: its playouts, and what can be counted in them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from msgspec.structs import replace

from durak_tui.bots.decision import Decision
from durak_tui.bots.kernel.bouts import BOUT, TO_THE_END, follow_moves
from durak_tui.bots.kernel.bridge import card_bits, move_bits, numbering
from durak_tui.bots.sampling import HORIZON
from durak_tui.engine.bout import advance
from durak_tui.engine.cards import Card
from durak_tui.engine.guessing import guess_position
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Move
from durak_tui.engine.rules import side
from durak_tui.engine.view import View
from durak_tui.review.reasons import Continuation, fights_on

Column = Any
"""A numpy array with a value for each deal: a number, a truth, or a set of cards as bits."""


def size(cards: Column) -> Column:
    return np.bitwise_count(cards).astype(np.int64)


class Bouts:
    """How one bout ended in each deal, for the seat of `view`."""

    def __init__(self, view: View, records: Any) -> None:
        self.records, self._seat, seats = records, view.seat, range(len(view.counts))
        ours = side(view.rules, len(seats), view.seat)
        self._partners = [seat for seat in ours if seat != view.seat]
        self._rivals = [seat for seat in seats if seat not in ours]
        self.table: Column = records["table"]
        self.defended: Column = (records["defender"] == view.seat) & (self.table != 0)
        self.took = self._taken_by([view.seat])
        self.held: Column = self.defended & ~self.took
        self.rival_took = self._taken_by(self._rivals)
        self.partner_took = self._taken_by(self._partners)
        self.mine = self._hands("kept", [view.seat]) | self.table * self.took
        """The seat's cards once the table is cleared, before anybody draws."""
        self.rivals = self._hands("kept", self._rivals) | self.table * self.rival_took
        self.partners = self._hands("kept", self._partners) | self.table * self.partner_took
        self.mine_refilled = self._hands("refilled", [view.seat])
        self.others_refilled = self._hands("refilled", self._partners + self._rivals)
        self.out: Column = (self.table != 0) & (self.mine_refilled == 0)
        playing = [seat for seat in self._rivals if seat not in view.out]
        self.rival_out: Column = (self.table != 0) & (records["refilled"][:, playing] == 0).any(1)

    def _taken_by(self, seats: list[int]) -> Column:
        return (self.records["taken"] != 0) & np.isin(self.records["defender"], seats)

    def _hands(self, when: str, seats: list[int]) -> Column:
        return self.records[when][:, seats].sum(1)


class Playouts:
    """One move in each of the likely `deals`, through this bout and the next."""

    def __init__(self, view: View, move: Move, deals: Any, records: Any) -> None:
        self.view, self.move, self._deals = view, move, deals
        self.bout, self.next = Bouts(view, records[:, 0]), Bouts(view, records[:, 1])
        self.chance: Column = records["chance"][:, 0]
        self.mine_later: Column = np.where(self.next.table, self.next.mine, self.bout.mine)
        """The seat's cards after the next bout, or after this one if it ended the round."""
        self.rivals_later: Column = np.where(self.next.table, self.next.rivals, self.bout.rivals)

    def gets(self, card: Card) -> Column:
        """Whether the seat is the first to hold a card of the stock, within the two bouts."""
        bit = bits_of(self.view, card)
        later = self.next.mine_refilled * (self.bout.others_refilled & bit == 0)
        return (self.bout.mine_refilled | later) & bit != 0

    @cached_property
    def rivals_before(self) -> Column:
        ours = side(self.view.rules, len(self.view.counts), self.view.seat)
        return self._deals[:, [s for s in range(len(self.view.counts)) if s not in ours]].sum(1)

    def line(self, deal: int) -> Continuation:
        """One playout in the engine's terms."""
        view, first, second = self.view, self.bout.records[deal], self.next.records[deal]
        cards = {bit: card for card, bit in numbering(view.trump).items()}
        hands = self._deals[deal, : len(view.counts)]
        start = state = replace(
            guess_position(view),
            hands=tuple(cards_in(view, hand) for hand in hands),
            stock=tuple(cards[bit] for bit in first["stock"][: view.stock][::-1]),
        )
        moves = []
        for bits in (*first["moves"][: first["length"]], *second["moves"][: second["length"]]):
            moves.append(next(m for m in legal_moves(state) if move_bits(m, view.trump) == bits))
            state = advance(state, moves[-1])
        return Continuation(start, tuple(moves), open=False)


def cards_in(view: View, bits: int) -> tuple[Card, ...]:
    return tuple(card for card, bit in numbering(view.trump).items() if bits >> bit & 1)


def bits_of(view: View, *cards: Card) -> int:
    return card_bits(cards, view.trump)


def play_out(
    view: View, guesses: Iterable[tuple[Decision, Any]], better: Move, worse: Move
) -> list[Playouts]:
    """Both moves in the same deals, played on as the search plays them.

    Each of the `guesses` is a decision that is loaded, and some deals that fit it.
    Only a cover that is set against taking differs. The search would take a move later, which says
    nothing to somebody who means to defend, so that defence is fought to the end.
    """
    moves, dealt, played = (better, worse), [], []
    bits = np.array([move_bits(move, view.trump) for move in moves], np.int64)
    bits[1] |= TO_THE_END * fights_on(better, worse)
    for decision, deals in guesses:
        dealt.append(deals)
        played.append(np.zeros((2, len(deals), 2), BOUT))
        follow_moves(decision.brain, decision.now, deals, bits, HORIZON, played[-1])
    deals, records = np.concatenate(dealt), np.concatenate(played, axis=1)
    return [Playouts(view, move, deals, each) for move, each in zip(moves, records, strict=True)]
