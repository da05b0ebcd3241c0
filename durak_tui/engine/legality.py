"""Which moves are legal, and why the others are not."""

from collections.abc import Iterator
from itertools import combinations, groupby
from typing import assert_never

from durak_tui.engine.cards import UNKNOWN, Card, Cards, deck, named, open_cards, table_cards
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
from durak_tui.engine.refusal import Refusal, Why
from durak_tui.engine.round import Round
from durak_tui.engine.rules import covers
from durak_tui.engine.unknown import cards_proved, with_names


def legal_moves(state: Round) -> list[Move]:
    """The moves of the seat to move, without resigning, and without its unknown cards."""
    if state.over:
        return []
    moves = _moves_in_the_bout(state)
    if state.rules.exchange and not _exchange_fault(state):
        moves.insert(0, Exchange(state.to_move))
    return moves


def _moves_in_the_bout(state: Round) -> list[Move]:
    seat = state.to_move
    hand = named(state.hands[seat]) if state.has_unknown else state.hands[seat]
    if not state.table:
        most = state.room if state.rules.lead == "set" else 1
        return [Attack(seat, cards) for cards in _sets(hand, most)]
    if not state.defending:
        ranks = {card.rank for card in table_cards(state.table)}
        return [*(Attack(seat, (card,)) for card in hand if card.rank in ranks), Pass(seat)]
    moves: list[Move] = [
        Cover(seat, card, attack)
        for attack in open_cards(state.table)
        for card in hand
        if covers(card, attack, state.trump, state.rules)
    ]
    if not _passing_on_fault(state):
        matching = tuple(card for card in hand if card.rank == state.table[0][0].rank)
        moves += [Transfer(seat, cards) for cards in _sets(matching, transfer_room(state))]
        moves += [Show(seat, card) for card in matching if not _show_fault(state, card)]
    return [*moves, Take(seat)]


def transfer_room(state: Round) -> int:
    """How many cards a transfer may add."""
    next_hand = state.hands[state.left_of(state.defender)]
    return min(state.limit, len(next_hand)) - len(state.table)


def _sets(hand: Cards, most: int) -> Iterator[Cards]:
    for _rank, group in groupby(hand, key=lambda card: card.rank):
        cards = tuple(group)
        for size in range(1, min(most, len(cards)) + 1):
            yield from combinations(cards, size)


def refusal(state: Round, move: Move) -> Refusal | None:
    """Why `move` is illegal, or None if it is legal."""
    if why := _turn_fault(state, move):
        return _refused(why, state, move)
    cards = cards_needed(move)
    if state.has_unknown:
        state = with_names(state, move.seat, cards_proved(state, move))
    for card in cards:
        if card not in state.hands[move.seat]:
            elsewhere = UNKNOWN in state.hands[move.seat] and card in deck(state.rules.deck)
            return _refused(Why.SEEN_ELSEWHERE if elsewhere else Why.NOT_HELD, state, move, card)
        if cards.count(card) > 1:
            return _refused(Why.CARD_TWICE, state, move, card)
    match move:
        case Attack():
            why = _attack_fault(state, cards)
        case Cover():
            why = _cover_fault(state, move)
        case Take() | Pass() | Resign():
            why = None
        case Transfer():
            why = _transfer_fault(state, cards)
        case Show():
            why = _show_fault(state, move.card)
        case Exchange():
            why, cards = _exchange_fault(state), (state.exchange_card,)
        case _:
            assert_never(move)
    return _refused(why, state, move, cards[0] if cards else None) if why else None


def _refused(why: Why, state: Round, move: Move, card: Card | None = None) -> Refusal:
    return Refusal(
        why=why,
        move=move,
        card=card,
        rules=state.rules,
        trump=state.trump,
        to_move=state.to_move,
        room=max(transfer_room(state), 0) if why is Why.TRANSFER_TOO_BIG else state.room,
        between_bouts=state.last_bout is not None and not state.table,
    )


def _turn_fault(state: Round, move: Move) -> Why | None:
    if state.durak is not None:
        return Why.ROUND_OVER
    if not 0 <= move.seat < len(state.hands):
        return Why.NO_SUCH_SEAT
    if move.seat in state.out:
        return Why.SEAT_IS_OUT
    if isinstance(move, Resign):
        return None
    if move.seat != state.to_move:
        barred = state.table and isinstance(move, Attack) and move.seat not in state.throwers()
        return Why.NOT_A_THROWER if barred else Why.OUT_OF_TURN
    if isinstance(move, Exchange):
        return None
    if not state.table:
        return None if isinstance(move, Attack) else Why.MUST_LEAD
    if move.seat == state.defender:
        return Why.MUST_DEFEND if isinstance(move, (Attack, Pass)) else None
    return None if isinstance(move, (Attack, Pass)) else Why.MUST_ADD_OR_PASS


def _attack_fault(state: Round, cards: Cards) -> Why | None:
    if not cards:
        return Why.NO_CARDS
    if state.table:
        if len(cards) > 1:
            return Why.ADD_ONE_CARD
        ranks = [card.rank for card in table_cards(state.table)]
        return None if cards[0].rank in ranks else Why.RANK_NOT_ON_TABLE
    if len(cards) == 1:
        return None
    if state.rules.lead == "single":
        return Why.LEAD_ONE_CARD
    if cards[0].rank != cards[-1].rank:
        return Why.MIXED_RANKS
    return Why.NO_ROOM if len(cards) > state.room else None


def _cover_fault(state: Round, move: Cover) -> Why | None:
    if (move.on, None) not in state.table:
        return Why.NOT_OPEN
    return None if covers(move.card, move.on, state.trump, state.rules) else Why.DOES_NOT_COVER


def _passing_on_fault(state: Round) -> Why | None:
    """What bars the defender from passing the attack on, by a transfer or a show alike."""
    if not state.rules.transfer:
        return Why.TRANSFER_OFF
    if not state.transfers_have_begun:
        return Why.TRANSFER_BEFORE_DISCARD
    return Why.TRANSFER_AFTER_COVER if any(cover for _attack, cover in state.table) else None


def _transfer_fault(state: Round, cards: Cards) -> Why | None:
    if why := _passing_on_fault(state):
        return why
    if not cards:
        return Why.NO_CARDS
    if any(card.rank != state.table[0][0].rank for card in cards):
        return Why.TRANSFER_RANK
    return Why.TRANSFER_TOO_BIG if len(cards) > transfer_room(state) else None


def _show_fault(state: Round, card: Card) -> Why | None:
    if not state.rules.show:
        return Why.SHOW_OFF
    if why := _passing_on_fault(state):
        return why
    if state.showing:
        return Why.SHOW_TWICE
    if card.suit is not state.trump or card.rank != state.table[0][0].rank:
        return Why.SHOW_CARD
    return Why.SHOW_TOO_BIG if transfer_room(state) < 0 else None


def _exchange_fault(state: Round) -> Why | None:
    if not state.rules.exchange:
        return Why.EXCHANGE_OFF
    if not state.stock:
        return Why.EXCHANGE_NO_STOCK
    if state.exchange_card not in state.hands[state.to_move]:
        return Why.EXCHANGE_CARD
    return Why.EXCHANGE_PLAYED if state.lowest_played else None
