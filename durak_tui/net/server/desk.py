"""A club's answers to its members' devices: all but what happens at a table."""

import asyncio
import hmac
import io
import secrets
import time
import zipfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date
from functools import partial
from typing import TypeVar, assert_never

from durak_tui.files.errors import FileError
from durak_tui.files.writing import on_disk
from durak_tui.net.rate_limit import RateLimit, RateLimits
from durak_tui.net.server.reviews import ReviewQueue
from durak_tui.protocol import club
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import read_code
from durak_tui.storage.archive import Archive
from durak_tui.storage.database import Database
from durak_tui.storage.members import MOST_DEVICES, Member, MemberStore

T = TypeVar("T")
CALLS_A_MINUTE, STRANGERS_CALLS_A_MINUTE = 120, 600
"""For each member and each address; and for all who are not signed in, together."""
MEMBERS_AN_HOUR, DOWNLOADS_A_MINUTE = 60, 2
"""One address may bring half of those members."""
_PASS_SECONDS = _TICKET_SECONDS = 600


class Desk:
    """It has a connection of its own to the store, so that reading holds up no move."""

    def __init__(
        self,
        withdraw: Callable[[str, Member], Awaitable[None]],
        show_out: Callable[[], Awaitable[None]],
    ) -> None:
        """`withdraw` closes a member's lobby. `show_out` is called when a device is signed out."""
        self._turn, self._zipping = asyncio.Semaphore(2), asyncio.Lock()
        self._withdraw, self._show_out = withdraw, show_out
        self.database = Database()
        self.members, self.archive = MemberStore(self.database), Archive(self.database)
        self._reviews = ReviewQueue(self.archive)
        self._ticket_key = secrets.token_bytes(32)
        self._calls = RateLimits(CALLS_A_MINUTE, 60)
        self._strangers = RateLimit(STRANGERS_CALLS_A_MINUTE, 60)
        self._downloads = RateLimits(DOWNLOADS_A_MINUTE, 60)
        self._newcomers = RateLimit(MEMBERS_AN_HOUR, 3600)
        self._newcomers_from = RateLimits(MEMBERS_AN_HOUR // 2, 3600)

    async def aclose(self) -> None:
        await self._reviews.aclose()
        self.database.close()

    async def _stored(self, work: Callable[[], T]) -> T:
        """However many ask at once, threads are left for saving moves."""
        async with self._turn:
            return await on_disk(work)

    async def member_of(self, secret: str | None) -> Member | None:
        """Raises NetError for a secret that is no device's."""
        try:
            return await self._stored(partial(self.members.by_secret, secret)) if secret else None
        except FileError:
            raise NetError(NetErrorCode.CANNOT_SAVE) from None

    async def answer(
        self, call: club.Call, language: str, client: str | None
    ) -> club.ClubAnswer | bytes:
        """`client` is the caller's address, if that is known. Raises NetError."""
        member = await self.member_of(call.member)
        asker = member.id if member else client
        if (asker and not self._calls.admit(asker)) or not (member or self._strangers.admit()):
            raise NetError(NetErrorCode.TOO_MANY_CALLS)
        try:
            if isinstance(call.ask, club.PublicCall):
                return await self._for_anybody(call.ask, member, language, client)
            if not member:
                raise NetError(NetErrorCode.MEMBERS_ONLY)
            return await self._for_member(call.ask, member)
        except FileError:
            raise NetError(NetErrorCode.CANNOT_SAVE) from None

    async def page(self, game: int, language: str, ticket: str) -> bytes | None:
        """The gzipped page of a reviewed game, for whoever has been given its `ticket`."""
        with suppress(ValueError, FileError):
            until = int(ticket.partition("-")[0][:20])
            if until > time.time() and hmac.compare_digest(
                ticket.encode(), self._ticket(game, until).encode()
            ):
                return await self._stored(lambda: self.archive.page(game, language))
        return None

    def _ticket(self, game: int, until: int) -> str:
        return (
            f"{until}-{hmac.digest(self._ticket_key, f'{game}/{until}'.encode(), 'sha256').hex()}"
        )

    async def _for_anybody(
        self, ask: club.PublicCall, member: Member | None, language: str, client: str | None
    ) -> club.ClubAnswer:
        code = None if ask.code is None else read_code(ask.code)
        match ask:
            case club.Enrol(name, device):
                if code is None and (
                    self._newcomers.wait or (client and not self._newcomers_from.admit(client))
                ):
                    raise NetError(NetErrorCode.TOO_MANY_MEMBERS)
                signed = await self._stored(lambda: self.members.enrol(name, device, code))
                self._newcomers.admit()
                return signed
            case club.Peek():
                if peeked := await self._stored(lambda: self.members.peek(code or "")):
                    return peeked
                raise NetError(NetErrorCode.CODE_SPENT)
            case club.SignIn(device=device):
                return await self._stored(lambda: self.members.sign_in(code or "", device))
            case club.GetGame(game):
                await self._stored(lambda: self.archive.check_access(game, member, code))
                return club.GameFile(
                    (await self._stored(lambda: self.archive.replay(game))).decode()
                )
            case club.OpenReview(game):
                await self._stored(lambda: self.archive.check_access(game, member, code))
                ahead = await self._reviews.ask(game, language, member.id if member else client)
                if ahead is not None:
                    return club.ReviewState(ahead)
                return club.ReviewState(0, self._ticket(game, int(time.time()) + _TICKET_SECONDS))
            case _:
                assert_never(ask)

    async def _for_member(self, ask: club.MemberCall, member: Member) -> club.ClubAnswer | bytes:
        members, archive = self.members, self.archive
        match ask:
            case club.GetFront(before):
                return await self._stored(lambda: archive.front_page(member, before))
            case club.GetStandings():
                return await self._stored(lambda: archive.standings(member))
            case club.GetDevices():
                return club.DeviceList(await self._stored(lambda: members.devices(member)))
            case club.AddDevice():
                if len(await self._stored(lambda: members.devices(member))) >= MOST_DEVICES:
                    raise NetError(NetErrorCode.TOO_MANY_DEVICES)
                return club.LinkCode(
                    await self._stored(lambda: members.new_pass(member.id, _PASS_SECONDS))
                )
            case club.ShareGame(game, on):
                await self._stored(lambda: archive.check_access(game, member))
                if code := await self._stored(lambda: archive.share(game, on)):
                    return club.LinkCode(code)
            case club.GetAllGames():
                if not self._downloads.admit(member.id):
                    raise NetError(NetErrorCode.TOO_MANY_CALLS)
                async with self._zipping:
                    return await self._stored(lambda: self._zipped(member))
            case club.Withdraw(table):
                await self._withdraw(read_code(table), member)
            case club.SignOut(device):
                await self._stored(lambda: members.sign_out(member, device or member.device))
                await self._show_out()
            case club.LeaveClub():
                await self._stored(lambda: members.remove(member.id))
                await self._show_out()
            case _:
                assert_never(ask)
        return club.Acknowledged()

    def _zipped(self, member: Member) -> bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as folder:
            for game, ended, replay in self.archive.replays(member):
                folder.writestr(f"durak-{date.fromtimestamp(ended)}-{game}.jsonl", replay)
        return packed.getvalue()
