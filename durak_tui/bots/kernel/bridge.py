"""Between the engine's structs and the kernel's bits."""

from collections.abc import Iterable
from functools import cache
from itertools import islice

from durak_tui.bots.kernel import rules as kernel
from durak_tui.bots.kernel.records import PLAYING, State
from durak_tui.engine.cards import ALL_CARDS, SUITS, Card, Suit, deck
from durak_tui.engine.moves import Attack, Cover, Move, Pass, Take, Transfer, cards_of
from durak_tui.engine.round import Round, open_cards, table_cards
from durak_tui.engine.rules import Rules
from durak_tui.engine.view import View, idle_bouts, unseen, view_of

_KINDS = {
    Attack: kernel.ATTACK,
    Cover: kernel.COVER,
    Transfer: kernel.TRANSFER,
    Take: kernel.TAKE,
    Pass: kernel.PASS,
}


@cache
def numbering(trump: Suit) -> dict[Card, int]:
    """Each card's bit."""
    suits = sorted(SUITS, key=lambda suit: suit is trump)
    return {card: 4 * (card.rank - 2) + suits.index(card.suit) for card in ALL_CARDS}


def card_bits(cards: Iterable[Card], trump: Suit) -> int:
    bits = numbering(trump)
    return sum(1 << bits[card] for card in cards)


def move_bits(move: Move, trump: Suit) -> int:
    covered = numbering(trump)[move.on] << kernel.ON if isinstance(move, Cover) else 0
    return _KINDS[type(move)] | covered | card_bits(cards_of(move), trump)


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


def load_view(s: State, view: View) -> None:
    """One position that fits the view: the cards that it cannot place are dealt in order."""
    trump, hidden = view.trump, iter(unseen(view))
    load_rules(s, view.rules, len(view.counts))
    for seat, (held, known) in enumerate(zip(view.counts, view.known, strict=True)):
        hand = view.hand if seat == view.seat else (*known, *islice(hidden, held - len(known)))
        s.hand[seat] = card_bits(hand, trump)
    turned = [view.turned] if view.turned else []
    _load_stock(s, [*turned, *hidden], trump)
    s.open = card_bits(open_cards(view.table), trump)
    s.beaten = card_bits(table_cards(view.table), trump) ^ int(s.open)
    s.discard = card_bits(view.discard, trump)
    s.seen = card_bits(set(turned).union(*view.known), trump)
    s.mover, s.opener, s.attacker, s.defender = view.seat, view.opener, view.attacker, view.defender
    s.passed = sum(1 << seat for seat in view.passed)
    s.out = sum(1 << seat for seat in view.out)
    s.taking, s.idle, s.durak = view.taking, idle_bouts(view), PLAYING


def load_round(s: State, state: Round) -> None:
    """The true position, for reviews and tests. No bot is ever given one."""
    load_view(s, view_of(state, (), state.to_move))
    for seat, hand in enumerate(state.hands):
        s.hand[seat] = card_bits(hand, state.trump)
    _load_stock(s, state.stock[::-1], state.trump)
    s.idle = state.idle_bouts
    s.durak = PLAYING if state.durak is None else sum(1 << seat for seat in state.durak)


def _load_stock(s: State, bottom_first: Iterable[Card], trump: Suit) -> None:
    bits = [numbering(trump)[card] for card in bottom_first]
    s.stock[: len(bits)], s.left = bits, len(bits)
