"""The review's speed and honesty: python -m tests.benchmarks.review speed|order|calibration"""

import multiprocessing
import subprocess
import sys
import time
from collections import defaultdict
from statistics import fmean, stdev

from durak_tui.analysis.grades import judge
from durak_tui.analysis.luck import luck
from durak_tui.analysis.messages import LuckRequest
from durak_tui.analysis.worker import options
from durak_tui.bots.levels import LEVELS
from durak_tui.engine.rules import PRESETS
from durak_tui.engine.series import share
from tests.benchmarks.terminal import DURAK
from tests.support import DUEL, series


def speed():
    command = [*DURAK, "simulate", "--bots", "master,medium", "--seed", "review"]
    games = {"warming up": DUEL.read_bytes()[:3000], "greedy-duel": DUEL.read_bytes()}
    games["master against medium"] = subprocess.check_output(command)
    for name, data in games.items():
        start = time.perf_counter()
        report = subprocess.run(
            [*DURAK, "analyse", "-", "--json"], input=data, capture_output=True, check=True
        )
        print(
            f"{name}: {report.stdout.count(b'grade')} decisions, "
            f"{time.perf_counter() - start:.1f} s"
        )


def losses(task):
    level, number = task
    game, found = series(seed=f"order/{number}"), []
    game.deal()
    while game.current:
        view = game.view()
        move = LEVELS[level if view.seat == number % 2 else "medium"].load()(view)
        if view.seat == number % 2 and len(view.legal) > 1:
            found.append(judge(view, move, options(view)).loss)
        game.play(move)
    return found


def order(pool):
    """Each level plays 40 duel rounds against `medium`."""
    for level in ("random", "greedy", "medium", "master"):
        found = [
            loss for each in pool.map(losses, [(level, n) for n in range(40)]) for loss in each
        ]
        margin = 1.96 * stdev(found) / len(found) ** 0.5
        print(f"{level}: {100 * fmean(found):.2f} ± {100 * margin:.2f} points ({len(found)})")


def self_play(number):
    """A round of the review's own best moves, in each preset by turns."""
    game, said = series(list(PRESETS)[number % 3], seed=f"calibration/{number}"), []
    game.deal()
    while game.current:
        view = game.view()
        best = options(view)[0] if len(view.legal) > 1 else None
        said += [(view.seat, best.chance)] if best and not best.exact else []
        game.play(best.move if best else view.legal[0])
    record = game.rounds[0]
    found = luck(LuckRequest(record.start, tuple(record.moves), dealt=True))
    return (
        [(chance, share(record.end, seat)) for seat, chance in said],
        found.deal[0],
        found.draws[0],
    )


def calibration(pool):
    """Proved chances are left out: they would flatter the first and last tenths."""
    rounds, tenths = pool.map(self_play, range(1000), 5), defaultdict(list)
    for pairs, _deal, _draws in rounds:
        for chance, result in pairs:
            tenths[int(10 * chance)].append((chance, result))
    for tenth, pairs in sorted(tenths.items()):
        said, came = (100 * fmean(column) for column in zip(*pairs, strict=True))
        print(f"{10 * tenth:2}%+: said {said:.1f}, came {came:.1f} ({len(pairs)})")
    for name, values in (
        ("deal", [r[1] for r in rounds]),
        ("draws", [r[2] for r in rounds]),
        ("all", [r[1] + r[2] for r in rounds]),
    ):
        margin = 1.96 * stdev(values) / len(values) ** 0.5
        print(f"luck, {name}: {100 * fmean(values):+.2f} ± {100 * margin:.2f} points")


if __name__ == "__main__":
    if sys.argv[1] == "speed":
        speed()
    else:
        with multiprocessing.get_context("spawn").Pool() as workers:
            {"order": order, "calibration": calibration}[sys.argv[1]](workers)
