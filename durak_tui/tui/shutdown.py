"""Ending the app on a signal or a crash, with the terminal restored and no process left behind."""

import asyncio
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer

GRACE = 5
"""The seconds that an app has to end by itself, after a signal or a crash."""


_TERMINAL_CHECK = 0.5
_SIGHUP = 1


def set_deadline(status: int) -> None:
    """End the process after the grace, whatever loop or thread is keeping it alive."""
    timer = Timer(GRACE, os._exit, [status])
    timer.daemon = True
    timer.start()


@contextmanager
def leaving_on_signals(leave: Callable[[int], object], *, has_terminal: bool) -> Iterator[None]:
    """Have the running loop call `leave` with an exit status when the process is told to stop.

    A terminal that closes counts as SIGHUP even where that is ignored, as under `nohup`.
    A handler must not raise: the exception would land in the middle of whatever Textual is doing.
    """
    loop = asyncio.get_running_loop()

    def handle(number: int, _frame: object) -> None:
        set_deadline(128 + number)
        if not os.isatty(2):  # The terminal has gone, and Textual would wait for ever to write.
            for descriptor in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        loop.call_soon_threadsafe(leave, 128 + number)

    checking: asyncio.TimerHandle | None = None

    def check_terminal() -> None:
        nonlocal checking
        if os.isatty(0):
            checking = loop.call_later(_TERMINAL_CHECK, check_terminal)
        else:
            handle(_SIGHUP, None)

    if has_terminal:
        check_terminal()
    numbers = (each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP"))
    heeded = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, handle) for number in heeded}
    try:
        yield
    finally:
        if checking:
            checking.cancel()
        for number, handler in before.items():
            signal.signal(number, handler)
