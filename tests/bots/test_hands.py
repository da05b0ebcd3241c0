from statistics import fmean

import numpy as np
import pytest

from durak_tui.bots.decision import Decision
from durak_tui.bots.hands import likely_hands
from durak_tui.bots.kernel.bridge import card_bits, load_round
from durak_tui.bots.levels import LEVELS
from durak_tui.engine.rules import PRESETS
from durak_tui.engine.view import unseen
from tests.support import series


def positions(level, rules="duel"):
    for seed in "abcdefgh":
        game = series(rules, seed=seed)
        game.deal()
        while game.current and game.current.stock:
            if len(game.view().history) % 7 == 6:
                yield game.current, game.view()
            game.play(LEVELS[level].load()(game.view()))


@pytest.mark.parametrize("level", ["greedy", "medium", "hard"])
def test_guesses_hold_more_hidden_cards_than_chance(level):
    guessed = by_chance = 0
    for state, view in positions(level):
        other = 1 - view.seat
        hidden = set(state.hands[other]) - set(view.known[other])
        hands = likely_hands(Decision(view), 140_000)[:, other]
        assert set(np.bitwise_count(hands)) == {view.counts[other]}
        guessed += np.bitwise_count(hands & card_bits(hidden, view.trump)).mean()
        by_chance += len(hidden) ** 2 / max(len(unseen(view)), 1)
    assert guessed > 1.1 * by_chance


def test_guesses_owe_nothing_to_where_the_cards_really_are():
    """The reader is trained on true positions, so it must not be able to see into them."""
    for state, view in positions("medium", "perevodnoy"):
        guesses = likely_hands(Decision(view), 5000)
        told = Decision(view)
        load_round(told.now, state)
        assert np.array_equal(likely_hands(told, 5000), guesses)


@pytest.mark.parametrize("rules", PRESETS)
def test_only_a_player_that_strays_from_its_cheapest_card_shows_lapses(rules):
    def with_lapses(level):
        found = []
        for _state, view in positions(level, rules):
            likely_hands(decision := Decision(view), 100)
            found.append(decision.lapses > 0)
        return fmean(found)

    assert with_lapses("greedy") == 0
    assert with_lapses("hard") > 0.25
