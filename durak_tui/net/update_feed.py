"""What a `TableClient` has been told, as streams that readers can follow from any moment."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from pathlib import Path

from durak_tui.files.errors import UserError
from durak_tui.files.writing import on_disk
from durak_tui.match.rebuilder import ReplayRebuilder, before_the_deal
from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.fair_deal import DealCheck
from durak_tui.protocol.lobby import Lobby, Stage
from durak_tui.protocol.messages import Began, Event, Snapshot, TooLate, Update
from durak_tui.protocol.validation import MOST_EVENTS
from durak_tui.replay.errors import ReplayFileError
from durak_tui.replay.lines import DEFAULT_NAME, Player
from durak_tui.replay.reader import read_bytes
from durak_tui.replay.record import Replay
from durak_tui.storage.memberships import Membership
from durak_tui.storage.player_store import PlayerStore
from durak_tui.storage.seats import HeldSeat

_BACKLOG = 1000
"""A reader that is so many updates behind is told the series afresh."""


class UpdateFeed:
    """The reading half of a `TableClient`, which also keeps the player's own file."""

    lobby: Lobby

    def __init__(self, files: PlayerStore) -> None:
        self._files = files
        self.net_error: NetError | None = None
        self.now: Snapshot | None = None
        self.ended = False
        self.membership: Membership | None = None
        self.deal_check: DealCheck | None = None
        self._rebuilder = ReplayRebuilder()
        self._events: list[Event] = []
        self._readers: list[asyncio.Queue[Update | None]] = []
        self._changed = asyncio.Event()

    @property
    def replay(self) -> Replay | None:
        return self._rebuilder.replay

    @property
    def path(self) -> Path | None:
        return self._files.path

    @property
    def save_error(self) -> UserError | None:
        return self._files.error

    @property
    def unsaved(self) -> list[Replay]:
        return [replay for replay in self._files.unsaved if replay.rounds]

    @property
    def seat(self) -> HeldSeat | None:
        return self._files.seat

    async def save_again(self, elsewhere: Path | None = None) -> None:
        await on_disk(lambda: self._files.save_again(elsewhere))
        await self._after_saving()

    async def lobbies(self) -> AsyncGenerator[Lobby, None]:
        while not self.ended:
            changed = self._changed
            yield self.lobby
            await changed.wait()

    async def updates(self) -> AsyncGenerator[Update, None]:
        queue = asyncio.Queue[Update | None]()
        self._catch_up(queue)
        self._readers.append(queue)
        try:
            while update := await queue.get():
                yield update
        finally:
            self._readers.remove(queue)

    async def _confirm(self, seed: str) -> None:
        """Tell the table that its file of a series is on our disk."""
        raise NotImplementedError

    async def _check_deal(self, replay: Replay, *, earlier: bool = False) -> None:
        """A guest checks the host's file against its commitment."""

    def _take_lobby(self, lobby: Lobby) -> None:
        self.lobby = lobby
        if lobby.stage is Stage.WAITING:  # The next reader is not told of the last series.
            self.now, self._events = None, []
        self._announce()

    async def _begin_file(self) -> None:
        """A lobby has a file with no rounds, which is how `resume` finds it."""
        players = tuple(Player(c.name if c else DEFAULT_NAME) for c in self.lobby.chairs)
        await self._keep(before_the_deal(self.lobby.rules, players))

    async def _follow_into_lobby(self) -> None:
        """If the players are being changed after a series, the next one gets its file."""
        if self.lobby.stage is Stage.WAITING and self.replay and self.seat:
            self._rebuilder = ReplayRebuilder()
            await self._begin_file()

    async def _take_in(
        self, update: Update, file: Callable[[], Awaitable[wire.File | None]]
    ) -> None:
        """Whatever an update adds to the file is written before any reader hears of it.

        If it ends the series, `file` is asked for the host's. Raises NetError.
        """
        rebuilder = self._rebuilder
        if rebuilder.see(update) and (seen := rebuilder.replay):
            self.deal_check = None
            try:
                if update.now.finished and (whole := await file()):
                    seen = await on_disk(lambda: rebuilder.accept(whole.text))
                    await self._check_deal(seen)
            except NetError as error:
                if error.reason is NetErrorCode.FILE_DIFFERS:
                    await self._keep(seen)
                raise
            if seen.rounds or self.seat:
                await self._keep(seen)
        self._publish(update)

    async def receive_earlier(self, file: wire.EarlierFile) -> None:
        """Raises NetError."""
        try:
            replay = await on_disk(lambda: read_bytes(file.text.encode()))
        except ReplayFileError:
            raise NetError(NetErrorCode.GARBLED, "earlier_file") from None
        if self.seat and replay.finished and 0 <= file.seat < len(replay.header.players):
            await self._check_deal(replay, earlier=True)
            await self._keep(replay, file.seat)

    async def _keep(self, replay: Replay, number: int | None = None) -> None:
        """`number` is the player's seat in it, by default the one that they have now."""
        if number is None and isinstance(self.lobby.you, int):
            number = self.lobby.you
        await on_disk(lambda: self._files.keep(replay, number))
        await self._after_saving()

    async def _after_saving(self) -> None:
        for seed in self._files.take_saved_seeds():
            await self._confirm(seed)
        self._announce()

    def _catch_up(self, queue: asyncio.Queue[Update | None]) -> None:
        while not queue.empty():
            queue.get_nowait()
        if self.now:
            queue.put_nowait(Update(tuple(self._events), self.now))
        if self.ended:
            queue.put_nowait(None)

    def _publish(self, update: Update) -> None:
        if update.events and isinstance(update.events[0], Began):
            self._events = []
        if len(self._events) + len(update.events) > MOST_EVENTS:
            raise NetError(NetErrorCode.GARBLED, "events")
        self._events += (event for event in update.events if not isinstance(event, TooLate))
        self.now = update.now
        for queue in self._readers:
            if queue.qsize() < _BACKLOG:
                queue.put_nowait(update)
            else:
                self._catch_up(queue)

    def _announce(self) -> None:
        """Wake the readers of `lobbies`."""
        self._changed.set()
        self._changed = asyncio.Event()

    def _end(self, reason: NetError | None) -> None:
        if not self.ended:
            self.net_error, self.ended = reason, True
            self._announce()
            for queue in self._readers:
                queue.put_nowait(None)
