import random

from durak_tui.bots.kernel import inputs, matchups
from durak_tui.bots.kernel.bridge import card_bits, load_round
from durak_tui.bots.kernel.compiler import _compile
from durak_tui.bots.kernel.records import BRAIN, STATE, allocate
from durak_tui.engine.cards import deck
from durak_tui.engine.guessing import guess_position
from durak_tui.replay.timeline import Timeline
from tests.support import random_game

describe, plain_matchup = (
    _compile(inputs.describe.py_func),
    _compile(matchups.plain_matchup.py_func),
)


def test_the_nets_inputs_show_no_hidden_card():
    brain, s, differing = allocate(BRAIN, 1)[0], allocate(STATE, 1)[0], 0
    for number in range(40):
        for position in list(Timeline(random_game(number, 100, extras=False)))[::5]:
            if position.move:
                worlds, seen = (position.before, guess_position(position.mover_view())), set()
                for world in worlds:
                    load_round(s, world)
                    describe(brain, s, s.mover)
                    seen.add(tuple(brain.inputs))
                assert len(seen) == 1
                differing += worlds[0].hands != worlds[1].hands
    assert differing > 200


def test_a_matchup_counts_the_cards_that_would_cost_a_trump():
    def unanswered(cards, answers):
        covered = {c for c in cards for a in answers if a.suit == c.suit and a.rank > c.rank}
        return sum(card.suit != trump for card in set(cards) - covered)

    for number in range(200):
        pool = random.Random(number).sample(deck(52), 15)
        trump, hands = pool[0].suit, (pool[:5], pool[5:10], pool[10:])
        own, theirs, unseen = (card_bits(hand, trump) for hand in hands)
        word = plain_matchup(own, theirs, unseen, theirs | unseen, 0)
        assert (word >> 22 & 63).bit_count() == unanswered(hands[0], hands[1])
        assert (word >> 28 & 63).bit_count() == unanswered(hands[1], hands[0])
