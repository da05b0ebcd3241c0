"""From a view to a whole position that fits it."""

from itertools import chain, islice
from typing import assert_never

from durak_tui.engine.cards import deck, open_cards, table_cards
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Attack, Cover, Exchange, Move, Pass, Resign, Show, Take, Transfer
from durak_tui.engine.round import Round
from durak_tui.engine.rules import MAX_IDLE_BOUTS, Rules, conflict
from durak_tui.engine.view import View, idle_bouts, unseen


def guess_position(view: View) -> Round:
    """The cards that the seat cannot place are dealt in order. In an endgame that is the truth."""
    hidden, turned = iter(unseen(view)), [view.turned] if view.turned else []
    hands = [
        view.hand if seat == view.seat else (*known, *islice(hidden, max(held - len(known), 0)))
        for seat, (held, known) in enumerate(zip(view.counts, view.known, strict=True))
    ]
    return Round(
        rules=view.rules,
        number=1,
        dealer=0,
        trump=view.trump,
        hands=tuple(tuple(sorted(hand)) for hand in hands),
        stock=(*hidden, *turned),
        discard=view.discard,
        seen=frozenset(turned).union(*view.known),
        shown=view.shown,
        opener=view.opener,
        attacker=view.attacker,
        defender=view.defender,
        to_move=view.seat,
        table=view.table,
        taking=view.taking,
        passed=view.passed,
        out=view.out,
        idle_bouts=min(idle_bouts(view), MAX_IDLE_BOUTS - 1),
        showing=view.showing,
        exchanged=view.exchanged,
        lowest_played=view.lowest_played,
    )


def is_possible(view: View) -> bool:
    """Whether a view from outside is of a position in which its seat has its legal moves."""
    seats = range(len(view.counts))
    named = {view.seat, view.opener, view.attacker, view.defender, *view.passed, *view.out}
    if conflict(view.rules, len(seats)) or len(view.known) != len(seats):
        return False
    if not named <= set(seats) or not all(0 <= held <= view.rules.deck for held in view.counts):
        return False
    state = guess_position(view)
    cards = [*chain(*state.hands), *state.stock, *view.discard, *table_cards(view.table)]
    return (
        sorted(cards) == list(deck(view.rules.deck))
        and (tuple(map(len, state.hands)), len(state.stock)) == (view.counts, view.stock)
        and (view.turned.suit is view.trump if view.turned else not view.stock)
        and set(view.known[view.seat]) <= set(view.hand)
        and len(set(view.out)) == len(view.out)
        and not any(state.hands[seat] for seat in view.out)
        and not (view.out and view.stock)
        and not {view.seat, view.attacker, view.defender} & set(view.out)
        and view.attacker not in state.side(view.defender)
        and (view.seat == view.defender if state.defending else view.seat in state.throwers())
        and (view.taking or len(open_cards(view.table)) <= 4)
        and _house_rules_agree(view, seats)
        and all(_could_be_played(move, view.rules, seats) for move in view.history)
        and 0 < len(view.legal) == len(set(view.legal))
        and set(view.legal) == set(legal_moves(state))
    )


def _house_rules_agree(view: View, seats: range) -> bool:
    """Whether a show or an exchange that the view tells of is one that its rules allow."""
    rules = view.rules
    trumps = [card for card in deck(rules.deck) if card.suit is view.trump]
    return (
        (not view.showing or (rules.show and bool(view.table)))
        and (rules.exchange or not (view.exchanged or view.lowest_played))
        and all(
            seat in seats and card in trumps
            for seat, card in filter(None, (view.showing, view.exchanged))
        )
    )


def _could_be_played(move: Move, rules: Rules, seats: range) -> bool:
    if move.seat not in seats:
        return False
    match move:
        case Attack() | Transfer():
            return len(set(move.cards)) == len(move.cards)
        case Cover() | Take() | Pass():
            return True
        case Show():
            return rules.show
        case Exchange():
            return rules.exchange
        case Resign():
            return False
        case _:
            assert_never(move)
