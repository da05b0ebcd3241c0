"""A club with a past: python -m tests.benchmarks.club [SERIES...]

It has a tenth as many members as finished series, which are duels to five points that the store
has saved as it would at a table. The member who is timed has played one series in fifty, and has
50 slow games going. The start is from running `serve` to its first answer. Linux only.
"""

import asyncio
import os
import random
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from unittest.mock import patch

from durak_tui.bots.baselines import greedy
from durak_tui.engine.rules import Rules
from durak_tui.match.new_series import new_series
from durak_tui.match.seating import Listen, Sitter, TableSetup
from durak_tui.net.client.club import call
from durak_tui.protocol import club
from durak_tui.protocol.links import new_code, new_secret
from durak_tui.replay.lines import Player
from durak_tui.storage.database import Database
from durak_tui.storage.members import MemberStore
from durak_tui.storage.memberships import Membership
from durak_tui.storage.tables import StoredTable, TableStore
from tests.net.support import LOOPBACK, start


def _game(number, moves=10**6):
    replay = new_series(Rules(), (Player("Ana"), Player("Boris")), f"club/{number}")
    while not replay.finished and replay.move_count < moves:
        replay.play(greedy(replay.view())) if replay.current else replay.deal()
    return replay


def fill(home, series, members, kinds=20):
    """Give the store in `home` a past, of so many `kinds` of game. Returns the members' secrets."""
    rng, games = random.Random(0), [_game(number) for number in range(kinds)]

    def table(replay, first, clock=None):
        pair = (
            first,
            rng.choice([each for each in rng.sample(range(1, members + 1), 2) if each != first]),
        )
        sitters = tuple(Sitter(f"Member {n}", secret=new_secret(), member=n) for n in pair)
        setup = TableSetup(code=new_code(), sitters=sitters, opener=0, clock=clock, listen=Listen())
        return StoredTable.of(setup, replay, served=True), None

    with (
        patch.dict(os.environ, DURAK_TUI_HOME=str(home)),
        closing(Database()) as database,
        closing(TableStore()) as store,
    ):
        enrol = MemberStore(database).enrol
        secrets = [enrol(f"Member {n + 1}", "", None).secret for n in range(members)]
        for begun in range(0, series, 500):
            firsts = {
                n: rng.randint(1, members) if n % 50 else 1
                for n in range(begun, min(begun + 500, series))
            }
            store._save_all([table(games[n % kinds], first) for n, first in firsts.items()])
        store._save_all([table(_game(n, moves=20), 1, clock=86_400) for n in range(50)])
    return secrets


async def measure(home, series):
    secrets = fill(home / "far", series, series // 10)
    began = time.perf_counter()
    server, base = await start(home, "serve", "--bind", LOOPBACK, "--port", 0)
    try:
        member, told = Membership(base, secrets[0], ""), []
        await call(member, club.GetDevices(), object)
        started = time.perf_counter() - began
        for name, ask in (("front page", club.GetFront()), ("standings", club.GetStandings())):
            times = []
            for _ in range(50):
                began = time.perf_counter()
                await call(member, ask, object)
                times.append(1000 * (time.perf_counter() - began))
            told.append(f"{name} median {median(times):.0f} ms, slowest {max(times):.0f} ms")
    finally:
        server.terminate()
        await server.wait()
    size = sum(path.stat().st_size for path in home.rglob("tables.sqlite*")) / 2**20
    return f"{series} series, {size:.0f} MB: starts in {started:.2f} s; {'; '.join(told)}"


if __name__ == "__main__":
    for count in map(int, sys.argv[1:] or [10_000, 100_000]):
        with tempfile.TemporaryDirectory() as folder:
            print(asyncio.run(measure(Path(folder), count)), flush=True)
