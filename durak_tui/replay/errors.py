"""What can be wrong with a replay, or with getting at one."""

from enum import Enum, auto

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
