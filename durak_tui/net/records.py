"""A table that this process runs, and its place in the store."""

from collections.abc import Container
from typing import Self

from msgspec.structs import replace

from durak_tui.bots.levels import LEVELS
from durak_tui.engine.rules import Rules
from durak_tui.files.writing import on_disk
from durak_tui.home.tables import StoredTable, TableSetup, TableStore, table_label
from durak_tui.net.seating import players_of
from durak_tui.play.seating import new_series
from durak_tui.play.session import Session
from durak_tui.replay.reader import read_bytes
from durak_tui.replay.record import Replay
from durak_tui.table.lobby import Stage


class Records:
    """Its `keys`, `stage` and `last_finished` change only once the disk has them.

    Whatever writes raises FileError if it cannot.
    """

    def __init__(self, store: TableStore, stored: StoredTable) -> None:
        """Raises ReplayError if the stored series is damaged."""
        self.store, self._stored = store, stored
        self.session = Session(None, read_bytes(stored.data, self.name))
        self.outside_bots: Container[str] = ()
        """The `exec:` bots that the command line has named. No file can add to them."""
        self.last_finished = stored if stored.stage is Stage.OVER else None
        """The last series that is over. Its file holds the seed, so no other may be sent."""

    @classmethod
    def create(cls, store: TableStore, rules: Rules, keys: TableSetup, *, served: bool) -> Self:
        """It waits for the disk."""
        stored = StoredTable.of(keys, new_series(rules, players_of(keys)), served=served)
        store.save(stored)
        return cls(store, stored)

    @property
    def keys(self) -> TableSetup:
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
        return f"table {table_label(self.keys.code)}"

    async def save(self, keys: TableSetup, replay: Replay | None = None) -> None:
        """Store new `keys` and, in the same step, the series as it is now."""
        before = self._stored
        after = before._replace(setup=keys)
        if replay:
            after = StoredTable.of(keys, replay, served=before.served)
        await on_disk(lambda: self.store.save(after, before))
        self._stored = after
        if after.stage is Stage.OVER:
            self.last_finished = after

    async def deal(self) -> None:
        """Name the players and deal."""
        players = players_of(self.keys)
        replay = Replay.new(replace(self.session.replay.header, players=players)).dealt()
        await self.save(self.keys, replay)
        self.session = Session(None, replay)
        self.session.bots = {
            seat: player.bot
            for seat, player in enumerate(players)
            if player.bot and (player.bot in LEVELS or player.bot in self.outside_bots)
        }

    def next_series(self) -> Session:
        """A rematch, which the next `save` adds to the store."""
        old, header = self.session, self.session.replay.header
        self.session = Session(None, new_series(header.rules, header.players))
        self.session.bots = old.bots
        return self.session
