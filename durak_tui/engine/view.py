"""What one seat knows. Bots get this and nothing more."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from durak_tui.engine.cards import Card, Cards, Suit, deck
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Move, Take, cards_of
from durak_tui.engine.round import Round, Table, table_cards
from durak_tui.engine.rules import Rules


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
