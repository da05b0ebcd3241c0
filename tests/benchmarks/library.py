"""A library of 10,000 games: python -m tests.benchmarks.library [FOLDER]

Each game has seven rounds on a seed of its own. They are resigned at once, which makes them cheap
to write and leaves their rows in the index as big as real games'. The first reading is therefore
timed apart, on games that are played out. A FOLDER keeps the games for another run.
"""

import datetime
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from durak_tui.learn.rating import OPPONENTS
from durak_tui.storage.cache import index_path
from durak_tui.storage.games import saved_files
from tests.benchmarks.terminal import DURAK, Terminal
from tests.learn.games import DAY, played, resigned, save
from tests.support import saved_library

GAMES, PLAYED_OUT, RUNS = 10_000, 100, 5


def first_reading():
    for number in range(PLAYED_OUT):
        save(played("greedy", "greedy", str(number), target=5), number)
    start = time.perf_counter()
    saved_library()
    print(f"first reading: {1000 * (time.perf_counter() - start) / PLAYED_OUT:.1f} ms a game")


def fill():
    rng = random.Random(1)
    for number in range(len(saved_files()), GAMES):
        date = DAY - datetime.timedelta(number // 10)
        loser = rng.randrange(2)
        duraks = [1 - loser] * 2 + [loser] * 5
        save(resigned(duraks, [rng.choice(OPPONENTS)], f"{number:020}", date=date), f"{number:05}")
    saved_library()
    print(f"{GAMES:,} games: an index of {index_path().stat().st_size / 2**20:.1f} MiB")


def stats():
    start = time.perf_counter()
    subprocess.run([*DURAK, "stats", "--json"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def keys(home, before, timed, until):
    """From the `timed` keys until a text shows. Each of `before` is a key and its text."""
    terminal = Terminal(DURAK, home)
    terminal.wait_for("Library")
    for key, text in before:
        terminal.send(key)
        terminal.wait_for(text)
    terminal.quiet(0.3)
    terminal.output, terminal.started = b"", time.perf_counter()
    terminal.send(timed)
    seconds = terminal.wait_for(until)
    terminal.kill()
    return seconds


def report(label, measure):
    times = sorted(measure() for _run in range(RUNS))
    print(f"{label}: median {times[RUNS // 2]:.2f} s, slowest {times[-1]:.2f} s", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["DURAK_TUI_HOME"]:
        first_reading()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DURAK_TUI_HOME"] = sys.argv[1] if sys.argv[1:] else scratch
        home, library = Path(os.environ["DURAK_TUI_HOME"]), [("l", "09999.jsonl")]
        fill()
        report("stats, with start-up", stats)
        report("the library", lambda: keys(home, [], *library[0]))
        report("its last row", lambda: keys(home, library, "\x1b[F", "00000.jsonl"))
        report("a search", lambda: keys(home, library, "/00042", "00042.jsonl"))
        report("the progress screen", lambda: keys(home, [], "y", "70000 rounds"))
