"""What can keep somebody from a table on another machine."""

from enum import StrEnum, auto

from durak_tui.engine.rules import Conflict
from durak_tui.files.errors import UserError


class NetErrorCode(StrEnum):
    # What a host tells a guest.
    GUEST_TOO_OLD = auto()
    HOST_TOO_OLD = auto()
    WRONG_CODE = auto()
    WRONG_ORIGIN = auto()
    TABLE_FULL = auto()
    SERIES_OVER = auto()
    TOO_MANY_WATCHERS = auto()
    NO_WATCHING = auto()
    LINK_CHANGED = auto()
    REMOVED = auto()
    SECOND_WINDOW = auto()
    HOST_LEFT = auto()
    TABLE_CLOSED = auto()
    TABLE_EXPIRED = auto()
    RESTARTING = auto()
    MALFORMED = auto()
    TOO_BIG = auto()
    TOO_FAST = auto()
    TOO_SLOW = auto()
    SILENT = auto()
    BUSY = auto()
    # What a server tells somebody who opens a table.
    ONE_TABLE_ONLY = auto()
    BAD_PLAN = auto()
    TOO_MANY_TABLES = auto()
    TOO_MANY_NEW_TABLES = auto()
    CANNOT_SAVE = auto()
    # What a club tells a device.
    CLUB_LINK = auto()
    SIGNED_OUT = auto()
    MEMBERS_ONLY = auto()
    INVITED_ONLY = auto()
    NAME_TAKEN = auto()
    NO_SUCH_MEMBER = auto()
    NO_SUCH_GAME = auto()
    CODE_SPENT = auto()
    TOO_MANY_CALLS = auto()
    TOO_MANY_MEMBERS = auto()
    TOO_MANY_DEVICES = auto()
    TOO_MANY_GAMES = auto()
    TOO_MANY_REVIEWS = auto()
    REVIEW_FAILED = auto()
    # What each side finds out for itself.
    NOT_A_LINK = auto()
    NO_CODE = auto()
    NOBODY_LISTENING = auto()
    BAD_CERTIFICATE = auto()
    EXPIRED_CERTIFICATE = auto()
    UNTRUSTED_CERTIFICATE = auto()
    MISNAMED_CERTIFICATE = auto()
    NO_WEBSOCKETS = auto()
    PROXY_FAILED = auto()
    NOT_A_TABLE = auto()
    LINE_DOWN = auto()
    GARBLED = auto()
    FILE_DIFFERS = auto()
    CANNOT_LISTEN = auto()
    DAMAGED_KEYS = auto()
    NEW_ADDRESS = auto()
    ALREADY_SERVING = auto()
    NOT_A_CLUB = auto()

    @property
    def passes(self) -> bool:
        """Whether a guest should connect again by itself."""
        return self in _PASSING


_PASSING = {
    NetErrorCode.HOST_LEFT,
    NetErrorCode.RESTARTING,
    NetErrorCode.TOO_FAST,
    NetErrorCode.TOO_SLOW,
    NetErrorCode.SILENT,
    NetErrorCode.BUSY,
    NetErrorCode.LINE_DOWN,
}


class NetError(UserError):
    """A table cannot be opened, reached or stayed at. The `detail` is untrusted."""

    def __init__(
        self, reason: NetErrorCode, detail: str = "", conflict: Conflict | None = None
    ) -> None:
        super().__init__(reason, detail)
        self.reason, self.detail, self.conflict = reason, detail, conflict
