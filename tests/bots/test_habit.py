"""`greedy` plays by habit, so the engine can say what there is to win against such a player."""

from durak_tui.bots.baselines import greedy
from durak_tui.bots.decision import Decision
from durak_tui.bots.kernel.habit import best_against_habit
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.master import master
from durak_tui.bots.sampling import Faults, sample
from durak_tui.engine.bout import advance
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.series import share
from tests.support import minimax, series, small_endgame

PILING = {"pile_on": True, "transfer": False, "lead": "single", "cover": "same-suit"}


def best_against_greedy(state, seat):
    if state.over:
        return share(state, seat)
    ours = state.to_move == seat
    moves = legal_moves(state) if ours else [greedy(view_of(state, [], state.to_move))]
    return max(best_against_greedy(advance(state, move), seat) for move in moves)


def lost_endgames():
    games = (small_endgame(number, rules_changes=PILING) for number in range(400))
    return [game for game in games if minimax(game.current, game.current.to_move) == 0]


def test_the_search_finds_what_a_move_can_bring_against_habit():
    found, possible = [], []
    for game in lost_endgames():
        decision, seat = Decision(game.view()), game.current.to_move
        for move, bits in zip(decision.moves, decision.bits, strict=True):
            found.append(best_against_habit(decision.brain, decision.now, bits, 50_000) / WIN)
            possible.append(best_against_greedy(advance(game.current, move), seat))
    assert sum(possible) > 10
    assert sum(a == b for a, b in zip(found, possible, strict=True)) > 0.97 * len(found)


def test_when_lost_master_wins_what_habit_gives_away():
    results = []
    for game in lost_endgames():
        seat, state = game.current.to_move, game.current
        if best_against_greedy(state, seat) == 1:
            while not state.over:
                view = view_of(state, [], state.to_move)
                state = advance(state, (master if view.seat == seat else greedy)(view))
            results.append(share(state, seat))
    assert len(results) >= 5
    assert sum(results) >= 0.9 * len(results)


def test_playouts_go_better_against_habit_than_against_the_net():
    gains = []
    for seed in "abcdef":
        game = series(seed=seed, rules="podkidnoy")
        game.deal()
        strong, habitual = (
            max(sample(Decision(game.view()), 50_000, Faults(habit=habit))).chance
            for habit in (0, 1)
        )
        gains.append((habitual - strong) / WIN)
    assert sum(gains) / len(gains) > 0.01
