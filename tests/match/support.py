"""A host under test: its time stands still, and every update of every seat is kept."""

import asyncio
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from durak_tui.engine.view import WATCHER
from durak_tui.match.hooks import MatchOptions
from durak_tui.match.open_replay import OpenReplay
from durak_tui.match.runner import MatchRunner
from durak_tui.protocol.messages import Play
from durak_tui.workers.bot_client import BotClient


class _Alarm(NamedTuple):
    timer: "StoppedTimer"
    when: float
    callback: object

    def cancel(self):
        self.timer.alarms = [alarm for alarm in self.timer.alarms if alarm is not self]


class StoppedTimer:
    def __init__(self):
        self.now, self.alarms = 0.0, []

    def time(self):
        return self.now

    def call_at(self, when, callback):
        self.alarms.append(_Alarm(self, when, callback))
        return self.alarms[-1]

    def advance(self, seconds):
        self.now += seconds
        for alarm in [alarm for alarm in self.alarms if alarm.when <= self.now]:
            alarm.cancel()
            alarm.callback()


class Table:
    def __init__(self, runner, timer):
        self.runner, self.timer = runner, timer
        self.heard = {seat: [] for seat in (WATCHER, *runner.open_replay.people)}

    @property
    def moves(self):
        return self.runner.open_replay.replay.rounds[-1].moves

    def now(self, seat):
        return self.heard[seat][-1].now

    def events(self, seat, kind=object):
        return [e for update in self.heard[seat] for e in update.events if isinstance(e, kind)]

    async def listen(self, seat):
        async for update in self.runner.seat(seat).updates():
            self.heard[seat].append(update)

    async def settle(self):
        for _ in range(2):
            await self.runner.settled()

    async def send(self, seat, command, seen=None):
        answer = await self.runner.seat(seat).send(command, seen or self.now(seat).serial)
        await self.settle()
        return answer

    async def play(self, *moves):
        for move in moves:
            assert await self.send(move.seat, Play(move)) is None

    async def set_away(self, seat, away):
        self.runner.set_away(seat, away)
        await self.settle()

    async def wait(self, seconds):
        self.timer.advance(seconds)
        await self.settle()


@asynccontextmanager
async def hosting(game, hooks=None, bots=None, absent=(), **options):
    """`game` is a Session, or a replay to be played with no file."""
    open_replay, timer = (
        game if isinstance(game, OpenReplay) else OpenReplay(None, game),
        StoppedTimer(),
    )
    table = Table(
        MatchRunner(open_replay, bots or BotClient(), MatchOptions(**options), hooks, timer), timer
    )
    tasks = [asyncio.create_task(table.listen(seat)) for seat in table.heard]
    running = asyncio.create_task(table.runner.run(absent))
    try:
        await table.settle()
        yield table
    finally:
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
        await asyncio.gather(*tasks)
