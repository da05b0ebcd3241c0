"""What can be wrong with a replay, or with getting at one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from typing import NamedTuple

from durak_tui.engine.refusal import Refusal
from durak_tui.engine.rules import Conflict
from durak_tui.engine.series import SetupFault
from durak_tui.files.errors import FileError


class Fault(Enum):
    # The file as a whole.
    NOT_FOUND = auto()
    FOLDER = auto()
    UNREADABLE = auto()
    EMPTY = auto()
    TOO_BIG = auto()
    TORN_HEADER = auto()
    DAMAGED_CODE = auto()
    # One line by itself.
    LINE_TOO_LONG = auto()
    NOT_UTF8 = auto()
    NOT_JSON = auto()
    TOO_DEEP = auto()
    TOO_NESTED = auto()
    NO_HEADER = auto()
    NEWER_VERSION = auto()
    UNKNOWN_RULE = auto()
    UNKNOWN_TYPE = auto()
    MALFORMED = auto()
    # One line in its place.
    SECOND_HEADER = auto()
    NO_DEAL = auto()
    ROUND_NOT_OVER = auto()
    SERIES_OVER = auto()
    WRONG_DEAL = auto()
    STRAY_RESULT = auto()
    WRONG_RESULT = auto()
    # The notation, and a game that is being written down.
    UNKNOWN_ITEM = auto()
    NOT_A_CARD = auto()
    BAD_VALUE = auto()
    UNKNOWN_FLAG = auto()
    NO_SUCH_PLAYER = auto()
    LINE_TWICE = auto()
    LINE_TOO_LATE = auto()
    NO_TRUMP = auto()
    WRONG_TURNED = auto()
    UNCLOSED = auto()
    WRONG_LEADER = auto()
    BOUT_OVER = auto()
    STILL_OPEN = auto()
    NO_MOMENT = auto()
    WRONG_DRAW = auto()
    DRAWN_ELSEWHERE = auto()
    # Seeking and changing.
    NO_SUCH_POSITION = auto()
    NO_SUCH_ROUND = auto()
    NO_SUCH_SEAT = auto()
    OUTSIDE_ROUND = auto()
    ROUND_IS_SECRET = auto()
    CHANGED = auto()


Reason = Fault | Refusal | Conflict | SetupFault


class ReplayFileError(FileError[Reason]):
    """A replay cannot be read, or has no such position."""


class Item(NamedTuple):
    """A piece of the notation as it was typed, and its line."""

    text: str = ""
    line: int | None = None


class NotationError(ReplayFileError):
    """An `item` of the notation is at fault. A refusal's seats have these `names`."""

    def __init__(self, reason: Reason, item: Item, detail: str = "") -> None:
        super().__init__(reason, detail, line=item.line)
        self.item = item.text
        self.names: Sequence[str] = ()


@contextmanager
def blaming(item: Item) -> Iterator[None]:
    """Lay at `item` any error that names none."""
    try:
        yield
    except NotationError:
        raise
    except ReplayFileError as error:
        raise NotationError(error.reason, item, error.detail) from None
