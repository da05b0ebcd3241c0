"""What a move does: the cards go down, then the turn, the bout or the round moves on."""

from typing import assert_never

from msgspec.structs import replace

from durak_tui.engine.cards import Cards, table_cards
from durak_tui.engine.legality import refusal
from durak_tui.engine.moves import Attack, Cover, Exchange, Move, Pass, Resign, Show, Take, Transfer
from durak_tui.engine.refusal import Refusal
from durak_tui.engine.round import Bout, Round
from durak_tui.engine.rules import HAND_SIZE, MAX_IDLE_BOUTS
from durak_tui.engine.unknown import cards_proved, settled, with_names


def play(state: Round, move: Move) -> Round | Refusal:
    """The position after `move`, or the reason that it is illegal."""
    return refusal(state, move) or advance(state, move)


def advance(state: Round, move: Move) -> Round:
    """The position after a move that is known to be legal."""
    if state.has_unknown:
        return settled(_advance(with_names(state, move.seat, cards_proved(state, move)), move))
    return _advance(state, move)


def _advance(state: Round, move: Move) -> Round:
    state = put(state, move)
    if state.durak is not None or isinstance(move, Exchange):
        return state
    if not state.stock and not state.hands[move.seat] and state.rules.ending == "first-out":
        return replace(state, durak=(1 - move.seat,))
    seat = _next_to_move(state)
    return _next_bout(_refill(state)) if seat is None else replace(state, to_move=seat)


def put(state: Round, move: Move) -> Round:
    """The move alone, before anything follows from it: a finished bout is still on the table."""
    match move:
        case Attack():
            return _lay(state, move.seat, move.cards)
        case Cover():
            at = state.table.index((move.on, None))
            table = (*state.table[:at], (move.on, move.card), *state.table[at + 1 :])
            hands = _spend(state, move.seat, (move.card,))
            return replace(state, hands=hands, table=table, passed=())
        case Pass():
            return replace(state, passed=(*state.passed, move.seat))
        case Take():
            return replace(state, taking=True, passed=())
        case Transfer():
            return _pass_on(_lay(state, move.seat, move.cards))
        case Show():
            showing = (move.seat, move.card)
            return _pass_on(replace(state, showing=showing, seen=state.seen | {move.card}))
        case Exchange():
            return _exchange(state, move.seat)
        case Resign():
            return replace(state, durak=state.side(move.seat))
        case _:
            assert_never(move)


def _spend(state: Round, seat: int, cards: Cards) -> tuple[Cards, ...]:
    hands = list(state.hands)
    hands[seat] = tuple([card for card in hands[seat] if card not in cards])
    return tuple(hands)


def _lay(state: Round, seat: int, cards: Cards) -> Round:
    """Put `cards` on the table, open."""
    table = (*state.table, *[(card, None) for card in cards])
    return replace(state, hands=_spend(state, seat, cards), table=table)


def _pass_on(state: Round) -> Round:
    """The defender becomes the attacker, against the next seat."""
    return replace(state, attacker=state.defender, defender=state.left_of(state.defender))


def _exchange(state: Round, seat: int) -> Round:
    lowest, turned = state.exchange_card, state.stock[-1]
    hands = list(_spend(state, seat, (lowest,)))
    hands[seat] = tuple(sorted((*hands[seat], turned)))
    return replace(
        state,
        hands=tuple(hands),
        stock=(*state.stock[:-1], lowest),
        seen=state.seen | {lowest},
        exchanged=(seat, turned),
    )


def _next_to_move(state: Round) -> int | None:
    """Who is asked next, or None if the bout is over."""
    if state.defending:
        return state.defender
    if state.room > 0 and (state.rules.pile_on or not state.taking):
        for seat in state.throwers():
            if state.hands[seat] and seat not in state.passed:
                return seat
    return None


def _refill(state: Round) -> Round:
    """Clear the table to the defender or the discard, and draw back up to six."""
    hands, stock, discard, seen = list(state.hands), state.stock, state.discard, state.seen
    played = tuple(table_cards(state.table))
    if state.taking:
        hands[state.defender] = tuple(sorted(hands[state.defender] + played))
        seen = seen.union(played)
    else:
        discard += played
    order = state.clockwise(state.opener)
    if state.defender != state.opener:
        order.remove(state.defender)
        order.append(state.defender)
    draws = []
    for seat in order:
        need = HAND_SIZE - len(hands[seat])
        if need > 0 and stock:
            drawn, stock = stock[:need], stock[need:]
            hands[seat] = tuple(sorted(hands[seat] + drawn))
            draws.append((seat, drawn))
    return replace(
        state,
        hands=tuple(hands),
        stock=stock,
        discard=discard,
        seen=seen,
        table=(),
        passed=(),
        taking=False,
        showing=None,
        lowest_played=state.rules.exchange
        and (state.lowest_played or state.exchange_card in played),
        out=() if all(hands) else tuple(seat for seat, hand in enumerate(hands) if not hand),
        idle_bouts=state.idle_bouts + 1 if state.taking else 0,
        last_bout=Bout(state.table, state.defender, state.taking, tuple(draws)),
    )


def _when_all_are_out(state: Round) -> tuple[int, ...]:
    """Who loses if a bout leaves nobody with cards: nobody, or without draws its defender."""
    return () if state.rules.draws else state.side(state.defender)


def _next_bout(state: Round) -> Round:
    """End the round, or pass the roles on."""
    if state.out:
        holders = {state.side(seat) for seat, hand in enumerate(state.hands) if hand}
        if len(holders) <= 1:
            return replace(state, durak=holders.pop() if holders else _when_all_are_out(state))
    if state.idle_bouts >= MAX_IDLE_BOUTS:
        return replace(state, durak=())
    taken = state.idle_bouts > 0
    step = 2 if state.rules.teams else 1
    leads = not taken and state.defender not in state.out
    if not state.rules.teams:
        attacker = state.defender if leads else state.left_of(state.defender)
        defender = state.left_of(attacker)
    elif taken:
        attacker, defender = (
            state.left_of(state.attacker, step),
            state.left_of(state.defender, step),
        )
    else:
        attacker = state.defender if leads else state.left_of(state.defender, step)
        defender = state.left_of(state.attacker, step)
    return replace(
        state,
        opener=attacker,
        attacker=attacker,
        to_move=attacker,
        defender=defender,
        bout=state.bout + 1,
    )
