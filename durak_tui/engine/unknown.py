"""Unknown cards: they get their names as they are played, or once counting settles them."""

from itertools import chain

from msgspec.structs import replace

from durak_tui.engine.cards import UNKNOWN, Cards, deck, named, table_cards
from durak_tui.engine.moves import Exchange, Move, cards_needed
from durak_tui.engine.round import Round


def unplaced(state: Round) -> Cards:
    """The cards that the unknown ones may be."""
    placed = {*chain(*state.hands), *state.stock, *state.discard, *table_cards(state.table)}
    return tuple(card for card in deck(state.rules.deck) if card not in placed)


def cards_proved(state: Round, move: Move) -> Cards:
    """The cards that a seat must hold to make `move`."""
    return (state.exchange_card,) if isinstance(move, Exchange) else cards_needed(move)


def with_names(state: Round, seat: int, cards: Cards) -> Round:
    """`state` with those of `cards` that are unplaced in place of unknown cards of `seat`."""
    hand = list(state.hands[seat])
    if cards and UNKNOWN in hand:
        for card in unplaced(state):
            if card in cards and UNKNOWN in hand:
                hand[hand.index(UNKNOWN)] = card
    return replace(
        state, hands=(*state.hands[:seat], tuple(sorted(hand)), *state.hands[seat + 1 :])
    )


def settled(state: Round) -> Round:
    """`state` with its unknown cards named, if they all lie in one place and in no order."""
    places = [UNKNOWN in cards for cards in (*state.hands, state.stock, state.discard)]
    if sum(places) > 1 or state.stock.count(UNKNOWN) > 1:
        return state
    rest = unplaced(state)

    def filled(cards: Cards) -> Cards:
        return tuple(sorted(named(cards) + rest)) if UNKNOWN in cards else cards

    return replace(
        state,
        hands=tuple(map(filled, state.hands)),
        stock=tuple(rest[0] if card is UNKNOWN else card for card in state.stock),
        discard=filled(state.discard),
        has_unknown=False,
    )
