"""The ways in which a bot, or another process of ours, fails to give an answer."""

from enum import Enum, auto

from durak_tui.files.errors import UserError


class Failure(Enum):
    CANNOT_START = auto()
    LATE = auto()
    EXITED = auto()
    FLOODED = auto()
    MALFORMED = auto()
    ILLEGAL = auto()
    JOB_DIED = auto()
    """One of the arena's own processes did, through no fault of a bot."""
    NO_COMPILER = auto()
    """It needs numba, which is not installed."""


class ChildError(UserError):
    """The bot called `name` failed. `text.bots.failure_text` puts it into words."""

    def __init__(self, name: str, failure: Failure, detail: str = "") -> None:
        super().__init__(name, failure, detail)
        self.name, self.failure, self.detail = name, failure, detail
