"""Many tables' saves in one transaction, so that they share one wait for the disk."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")
_GATHER_SECONDS = 0.006
"""The pause after a batch of several. It is a busy server's, which so makes fewer and larger."""


class GroupCommit(Generic[T]):
    """Whatever is added while one batch is being written goes into the next."""

    def __init__(self, write: Callable[[Sequence[T]], None]) -> None:
        """`write` runs in a thread, and stores all of a batch or none."""
        self._write = write
        self._waiting: list[tuple[T, asyncio.Future[None]]] = []
        self._writing: asyncio.Task[None] | None = None
        self._storing: asyncio.Future[None] | None = None

    async def add(self, item: T) -> None:
        """Returns when it is on disk, and raises what `write` does.

        Cancelling drops it if it is still waiting, and otherwise waits for the disk.
        """
        written = asyncio.get_running_loop().create_future()
        self._waiting.append((item, written))
        if not self._writing or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        try:
            await written
        except asyncio.CancelledError:
            self._waiting = [each for each in self._waiting if each[1] is not written]
            if self._storing:
                await asyncio.wait([self._storing])
            raise

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            items = [item for item, _written in batch]
            self._storing = asyncio.get_running_loop().run_in_executor(None, self._write, items)
            await asyncio.wait([self._storing])
            error = self._storing.exception()
            for _item, written in batch:
                if not written.done():
                    written.set_exception(error) if error else written.set_result(None)
            if len(batch) > 1:
                await asyncio.sleep(_GATHER_SECONDS)
