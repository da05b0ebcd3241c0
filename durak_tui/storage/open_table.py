"""A table that this process runs, and its place in the store."""

import asyncio
from collections.abc import Container
from datetime import date
from typing import Self

from msgspec.structs import replace

from durak_tui.bots.levels import LEVELS
from durak_tui.engine.rules import Rules
from durak_tui.match.hooks import ResumeState
from durak_tui.match.new_series import new_seed, new_series
from durak_tui.match.open_replay import OpenReplay
from durak_tui.match.seating import TableSetup, players_of
from durak_tui.protocol.fair_deal import commitment_to, new_deal_secret, salted_seed
from durak_tui.protocol.lobby import Stage
from durak_tui.protocol.messages import Said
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
        self._turn = asyncio.Lock()

    @classmethod
    def create(cls, store: TableStore, rules: Rules, setup: TableSetup, *, served: bool) -> Self:
        """It waits for the disk."""
        setup = replace(setup, deal_secret=new_deal_secret())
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

    @property
    def served(self) -> bool:
        return self._stored.served

    @property
    def commitment(self) -> str | None:
        """That of the series being played, and otherwise that of the next."""
        playing = self.stage is Stage.PLAYING
        return commitment_to(self.seed if playing else self.setup.deal_secret or "")

    async def save_setup(self, setup: TableSetup) -> None:
        """Store a new `setup`, but for the parts of it that the match looks after."""
        async with self._turn:
            now = self.setup
            setup = replace(
                setup, standing=now.standing, deal_secret=now.deal_secret, series=now.series
            )
            await self._save(self._stored._replace(setup=setup))

    async def save_series(self, replay: Replay, standing: ResumeState, **changes: object) -> None:
        """Store the series as it is now and, in the same step, any `changes` to the setup."""
        async with self._turn:
            setup = replace(self.setup, standing=standing, **changes)
            begins = replay.rounds and (
                self.stage is Stage.WAITING or replay.header.seed != self.seed
            )
            if begins or not setup.deal_secret:
                setup = replace(setup, deal_secret=new_deal_secret(), series=setup.series + 1)
            await self._save(StoredTable.of(setup, replay, served=self.served))

    async def _save(self, after: StoredTable) -> None:
        await self.store.save_soon(after, self._stored)
        self._stored = after
        if after.stage is Stage.OVER:
            self.last_finished = after

    async def deal(self) -> None:
        """Name the players and deal. The lobby's chat goes on at the table."""
        setup, players = self.setup, players_of(self.setup)
        seed = self._seed_with([sitter.salt for sitter in setup.sitters if sitter])
        header = replace(self.open_replay.replay.header, players=players, date=date.today())
        replay = Replay.new(replace(header, seed=seed or header.seed)).dealt()
        seats = {player.name: seat for seat, player in enumerate(players) if not player.bot}
        said = tuple(
            (0, Said(seats[remark.name], remark.text, remark.phrase))
            for remark in setup.chat
            if remark.name in seats
        )
        await self.save_series(replay, ResumeState(said=said), chat=())
        self.open_replay = OpenReplay(None, replay)
        self.open_replay.bots = {
            seat: player.bot
            for seat, player in enumerate(players)
            if player.bot and (player.bot in LEVELS or player.bot in self.outside_bots)
        }

    def next_series(self) -> OpenReplay:
        """A rematch, which the next `save_series` adds to the store."""
        old, header = self.open_replay, self.open_replay.replay.header
        seed = self._seed_with([salt for _seat, salt in self.setup.standing.salts])
        self.open_replay = OpenReplay(None, new_series(header.rules, header.players, seed))
        self.open_replay.bots = old.bots
        return self.open_replay

    async def regroup(self, opener: int) -> None:
        """Be a lobby again, with the same people. The finished series stays in the store."""
        header = self.open_replay.replay.header
        lobby = Replay.new(replace(header, seed=new_seed()))
        salts = dict(self.setup.standing.salts)
        sitters = tuple(
            sitter and replace(sitter, salt=salts.get(seat))
            for seat, sitter in enumerate(self.setup.sitters)
        )
        await self.save_series(
            lobby,
            ResumeState(),
            sitters=sitters,
            opener=opener,
            deals_itself=False,
            challenged=None,
        )
        self.open_replay = OpenReplay(None, lobby)

    def _seed_with(self, salts: list[str | None]) -> str | None:
        """None at a table from before there were commitments."""
        return self.setup.deal_secret and salted_seed(self.setup.deal_secret, salts)
