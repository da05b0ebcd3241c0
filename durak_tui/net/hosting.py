"""One table that runs inside the host's own program, and the host's place at it."""

import asyncio
from contextlib import AsyncExitStack, ExitStack, closing, suppress
from pathlib import Path

from msgspec.structs import asdict, replace

from durak_tui.files.errors import FileError, WriteError
from durak_tui.files.writing import on_disk
from durak_tui.home.seats import HeldSeat, Reach
from durak_tui.home.tables import Listen, TableStore
from durak_tui.net import seating, wire
from durak_tui.net.feed import Feed
from durak_tui.net.keeper import Keeper
from durak_tui.net.records import Records
from durak_tui.net.room import Room
from durak_tui.net.server import Server
from durak_tui.net.visitors import Visitor
from durak_tui.play.failures import ChildError
from durak_tui.play.opponents import DEFAULT_TIMEOUT, Opponents, check_available
from durak_tui.table.lobby import Arrangement, Lobby, Plan, Stage
from durak_tui.table.messages import Cause, Command, Rejected, Update
from durak_tui.table.trouble import NetError, Trouble
from durak_tui.table.witness import before_the_deal

_SOON = 10.0


class _OneRoom:
    """The `Rooms` of a server that has only the host's table."""

    opens_tables = False

    def __init__(self, room: Room) -> None:
        self.room = room

    def __len__(self) -> int:
        return 1

    async def find(self, code: str) -> Room | None:
        return self.room if code == self.room.keys.code else None

    async def open(self, request: wire.Open, client: str | None) -> Room:
        raise NetError(Trouble.ONE_TABLE_ONLY)


class OwnSeat(Feed, Visitor):
    """The host's `TablePlace`. It is told no more than a guest. Closing it stops the server."""

    def __init__(
        self, server: Server, records: Records, keeper: Keeper, timeout: float, held: ExitStack
    ) -> None:
        """`held` has the table's lock and its store, which are let go of at the end."""
        Feed.__init__(self, keeper)
        Visitor.__init__(self, records.keys.opener_secret)
        self.links = server.links(records.keys.code)
        self._server, self._records, self._held = server, records, held
        self._opponents = Opponents(timeout, on_screen=True, with_friends=True)
        self._room = Room(records, self._opponents)
        self._opened_finished = records.stage is Stage.OVER
        self._closing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        self._room.enter(self)
        await self._server.start(_OneRoom(self._room))
        await self._warm_up()

    async def _warm_up(self) -> None:
        """A compiled bot loads while the friends arrive. If it fails, it does so on its move."""
        for sitter in self._records.keys.sitters:
            if sitter and sitter.bot in seating.built_in_bots():
                with suppress(ChildError):
                    await self._opponents.prepare(sitter.bot)

    def tell(self, message: Lobby) -> None:
        self.lobby = message
        self._announce()

    async def follow(self, update: Update, file: wire.File | None) -> None:
        async def given() -> wire.File | None:
            return file

        await self._take_in(update, given)

    async def _confirm(self, seed: str) -> None:
        await self._room.has_file(self, seed)

    def dismiss(self, trouble: Trouble) -> None:
        self._end(None if self._closing else NetError(trouble))

    async def arrange(self, change: Arrangement) -> Rejected | None:
        try:
            rejected = await asyncio.shield(self._room.do(self, change))
        except NetError as error:
            self.trouble = error
            self._announce()
            return Rejected(Cause.NOT_ALLOWED)
        self.trouble = self.trouble if self.ended else None
        await self._warm_up()
        return rejected

    async def send(self, command: Command, seen: int) -> Rejected | None:
        return await self._room.do(self, command, seen)

    async def linger(self, seconds: float) -> None:
        """A guest whose connection fell in the last moments is back soon, or not at all."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds if self._opened_finished else min(seconds, _SOON)):
                await self._room.all_have_file()

    async def leave(self) -> None:
        """Raises NetError."""
        await self._room.leave(self)
        if self._room.closed:
            self.trouble = None
            await on_disk(self._keeper.give_up)

    async def aclose(self) -> None:
        self._closing = self._closing or asyncio.create_task(self._close())
        await asyncio.shield(self._closing)

    async def _close(self) -> None:
        """Only those who have the finished series are told that the table is closed."""
        store, keys, owed = self._records.store, self._records.keys, {-1}
        with suppress(FileError):
            owed = await on_disk(lambda: store.seats_owed(keys.code))
        done = self._room.stage is Stage.OVER and owed <= {keys.opener}
        trouble = self._room.closed or (Trouble.TABLE_CLOSED if done else Trouble.HOST_LEFT)
        await self._room.close(trouble)
        await self._server.aclose(trouble)
        await self._opponents.aclose()
        if self._opened_finished and self._room.stage is Stage.OVER:
            await on_disk(lambda: self._keeper.change_seat(reach=Reach.SET_ASIDE))
        self._keeper.close()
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
        on_failure.push_async_callback(server.aclose, Trouble.TABLE_CLOSED)
        keys = replace(
            seating.planned(plan, server.listen, plan.seats, automatic=bool(bot)), bot=bot
        )
        keeper = Keeper(
            output, HeldSeat(code=keys.code, secret=keys.opener_secret, name=plan.name, bot=bot)
        )
        on_failure.callback(keeper.give_up)

        def create() -> Records:
            keeper.keep(before_the_deal(plan.rules, seating.players_of(keys)), keys.opener)
            if keeper.error:
                raise keeper.error
            store = held.enter_context(closing(TableStore()))
            held.enter_context(store.lock(keys.code))
            return Records.create(store, plan.rules, keys, served=False)

        records = await on_disk(create)
        records.outside_bots = plan.seats
        on_failure.pop_all()
    return await _opened(OwnSeat(server, records, keeper, timeout, held))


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
        records = await on_disk(lambda: _read_table(seat, held))
        server = Server(replace(records.keys.listen, **changes))
        on_failure.push_async_callback(server.aclose, Trouble.HOST_LEFT)
        if changes:
            await records.save(replace(records.keys, listen=server.listen))
        keeper = Keeper(None, seat)
        await on_disk(lambda: keeper.change_seat(reach=Reach.OPEN))
        on_failure.pop_all()
    if opponent:
        records.outside_bots = (opponent,)
        for vacant in records.session.vacant_seats:
            records.session.seat_bot(vacant, opponent)
    return await _opened(OwnSeat(server, records, keeper, timeout, held))


def _read_table(seat: HeldSeat, held: ExitStack) -> Records:
    store = held.enter_context(closing(TableStore()))
    try:
        held.enter_context(store.lock(seat.code))
    except WriteError as error:
        error.source = str(seat.path or error.source)
        raise
    if not (stored := store.load(seat.code)):
        raise NetError(Trouble.TABLE_CLOSED)
    return Records(store, stored)


async def _opened(seat: OwnSeat) -> OwnSeat:
    try:
        await seat.open()
    except BaseException:
        await seat.aclose()
        raise
    return seat
