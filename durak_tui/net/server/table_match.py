"""A table with friends from its first deal: its runner, and the hooks that serve it."""

import asyncio
import logging
import time
from collections.abc import Callable

from durak_tui.bots.levels import DEFAULT_LEVEL
from durak_tui.files.errors import FileError
from durak_tui.match.clock import AwakeTimer, CalendarTimer
from durak_tui.match.hooks import BOT_SECONDS, MatchHooks, MatchOptions, ResumeState
from durak_tui.match.open_replay import OpenReplay
from durak_tui.match.runner import MatchRunner
from durak_tui.net.server.handovers import Handovers
from durak_tui.protocol.links import new_secret
from durak_tui.storage.open_table import OpenTable
from durak_tui.workers.bot_client import BotClient
from durak_tui.workers.errors import ChildError

_LOG = logging.getLogger(__name__)


class Premises:
    """What all the tables of one server share. It needs an event loop, and must be closed."""

    def __init__(self, bots: BotClient) -> None:
        self.bots, self.timer, self.handovers = bots, AwakeTimer(), Handovers()
        self.started, self.key = time.time(), new_secret()

    async def aclose(self) -> None:
        self.timer.close()
        await self.bots.aclose()


class TableMatch(MatchHooks):
    """It runs until `stop`, through any rematches."""

    offers_rematch = True
    _cause = ""

    def __init__(
        self,
        table: OpenTable,
        premises: Premises,
        is_away: Callable[[int], bool],
        failed: Callable[[], None],
    ) -> None:
        """`failed` is called if a fault of our own ends the game. It needs an event loop."""
        self._table, self._is_away, self._failed = table, is_away, failed
        people = [sitter for sitter in table.setup.sitters if sitter and not sitter.bot]
        options = MatchOptions(
            apart=True,
            clock=table.setup.clock,
            bot_seconds=0 if all(sitter.automatic for sitter in people) else BOT_SECONDS,
            first_serial=time.time_ns() // 1000,
            resume_state=table.setup.standing,
            host_started=premises.started,
        )
        self._timer = premises.timer
        timer = CalendarTimer() if options.slow else self._timer
        self.runner = MatchRunner(table.open_replay, premises.bots, options, self, timer)
        self._timer.on_waking.add(self.runner.refresh)
        self._running = asyncio.create_task(self._run())

    async def _run(self) -> None:
        try:
            await self.runner.run(filter(self._is_away, self._table.open_replay.people))
        except Exception:
            _LOG.exception("%s has failed", self._table.name)
            self._failed()

    async def stop(self) -> None:
        self._timer.on_waking.discard(self.runner.refresh)
        self._running.cancel()
        await asyncio.wait([self._running])

    async def rematch(self, open_replay: OpenReplay) -> OpenReplay:
        return self._table.next_series()

    async def replace_bot(self, seat: int, failure: ChildError | None) -> str:
        """Friends are waiting, so the game goes on without asking anybody."""
        _LOG.warning("%s: %s takes the bot's seat %d", self._table.name, DEFAULT_LEVEL, seat)
        return DEFAULT_LEVEL

    async def save(self, open_replay: OpenReplay, resume_state: ResumeState) -> bool:
        try:
            await self._table.save_series(open_replay.replay, resume_state)
        except FileError as error:
            self._cause = error.detail
            return False
        return True

    def save_failed(self) -> None:
        _LOG.error("%s cannot be saved, and waits: %s", self._table.name, self._cause)
