"""The bases of every error that is explained to the user, and never shown as a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import Generic, TypeVar

_Reason = TypeVar("_Reason", covariant=True)


class UserError(Exception):
    """Something went wrong that the user can act on. `text.errors.error_text` words it.

    Raised as it is, its message is in the user's language, or is one that `N_` has marked.
    """


class FileError(UserError, Generic[_Reason]):
    """One of the user's files cannot be read or written. `text.errors` has each reason's words.

    `line` counts physical lines from 1, and is None for a fault of the whole file.
    """

    def __init__(
        self, reason: _Reason, detail: str = "", *, source: str = "", line: int | None = None
    ) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail
        self.source = source
        self.line = line


class WriteFault(Enum):
    EXISTS = auto()
    LOCKED = auto()
    UNWRITABLE = auto()


class WriteError(FileError[WriteFault]):
    """A file cannot be written, or is being written by another process."""


@contextmanager
def as_write_error(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write `path` into a WriteError."""
    try:
        yield
    except OSError as error:
        if isinstance(error, TimeoutError) and error.errno is None:  # From filelock.
            raise WriteError(WriteFault.LOCKED, source=str(path)) from None
        raise WriteError(WriteFault.UNWRITABLE, error.strerror or "", source=str(path)) from None
