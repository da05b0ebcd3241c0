"""The referee's side of the bots: built-in ones, and outside programs."""

from __future__ import annotations

import shlex
import sys
from functools import cached_property, partial
from typing import TYPE_CHECKING

from durak_tui.bots.compiling import has_compiler
from durak_tui.bots.levels import LEVELS
from durak_tui.engine.codec import DECODE_ERRORS, decoder, encode
from durak_tui.engine.moves import Move
from durak_tui.engine.view import View
from durak_tui.workers.errors import ChildError, Failure

if TYPE_CHECKING:
    from durak_tui.workers.bot_pool import BotPool
    from durak_tui.workers.child import Child

EXEC = "exec:"
DEFAULT_TIMEOUT = 10.0
_decode_move = decoder(Move).decode


def command_of(bot: str) -> list[str]:
    """The words of an `exec:` bot, split by the system's own rules. May raise ValueError."""
    command = bot.removeprefix(EXEC).strip()
    if sys.platform == "win32" and command:
        import ctypes

        split, count = ctypes.WinDLL("shell32").CommandLineToArgvW, ctypes.c_int()
        split.restype = ctypes.POINTER(ctypes.c_wchar_p)
        return list(split(command, ctypes.byref(count))[: count.value])
    return shlex.split(command)


def check_available(bot: str) -> None:
    """Raise ChildError if `bot` is a level that this install cannot run."""
    if bot in LEVELS and LEVELS[bot].compiled and not has_compiler():
        raise ChildError(bot, Failure.NO_COMPILER)


def read_answer(name: str, answer: bytes, view: View) -> Move:
    """The legal move in a bot's answer. Anything else is a ChildError."""
    quoted = answer[:200].decode(errors="replace").strip()
    try:
        move: Move = _decode_move(answer)
    except DECODE_ERRORS:
        raise ChildError(name, Failure.MALFORMED, quoted) from None
    if move not in view.legal:
        raise ChildError(name, Failure.ILLEGAL, quoted)
    return move


class BotClient:
    """Gets moves from bots by name. Bots keep no state, so seats share a process.

    A bot that runs in this process answers without ever giving way to another task.
    """

    def __init__(
        self,
        timeout: float = DEFAULT_TIMEOUT,
        *,
        on_screen: bool = False,
        with_friends: bool = False,
        processes: int = 1,
    ) -> None:
        """`timeout` is an outside bot's seconds for a move. `on_screen` moves the compiled levels
        into a `BotPool`, so that the event loop never stalls, and hides the children's errors."""
        self.timeout, self._on_screen = timeout, on_screen
        self._with_friends, self._processes = with_friends, processes
        self._outside: dict[str, Child] = {}

    def is_apart(self, bot: str) -> bool:
        """Whether asking `bot` means waiting for another process."""
        return bot not in LEVELS or (self._on_screen and LEVELS[bot].compiled)

    async def prepare(self, bot: str) -> None:
        """Start a bot's process, or load its code, before its first move. Raises ChildError."""
        check_available(bot)
        if not self.is_apart(bot):
            LEVELS[bot].load()
        else:
            await (self._pool.start(bot) if bot in LEVELS else self._child(bot).start())

    async def choose(self, bot: str, view: View) -> Move:
        """One of `view.legal`. Raises ChildError, and the next call starts the bot afresh.

        Several seats may be asked at once. Cancelling is safe: see `Child.ask`.
        """
        check_available(bot)
        if not self.is_apart(bot):
            return LEVELS[bot].load()(view)
        read = partial(read_answer, bot, view=view)
        if bot in LEVELS:
            return await self._pool.choose(bot, view, read)
        return await self._child(bot).ask(encode(view), read, limit=self.timeout)

    async def aclose(self) -> None:
        """Stop every bot's process. With no screen to hold up, each has a moment to exit."""
        for child in list(self._outside.values()):
            await child.aclose(grace=0 if self._on_screen else 0.5)
        if self._on_screen:
            await self._pool.aclose()

    # The imports are here, so that commands that start no process need not import asyncio.

    @cached_property
    def _pool(self) -> BotPool:
        from durak_tui.workers.bot_pool import BotPool

        return BotPool(self._processes, with_friends=self._with_friends)

    def _child(self, bot: str) -> Child:
        from durak_tui.workers.child import Child

        if bot not in self._outside:
            self._outside[bot] = Child(bot, command_of(bot), quiet=self._on_screen)
        return self._outside[bot]
