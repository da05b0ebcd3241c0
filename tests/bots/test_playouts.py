"""What a playout makes of the endgame that it comes to."""

import numpy as np

from durak_tui.bots import endgame
from durak_tui.bots.decision import Decision
from durak_tui.bots.kernel.playouts import try_moves
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.kernel.seat_chances import AS_IT_IS, seat_chances
from durak_tui.bots.master import hard
from durak_tui.bots.sampling import HORIZON
from durak_tui.engine.bout import advance
from durak_tui.engine.view import in_endgame
from tests.support import minimax, series, small_endgame


def played_out(decision, times):
    """Each move's chance in each of so many playouts."""
    hands = np.tile(decision.now.hand, (times, 1))
    chances = np.zeros((times, len(decision.moves)), np.int64)
    try_moves(decision.brain, decision.now, hands, decision.bits, HORIZON, 0, 0, 0, chances)
    return chances / WIN


def first_endgames(rounds, **table):
    for number in range(rounds):
        game = series(seed=f"playouts/{number}", **table)
        game.deal()
        while game.current and not in_endgame(game.view()):
            game.play(hard(game.view()))
        if game.current:
            yield game.view()


def test_a_small_endgame_is_worth_what_best_play_brings():
    for number in range(60):
        game = small_endgame(number)
        decision, state = Decision(game.view()), game.current
        expected = [minimax(advance(state, move), state.to_move) for move in decision.moves]
        assert list(played_out(decision, 1)[0]) == expected


def test_a_larger_endgame_is_estimated_well_and_better_each_time_that_it_is_met():
    errors = []
    for view in first_endgames(40):
        if 12 <= sum(view.counts) <= 14:
            proved = endgame.prove(Decision(view), every_move=True)
            chances = played_out(Decision(view), 100)[[0, -1]]
            errors += [chances[:, move] - worth / WIN for move, worth in proved.items()]
    first, last = np.sqrt(np.square(errors).mean(0))
    assert len(errors) > 100 and first < 0.25 and last < first / 2


def test_a_seat_that_is_out_does_not_take_sides_in_the_endgame():
    views = list(first_endgames(6, rules="podkidnoy", players=3, draws=False))
    for view in views:
        decision, chances = Decision(view), np.zeros(3, np.int64)
        seat_chances(decision.brain, decision.now, AS_IT_IS, 0, 1, chances)
        assert [chances[seat] for seat in view.out] == [WIN]
    assert views
