"""Between the engine's structs and the kernel's bits."""

from collections.abc import Iterable
from functools import cache
from typing import assert_never

from durak_tui.bots.kernel import rules as kernel
from durak_tui.bots.kernel.records import PLAYING, State
from durak_tui.engine.cards import ALL_CARDS, SUITS, Card, Suit, deck, open_cards, table_cards
from durak_tui.engine.moves import Attack, Cover, Exchange, Move, Pass, Resign, Show, Take, Transfer
from durak_tui.engine.round import Round
from durak_tui.engine.rules import Rules


@cache
def numbering(trump: Suit) -> dict[Card, int]:
    """Each card's bit."""
    suits = sorted(SUITS, key=lambda suit: suit is trump)
    return {card: 4 * (card.rank - 2) + suits.index(card.suit) for card in ALL_CARDS}


def card_bits(cards: Iterable[Card], trump: Suit) -> int:
    bits = numbering(trump)
    return sum(1 << bits[card] for card in cards)


def move_bits(move: Move, trump: Suit) -> int:
    """Any move but a resignation, which the kernel does not have."""
    match move:
        case Attack():
            return kernel.ATTACK | card_bits(move.cards, trump)
        case Cover():
            covered = numbering(trump)[move.on] << kernel.ON
            return kernel.COVER | covered | card_bits([move.card], trump)
        case Transfer():
            return kernel.TRANSFER | card_bits(move.cards, trump)
        case Show():
            return kernel.SHOW | card_bits([move.card], trump)
        case Exchange():
            return kernel.EXCHANGE
        case Take():
            return kernel.TAKE
        case Pass():
            return kernel.PASS
        case Resign():
            raise ValueError("the kernel has no resignation")
        case _:
            assert_never(move)


def load_rules(s: State, rules: Rules, players: int) -> None:
    s.players = players
    s.deck = card_bits(deck(rules.deck), Suit.SPADES)
    s.any_suit = rules.cover == "any-suit"
    s.sets = rules.lead == "set"
    s.limit = rules.limit or rules.deck
    s.first_limit = rules.first_limit or s.limit
    s.pile_on, s.transfer, s.teams = rules.pile_on, rules.transfer, rules.teams
    s.neighbours = rules.throwers == "neighbours"
    s.first_out = rules.ending == "first-out"
    s.attacker_only = rules.throwers == "attacker"
    s.no_draws, s.no_first_transfer = not rules.draws, not rules.first_transfer
    s.show, s.exchange, s.even_suits = rules.show, rules.exchange, rules.redeal


def load_round(s: State, state: Round) -> None:
    def bits(cards: Iterable[Card]) -> int:
        return card_bits(cards, state.trump)

    load_rules(s, state.rules, len(state.hands))
    s.hand[: len(state.hands)] = list(map(bits, state.hands))
    s.left = len(state.stock)
    s.stock[: s.left] = [numbering(state.trump)[card] for card in reversed(state.stock)]
    s.open = bits(open_cards(state.table))
    s.beaten = bits(table_cards(state.table)) ^ int(s.open)
    s.discard, s.seen = bits(state.discard), bits(state.seen)
    s.mover, s.opener = state.to_move, state.opener
    s.attacker, s.defender = state.attacker, state.defender
    s.passed, s.out = _seat_bits(state.passed), _seat_bits(state.out)
    s.taking, s.idle = state.taking, state.idle_bouts
    s.showed, s.lowest_played = state.showing is not None, state.lowest_played
    s.durak = PLAYING if state.durak is None else _seat_bits(state.durak)


def _seat_bits(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in set(seats))
