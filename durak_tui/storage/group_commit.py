"""Many tables' saves in one transaction, so that they share one wait for the disk."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from durak_tui.files.writing import on_disk

T = TypeVar("T")


class GroupCommit(Generic[T]):
    """Whatever is added while one batch is being written goes into the next."""

    def __init__(self, write: Callable[[Sequence[T]], None]) -> None:
        """`write` runs in a thread, and stores all of a batch or none."""
        self._write = write
        self._batch: list[T] = []
        self._next: asyncio.Task[None] | None = None
        self._last: asyncio.Task[None] | None = None

    async def add(self, item: T) -> None:
        """Returns when it is on disk, and raises what `write` does. Cancelling waits as well."""
        self._batch.append(item)
        if not self._next:
            self._last = self._next = asyncio.create_task(self._flush(self._last))
        flushing = self._next
        try:
            await asyncio.shield(flushing)
        except asyncio.CancelledError:
            await asyncio.gather(asyncio.shield(flushing), return_exceptions=True)
            raise

    async def _flush(self, earlier: asyncio.Task[None] | None) -> None:
        if earlier and not earlier.done():
            await asyncio.wait([earlier])
        batch, self._batch, self._next = self._batch, [], None
        await on_disk(partial(self._write, batch))
