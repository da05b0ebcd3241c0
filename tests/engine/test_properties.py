import random
from itertools import combinations

import pytest
from hypothesis import given
from msgspec.structs import replace

from durak_tui.engine.cards import Card, deck, table_cards
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.legality import legal_moves, refusal
from durak_tui.engine.moves import Attack, Cover, Exchange, Pass, Show, Take, Transfer
from durak_tui.engine.view import unseen
from durak_tui.replay.timeline import Timeline
from tests.support import games, numbers, random_game, random_table, series


@given(games)
def test_no_card_is_lost_or_doubled(replay):
    for state in (position.state for position in Timeline(replay)):
        held = [card for hand in state.hands for card in hand]
        everywhere = [*held, *state.stock, *state.discard, *table_cards(state.table)]
        assert sorted(everywhere) == list(deck(state.rules.deck))


@given(numbers)
def test_every_round_ends(number):
    rng = random.Random(number)
    replay = series(*random_table(rng), seed=str(number))
    replay.deal()
    while moves := replay.legal_moves():
        replay.play(rng.choice(moves))
        assert replay.move_count < 20_000
    assert replay.rounds[0].end.over


@given(numbers)
def test_exactly_the_listed_moves_are_accepted(number):
    state = random.Random(number).choice(list(Timeline(random_game(number, 80)))).state
    tried = []
    for seat, hand in enumerate(state.hands):
        sets = [cards for size in range(5) for cards in combinations(hand[:12], size)]
        tried += [Take(seat), Pass(seat), Exchange(seat), *legal_moves(state)]
        tried += [Show(seat, card) for card in hand]
        tried += [kind(seat, cards) for kind in (Attack, Transfer) for cards in sets]
        tried += [Cover(seat, card, on) for card in hand for on in table_cards(state.table)]
    assert {move for move in tried if not refusal(state, move)} == set(legal_moves(state))


def with_hidden_cards_moved(state, seat, rng):
    """Another position that `seat` cannot tell from `state`."""
    hidden = list(unseen(view_of(state, (), seat)))
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    hands = tuple(tuple(sorted(swap.get(card, card) for card in hand)) for hand in state.hands)
    return replace(state, hands=hands, stock=tuple(swap.get(card, card) for card in state.stock))


@given(numbers)
def test_changing_hidden_cards_never_changes_a_view(number):
    rng = random.Random(number)
    for position in list(Timeline(random_game(number, 120)))[::7]:
        state, history = position.state, position.record.moves[: position.offset]
        for seat in range(len(state.hands)):
            other = with_hidden_cards_moved(state, seat, rng)
            assert view_of(other, history, seat) == view_of(state, history, seat)


@given(numbers)
def test_known_cards_are_just_those_that_everybody_saw(number):
    for position in Timeline(random_game(number, 150)):
        state, start = position.state, position.record.start
        if position.move is None:
            seen = {*start.stock[-1:], start.shown and start.shown[1]}
            if not start.stock:
                seen |= set(start.known(start.dealer))
                assert 1 <= len(start.known(start.dealer)) <= 2
        elif position.ends_bout and state.last_bout.taken:
            seen |= set(table_cards(state.last_bout.table))
        elif isinstance(position.move, Show):
            seen.add(position.move.card)
        seen |= set(state.stock[-1:])
        assert view_of(state, (), 0).known == tuple(
            tuple(card for card in hand if card in seen) for hand in state.hands
        )


@pytest.mark.parametrize("typed", ["10H", "10h", "TH", "t♥", "10♥️", " 10 H", "10♡"])
def test_cards_as_people_type_them(typed):
    assert str(Card(typed)) == "10H"


@pytest.mark.parametrize("typed", ["", "1H", "11H", "10", "H10", "10X"])
def test_what_is_not_a_card(typed):
    with pytest.raises(ValueError, match="is not a card"):
        Card(typed)
