"""The coach's reasons: python -m tests.benchmarks.reasons cover|hints [ROUNDS], or speed"""

import sys
import time
from collections import Counter, defaultdict
from statistics import median

from durak_tui.bots.decision import Decision
from durak_tui.bots.hands import likely_hands
from durak_tui.bots.levels import LEVELS
from durak_tui.bots.warm_up import warm_up
from durak_tui.engine.rules import MAX_IDLE_BOUTS, PRESETS
from durak_tui.replay.reader import read_file
from durak_tui.replay.timeline import positions_of
from durak_tui.review.chances import options
from durak_tui.review.grades import judge
from durak_tui.review.grading import DEALS, hint, verdict
from durak_tui.review.playouts import play_out
from durak_tui.review.reasons import Tally
from tests.benchmarks.calibration import in_parallel
from tests.review.engine_check import Played, check_tally
from tests.support import DUEL, series

TABLES = [
    *((preset, 2, {}) for preset in PRESETS),
    ("perevodnoy", 2, {"show": True, "exchange": True, "first_transfer": False, "draws": False}),
    ("perevodnoy", 3, {}),
    ("podkidnoy", 4, {"teams": True}),
]
PUPILS = ("easy", "greedy", "medium", "hard")


def holds_afresh(view, reason):
    """Whether the engine finds the same, within one in ten or one card, in other likely deals."""
    decision = Decision(view)
    decision.brain.dice += 1
    tried = play_out(
        view, [(decision, likely_hands(decision, 140_000)[:DEALS])], reason.better, reason.worse
    )
    played = [[Played(each.line(deal)) for deal in range(DEALS)] for each in tried]
    try:
        check_tally(reason.evidence, view, *played, slack=1)
    except (AssertionError, ValueError):  # The second if it never happens at all.
        return False
    return True


def bad_moves(task):
    """The theme of each mistake or blunder of a round, and whether its reason holds afresh."""
    (preset, players, changes), number = task
    game, found = series(preset, players, seed=f"reasons/{number}", **changes), []
    levels = [PUPILS[number % 4], *[PUPILS[2 + number // 4 % 2]] * players]
    game.deal()
    while game.current:
        view = game.view()
        move = LEVELS[levels[view.seat]].load()(view)
        if view.seat < 2 and len(view.legal) > 1:
            graded = verdict(view, move)
            if graded.grade in ("mistake", "blunder"):
                counted = graded.reason and isinstance(graded.reason.evidence, Tally)
                found.append((graded.theme, holds_afresh(view, graded.reason) if counted else None))
        game.play(move)
    return found


def cover(rounds=40):
    """Two seats of each round are reviewed. No seed here was used in writing the reasons."""
    tasks = [(table, number) for table in TABLES for number in range(int(rounds))]
    by_table = defaultdict(list)
    for (table, _), found in zip(tasks, in_parallel(bad_moves, tasks), strict=True):
        by_table[str(table)] += found
    for table, found in by_table.items():
        themes = Counter(theme for theme, _ in found)
        afresh = [holds for _, holds in found if holds is not None]
        print(f"{table}: {len(found)} mistakes and blunders, {themes[None]} without a reason;")
        print(f"  {sum(afresh)} of {len(afresh)} counted reasons hold in other deals")
        print("  " + ", ".join(f"{t} {n / len(found):.1%}" for t, n in themes.most_common()))


def follow_hints(task):
    """Every seat plays as it is hinted. Returns the hints, and the most bouts without a discard."""
    (preset, players, changes), number = task
    game, kinds, idle = series(preset, players, seed=f"hints/{number}", **changes), Counter(), 0
    game.deal()
    while game.current:
        view, idle = game.view(), max(idle, game.current.idle_bouts)
        advice = hint(view)
        if len(view.legal) > 1:
            kinds["a reason" if advice.reason else "all close" if advice.close else "neither"] += 1
        game.play(advice.best.move)
    return kinds, idle


def hints(rounds=10):
    tasks = [(table, number) for table in TABLES for number in range(int(rounds))]
    kinds, idle = zip(*in_parallel(follow_hints, tasks), strict=True)
    print(f"{len(tasks)} rounds: {dict(sum(kinds, Counter()))}")
    print(f"At most {max(idle)} bouts without a discard; {MAX_IDLE_BOUTS} would be a draw")


def speed():
    """The processor's time for every decision of a five-point duel, with reasons and without."""
    warm_up()
    positions = [each for record in read_file(DUEL).rounds for each in positions_of(record)]
    asked = [(each.mover_view(), each.move) for each in positions if each.move]
    asked = [(view, move) for view, move in asked if len(view.legal) > 1]
    ways = {"without": lambda view, move: judge(view, move, options(view)), "with": verdict}
    seconds = defaultdict(list)
    for name, way in [*ways.items()] * 3:
        start = time.process_time()
        for view, move in asked:
            way(view, move)
        seconds[name].append(time.process_time() - start)
    plain, reasoned = (median(seconds[name]) for name in ways)
    print(f"{len(asked)} decisions: {plain:.2f} s without reasons, {reasoned:.2f} s with")
    print(f"{reasoned / plain:.2f} times as long")


if __name__ == "__main__":
    {"cover": cover, "hints": hints, "speed": speed}[sys.argv[1]](*sys.argv[2:])
