"""What one seat knows. Bots get this and nothing more."""

from collections.abc import Sequence
from itertools import chain, islice
from typing import Literal

from msgspec import Struct

from durak_tui.engine.cards import Card, Cards, Suit, deck
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Move, Resign, Take, cards_of
from durak_tui.engine.round import Round, Table, open_cards, table_cards
from durak_tui.engine.rules import Rules, conflict


class View(Struct, frozen=True, kw_only=True, tag="turn"):
    """A seat's knowledge of a round. As JSON it is a request of the bot protocol."""

    version: Literal[1] = 1
    seat: int
    rules: Rules
    trump: Suit
    turned: Card | None
    stock: int
    hand: Cards
    counts: tuple[int, ...]
    known: tuple[Cards, ...]
    shown: tuple[int, Card] | None
    discard: Cards
    table: Table
    opener: int
    attacker: int
    defender: int
    taking: bool
    passed: tuple[int, ...]
    out: tuple[int, ...]
    history: tuple[Move, ...]
    legal: tuple[Move, ...]


_SHARED_FIELDS = [
    name for name in View.__struct_fields__ if name in Round.__struct_fields__ and name != "stock"
]


def view_of(state: Round, history: Sequence[Move], seat: int) -> View:
    """What `seat` knows of `state`, which the moves of `history` led to."""
    return View(
        seat=seat,
        rules=state.rules,
        trump=state.trump,
        turned=state.stock[-1] if state.stock else None,
        stock=len(state.stock),
        hand=state.hands[seat],
        counts=tuple(map(len, state.hands)),
        known=tuple(map(state.known, range(len(state.hands)))),
        shown=state.shown,
        discard=tuple(sorted(state.discard)),
        table=state.table,
        opener=state.opener,
        attacker=state.attacker,
        defender=state.defender,
        taking=state.taking,
        passed=tuple(sorted(state.passed)),
        out=state.out,
        history=tuple(history),
        legal=tuple(legal_moves(state)) if seat == state.to_move else (),
    )


def unseen(view: View) -> Cards:
    """The cards that the seat cannot place: they are in the stock or in other hands."""
    placed = {view.turned, *view.hand, *view.discard, *table_cards(view.table)}.union(*view.known)
    return tuple(card for card in deck(view.rules.deck) if card not in placed)


def idle_bouts(view: View) -> int:
    """How many bouts in a row have ended without a discard."""
    takes = 0
    for move in reversed(view.history):
        if any(card in view.discard for card in cards_of(move)):
            break
        takes += isinstance(move, Take)
    return max(takes - view.taking, 0)


def in_endgame(view: View) -> bool:
    """Whether two seats are left, and each can work out every card."""
    return view.stock <= 1 and len(view.counts) - len(view.out) == 2


def is_possible(view: View) -> bool:
    """Whether a view from outside describes a position in which its seat has its legal moves."""
    seats, hidden = range(len(view.counts)), iter(unseen(view))
    named = [view.seat, view.opener, view.attacker, view.defender, *view.passed, *view.out]
    named += [move.seat for move in view.history]
    if conflict(view.rules, len(seats)) or len(view.known) != len(seats):
        return False
    if not set(named) <= set(seats) or not all(0 <= count <= 52 for count in view.counts):
        return False
    hands = tuple(
        tuple(
            sorted(
                view.hand
                if seat == view.seat
                else (*known, *islice(hidden, max(count - len(known), 0)))
            )
        )
        for seat, count, known in zip(seats, view.counts, view.known, strict=True)
    )
    stock = (*hidden, *filter(None, [view.turned]))
    state = Round(
        **{name: getattr(view, name) for name in _SHARED_FIELDS},
        number=1,
        dealer=0,
        hands=hands,
        stock=stock,
        seen=frozenset(),
        to_move=view.seat,
    )
    cards = [*chain(*hands), *stock, *view.discard, *table_cards(view.table)]
    return (
        sorted(cards) == list(deck(view.rules.deck))
        and (tuple(map(len, hands)), len(stock)) == (view.counts, view.stock)
        and bool(view.turned) == bool(stock)
        and set(view.known[view.seat]) <= set(view.hand)
        and not any(hands[seat] for seat in view.out)
        and not {view.attacker, view.defender} & set(view.out)
        and view.attacker not in state.side(view.defender)
        and (view.seat == view.defender) == state.defending
        and len(open_cards(view.table)) <= 4 + 22 * view.taking
        and all(len(set(cards_of(move))) == len(cards_of(move)) for move in view.history)
        and not any(isinstance(move, Resign) for move in view.history)
        and 0 < len(view.legal) == len(set(view.legal))
        and set(view.legal) <= set(legal_moves(state))
    )
