"""A table with friends from its first deal: the running host, and what that asks of its owner."""

import asyncio
import logging
import time
from collections.abc import Callable

from msgspec.structs import replace

from durak_tui.bots.levels import DEFAULT_LEVEL
from durak_tui.files.errors import FileError
from durak_tui.net.records import Records
from durak_tui.play.failures import ChildError
from durak_tui.play.session import Session
from durak_tui.table.host import Host
from durak_tui.table.owner import Bots, Owner
from durak_tui.table.terms import BOT_SECONDS, Standing, Terms
from durak_tui.table.timer import AwakeTimer

_LOG = logging.getLogger(__name__)


class Game(Owner):
    """It runs until `stop`, through any rematches."""

    offers_rematch = True
    _cause = ""

    def __init__(
        self,
        records: Records,
        bots: Bots,
        is_away: Callable[[int], bool],
        failed: Callable[[], None],
    ) -> None:
        """`failed` is called if a fault of our own ends the game. It needs an event loop."""
        self._records, self._is_away, self._failed = records, is_away, failed
        people = [sitter for sitter in records.keys.sitters if sitter and not sitter.bot]
        terms = Terms(
            apart=True,
            clock=records.keys.clock,
            bot_seconds=0 if all(sitter.automatic for sitter in people) else BOT_SECONDS,
            first_serial=time.time_ns() // 1000,
            standing=records.keys.standing,
        )
        self._timer = AwakeTimer(lambda: self.host.refresh())
        self.host: Host = Host(records.session, bots, terms, self, self._timer)
        self._running = asyncio.create_task(self._run())

    async def _run(self) -> None:
        try:
            await self.host.run(filter(self._is_away, self._records.session.people))
        except Exception:
            _LOG.exception("%s has failed", self._records.name)
            self._failed()

    async def stop(self) -> None:
        self._timer.close()
        self._running.cancel()
        await asyncio.wait([self._running])

    async def rematch(self, session: Session) -> Session:
        return self._records.next_series()

    async def replace_bot(self, seat: int, failure: ChildError | None) -> str:
        """Friends are waiting, so the game goes on without asking anybody."""
        _LOG.warning("%s: %s takes the bot's seat %d", self._records.name, DEFAULT_LEVEL, seat)
        return DEFAULT_LEVEL

    async def save(self, session: Session, standing: Standing) -> bool:
        try:
            await self._records.save(replace(self._records.keys, standing=standing), session.replay)
        except FileError as error:
            self._cause = error.detail
            return False
        return True

    def save_failed(self) -> None:
        _LOG.error("%s cannot be saved, and waits: %s", self._records.name, self._cause)
