"""The ways into a lobby."""

import os
from functools import partial
from pathlib import Path

from durak_tui.home.seats import HeldSeat
from durak_tui.home.tables import Listen
from durak_tui.net.links import Link, read_link
from durak_tui.net.place import TablePlace
from durak_tui.table.lobby import Plan
from durak_tui.tui.friends.lobby import LobbyScreen


def hosting(plan: Plan) -> LobbyScreen:
    from durak_tui.net.hosting import open_table

    listen = Listen(bind=os.environ.get("DURAK_TUI_BIND") or None)
    return LobbyScreen(partial(open_table, plan, listen))


def joining(pasted: str) -> LobbyScreen:
    """Raises UserError, as when the text holds no link."""
    link = read_link(pasted)
    from durak_tui.net.joining import is_new_address, knock, own_seat

    seat = own_seat(link)
    if seat and is_new_address(link, seat):
        return at_a_new_address(link, seat)
    return LobbyScreen(lambda: knock(link, own_seat(link)))


def at_a_new_address(link: Link, seat: HeldSeat, output: Path | None = None) -> LobbyScreen:
    """It asks before the seat's secret is sent there."""
    from durak_tui.net.joining import knock, trusting

    opening = partial(knock, link, trusting(link, seat), output)
    return LobbyScreen(opening, moved=(seat.addresses[0], link.base))


def returning(seat: HeldSeat) -> LobbyScreen:
    from durak_tui.net.resuming import reopen

    return LobbyScreen(partial(reopen, seat))


def arrived(place: TablePlace) -> LobbyScreen:
    """For a place that a command has already taken."""

    async def taken() -> TablePlace:
        return place

    return LobbyScreen(taken, may_retry=False)
