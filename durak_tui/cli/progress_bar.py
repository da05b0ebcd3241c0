"""Signs of progress on standard error, shown only to a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from durak_tui.bots.compiling import will_compile
from durak_tui.bots.levels import LEVELS
from durak_tui.cli.console import say
from durak_tui.text.bots import COMPILING
from durak_tui.text.language import Language

T = TypeVar("T")


def announce_compiling(lang: Language, bots: Iterable[str] = ("master",)) -> None:
    """Explain the wait, if one of `bots` has yet to be compiled. A review is `master`'s work."""
    needed = any(LEVELS[bot].compiled for bot in bots if bot in LEVELS)
    if needed and sys.stderr.isatty() and will_compile():
        say(lang(COMPILING))


def progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    yield from track(
        items, label, total, console=console, transient=True, disable=not console.is_terminal
    )
