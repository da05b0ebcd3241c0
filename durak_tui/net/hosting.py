"""A table that runs inside the host's own program, and the way back to any saved table."""

import asyncio
from contextlib import AsyncExitStack, ExitStack, closing, suppress
from pathlib import Path

from msgspec.structs import asdict, replace

from durak_tui.files.errors import FileError, WriteError
from durak_tui.files.writing import on_disk
from durak_tui.match import seating
from durak_tui.match.rebuilder import before_the_deal
from durak_tui.match.seating import Listen
from durak_tui.net.client.joining import join
from durak_tui.net.server.addresses import bases
from durak_tui.net.server.arranging import carry_out
from durak_tui.net.server.desk import Desk
from durak_tui.net.server.http import Server
from durak_tui.net.server.room import Room
from durak_tui.net.server.table_match import Premises
from durak_tui.net.server.visitors import Visitor
from durak_tui.net.table_client import TableClient
from durak_tui.net.update_feed import UpdateFeed
from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import Link
from durak_tui.protocol.lobby import Arrangement, Lobby, Plan, Stage
from durak_tui.protocol.messages import Command, Rejected, RejectionCause, Say, Update
from durak_tui.storage.open_table import OpenTable
from durak_tui.storage.player_store import PlayerStore
from durak_tui.storage.seats import HeldSeat, Reach
from durak_tui.storage.tables import TableStore
from durak_tui.workers.bot_client import DEFAULT_TIMEOUT, BotClient, check_available
from durak_tui.workers.errors import ChildError

_SOON = 10.0


class _OneRoom:
    """The `Rooms` of a server that has only the host's table."""

    desk: Desk | None = None

    def __init__(self, room: Room) -> None:
        self.room, self.premises = room, room.premises

    def __len__(self) -> int:
        return 1

    async def find(self, code: str) -> Room | None:
        setup = self.room.setup
        return self.room if code in (setup.code, *setup.later_codes) else None

    async def open(self, request: wire.Open, client: str | None) -> Room:
        raise NetError(NetErrorCode.ONE_TABLE_ONLY)


class OwnSeat(UpdateFeed, Visitor):
    """The host's `TableClient`. It is told no more than a guest. Closing it stops the server."""

    def __init__(
        self, server: Server, table: OpenTable, files: PlayerStore, timeout: float, held: ExitStack
    ) -> None:
        """`held` has the table's lock and its store, which are let go of at the end."""
        UpdateFeed.__init__(self, files)
        Visitor.__init__(self, table.setup.opener_secret)
        self._server, self._table, self._held = server, table, held
        self._bot_client = BotClient(timeout, on_screen=True, with_friends=True)
        self._room = Room(table, Premises(self._bot_client))
        self._bases = bases(server.listen)
        self._opened_finished = table.stage is Stage.OVER
        self._closing: asyncio.Task[None] | None = None

    @property
    def links(self) -> list[str]:
        return [str(Link(base, self._table.setup.link_code)) for base in self._bases]

    async def open(self) -> None:
        self._room.enter(self)
        await self._server.start(_OneRoom(self._room))
        await self._warm_up()

    async def _warm_up(self) -> None:
        """A compiled bot loads while the friends arrive. If it fails, it does so on its move."""
        for sitter in self._table.setup.sitters:
            if sitter and sitter.bot in seating.built_in_bots():
                with suppress(ChildError):
                    await self._bot_client.prepare(sitter.bot)

    def tell(self, message: Lobby) -> None:
        self._take_lobby(message)

    async def follow(self, update: Update, file: wire.File | None) -> None:
        async def given() -> wire.File | None:
            return file

        await self._take_in(update, given)

    async def _confirm(self, seed: str) -> None:
        await self._room.has_file(self, seed)

    def dismiss(self, reason: NetErrorCode) -> None:
        self._end(None if self._closing else NetError(reason))

    async def arrange(self, change: Arrangement | Say) -> Rejected | None:
        try:
            rejected = await asyncio.shield(carry_out(self._room, self, change))
        except NetError as error:
            self.net_error = error
            self._announce()
            return Rejected(RejectionCause.NOT_ALLOWED)
        self.net_error = self.net_error if self.ended else None
        await self._follow_into_lobby()
        await self._warm_up()
        return rejected

    async def send(self, command: Command, seen: int) -> Rejected | None:
        return await carry_out(self._room, self, command, seen)

    async def linger(self, seconds: float) -> None:
        """A guest whose connection fell in the last moments is back soon, or not at all."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds if self._opened_finished else min(seconds, _SOON)):
                await self._room.all_have_file()

    async def leave(self) -> None:
        """Raises NetError."""
        await self._room.leave(self)
        if self._room.closed:
            self.net_error = None
            await on_disk(self._files.give_up)

    async def aclose(self) -> None:
        self._closing = self._closing or asyncio.create_task(self._close())
        await asyncio.shield(self._closing)

    async def _close(self) -> None:
        """Only those who have the finished series are told that the table is closed."""
        store, setup, owed = self._table.store, self._table.setup, {-1}
        with suppress(FileError):
            owed = await on_disk(lambda: store.seats_owed(setup.code))
        done = self._room.stage is Stage.OVER and owed <= {setup.opener}
        reason = self._room.closed or (
            NetErrorCode.TABLE_CLOSED if done else NetErrorCode.HOST_LEFT
        )
        await self._room.close(reason)
        await self._server.aclose(reason)
        await self._room.premises.aclose()
        if self._opened_finished and self._room.stage is Stage.OVER:
            await on_disk(lambda: self._files.change_seat(reach=Reach.SET_ASIDE))
        self._files.close()
        self._held.close()


async def open_table(
    plan: Plan,
    listen: Listen | None = None,
    output: Path | None = None,
    *,
    bot: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> OwnSeat:
    """Open a table on this machine. Raises NetError, FileError or ChildError.

    The `plan` is trusted, and so may name `exec:` bots, which get `timeout` seconds a move. The
    first series is kept at `output`, which is overwritten, or else with the saved games. `bot`
    says which program will play the host's seat.
    """
    for seat in plan.seats:
        check_available(seat)

    async with AsyncExitStack() as on_failure:
        held = on_failure.enter_context(ExitStack())
        server = Server(listen or Listen())
        on_failure.push_async_callback(server.aclose, NetErrorCode.TABLE_CLOSED)
        setup = replace(
            seating.planned(plan, server.listen, plan.seats, automatic=bool(bot)), bot=bot
        )
        files = PlayerStore(
            output, HeldSeat(code=setup.code, secret=setup.opener_secret, name=plan.name, bot=bot)
        )
        on_failure.callback(files.give_up)

        def create() -> OpenTable:
            files.keep(before_the_deal(plan.rules, seating.players_of(setup)), setup.opener)
            if files.error:
                raise files.error
            store = held.enter_context(closing(TableStore()))
            held.enter_context(store.lock(setup.code))
            return OpenTable.create(store, plan.rules, setup, served=False)

        table = await on_disk(create)
        table.outside_bots = plan.seats
        on_failure.pop_all()
    return await _opened(OwnSeat(server, table, files, timeout, held))


async def reopen_table(
    seat: HeldSeat,
    opponent: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    moved: Listen | None = None,
) -> OwnSeat:
    """Open a saved table again, at the same link. Raises NetError or FileError.

    The `opponent` takes the seats of bots that are not built in. Whatever `moved` names takes the
    place of the table's old port or address, from now on.
    """
    changes = {name: new for name, new in asdict(moved or Listen()).items() if new is not None}
    async with AsyncExitStack() as on_failure:
        held = on_failure.enter_context(ExitStack())
        table = await on_disk(lambda: _read_table(seat, held))
        server = Server(replace(table.setup.listen, **changes))
        on_failure.push_async_callback(server.aclose, NetErrorCode.HOST_LEFT)
        if changes:
            await table.save_setup(replace(table.setup, listen=server.listen))
        files = PlayerStore(None, seat)
        await on_disk(lambda: files.change_seat(reach=Reach.OPEN))
        on_failure.pop_all()
    if opponent:
        table.outside_bots = (opponent,)
        for vacant in table.open_replay.vacant_seats:
            table.open_replay.seat_bot(vacant, opponent)
    return await _opened(OwnSeat(server, table, files, timeout, held))


def _read_table(seat: HeldSeat, held: ExitStack) -> OpenTable:
    store = held.enter_context(closing(TableStore()))
    try:
        held.enter_context(store.lock(seat.code))
    except WriteError as error:
        error.source = str(seat.path or error.source)
        raise
    if not (stored := store.load(seat.code)):
        raise NetError(NetErrorCode.TABLE_CLOSED)
    return OpenTable(store, stored)


async def _opened(seat: OwnSeat) -> OwnSeat:
    try:
        await seat.open()
    except BaseException:
        await seat.aclose()
        raise
    return seat


async def reopen(
    seat: HeldSeat,
    opponent: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    moved: Listen | None = None,
) -> TableClient:
    """Raises NetError or FileError. See `reopen_table` for the other arguments."""
    if seat.hosted:
        return await reopen_table(seat, opponent, timeout, moved)
    return await join(Link(seat.addresses[0], seat.code), seat.name, seat, bot=seat.bot)
