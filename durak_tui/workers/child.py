"""A child process that answers a line with a line."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, TypeVar

from durak_tui.workers.errors import ChildError, Failure
from durak_tui.workers.process import MAX_ANSWER_BYTES, Process

_LOG = logging.getLogger(__name__)
T = TypeVar("T")


class Child:
    """It starts when first needed, and again after a failure. It belongs to one event loop.

    Any number of tasks may ask at once, and are answered in turn. A `quiet` child's standard
    error is dropped, as it would write over the screen.
    """

    def __init__(
        self,
        name: str,
        command: Sequence[str],
        *,
        quiet: bool = False,
        low_priority: bool = False,
        longest_answer: int = MAX_ANSWER_BYTES,
    ) -> None:
        self.name, self._command = name, command
        self._quiet, self._longest_answer = quiet, longest_answer
        self._low_priority = low_priority
        self._process: Process | None = None
        self._turn = asyncio.Lock()
        self._work: asyncio.Task[Any] | None = None
        self._closed = False

    async def start(self) -> None:
        """Start it ahead of the first question. Raises ChildError if it cannot be started."""
        if not self._process:
            await self._in_turn(self._running)

    async def ask(self, request: bytes, read: Callable[[bytes], T], *, limit: float | None) -> T:
        """Send a line, and return what `read` makes of the line that comes back.

        `limit` is in seconds from when the request is sent; None waits for ever. Raises
        ChildError, as `read` may, and the process has then been killed.

        Cancelling returns at once. A request that is still waiting for its turn is never sent.
        One that has been sent runs on within its limit, and its answer is thrown away: the
        process keeps what it has loaded or compiled, and the next request gets its own answer.
        """
        return await self._in_turn(lambda: self._exchange(request, read, limit))

    async def aclose(self, grace: float = 0) -> None:
        """Stop it for good. Questions that are open, and any later ones, fail as EXITED.

        If it is idle, it has `grace` seconds to exit by itself at the end of its input.
        """
        self._closed = True
        await self._stop(0 if self._turn.locked() else grace)
        if self._work:
            await asyncio.wait([self._work])

    async def _in_turn(self, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Do `work` when no other is being done, as a task that outlasts a cancelled caller."""
        await self._turn.acquire()
        self._work = task = asyncio.create_task(work())
        task.add_done_callback(self._end_turn)
        await asyncio.wait([task])
        return task.result()

    def _end_turn(self, task: asyncio.Task[Any]) -> None:
        self._turn.release()
        if not task.cancelled() and (error := task.exception()):
            _LOG.debug("%s failed: %r", self.name, error)

    async def _running(self) -> Process:
        if not self._process and not self._closed:
            _LOG.debug("%s starts as %s", self.name, self._command)
            try:
                self._process = await Process.start(
                    self._command,
                    self._longest_answer,
                    quiet=self._quiet,
                    low_priority=self._low_priority,
                )
            except OSError as error:
                raise ChildError(self.name, Failure.CANNOT_START, error.strerror or "") from None
        if self._closed or not self._process:
            await self._stop()  # It was closed as it started.
            raise ChildError(self.name, Failure.EXITED)
        return self._process

    async def _exchange(self, request: bytes, read: Callable[[bytes], T], limit: float | None) -> T:
        process = await self._running()
        process.send(request)
        try:
            return read(await self._answer(process, limit))
        except ChildError:
            await self._stop()
            raise

    async def _answer(self, process: Process, limit: float | None) -> bytes:
        try:
            async with asyncio.timeout(limit):
                answer = await process.output.readline()
        except TimeoutError:
            raise ChildError(self.name, Failure.LATE, f"{limit:g}") from None
        except ValueError:
            raise ChildError(self.name, Failure.FLOODED) from None
        if not answer or self._closed:
            raise ChildError(self.name, Failure.EXITED)
        return answer

    async def _stop(self, grace: float = 0) -> None:
        process, self._process = self._process, None
        if process:
            await process.stop(grace)
