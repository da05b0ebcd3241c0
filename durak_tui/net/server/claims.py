"""Letting somebody back into a seat whose secret they have lost."""

import asyncio
from collections.abc import Collection
from contextlib import aclosing

from durak_tui.engine.view import WATCHER
from durak_tui.match.runner import MatchRunner
from durak_tui.storage.members import Member


class SeatClaim:
    """The others might be vouching for one of themselves, so it never shows a hand that is dealt.

    A bot plays out the round, and the old secret stops working as the new one begins to.
    """

    def __init__(self, lost: str, secret: str, member: Member | None) -> None:
        self.member = member
        self.lost, self.secret = lost, secret
        """The seat's secret, and that of the person who claims it."""
        self.agreed: set[str] = set()
        self.granting: asyncio.Task[None] | None = None

    def has_all(self, voters: Collection[str]) -> bool:
        return bool(voters) and self.agreed.issuperset(voters)


async def play_out_round(runner: MatchRunner, seat: int) -> bool:
    """Wait for the round's end, with a bot in `seat`. Returns False if the match stops first."""
    async with aclosing(runner.seat(WATCHER).updates()) as updates:
        async for update in updates:
            if update.now.durak is not None:
                return True
            if not update.now.players[seat].stand_in:
                runner.stand_in(seat)
    return False
