"""What a screen or a bot holds at a table with friends: the same for the host and a guest."""

from collections.abc import AsyncGenerator
from pathlib import Path
from typing import Protocol

from durak_tui.files.errors import UserError
from durak_tui.protocol.errors import NetError
from durak_tui.protocol.fair_deal import DealCheck
from durak_tui.protocol.lobby import Arrangement, Lobby
from durak_tui.protocol.messages import Rejected, Say, SeatChannel
from durak_tui.replay.record import Replay
from durak_tui.storage.memberships import Membership
from durak_tui.storage.seats import HeldSeat


class TableClient(SeatChannel, Protocol):
    """A `SeatChannel` with a lobby before it. Its `updates` begin with the first deal.

    Every stream ends when it is closed or lost, and `net_error` then says which.
    """

    @property
    def links(self) -> list[str]:
        """The table's link at each address that it has, the likeliest to work first."""

    @property
    def lobby(self) -> Lobby:
        """The table now."""

    @property
    def net_error(self) -> NetError | None:
        """Why the table is out of reach: for the moment, or for good once the streams end."""

    @property
    def path(self) -> Path | None:
        """Where this player's replay is kept, once there is one."""

    @property
    def save_error(self) -> UserError | None:
        """Why the last attempt to write that replay failed."""

    @property
    def unsaved(self) -> list[Replay]:
        """The series that are only in memory because of that."""

    @property
    def seat(self) -> HeldSeat | None:
        """What leads back to this table. A watcher has none."""

    async def save_again(self, elsewhere: Path | None = None) -> None:
        """Try that write again, in the same file or in a new one."""

    @property
    def replay(self) -> Replay | None:
        """What may be reviewed: the finished rounds, or the host's file once the series is over."""

    @property
    def membership(self) -> Membership | None:
        """That by which the player is at a club's table."""

    @property
    def deal_check(self) -> DealCheck | None:
        """What a guest has found on checking the finished series against the host's commitment."""

    def lobbies(self) -> AsyncGenerator[Lobby, None]:
        """The lobby now, and again whenever it or `net_error` changes, during play too."""

    async def arrange(self, change: Arrangement | Say) -> Rejected | None:
        """Ask for a change to the table, or chat in its lobby. None means accepted."""

    async def linger(self, seconds: float) -> None:
        """Once the series is over, wait at most `seconds` for whoever needs its file from us."""

    async def leave(self) -> None:
        """Give up the seat, if there has been no deal. The opener's leaving ends the table."""

    async def aclose(self) -> None:
        """Go away, and keep the seat. It is safe to call twice.

        For the host it stops the server, and `resume` opens the table again.
        """
