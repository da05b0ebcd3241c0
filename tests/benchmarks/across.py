"""From a key on one terminal to the repaint on another: python -m tests.benchmarks.across [MOVES]

A real `host` and `join` play a duel at 80x24 with the default settings, at a person's pace. A move
has arrived when its line is drawn in the other's log. The second run delays the line by 300 ms
each way, and times how soon the guest's own screen answers its keys.
"""

import asyncio
import os
import re
import select
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles
from unittest.mock import patch

from durak_tui.engine.moves import Take, cards_of
from durak_tui.protocol.links import Link
from durak_tui.replay.reader import read_bytes
from durak_tui.storage.seats import held_seats
from durak_tui.storage.tables import TableStore
from tests.benchmarks.terminal import DURAK, Terminal
from tests.net.support import LOOPBACK, Relay

NAMES = ("Ana", "Boris")
PAUSE = 1.2
"""Seconds of stillness between two moves: longer than a screen holds a card for its reader."""
_STYLE = re.compile(rb"\x1b\[[0-9;?]*[a-zA-Z]")


def read_all(terminals, seconds):
    """Whether any of them wrote within `seconds`."""
    ready = select.select([terminal.fd for terminal in terminals], [], [], seconds)[0]
    return sum(terminal.read(0) for terminal in terminals if terminal.fd in ready) > 0


def settle(terminals, seconds):
    while read_all(terminals, seconds):
        pass
    for terminal in terminals:
        terminal.output = b""


def timed(terminals, seat, key, *patterns):
    """Press a key, and give the milliseconds until each terminal has drawn its pattern."""
    began, times = time.perf_counter(), {}
    terminals[seat].send(key)
    while len(times) < len(list(filter(None, patterns))):
        assert read_all(terminals, 30), f"{patterns} never came"
        now = time.perf_counter()
        for at, pattern in enumerate(patterns):
            if pattern and re.search(pattern.encode(), _STYLE.sub(b"", terminals[at].output)):
                times.setdefault(at, 1000 * (now - began))
    return times


def play(terminals, series, moves):
    times = defaultdict(list)
    while settle(terminals, PAUSE) or (replay := series()).move_count < moves:
        if not replay.current:
            for terminal in terminals:
                terminal.send("\r")
            continue
        view = replay.view()
        seat, cards = view.seat, sum(bool(cards_of(move)) for move in view.legal)
        if seat == 1 and cards > 1:
            times["the guest chooses a card"].append(timed(terminals, 1, "\x1b[C", "", r"\S")[1])
            settle(terminals, 0.3)
        key = "\r" if cards else "t" if Take(seat) in view.legal else "d"
        patterns = [rf"\b{replay.move_count + 1} {NAMES[seat]}"] * 2
        patterns[seat] = r"\S"
        drawn = timed(terminals, seat, key, *patterns)
        times["a key to the other's repaint"].append(drawn[1 - seat])
        if seat == 1 and cards:
            times["the guest's card is acknowledged"].append(drawn[1])
    return times


async def measure(folder, moves, delay):
    path, terminals = folder / "game.jsonl", []
    try:
        table = ("--name", NAMES[0], "--to", 99, "-o", path, "--bind", LOOPBACK, "--port", 0)
        terminals.append(host := Terminal([*DURAK, "host", *table], folder / "a", LANGUAGE="en"))
        host.wait_for("Free seat")
        with patch.dict(os.environ, DURAK_TUI_HOME=str(folder / "a")):
            store = TableStore()
            keys = store.load(held_seats()[0].code).setup
        async with Relay(keys.listen.port, delay) as relay:
            link = Link(relay.base if delay else f"http://{LOOPBACK}:{relay.port}/", keys.code)
            joining = [*DURAK, "join", link, "--name", NAMES[1]]
            terminals.append(Terminal(joining, folder / "b", LANGUAGE="en"))
            await asyncio.to_thread(host.wait_for, "Everybody is here")
            host.send("\r")
            await asyncio.to_thread(terminals[1].wait_for, "Log")
            return await asyncio.to_thread(
                play, terminals, lambda: read_bytes(store.load(keys.code).data), moves
            )
    finally:
        for terminal in terminals:
            terminal.kill()


if __name__ == "__main__":
    for delay in (0, 0.3):
        with tempfile.TemporaryDirectory() as folder:
            measured = asyncio.run(measure(Path(folder), int((*sys.argv, 60)[1]), delay))
        for what, times in measured.items():
            print(
                f"{delay * 1000:.0f} ms of delay, {what}: median {median(times):.0f} ms, "
                f"90% within {quantiles(times, n=10)[-1]:.0f} ms, {len(times)} times"
            )
