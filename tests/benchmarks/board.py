"""The analysis board in a real terminal: python -m tests.benchmarks.board speed|kills [COUNT]"""

import random
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

from durak_tui.bots.baselines import greedy
from durak_tui.engine.bout import advance
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Cover
from durak_tui.replay.lines import Note, Variation
from durak_tui.replay.reader import read_file
from durak_tui.replay.timeline import Timeline
from tests.benchmarks.speed import key_to_repaint
from tests.benchmarks.terminal import DURAK, Terminal
from tests.support import DUEL, series

LEFT, RIGHT, DELETE = "\x1b[D", "\x1b[C", "\x1b[3~"


def random_series(moves):
    rng, game = random.Random(1), series("podkidnoy", target=99)
    while game.move_count < moves:
        if not game.current:
            game.deal()
        game.play(rng.choice(game.view().legal))
    return game


def with_variations(moves):
    """The duel, with so many moves of random play in variations."""
    rng, timeline = random.Random(1), Timeline(read_file(DUEL))
    while moves > 0:
        position, lines = rng.choice(timeline), []
        state = position.state
        while not state.over and len(lines) < 40:
            lines.append(rng.choice(legal_moves(state)))
            state = advance(state, lines[-1])
        timeline.annotate(position.index, [*position.annotations, Variation(tuple(lines))])
        moves -= len(lines)
    return timeline.replay


def seconds_to(terminal, keys, text):
    terminal.output, start = b"", time.perf_counter()
    terminal.send(keys)
    terminal.wait_for(text)
    return time.perf_counter() - start


def report(label, seconds):
    print(f"{label}: median {median(seconds):.2f} s, at most {max(seconds):.2f} s", flush=True)


def first_figures(home):
    """From a move that begins a variation to the chances of the answers to it."""
    (path := home / "figures.jsonl").write_bytes(DUEL.read_bytes())
    times = []
    for position in Timeline(read_file(DUEL)):
        if isinstance(position.move, Cover) and position.number % 4 == 0 and len(times) < 15:
            terminal = Terminal([*DURAK, "replay", path, "--review", "--at", position.number], home)
            terminal.wait_for("●")
            terminal.quiet(1.5)
            terminal.output, start = b"", time.perf_counter()
            terminal.send("t")
            while not re.search("variation.*(≈\\d+%\\S*│|proved)", plain(terminal), re.S):
                assert terminal.read(10)
            times.append(time.perf_counter() - start)
            terminal.kill()
    report("first figures in a variation", times)


def plain(terminal):
    return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", terminal.output.decode(errors="replace"))


def story_after_a_round(home):
    """A round is taken up after 40 moves, resigned, and reviewed a moment later."""
    times = []
    for number in range(9):
        game = series(seed=f"story/{number}").dealt()
        while game.current and (game.move_count < 40 or game.current.to_move):
            game.play(greedy(game.view()))
        if game.current:
            (path := home / f"story-{number}.jsonl").write_bytes(game.to_bytes())
            terminal = Terminal([*DURAK, "resume", path], home)
            terminal.quiet(6)  # Less than the time that 40 moves take to play.
            seconds_to(terminal, "\x12", "Resign")
            seconds_to(terminal, "2", "is the durak")
            time.sleep(0.3)
            times.append(seconds_to(terminal, "r", "In numbers"))
            terminal.kill()
    report("from r to the finished story", times)


def speed(home):
    for label, game in (("a game", random_series(10_000)), ("variations", with_variations(10_000))):
        (path := home / f"{label}.jsonl").write_bytes(game.to_bytes())
        viewer, opened = [*DURAK, "replay", path, "--at", 100], []
        for _ in range(5):
            terminal = Terminal(viewer, home)
            opened.append(terminal.wait_for("Table"))
            terminal.kill()
        report(f"opening 10,000 moves of {label}", opened)
        key_to_repaint(f"scrubbing {label}", viewer, home, ([LEFT] * 15 + [RIGHT] * 15) * 2)
        key_to_repaint(f"walking {label}", viewer, home, "j" * 60)
    first_figures(home)
    viewer = [*DURAK, "replay", path, "--at", 100, "--review"]
    key_to_repaint("walking variations with the review on", viewer, home, "j" * 100)
    story_after_a_round(home)


def kill_once(action, rng, path):
    """Whether the change had reached the file. All else, and all that was shown, must be there."""
    before = with_variations(200)
    timeline = Timeline(before)
    covers = (at for at in timeline if isinstance(at.next_move, Cover) and not at.annotations)
    position = rng.choice(list(covers))
    if action != "variation":
        timeline.annotate(position.index, [Variation((position.next_move,))])
    path.write_bytes(before.to_bytes())
    place = f"{position.state.number}:{position.offset}"
    terminal = Terminal([*DURAK, "replay", path, "--at", place], path.parent, LANGUAGE="en")
    terminal.wait_for("Table")
    for keys, answer in {
        "variation": [],
        "deletion": [("j", "variation")],
        "note": [("j", "variation"), ("n", "A comment"), ("zzz", "zzz")],
    }[action]:
        seconds_to(terminal, keys, answer)
    terminal.quiet()
    terminal.send({"variation": "t", "deletion": DELETE, "note": "\r"}[action])
    deadline = time.perf_counter() + rng.random() ** 2 * 0.1
    while (left := deadline - time.perf_counter()) > 0:
        terminal.read(left)
    terminal.kill()

    after = Timeline(read_file(path))
    now, old = after[position.index].annotations, timeline[position.index].annotations
    sign = {"variation": "variation", "deletion": "all cards", "note": "│ zzz"}[action]
    assert now != old or sign not in plain(terminal)
    assert now == old or action != "note" or now[0].lines[-1] == Note("zzz")
    after.annotate(position.index, old)
    assert after.replay.to_bytes() == before.to_bytes()
    return now != old


def kills(home):
    rng, actions = random.Random(1), ("variation", "note", "deletion")
    chosen = (actions[number % 3] for number in range(int((*sys.argv, 100)[2])))
    counts = Counter((action, kill_once(action, rng, home / "game.jsonl")) for action in chosen)
    for (action, written), count in sorted(counts.items()):
        print(f"{action}: {count} killed {'after' if written else 'before'} the write")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        {"speed": speed, "kills": kills}[sys.argv[1]](Path(folder))
