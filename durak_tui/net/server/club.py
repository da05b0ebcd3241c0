"""Many tables on one server. Each sleeps in the store, and wakes when its link is opened."""

import asyncio
import logging
import time
from collections import deque
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from durak_tui.files.errors import FileError, UserError, WriteError, WriteFault
from durak_tui.files.writing import on_disk
from durak_tui.match.seating import Listen, TableSetup
from durak_tui.net.server.addresses import bases
from durak_tui.net.server.desk import Desk
from durak_tui.net.server.http import Server
from durak_tui.net.server.opening import setup_for
from durak_tui.net.server.room import Room
from durak_tui.net.server.table_match import Premises
from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Stage
from durak_tui.storage.archive import may_withdraw
from durak_tui.storage.erasing import erase_from_archive, erase_from_table, former_members
from durak_tui.storage.members import Member
from durak_tui.storage.migration import migrate_file, old_served_files
from durak_tui.storage.open_table import OpenTable
from durak_tui.storage.tables import TableStore, table_label
from durak_tui.workers.bot_client import BotClient


class Limits(NamedTuple):
    tables: int = 400
    """In use at once."""
    new_tables: int = 60
    """In any minute."""
    bot_processes: int = 2
    idle: int | None = None
    """The seconds after anybody last acted that a table is deleted, if it ever is."""
    finished: int | None = None
    """The same, once its series is over."""


_LOG = logging.getLogger(__name__)

SLEEP_AFTER = 120.0
"""The seconds that a table stays in memory after its last visitor has gone."""
IDLE_AFTER = 600.0
"""A table at which nobody has acted for so long is not in use, whoever is connected."""
LOBBY_SECONDS = 30 * 86_400
"""How long a table that was never dealt is kept."""
_SWEEP_SECONDS, _EXPIRY_SECONDS = 10.0, 3600.0
_WOKEN_AT_ONCE = 50


class Club:
    """A server for every served table of the store. Raises NetError or FileError."""

    def __init__(self, listen: Listen, limits: Limits) -> None:
        self._limits, self._store = limits, TableStore()
        self.awake: dict[str, Room] = {}
        """By their codes."""
        self._openers: dict[str, str] = {}
        """The address that opened each of those, where that is known."""
        self._opened = deque[tuple[float, str | None]]()
        """When each of the last minute's tables was opened, and from what address."""
        self._changing = asyncio.Lock()
        self._next_expiry = 0.0
        with ExitStack() as stack:
            stack.enter_context(closing(self._store))
            stack.enter_context(self._store.lock_served())
            _migrate()
            if listen.port is None:  # The same as before, so that the links still work.
                listen = replace(listen, port=self._store.served_port())
            self.server = Server(listen)
            self._resources = stack.pop_all()
        self.desk: Desk = Desk(self._withdraw, self._show_out)
        self.premises = Premises(
            BotClient(on_screen=True, with_friends=True, processes=limits.bot_processes)
        )

    async def start(self) -> None:
        base = bases(self.server.listen)[0]
        with suppress(FileError):  # For the links that `durak-tui club` prints.
            if self.desk.database.setting("base") != base:
                self.desk.database.keep_setting("base", base)
            if self._store.served_port() is None:  # Members' devices know the club by it.
                self._store.keep_served_port(self.server.listen.port or 0)
        await self.server.start(self)
        _LOG.info("listening on port %s", self.server.listen.port)

    async def keep_tidy(self) -> None:
        """Until this is cancelled."""
        limits = self._limits
        while True:
            await self.tidy()
            await asyncio.sleep(min(filter(None, (_SWEEP_SECONDS, limits.idle, limits.finished))))

    async def aclose(self) -> None:
        await self.server.aclose(NetErrorCode.RESTARTING)
        async with self._changing:
            await asyncio.gather(
                *(room.close(NetErrorCode.RESTARTING) for room in self.awake.values())
            )
        await self.premises.aclose()
        await self.desk.aclose()
        self._resources.close()
        _LOG.info("stopped")

    def __len__(self) -> int:
        return len(self.awake)

    async def find(self, code: str) -> Room | None:
        if (room := self.awake.get(code)) and not room.closed:
            return room
        async with self._changing:
            if (room := self.awake.get(code)) and not room.closed:
                return room
            await self._put_to_sleep(code)
            try:
                table = await on_disk(partial(self._read, code))
                peeked = None if table else await on_disk(lambda: self.desk.members.peek(code))
                if peeked:
                    raise NetError(NetErrorCode.CLUB_LINK)
            except FileError as error:
                _LOG.error("table %s cannot be read: %s", table_label(code), error.args)
                raise NetError(NetErrorCode.CANNOT_SAVE) from None
            if not table or table.setup.code == code:
                return await self._wake(table) if table else None
        return await self.find(table.setup.code)  # The link is a later one.

    async def open(self, request: wire.Open, client: str | None) -> Room:
        plan, member = request.plan, await self.desk.member_of(request.member)

        def create(setup: TableSetup) -> OpenTable:
            if self._store.is_nearly_full():
                raise WriteError(WriteFault.UNWRITABLE, "the disk is nearly full")
            if self._store.served_port() != setup.listen.port:
                self._store.keep_served_port(setup.listen.port or 0)
            return OpenTable.create(self._store, plan.rules, setup, served=True)

        async with self._changing:
            try:
                setup = await on_disk(
                    partial(setup_for, request, member, self.desk, self.server.listen)
                )
                self._admit(client)
                table = await on_disk(partial(create, setup))
            except FileError as error:
                _LOG.error("a new table cannot be saved: %s", error.detail)
                raise NetError(NetErrorCode.CANNOT_SAVE) from None
            _LOG.info("%s is opened, with %d seats", table.name, len(plan.seats))
            if client:
                self._openers[setup.code] = client
            return await self._wake(table)

    async def tidy(self, later: float = 0) -> None:
        """Let deserted tables sleep, and delete those that have expired, `later` seconds on.

        Then do what has come due, or what the owner has asked for from the command line.
        """
        await self._clear(later)
        with suppress(FileError):
            await self._wake_due()
        with suppress(FileError):
            await self._show_out()

    async def _clear(self, later: float) -> None:
        limits, now = self._limits, time.monotonic() + later
        lifetimes = {
            Stage.WAITING: limits.idle or LOBBY_SECONDS,
            Stage.PLAYING: limits.idle,
            Stage.OVER: limits.finished,
        }
        async with self._changing:
            for code, room in list(self.awake.items()):
                if (lifetime := lifetimes[room.stage]) and now - room.last_active > lifetime:
                    await self._put_to_sleep(code, NetErrorCode.TABLE_EXPIRED)
                elif room.closed or (room.deserted and now - room.last_left > SLEEP_AFTER):
                    await self._put_to_sleep(code)
            if now < self._next_expiry and not (limits.idle or limits.finished):
                return
            self._next_expiry = now + _EXPIRY_SECONDS
            for stage, lifetime in lifetimes.items():
                if lifetime:
                    await self._expire(stage, time.time() + later - lifetime)

    async def _wake_due(self) -> None:
        """A slow game's clock runs while its table sleeps. A few wake at a time."""
        due = await on_disk(lambda: self._store.due(time.time()))
        for code in [code for code in due if code not in self.awake][:_WOKEN_AT_ONCE]:
            with suppress(NetError):
                await self.find(code)

    async def _withdraw(self, code: str, member: Member) -> None:
        """Raises NetError."""
        if room := await self.find(code):
            async with room.changing:
                if not room.closed and may_withdraw(room.setup, room.stage, member.id):
                    await room.remove()
                    return
        raise NetError(NetErrorCode.NO_SUCH_GAME)

    async def _show_out(self) -> None:
        """Send away the devices that are signed out, and erase the members who have left.

        The owner's commands run in another process, so this looks in the store. Raises FileError.
        """
        present = [
            (room, visitor, visitor.member.device)
            for room in self.awake.values()
            for visitor in room.visitors
            if visitor.member
        ]
        devices = {device for _room, _visitor, device in present}
        out = await on_disk(lambda: self.desk.members.signed_out(devices))
        for room, visitor, device in present:
            if device in out and visitor in room.visitors:
                room.exit(visitor)
                visitor.dismiss(NetErrorCode.SIGNED_OUT)
        for member, codes in (await on_disk(partial(former_members, self.desk.database))).items():
            for code in codes:
                async with self._changing:
                    await self._put_to_sleep(code, NetErrorCode.RESTARTING)
                    await on_disk(partial(erase_from_table, self._store, code, member))
            await on_disk(partial(erase_from_archive, self.desk.database, member))

    async def _expire(self, stage: Stage, before: float) -> None:
        with suppress(FileError):
            for code in await on_disk(lambda: self._store.expire(stage, before, self.awake)):
                _LOG.info("table %s has expired", table_label(code))

    def _admit(self, client: str | None) -> None:
        """Count one more new table, or raise NetError. One address gets half of each limit."""
        limits, now = self._limits, time.monotonic()
        while self._opened and now - self._opened[0][0] >= 60:
            self._opened.popleft()
        in_use = [
            self._openers.get(code) for code, room in self.awake.items() if _in_use(room, now)
        ]
        for clients, most, reason in (
            (in_use, limits.tables, NetErrorCode.TOO_MANY_TABLES),
            (
                [each for _time, each in self._opened],
                limits.new_tables,
                NetErrorCode.TOO_MANY_NEW_TABLES,
            ),
        ):
            if len(clients) >= most or (client and 2 * clients.count(client) >= most):
                raise NetError(reason)
        self._opened.append((now, client))

    def _read(self, code: str) -> OpenTable | None:
        stored = self._store.load(code)
        return OpenTable(self._store, stored) if stored and stored.served else None

    async def _wake(self, table: OpenTable) -> Room:
        """Empty lobbies have a limit of their own, at which the one longest unused makes way."""
        empty = [code for code, room in self.awake.items() if _is_empty_lobby(room)]
        if table.stage is Stage.WAITING and len(empty) >= max(self._limits.tables, Limits().tables):
            await self._put_to_sleep(min(empty, key=lambda code: self.awake[code].last_active))
        room = self.awake[table.setup.code] = Room(table, self.premises)
        return room

    async def _put_to_sleep(self, code: str, why: NetErrorCode = NetErrorCode.BUSY) -> None:
        """Whoever is still at the table is told `why`."""
        self._openers.pop(code, None)
        if room := self.awake.pop(code, None):
            await room.close(why)


def _is_empty_lobby(room: Room) -> bool:
    return room.stage is Stage.WAITING and room.people < 2


def _in_use(room: Room, now: float) -> bool:
    idle = room.closed or room.deserted or now - room.last_active > IDLE_AFTER
    return not (idle or _is_empty_lobby(room))


def _migrate() -> None:
    for path in old_served_files():
        try:
            migrate_file(path, served=True)
        except UserError as error:
            _LOG.error("%s cannot be carried over, and is left as it is: %s", path, error.args[0])
