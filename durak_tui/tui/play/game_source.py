"""Whatever runs a game, as far as the play screen needs to know it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from durak_tui.engine.moves import Move
from durak_tui.engine.view import View
from durak_tui.protocol.messages import SeatChannel, Snapshot

if TYPE_CHECKING:
    from durak_tui.tui.common.screen import BaseScreen


class Tip(NamedTuple):
    move: Move
    words: str
    why: str


class GameSource(Protocol):
    """A match in this process, or a table with friends."""

    @property
    def seat(self) -> SeatChannel: ...

    async def run(self, screen: BaseScreen) -> None:
        """Keep the game going for as long as `screen` is open. It is cancelled as that closes."""

    @property
    def advise(self) -> Callable[[View], Awaitable[Tip]] | None:
        """What works out a hint, where hints are allowed. It raises UserError if it cannot."""

    def may_review(self) -> bool: ...

    def review(self, now: Snapshot) -> None:
        """Open the viewer on as much of the game as this seat may see."""

    def delay(self) -> str:
        """Why a bot or a hint may take unusually long now, if there is a reason."""

    def problem(self) -> str:
        """What is wrong with the connection to the table, if anything is."""

    def may_leave(self) -> bool:
        """Whether the screen may close. If not, it has asked the user what to do."""
