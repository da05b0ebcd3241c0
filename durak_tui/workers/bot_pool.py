"""The processes in which the compiled levels think, and the one that compiles them ahead."""

import asyncio
import os
import random
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress

from durak_tui.bots.compiling import will_compile
from durak_tui.engine.codec import encode
from durak_tui.engine.moves import Move, Pass
from durak_tui.engine.view import View
from durak_tui.workers.child import Child
from durak_tui.workers.process import Process, own_module

_LONGEST_THOUGHT = 180.0
"""In seconds. It allows for compiling, and keeps a process that hangs from stopping friends."""
_TIMES_KEPT = 32


class BotPool:
    """A bot waits its turn for one of `size` processes, each started when needed."""

    def __init__(self, size: int, *, with_friends: bool) -> None:
        """`with_friends`, a bot takes as long over a forced move as over a choice.

        Otherwise its speed would tell the table that it has no card to add, or none to cover with.
        """
        self._with_friends = with_friends
        command = own_module("durak_tui.workers.bot_worker")
        self._children = [
            Child("master", command, quiet=True, low_priority=with_friends) for _ in range(size)
        ]
        self._idle = list(self._children)
        self._free = asyncio.Semaphore(size)
        self._loaded: set[tuple[Child, str]] = set()
        self._times: dict[object, deque[float]] = defaultdict(lambda: deque(maxlen=_TIMES_KEPT))
        """The seconds that the latest choices of each kind took, without any loading."""

    async def start(self, bot: str) -> None:
        """Start a process ahead of the first move. Raises ChildError."""
        if self._idle:
            self._idle[-1].name = bot
            await self._idle[-1].start()

    async def choose(self, bot: str, view: View, read: Callable[[bytes], Move]) -> Move:
        """The move that `read` finds in the answer. Raises ChildError."""
        forced, loop = len(view.legal) == 1, asyncio.get_running_loop()
        if forced and not self._with_friends:
            return view.legal[0]
        times = self._times[bot, Pass(view.seat) in view.legal]
        async with self._free:
            child = self._idle.pop()  # The one last used, so that the others may never start.
            child.name, began = bot, loop.time()
            try:
                limit = _LONGEST_THOUGHT if self._with_friends else None
                move = await child.ask(encode((bot, view)), read, limit=limit)
            finally:
                self._idle.append(child)
        if forced and times:
            await asyncio.sleep(began + random.choice(times) - loop.time())
        elif not forced and (child, bot) in self._loaded:
            times.append(loop.time() - began)
        self._loaded.add((child, bot))
        return move

    async def aclose(self) -> None:
        await asyncio.gather(*(child.aclose() for child in self._children))


async def precompile() -> None:
    """Compile in a process of low priority, unless there is no need or the user has said not to.

    Cancelling kills the process. The functions that it has finished stay in the cache.
    """
    if os.environ.get("DURAK_TUI_NO_PRECOMPILE") or not will_compile():
        return
    with suppress(OSError):  # Whoever needs the kernel will compile it then.
        command = own_module("durak_tui.bots.warm_up")
        process = await Process.start(command, quiet=True, low_priority=True)
        try:
            await process.output.read()
        finally:
            await process.stop()
