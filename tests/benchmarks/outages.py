"""Kills and failing disks: python -m tests.benchmarks.outages host|serve|club [KILLS [DISKS]]

A real `host --bot` or `serve` is sent SIGKILL, or loses its disk, at random moments while two
guests play. Each time it starts, its calendar is two weeks on. A disk is filled up where a small
one can be mounted, and is otherwise, or every other time, made to refuse all writes. Linux only.

The guests are audited as in `drops`. After each outage one of the commands that could show a card
is run in the host's folder, and must show only finished rounds, and no seed.

With `club`, members play slow games on `serve`, and somebody joins as each outage begins. All who
were told so must be members at the end, and every series must be in each player's archive once.
"""

import asyncio
import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
from base64 import b64decode
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

from durak_tui.net.client.club import call
from durak_tui.net.client.joining import open_on
from durak_tui.protocol import club
from durak_tui.protocol.errors import NetError
from durak_tui.protocol.links import read_link
from durak_tui.protocol.lobby import Start
from durak_tui.replay.reader import read_bytes
from tests.benchmarks.drops import Audit, impatient
from tests.net.club import DAY, enrol, front, open_table, visit
from tests.net.support import LOOPBACK, Network, first, kill, link_of, plan, play_all, stored_replay

_LATER = """
import os, runpy, time
ahead, now = int(os.environ["WEEKS"]) * 7 * 86400, time.time
time.time, time.time_ns = lambda: now() + ahead, lambda: int((now() + ahead) * 1e9)
runpy.run_module("durak_tui", run_name="__main__")
"""
_LOOKS = (("verify", "--json"), ("share",), ("export", "--format", "html"), ("export",))


class Machine:
    """The one that runs the table."""

    def __init__(self, home, mounted):
        self.home, self.mounted, self.weeks, self.process = home, mounted, 0, None
        self.players = []

    async def run(self, *argv):
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-B", "-c", _LATER, *map(str, argv)),
            env=os.environ | {"DURAK_TUI_HOME": str(self.home), "WEEKS": str(self.weeks)},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    async def start(self, *argv):
        """Returns the first line that it prints."""
        self.weeks += 2
        self.process = await self.run(*argv)
        return (await self.process.stdout.readline()).decode().strip()

    def series(self, link):
        with patch.dict(os.environ, DURAK_TUI_HOME=str(self.home)):
            return stored_replay(link)

    @contextmanager
    def failing_disk(self, full):
        filler, limit = self.home / "filler", resource.RLIMIT_FSIZE
        if full and self.mounted:
            with suppress(OSError), filler.open("wb", buffering=0) as stream:
                while stream.write(bytes(4096)):
                    pass
        else:
            resource.prlimit(self.process.pid, limit, (0, resource.RLIM_INFINITY))
        yield
        filler.unlink(missing_ok=True)
        with suppress(ProcessLookupError):
            resource.prlimit(self.process.pid, limit, (resource.RLIM_INFINITY,) * 2)

    async def look(self, link, command):
        """Run a command on the newest file that the machine's user has."""
        assert (self.home / "tables").stat().st_mode & 0o077 == 0
        for path in sorted(self.home.glob("games/*.jsonl"))[-1:]:
            output = (await (await self.run(command[0], path, *command[1:])).communicate())[0]
            true = self.series(link)
            if true.finished:
                return
            over = sum(record.end.over for record in true.rounds)
            assert true.header.seed.encode() not in output
            if command[0] == "verify":
                assert json.loads(output)["hands"] is None
            elif "html" in command or command[0] == "share":
                inside = re.search(rb"base64,([^\"]+)", output)
                shown = read_bytes(b64decode(inside[1]) if inside else output)
                assert shown.header.seed != true.header.seed
                assert not shown.move_count or (len(shown.rounds) <= over and not shown.current)
            else:
                assert len(re.findall(rb"^== ", output, re.MULTILINE)) <= max(over, 1)


async def _one_series(kind, machine, rng, tally, due, target):
    here, seats = ("--bind", LOOPBACK), "human,friend,greedy,friend"
    async with Network() as net:
        if kind == "host":
            table = ("--seats", seats, "--rules", "perevodnoy", "--to", target, "--port", 0)
            link = read_link(await machine.start("host", "--bot", "greedy", *here, *table))
            again, guests = (
                ("resume", max(machine.home.glob("games/*.jsonl"), key=os.path.getmtime)),
                [],
            )
        elif kind == "club":
            base = await machine.start(*(again := ("serve", *here)), *["--port", 0] * (not tally))
            machine.players = machine.players or [await enrol(base, name) for name in "ABC"]
            table = plan(seats, target=target, clock=DAY)
            link = await open_table(machine.players[0], table, automatic=True)
            guests = [await visit(net, member, link, "greedy") for member in machine.players]
            await first(guests[0].updates())
        else:
            base = await machine.start(*(again := ("serve", *here)), "--port", 0)
            guests = [await net.closing(open_on(base, plan(seats, target=target), bot="greedy"))]
            link = link_of(guests[0])
        if kind != "club":
            guests += [await net.guest(link, name) for name in ("Boris", "Vera")]
        audits, joining = [Audit(guest) for guest in guests], []
        if kind == "serve":
            await guests[0].arrange(Start())
        playing = asyncio.create_task(play_all(*(audit.client for audit in audits)))
        while due and not playing.done():
            for guest in guests if rng.random() < 0.9 else ():  # Now and then, as they knock.
                await first(
                    guest.lobbies(),
                    lambda _, g=guest: not g.net_error or (g.now and g.now.finished),
                )
            await asyncio.wait([playing], timeout=rng.uniform(0, 0.3))
            if playing.done() or machine.process.returncode is not None:
                break
            if kind == "club":
                joining.append(asyncio.create_task(enrol(base, f"Member {len(due)}")))
                await asyncio.sleep(rng.uniform(0, 0.02))
            look = machine.look(link, _LOOKS[len(due) % len(_LOOKS)])
            if (outage := due.pop()) == "kills":
                await kill(machine.process)
                await look
                await machine.start(*again)
            else:
                with machine.failing_disk(full=tally["disks"] % 2):
                    await asyncio.wait([playing], timeout=rng.uniform(0.3, 1.5))
                    tally["stalls"] += any(guest.now and guest.now.stalled for guest in guests)
                    if rng.random() < 0.5:  # Whatever was not saved is now lost.
                        await kill(machine.process)
                await look
                if machine.process.returncode is not None:
                    await machine.start(*again)
            tally[outage] += 1
        await playing
        whole = machine.home / "whole"
        whole.write_bytes(machine.series(link).to_bytes())
        tally["moves"] += max([await audit.check(whole) for audit in audits])
        for member in await asyncio.gather(*joining, return_exceptions=True):
            if not isinstance(member, NetError):
                assert (await front(member)).name == member.name
                tally["members"] += 1
        for member in machine.players:
            games = await call(member, club.GetStandings(), club.Standings)
            assert {row.games for row in games.table} == {tally["series"] + 1}
            last = club.GetGame((await front(member)).finished[0].id)
            assert (await call(member, last, club.GameFile)).text.encode() == whole.read_bytes()
        if kind == "host":
            await machine.process.wait()
            assert again[1].read_bytes() == whole.read_bytes()


async def suffer(kind, kills, disks, folder, *, mounted=False, target=3):
    rng, tally, machine = random.Random(0), Counter(), Machine(folder, mounted)
    due = rng.sample(["kills", "disks"], kills + disks, counts=[kills, disks])
    while due:
        try:
            with impatient():
                await _one_series(kind, machine, rng, tally, due, target)
        finally:
            await kill(machine.process)
        tally["series"] += 1
    return tally


if __name__ == "__main__":
    kind, kills, disks = (*sys.argv[1:], *[100, 25][len(sys.argv) - 2 :])
    with tempfile.TemporaryDirectory() as guests, tempfile.TemporaryDirectory() as folder:
        os.environ["DURAK_TUI_HOME"] = guests
        mount = ["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", folder]
        mounted = subprocess.run(mount, capture_output=True).returncode == 0
        try:
            done = asyncio.run(suffer(kind, int(kills), int(disks), Path(folder), mounted=mounted))
        finally:
            subprocess.run(["umount", folder], capture_output=True)
    print(f"{kind}: {dict(done)}; a small disk was mounted: {mounted}")
    print("no move lost or played twice, the files agree, and no command showed a hidden card")
