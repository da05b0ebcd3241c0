"""The review's chances against what came of them, in self-play.

    python -m tests.benchmarks.calibration check [NET [ROUNDS]]
    python -m tests.benchmarks.calibration fit

`fit` prints the curves for `review/calibration.py`. It shares no deal with `check`.
"""

import multiprocessing
import sys
from collections import defaultdict
from math import hypot
from statistics import fmean

import numpy as np

from durak_tui.bots.decision import Decision
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.master import appraise, master
from durak_tui.cli.progress_bar import progress
from durak_tui.engine.series import share
from durak_tui.engine.view import idle_bouts
from durak_tui.review.calibration import FULL_STOCK, Curve, kind_of
from durak_tui.review.chances import options
from durak_tui.review.luck import luck
from durak_tui.review.messages import LuckRequest
from tests.benchmarks.review import points
from tests.support import series

TABLES = {
    "duel": [{}],
    "classic": [{"rules": "podkidnoy"}, {"rules": "perevodnoy"}],
    "any-suit": [{"cover": "any-suit"}],
    "crowd": [
        {"rules": "podkidnoy", "players": 3},
        {"rules": "podkidnoy", "players": 4},
        {"rules": "podkidnoy", "players": 4, "teams": True},
        {"rules": "perevodnoy", "players": 5},
    ],
}
FITTED_ROUNDS = {"duel": 160, "classic": 160, "any-suit": 40, "crowd": 240}
CAUTION = 2
"""How strongly a curve is held to no change, which matters only if it has few decisions."""


def self_play(purpose, net, number, best_of):
    """A round of the review's best moves, and each estimate in it with its view and its result.

    A review does not mind going round in circles, so `master` moves when they threaten.
    Proved chances are left out: they would flatter the first and last tenths.
    """
    game, said = series(seed=f"{purpose}/{number}", **TABLES[net][number % len(TABLES[net])]), []
    game.deal()
    while game.current:
        view = game.view()
        if len(view.legal) == 1 or idle_bouts(view) >= 8:
            game.play(master(view))
        else:
            move, chance, exact = best_of(view)
            said += [] if exact else [(view, chance)]
            game.play(move)
    record = game.rounds[0]
    return record, [(view, chance, share(record.end, view.seat)) for view, chance in said]


def in_parallel(play, tasks):
    with multiprocessing.get_context("spawn").Pool() as pool:
        return list(progress(pool.imap(play, tasks), len(tasks), "Playing"))


def raw_round(task):
    def best_of(view):
        move, estimate = next(iter(appraise(Decision(view)).items()))
        return move, estimate.chance / WIN, estimate.exact

    _record, said = self_play("fit", *task, best_of)
    return [(kind_of(view), view.stock, *pair) for view, *pair in said]


def print_curves(rounds):
    """Logistic regression of results on the estimates' log-odds, by Newton's method."""
    by_kind = defaultdict(list)
    for kind, stock, estimate, result in (row for rows in rounds for row in rows):
        by_kind[kind].append(
            (min(stock, FULL_STOCK), Curve(1, 0, 0).chance(estimate, stock), result)
        )
    for kind, rows in by_kind.items():
        stocks, estimates, results = np.array(rows).T
        inputs = np.c_[np.log(estimates / (1 - estimates)), np.ones(len(rows)), stocks]
        inputs[:, 1:] *= kind != "endgame"
        line = np.zeros(3)
        for _ in range(25):
            chances = 1 / (1 + np.exp(-inputs @ line))
            bend = inputs.T * (chances * (1 - chances)) @ inputs
            pull = CAUTION * (np.array([1, 0, 0]) - line)
            line += np.linalg.solve(
                bend + CAUTION * np.eye(3), inputs.T @ (results - chances) + pull
            )
        print(f'"{kind}": Curve({line[0]:.2f}, {line[1]:.2f}, {line[2]:.3f}),')


def fit():
    tasks = [(net, number) for net, count in FITTED_ROUNDS.items() for number in range(count)]
    print_curves(in_parallel(raw_round, tasks))


def reviewed_round(task):
    def best_of(view):
        best = options(view)[0]
        return best.move, best.chance, best.exact

    record, said = self_play("calibration", *task, best_of)
    found = luck(LuckRequest(record.start, tuple(record.moves), dealt=True))
    return [pair for _view, *pair in said], found.deal[0], found.draws[0]


def print_tenths(rounds):
    """A round's decisions share one result, so the intervals take the round as their unit."""
    for tenth in range(10):
        by_round = [[pair for pair in pairs if int(10 * pair[0]) == tenth] for pairs in rounds]
        if found := [pair for pairs in by_round for pair in pairs]:
            said, came = map(fmean, zip(*found, strict=True))
            misses = [sum(r - c - (came - said) for c, r in pairs) for pairs in by_round]
            print(
                f"{10 * tenth:2}%+: said {100 * said:.1f}, came {100 * came:.1f} "
                f"± {196 * hypot(*misses) / len(found):.1f} ({len(found)} decisions)"
            )


def check(net="duel", rounds=1000):
    played = in_parallel(reviewed_round, [(net, number) for number in range(int(rounds))])
    print_tenths([pairs for pairs, _deal, _draws in played])
    print("luck of the deal:", points([deal for _pairs, deal, _draws in played]))
    print("luck of the draws:", points([draws for _pairs, _deal, draws in played]))
    print("luck in all:", points([deal + draws for _pairs, deal, draws in played]))


if __name__ == "__main__":
    {"fit": fit, "check": check}[sys.argv[1]](*sys.argv[2:])
