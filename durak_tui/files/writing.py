"""Writing a file so that a crash at any moment leaves it whole. Failures are WriteErrors."""

import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from durak_tui.files.errors import as_write_error
from durak_tui.files.locks import Lock

T = TypeVar("T")

_BRIEF_WRITE = 0.5
"""Seconds in which another process, if it is only saving the same file, will have done so."""
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8) if sys.platform == "win32" else ()
"""Windows refuses to touch a file while a virus scanner or a sync client has it open."""


def write_whole(path: Path, data: bytes) -> None:
    """Give `path` all of `data`, or leave it as it was. A file that is locked is refused."""
    with as_write_error(path), nullcontext() if _is_device(path) else Lock(path, _BRIEF_WRITE):
        replace_file(path, data)


def replace_file(path: Path, data: bytes) -> None:
    """As `write_whole`, for a caller that holds the lock."""
    with as_write_error(path):
        if _is_device(path):
            path.write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        temporary = target.with_name(f".{target.name[:50]}.{os.getpid()}.tmp")
        try:
            with temporary.open("wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                _retrying(lambda: target.open("ab")).close()  # A rename ignores "read-only".
                shutil.copymode(target, temporary)
            _retrying(lambda: temporary.replace(target))
        finally:
            with suppress(OSError):
                temporary.unlink()


def append_to_file(path: Path, data: bytes) -> None:
    """Add all of `data` to `path`, or none of it. The caller holds the lock."""
    with as_write_error(path), _retrying(lambda: path.open("ab", buffering=0)) as stream:
        start, written = stream.tell(), 0
        try:
            while written < len(data):
                written += stream.write(data[written:])
            os.fsync(stream.fileno())
        except OSError:
            stream.truncate(start)
            raise


def make_folder(path: Path) -> None:
    with as_write_error(path):
        path.mkdir(parents=True, exist_ok=True)


def name_for_damaged(path: Path) -> Path:
    """A free name under which to keep a file that cannot be read, before it is replaced."""
    names = (path.with_stem(f"{path.stem}.damaged-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


async def on_disk(work: Callable[[], T]) -> T:
    """Run `work` in a thread. Cancelling waits for it, so that no file is left half changed."""
    import asyncio  # Commands with no screen start sooner without it.

    running = asyncio.get_running_loop().run_in_executor(None, work)
    try:
        return await asyncio.shield(running)
    except asyncio.CancelledError:
        await asyncio.wait([running])
        running.exception()  # Nobody is left to hear of it.
        raise


def _is_device(path: Path) -> bool:
    """Or a pipe. It must not be renamed over, and has no folder for a lock."""
    return path.exists() and not path.is_file()


def _retrying(attempt: Callable[[], T]) -> T:
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            return attempt()
        time.sleep(pause)
    return attempt()
