"""The ways to a seat at somebody else's table."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from msgspec.structs import replace

from durak_tui.files.locks import is_locked
from durak_tui.files.writing import on_disk
from durak_tui.net.client.remote_seat import RemoteSeat
from durak_tui.net.client.socket import connect
from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import Link, read_code, read_link
from durak_tui.protocol.lobby import Plan
from durak_tui.storage.memberships import membership_at
from durak_tui.storage.migration import migrate_joined
from durak_tui.storage.player_store import PlayerStore
from durak_tui.storage.seats import HeldSeat, held_seats, same_file


def own_seat(link: Link, name: str | None = None, output: Path | None = None) -> HeldSeat | None:
    """This user's seat at a table, if they have one.

    So that one machine can hold several guests, another `name` is another person, and so is
    another `output` while the first is still being played.
    """
    migrate_joined()
    held = [
        seat
        for seat in held_seats()
        if link.code in (seat.code, seat.later_code)
        and not seat.hosted
        and name in (None, seat.name)
    ]
    held.sort(key=lambda seat: is_new_address(link, seat))
    if output:
        exact = [seat for seat in held if same_file(output, seat.path)]
        held = exact or [seat for seat in held if not (seat.path and is_locked(seat.path))]
    return held[0] if held else None


def is_new_address(link: Link, seat: HeldSeat | None) -> bool:
    """Anybody who knows a table's code can make a link with it, to an address of their own."""
    return seat is not None and link.base not in seat.addresses


def trusting(link: Link, seat: HeldSeat) -> HeldSeat:
    """The seat, once the user has agreed that its secret may go to the address of `link`."""
    return replace(seat, addresses=(*seat.addresses, link.base))


async def knock(link: Link, seat: HeldSeat | None = None, output: Path | None = None) -> RemoteSeat:
    """Look at a table before sitting down, or be back in one's own `seat`. Raises NetError.

    A member of the club at that address comes as one.
    """
    guest = _guest(link, seat, output)
    if not seat:
        guest.membership = await on_disk(lambda: membership_at(link.base))
    return await _arrive(guest, RemoteSeat.adopt_seat)


async def join(
    link: Link,
    name: str,
    seat: HeldSeat | None = None,
    output: Path | None = None,
    bot: str | None = None,
) -> RemoteSeat:
    """Take a free seat, or the `seat` that `own_seat` found. Raises NetError or FileError.

    The first series is kept at `output`, which is overwritten, or else with the saved games.
    `bot` says which program will play.
    """
    return await _arrive(_guest(link, seat, output), lambda guest: guest.sit(name, bot))


async def watch(link: Link, output: Path | None = None, name: str | None = None) -> RemoteSeat:
    """Follow a table without a seat. Raises NetError."""
    return await _arrive(_guest(link, None, output), lambda guest: guest.watch(name))


async def open_on(
    base: str, plan: Plan, output: Path | None = None, bot: str | None = None
) -> RemoteSeat:
    """Open a table on the server at `base`, and sit down at it. See `join`."""
    membership = None if bot else await on_disk(lambda: membership_at(base))
    member = membership.secret if membership else None
    request = wire.Open(wire.PROTOCOL, plan, automatic=bot is not None, member=member)
    link, opened = await ask_for_table(base, request)
    public_link = str(read_link(opened.link)) if opened.link else None
    guest = RemoteSeat(link, PlayerStore(output), opened.secret, public_link)
    guest.membership = membership
    return await _arrive(guest, lambda guest: guest.sit(plan.name, bot))


async def ask_for_table(base: str, request: wire.Open) -> tuple[Link, wire.Opened]:
    """Raises NetError."""
    async with connect(base) as socket:
        await socket.send(request)
        opened = await socket.expect(wire.Opened)
    return read_link(str(Link(base, read_code(opened.code)))), opened


def _guest(link: Link, seat: HeldSeat | None, output: Path | None) -> RemoteSeat:
    if seat is None:
        return RemoteSeat(link, PlayerStore(output))
    if is_new_address(link, seat):
        raise NetError(NetErrorCode.NEW_ADDRESS, seat.addresses[0])
    public_link = seat.public_link if seat.addresses[0] == link.base else None
    guest = RemoteSeat(link, PlayerStore(output, seat), seat.secret, public_link)
    guest.membership = membership_at(link.base) if seat.as_member else None
    if seat.as_member and not guest.membership:
        raise NetError(NetErrorCode.SIGNED_OUT)
    return guest


async def _arrive(guest: RemoteSeat, then: Callable[[RemoteSeat], Awaitable[None]]) -> RemoteSeat:
    try:
        await guest.enter()
        await then(guest)
    except BaseException:
        await guest.aclose()
        raise
    return guest
