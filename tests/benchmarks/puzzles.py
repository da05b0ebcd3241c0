"""How good and how plentiful the puzzles are: python -m tests.benchmarks.puzzles [PART...]

`levels` has bots try the puzzles of each level, and has a second search, with other dice, judge
each middle game's answer. `themes` gives the CPU time that it takes to find a puzzle on each.
`ready` opens puzzle after puzzle in a new folder, with five seconds at each, and times the key.
"""

import sys
import tempfile
import time
from collections import defaultdict
from itertools import count
from statistics import fmean, median

from msgspec.structs import replace

from durak_tui.bots.levels import LEVELS
from durak_tui.engine.rules import Rules
from durak_tui.engine.view import in_endgame
from durak_tui.learn.puzzle_cache import OWN_TABLES
from durak_tui.replay.reader import read_bytes
from durak_tui.review.chances import options
from durak_tui.review.messages import BotsPuzzles
from durak_tui.review.puzzles import find
from durak_tui.review.themes import Theme
from tests.benchmarks.terminal import DURAK, Terminal

ROUNDS, A_THEME, PATIENCE, SOLVERS = 60, 5, 15, ("random", "easy", "hard")


def levels():
    solved, agreed = defaultdict(list), []
    for number in range(ROUNDS):
        for puzzle in find(BotsPuzzles(f"levels/{number}", Rules(), 2)):
            view = read_bytes(puzzle.game.encode()).view()
            tries = [LEVELS[solver].load()(view) in puzzle.answers for solver in SOLVERS]
            solved[puzzle.level].append(tries)
            if not in_endgame(view):  # The dice are seeded by the whole view, its target included.
                again = options(replace(view, rules=replace(view.rules, target=2)))
                agreed.append(again[0].move in puzzle.answers)
    for level, tries in sorted(solved.items()):
        rates = zip(SOLVERS, map(fmean, zip(*tries, strict=True)), strict=True)
        print(f"level {level}, {len(tries)} puzzles:", *(f"{s} {rate:.0%}" for s, rate in rates))
    print(f"a second search agrees in {sum(agreed)} of {len(agreed)} middle games")


def themes():
    for theme in Theme:
        start, found = time.process_time(), 0
        for number in count(1):
            request = BotsPuzzles(f"themes/{number}", *OWN_TABLES.get(theme, (Rules(), 2)), theme)
            found += sum(puzzle.theme is theme for puzzle in find(request))
            if found >= A_THEME or time.process_time() - start > PATIENCE:
                break
        seconds = (time.process_time() - start) / max(found, 1)
        print(f"{theme}: {seconds:.1f} s a puzzle, {found} in {number} rounds", flush=True)


def ready():
    with tempfile.TemporaryDirectory() as home:
        terminal, waits = Terminal([*DURAK, "puzzle"], home), []
        print(f"the very first, with start-up: {terminal.wait_for('Your move'):.1f} s")
        for _puzzle in range(10):
            time.sleep(5)
            terminal.send("\x1b")
            terminal.wait_for("A bit of everything")
            terminal.quiet(0.5)
            terminal.started = time.perf_counter()
            terminal.send("\r")
            waits.append(terminal.wait_for("Your move"))
        terminal.send("q")
        terminal.quiet(1)
        terminal.kill()
    print(f"the next ten: median {median(waits):.2f} s, slowest {max(waits):.2f} s")


if __name__ == "__main__":
    LEVELS["master"].load()
    parts = {"levels": levels, "themes": themes, "ready": ready}
    for part in sys.argv[1:] or parts:
        parts[part]()
