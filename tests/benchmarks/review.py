"""The review's speed, and how it ranks players: python -m tests.benchmarks.review speed|order"""

import multiprocessing
import os
import subprocess
import sys
import time
from contextlib import closing
from statistics import fmean, median, stdev

from durak_tui.bots.levels import LEVELS
from durak_tui.replay.reader import read_file
from durak_tui.review.chances import options
from durak_tui.review.grades import judge
from durak_tui.review.results import Review
from durak_tui.review.runner import ReviewRunner
from durak_tui.workers.pool import blocking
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
    print(f"first grade: {median(first_grade() for _ in range(5)):.2f} s")


def first_grade():
    """The seconds from asking, with no analysis process yet, to the first grade of a duel."""
    start, replay = time.perf_counter(), read_file(DUEL)
    review = Review(replay, replay.rounds)
    with closing(blocking(ReviewRunner(review).steps())) as steps:
        return next(time.perf_counter() - start for question in steps if question.move)


def points(values):
    """The mean and its 95% interval."""
    return f"{100 * fmean(values):.2f} ± {196 * stdev(values) / len(values) ** 0.5:.2f} points"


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


def order():
    """Each level plays the same 400 duel deals against `medium`."""
    for level in ("random", "greedy", "medium", "master"):
        with multiprocessing.get_context("spawn").Pool() as pool:
            rounds = pool.map(losses, [(level, number) for number in range(400)], 1)
        found = [loss for each in rounds for loss in each]
        print(f"{level}: {points(found)} ({len(found)} decisions)", flush=True)


if __name__ == "__main__":
    os.environ["DURAK_TUI_HOME"] = os.devnull  # So that nothing is cached.
    {"speed": speed, "order": order}[sys.argv[1]]()
