"""Many tables on one `serve`: python -m tests.benchmarks.load [TABLES...] [OPTIONS]

Each table has two seats, and makes one move a second. The time is from sending a move to the
other seat's having its update; it includes syncing the file. The server's limit is set to the
number of tables, and one more is asked for in mid-run. `--bots` adds tables that play `master`
without a pause, and are not timed. With `--pages` every seat asks for its messages to be worded,
as a browser does. With `--reviews` the review queue is kept full. Linux only.
"""

import argparse
import asyncio
import gc
import os
import random
import resource
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import quantiles

import aiohttp
import msgspec

from durak_tui.net.client.club import call
from durak_tui.protocol import club
from durak_tui.protocol.errors import NetError
from durak_tui.storage.memberships import Membership
from tests.benchmarks.club import fill
from tests.net.support import Raw, start


class _Now(msgspec.Struct):
    serial: int
    legal: list[msgspec.Raw]
    actions: list[str]


class _Event(msgspec.Struct):
    type: str


class _Message(msgspec.Struct):
    type: str
    now: _Now | None = None
    events: list[_Event] = []


_read = msgspec.json.Decoder(_Message).decode


class Table:
    def __init__(self, seats, times, pause):
        self.seats, self.times, self.pause = seats, times, pause
        self.nows, self.sent = {}, None

    def start(self, rng):
        return list(map(asyncio.create_task, [*map(self.listen, self.seats), self.play(rng)]))

    async def do(self, seat, kind, **fields):
        message = {"type": "do", "id": 0, "seen": self.nows[seat].serial}
        data = msgspec.json.encode(message | {"command": {"type": kind, **fields}})
        await seat.socket.send_frame(data, aiohttp.WSMsgType.TEXT)

    async def listen(self, seat):
        async for frame in seat.socket:
            message = _read(frame.data)
            assert message.type != "refused", frame.data
            if not message.now:
                continue
            moved = any(event.type == "moved" for event in message.events)
            if moved and self.sent and self.sent[0] is not seat:
                self.times.append(time.perf_counter() - self.sent[1])
                self.sent = None
            self.nows[seat] = message.now
            if "next_round" in message.now.actions:
                await self.do(seat, "next_round")
        raise AssertionError("a seat was dropped")

    async def play(self, rng):
        due = time.monotonic() + rng.random()
        while True:
            await asyncio.sleep(due - time.monotonic())
            due += self.pause
            for seat, now in self.nows.items():
                if now.legal and not self.sent:
                    self.sent = (seat, time.perf_counter()) if len(self.seats) == 2 else None
                    await self.do(seat, "play", move=now.legal[0])
                    break


async def _open(session, base, other):
    raw = Raw(await session.ws_connect(f"{base}ws"))
    plan = {"rules": {"target": 99}, "seats": ["human", other], "name": "Ana"}
    await raw.send("open", protocol=1, plan=plan, automatic=True)
    return await raw.receive()


async def seats_of_a_new_table(session, base, other="friend", **hello):
    opened = await _open(session, base, other)
    seats = [Raw(await session.ws_connect(f"{base}ws")) for _ in range(1 + (other == "friend"))]
    await seats[0].hello(opened["code"], secret=opened["secret"], **hello)
    for guest in seats[1:]:
        await guest.hello(opened["code"], **hello)
        await guest.send("sit", name="Boris")
        await guest.next("lobby")
    await seats[0].send("do", id=0, command={"type": "start"})
    return seats, opened["code"]


def _processor_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _most_memory(pid):
    """In MB: that of a process, and that of its children now."""

    def most(pid):
        return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024

    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return most(pid), sum(map(most, children))


async def _ask_for_reviews(base, secrets, ready):
    """Every member asks for their latest games, again and again. `ready` gets those that are."""
    members = [Membership(base, secret, "") for secret in secrets]
    games = [(m, (await call(m, club.GetFront(), club.FrontPage)).finished) for m in members]
    while True:
        for member, finished in games:
            for game in [game.id for game in finished if game.id not in ready][:2]:
                with suppress(NetError):  # The queue is full.
                    if (await call(member, club.OpenReview(game), club.ReviewState)).ticket:
                        ready.add(game)
                await asyncio.sleep(0.25)


async def measure(home, count, seconds, bots=0, pages=False, reviews=False):
    secrets, ready = fill(home / "far", 200, 10, kinds=200) if reviews else [], set()
    limits = ("--max-tables", count + bots, "--max-new-tables", 100_000)
    server, base = await start(home, "serve", "--bind", "127.0.0.1", "--port", 0, *limits)
    times, rng, tasks, hello = [], random.Random(0), [], {"language": "en"} if pages else {}
    try:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            tables = []
            for other, pause in [("friend", 1)] * count + [("master", 0.1)] * bots:
                seats, _code = await seats_of_a_new_table(session, base, other, **hello)
                tables.append(table := Table(seats, times, pause))
                tasks += [asyncio.create_task(table.listen(seat)) for seat in seats]
            tasks += [asyncio.create_task(table.play(rng)) for table in tables]
            if reviews:
                tasks.append(asyncio.create_task(_ask_for_reviews(base, secrets, ready)))
            gc.disable()  # The clients' own pauses are not the server's.
            await asyncio.sleep(2)
            times.clear()
            print(f"measuring process {server.pid}", file=sys.stderr, flush=True)
            used, began = _processor_seconds(server.pid), time.monotonic()
            await asyncio.sleep(seconds / 2)
            one_more = await _open(session, base, "friend")
            await asyncio.sleep(seconds / 2)
            busy = (_processor_seconds(server.pid) - used) / (time.monotonic() - began)
            own, workers = _most_memory(server.pid)
            for task in tasks:
                assert task.cancel(), task.exception()
    finally:
        gc.enable()
        server.terminate()
        await server.wait()
    cuts = quantiles(times, n=100)
    return (
        f"{count} tables: {len(times) / seconds:.0f} moves a second, median {cuts[49] * 1000:.1f} "
        f"ms, 99% within {cuts[98] * 1000:.1f} ms, slowest {max(times) * 1000:.0f} ms; "
        f"{own:.0f} MB at most and {workers:.0f} in workers, {busy:.0%} of a core; "
        f"{len(ready)} games reviewed; "
        f"one more table: {one_more.get('reason', 'opened')}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("tables", type=int, nargs="*", default=[30, 300])
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--bots", type=int, default=0)
    parser.add_argument("--pages", action="store_true")
    parser.add_argument("--reviews", action="store_true")
    args = parser.parse_args()
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (10240, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    for tables in args.tables:
        with tempfile.TemporaryDirectory() as folder:
            measuring = measure(
                Path(folder), tables, args.seconds, args.bots, args.pages, args.reviews
            )
            print(asyncio.run(measuring), flush=True)
