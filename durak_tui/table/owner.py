"""What a host asks of whoever runs it."""

from typing import Protocol

from durak_tui.engine.moves import Move
from durak_tui.engine.view import View
from durak_tui.files.writing import on_disk
from durak_tui.play.failures import ChildError
from durak_tui.play.session import Session
from durak_tui.table.terms import Standing


class Bots(Protocol):
    async def choose(self, bot: str, view: View) -> Move:
        """One of `view.legal`. Raises ChildError if the bot fails."""


class Owner:
    """Whoever opened the table, and decides what the game cannot. Every method is optional."""

    offers_rematch = False

    async def rematch(self, session: Session) -> Session | None:
        """The series that follows `session`, or None if it cannot be begun."""
        return None

    async def replace_bot(self, seat: int, failure: ChildError | None) -> str:
        """The bot for a seat whose own has failed or, with no `failure`, is not built in.

        The game waits for the answer. Whatever this raises ends `Host.run`.
        """
        raise failure or LookupError(f"no bot plays seat {seat}")

    async def save(self, session: Session, standing: Standing) -> bool | None:
        """Store the game. Returns whether that worked, or None for a game that is not kept."""
        if not session.path:
            return None
        await on_disk(session.save)
        return session.save_error is None

    def save_failed(self) -> None:
        """A save has failed, and the one before it did not.

        A game at one keyboard goes on in memory. One whose people are apart waits for the disk.
        """
