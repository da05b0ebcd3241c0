"""Going back to the table of a saved game, whether it was hosted or joined."""

from durak_tui.home.seats import HeldSeat
from durak_tui.home.tables import Listen
from durak_tui.net.hosting import reopen_table
from durak_tui.net.joining import join
from durak_tui.net.links import Link
from durak_tui.net.place import TablePlace
from durak_tui.play.opponents import DEFAULT_TIMEOUT


async def reopen(
    seat: HeldSeat,
    opponent: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    moved: Listen | None = None,
) -> TablePlace:
    """Raises NetError or FileError. See `reopen_table` for the other arguments."""
    if seat.hosted:
        return await reopen_table(seat, opponent, timeout, moved)
    return await join(Link(seat.addresses[0], seat.code), seat.name, seat, bot=seat.bot)
