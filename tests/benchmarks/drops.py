"""Cut a guest's line at random moments: python -m tests.benchmarks.drops [COUNT]

It drops the TCP connection, with whatever is on its way. After each series, every move that a
guest was shown must be in the host's file under its number, the file must hold each move that a
guest was told was accepted exactly once, and all the files must be the same.
"""

import asyncio
import os
import random
import sys
import tempfile
from collections import Counter
from itertools import pairwise
from types import SimpleNamespace
from unittest.mock import patch

from durak_tui.engine.events import Moved
from durak_tui.engine.moves import Pass
from durak_tui.net.client import listener
from durak_tui.protocol.messages import Play
from durak_tui.replay.reader import read_file
from tests.net.support import (
    Network,
    link_of,
    plan,
    play_all,
    seeded,
    unhurried,
)
from tests.support import random_table


class Audit:
    """What one guest is shown, and which of its moves it is told were accepted."""

    def __init__(self, guest):
        self.guest, self.shown, self.accepted = guest, set(), []
        self._following = asyncio.create_task(self._follow())
        send, self._sending = guest.send, set()

        async def noting(command, seen):
            rejected = await send(command, seen)
            if isinstance(command, Play) and not rejected:
                self.accepted.append(command.move)
            return rejected

        def outlasting(command, seen):  # The bot stops at the last update, before its answer.
            self._sending.add(task := asyncio.create_task(noting(command, seen)))
            task.add_done_callback(self._sending.discard)
            return asyncio.shield(task)

        self.client = SimpleNamespace(
            updates=guest.updates, lobbies=guest.lobbies, send=outlasting, net_error=None
        )

    async def _follow(self):
        async for update in self.guest.updates():
            self.shown |= {(e.number, e.move) for e in update.events if isinstance(e, Moved)}

    async def check(self, path):
        """Returns the number of moves."""
        await asyncio.gather(*self._sending)
        await self.guest.aclose()
        await self._following
        moves = [move for record in read_file(path).rounds for move in record.moves]
        assert self.shown == set(enumerate(moves, 1))
        own = [move for move in moves if move.seat == self.guest.now.seat]
        assert _one_done(self.accepted) == _one_done(own)
        assert self.guest.path.read_bytes() == path.read_bytes()
        return len(moves)


def _one_done(moves):
    """The host itself repeats a "done" for as long as it stands, so a run of them counts once."""
    return [b for a, b in pairwise([None, *moves]) if not (isinstance(b, Pass) and a == b)]


async def _series_with_cuts(rng, tally, most):
    rules, count = random_table(rng, rng.choice([2, 2, 3, 4]))
    seats = ["human", "friend", *rng.choices(["friend", "greedy"], k=count - 2)]
    async with Network() as net:
        host = await net.host(plan(",".join(seats), rules, target=2))
        lines = [await net.relayed(link_of(host), 0.001) for _ in range(seats.count("friend"))]
        audits = [Audit(await net.guest(link)) for _relay, link in lines]
        playing = asyncio.create_task(play_all(host, *(audit.client for audit in audits)))
        while tally["cuts"] < most and not playing.done():
            relay, _link = rng.choice(lines)
            await asyncio.wait([playing], timeout=rng.expovariate(1 / 0.06))
            tally["cuts"] += relay.cut()
        await playing
        tally["moves"] += max([await audit.check(host.path) for audit in audits])


async def cut_lines(most, seed=0):
    rng, tally = random.Random(seed), Counter()
    while tally["cuts"] < most:
        with impatient(), seeded(rng.random()), unhurried():
            await _series_with_cuts(rng, tally, most)
        tally["series"] += 1
    return tally


def impatient():
    """A guest whose line keeps falling would wait up to two seconds each time."""
    return patch.object(listener, "_LONGEST_PAUSE", 0.05)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DURAK_TUI_HOME"] = folder
        tally = asyncio.run(cut_lines(int((*sys.argv, 1000)[1])))
    print(f"{tally['cuts']} cuts in {tally['series']} series of {tally['moves']} moves in all:")
    print("none lost, none played twice, and the files agree")
