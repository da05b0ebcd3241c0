"""Dealing a round's unknown cards at random, so that it can be played on."""

from random import Random

from msgspec.structs import replace

from durak_tui.engine.cards import UNKNOWN, Card, deck
from durak_tui.engine.deal import lowest_trump
from durak_tui.engine.layout import Deal, Layout, Setup
from durak_tui.engine.rules import must_redeal
from durak_tui.engine.unknown import cards_proved
from durak_tui.replay.record import RoundRecord
from durak_tui.replay.timeline import draws_of

_TRIES = 200


def dealt_out(record: RoundRecord, dice: Random) -> Deal | Setup:
    """A layout with no unknown card, in which the round's moves are legal.

    If it can, it keeps a trump below the one shown out of the first hands, and under `redeal`
    five of a suit.
    """
    layout, rules = record.layout, record.start.rules
    if not layout.has_unknown:
        return layout
    held = len(layout.in_play) - len(layout.stock)
    cards = _as_played(record, held)
    pool = [card for card in deck(rules.deck) if card not in (*cards, *layout.discard)]
    for _try in range(_TRIES):
        dice.shuffle(pool)
        for_hands = sorted(pool, key=lambda card: _is_below_shown(layout, card))
        for_hands = for_hands[: cards[:held].count(UNKNOWN)]
        others = [card for card in pool if card not in for_hands]
        dice.shuffle(others)
        spare = iter((*for_hands, *others))
        whole = iter([next(spare) if card is UNKNOWN else card for card in cards])
        hands = tuple(tuple(next(whole) for _card in hand) for hand in layout.hands)
        if not must_redeal(rules, hands):
            break
    shown = layout.shown if layout.shown == lowest_trump(hands, layout.trump) else None
    return replace(layout, hands=hands, stock=tuple(whole), shown=shown, discard=())


def _as_played(record: RoundRecord, held: int) -> list[Card]:
    """The hands and then the stock, with each card that was played in place of its unknown one."""
    layout, draws = record.layout, list(draws_of(record))
    cards, places = list(layout.in_play), iter(range(held))
    slots = [[next(places) for _card in hand] for hand in layout.hands]
    for offset, move in enumerate(record.moves, 1):
        for card in cards_proved(record.start, move):
            if card not in cards:
                free = [at for at in slots[move.seat] if cards[at] is UNKNOWN]
                cards[free[-1 if _is_below_shown(layout, card) else 0]] = card
        for after, seat, at in draws:
            if after == offset:
                slots[seat].append(held + at)
    return cards


def _is_below_shown(layout: Layout, card: Card) -> bool:
    return layout.shown is not None and card.suit is layout.trump and card < layout.shown[1]
