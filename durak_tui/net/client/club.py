"""Asking a club for what is a member's own, and joining one."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import TypeVar

from durak_tui.engine.codec import DECODE_ERRORS, decoder, encode
from durak_tui.files.errors import FileError
from durak_tui.files.writing import on_disk
from durak_tui.net.client.dialling import CONNECT_SECONDS, FAILURES, cause_of, session_for
from durak_tui.net.client.socket import error_in
from durak_tui.protocol import club, wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import Link, read_code
from durak_tui.storage.memberships import (
    Membership,
    forget_membership,
    keep_membership,
    memberships,
)

T = TypeVar("T")
DEVICE = "durak-tui"
_LONGEST_ANSWER, _DOWNLOAD_SECONDS = 256 * 2**20, 300
_read = decoder(club.ClubAnswer | wire.Refused).decode


async def call(where: Membership | str, ask: club.PublicCall | club.MemberCall, kind: type[T]) -> T:
    """The answer of the club at an address, or at which one is a member. Raises NetError.

    A membership that the club no longer knows is forgotten.
    """
    base, secret = (where, None) if isinstance(where, str) else where[:2]
    patience = _DOWNLOAD_SECONDS if kind is bytes else CONNECT_SECONDS
    try:
        async with (
            asyncio.timeout(patience),
            session_for(base) as session,
            # A redirect would take the secret to another address.
            session.post(
                base + club.CLUB_PATH, data=encode(club.Call(ask, secret)), allow_redirects=False
            ) as response,
        ):
            data = bytearray()
            while len(data) < _LONGEST_ANSWER and (part := await response.content.readany()):
                data += part
    except FAILURES as error:
        raise NetError(cause_of(error), base) from None
    try:
        answer = bytes(data) if response.content_type == "application/zip" else _read(data)
    except DECODE_ERRORS:
        down = response.status >= HTTPStatus.INTERNAL_SERVER_ERROR
        cause = NetErrorCode.NOBODY_LISTENING if down else NetErrorCode.NOT_A_CLUB
        raise NetError(cause, base) from None
    if isinstance(answer, wire.Refused):
        if answer.reason == NetErrorCode.SIGNED_OUT and isinstance(where, Membership):
            with suppress(FileError):
                await on_disk(lambda: forget_membership(where))
        raise error_in(answer)
    if not isinstance(answer, kind):
        raise NetError(NetErrorCode.GARBLED)
    return answer


async def sign_in(base: str, ask: club.Enrol | club.SignIn) -> Membership:
    """Raises NetError or FileError."""
    signed = await call(base, ask, club.SignedIn)
    membership = Membership(base, signed.secret, signed.name)
    await on_disk(lambda: keep_membership(membership))
    return membership


async def front_pages() -> dict[Membership, club.FrontPage | NetError]:
    """Those of all this machine's clubs, or why one cannot be had. Raises FileError."""

    async def front(membership: Membership) -> club.FrontPage | NetError:
        try:
            return await call(membership, club.GetFront(), club.FrontPage)
        except NetError as error:
            return error

    clubs = await on_disk(memberships)
    return dict(zip(clubs, await asyncio.gather(*map(front, clubs)), strict=True))


async def games_to_move() -> list[Link]:
    """The tables that wait for the user, in the clubs that answer."""
    with suppress(FileError):
        return [
            Link(membership.base, read_code(table.code))
            for membership, front in (await front_pages()).items()
            if isinstance(front, club.FrontPage)
            for table in front.to_move
        ]
    return []
