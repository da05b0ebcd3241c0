"""A table that this process runs, and its place in the store."""

from collections.abc import Container
from typing import Self

from msgspec.structs import replace

from durak_tui.bots.levels import LEVELS
from durak_tui.engine.rules import Rules
from durak_tui.files.writing import on_disk
from durak_tui.match.new_series import new_series
from durak_tui.match.open_replay import OpenReplay
from durak_tui.match.seating import TableSetup, players_of
from durak_tui.protocol.lobby import Stage
from durak_tui.replay.reader import read_bytes
from durak_tui.replay.record import Replay
from durak_tui.storage.tables import StoredTable, TableStore, table_label


class OpenTable:
    """Its `setup`, `stage` and `last_finished` change only once the disk has them.

    Whatever writes raises FileError if it cannot.
    """

    def __init__(self, store: TableStore, stored: StoredTable) -> None:
        """Raises ReplayFileError if the stored series is damaged."""
        self.store, self._stored = store, stored
        self.open_replay = OpenReplay(None, read_bytes(stored.data, self.name))
        self.outside_bots: Container[str] = ()
        """The `exec:` bots that the command line has named. No file can add to them."""
        self.last_finished = stored if stored.stage is Stage.OVER else None
        """The last series that is over. Its file holds the seed, so no other may be sent."""

    @classmethod
    def create(cls, store: TableStore, rules: Rules, setup: TableSetup, *, served: bool) -> Self:
        """It waits for the disk."""
        stored = StoredTable.of(setup, new_series(rules, players_of(setup)), served=served)
        store.save(stored)
        return cls(store, stored)

    @property
    def setup(self) -> TableSetup:
        return self._stored.setup

    @property
    def stage(self) -> Stage:
        return self._stored.stage

    @property
    def seed(self) -> str:
        return self._stored.seed

    @property
    def name(self) -> str:
        """What a log calls the table: nothing that lets anybody in."""
        return f"table {table_label(self.setup.code)}"

    async def save(self, setup: TableSetup, replay: Replay | None = None) -> None:
        """Store new `setup` and, in the same step, the series as it is now."""
        before = self._stored
        after = before._replace(setup=setup)
        if replay:
            after = StoredTable.of(setup, replay, served=before.served)
        await on_disk(lambda: self.store.save(after, before))
        self._stored = after
        if after.stage is Stage.OVER:
            self.last_finished = after

    async def deal(self) -> None:
        """Name the players and deal."""
        players = players_of(self.setup)
        replay = Replay.new(replace(self.open_replay.replay.header, players=players)).dealt()
        await self.save(self.setup, replay)
        self.open_replay = OpenReplay(None, replay)
        self.open_replay.bots = {
            seat: player.bot
            for seat, player in enumerate(players)
            if player.bot and (player.bot in LEVELS or player.bot in self.outside_bots)
        }

    def next_series(self) -> OpenReplay:
        """A rematch, which the next `save` adds to the store."""
        old, header = self.open_replay, self.open_replay.replay.header
        self.open_replay = OpenReplay(None, new_series(header.rules, header.players))
        self.open_replay.bots = old.bots
        return self.open_replay
