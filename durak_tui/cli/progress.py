"""A progress bar on standard error, shown only to a terminal."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import track

T = TypeVar("T")


def progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    console = Console(stderr=True)
    yield from track(
        items, label, total, console=console, transient=True, disable=not console.is_terminal
    )
