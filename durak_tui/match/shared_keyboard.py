"""Several people at one keyboard, as one seat."""

import asyncio
from collections.abc import AsyncGenerator, Mapping
from contextlib import AsyncExitStack, aclosing

from durak_tui.protocol.messages import Command, Rejected, SeatChannel, Update


class SharedKeyboard:
    """Gives the updates of whichever of `seats` is to move, or was to move last."""

    def __init__(self, seats: Mapping[int, SeatChannel]) -> None:
        self._seats = seats
        self._holders: dict[int, int] = {}
        """Whose update was given out under each serial."""

    async def updates(self) -> AsyncGenerator[Update, None]:
        holder = min(self._seats)
        async with AsyncExitStack() as stack:
            streams = [
                await stack.enter_async_context(aclosing(seat.updates()))
                for seat in self._seats.values()
            ]
            while True:
                # Asked together, so that they sit down together and stay in step.
                updates = await asyncio.gather(*(anext(stream, None) for stream in streams))
                latest = {update.now.seat: update for update in updates if update}
                if len(latest) < len(streams):
                    return
                to_move = latest[holder].now.to_move
                holder = to_move if to_move is not None and to_move in latest else holder
                self._holders[latest[holder].now.serial] = holder
                yield latest[holder]

    async def send(self, command: Command, seen: int) -> Rejected | None:
        return await self._seats[self._holders[seen]].send(command, seen)
