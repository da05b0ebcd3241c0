"""Who is connected to one table now: in a seat, watching, or only looking in."""

import asyncio
from collections.abc import Callable, Iterator
from typing import Literal

from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Lobby
from durak_tui.protocol.messages import Update
from durak_tui.storage.members import Member

MAX_WATCHERS = 20
MAX_LOOKERS = 20
"""Visitors who neither sit nor watch. One more displaces the one who has looked the longest."""


class Visitor:
    """Somebody who has given a table's code. No method may call the room."""

    def __init__(self, secret: str, window: str | None = None, *, again: bool = False) -> None:
        self.secret, self.window, self.again = secret, window, again
        self.code: str | None = None
        """That of the link by which they came."""
        self.member: Member | None = None
        self.handover: str | None = None
        self.watching = False
        self.name = ""
        """A watcher's, if they have given one."""
        self.relay: asyncio.Task[None] | None = None
        self.last_file: str | None = None
        """The seed of the last series whose file they were sent."""

    def stop_relay(self) -> None:
        if self.relay:
            self.relay.cancel()
        self.relay = None

    def tell(self, message: Lobby) -> None:
        raise NotImplementedError

    async def follow(self, update: Update, file: wire.File | None) -> None:
        """The update that ends a series brings its `file`. Only later updates wait for this."""
        raise NotImplementedError

    async def receive_earlier(self, file: wire.EarlierFile) -> None:
        raise NotImplementedError

    def dismiss(self, reason: NetErrorCode) -> None:
        raise NotImplementedError


class Visitors:
    """At most one of them holds each secret."""

    def __init__(self, seat_of: Callable[[str], int | None]) -> None:
        self._seat_of = seat_of
        self._present: dict[str, Visitor] = {}
        self._windows: dict[str, str | None] = {}
        """The window that last opened each seat, by its secret."""

    def __iter__(self) -> Iterator[Visitor]:
        return iter(list(self._present.values()))

    def __len__(self) -> int:
        return len(self._present)

    def __contains__(self, visitor: Visitor) -> bool:
        return self._present.get(visitor.secret) is visitor

    @property
    def watchers(self) -> int:
        return sum(visitor.watching for visitor in self)

    def holder(self, secret: str | None) -> Visitor | None:
        return self._present.get(secret or "")

    def seated(self) -> list[str]:
        """The secrets of those who have a seat."""
        return [secret for secret in self._present if self._seat_of(secret) is not None]

    def role(self, visitor: Visitor) -> int | Literal["watching", "looking"]:
        seat = self._seat_of(visitor.secret)
        return seat if seat is not None else "watching" if visitor.watching else "looking"

    def admit(self, visitor: Visitor) -> None:
        """In place of whoever has the same secret. Raises NetError for a window that has lost."""
        seated = self._seat_of(visitor.secret) is not None
        if visitor.again and self._windows.get(visitor.secret) not in (None, visitor.window):
            raise NetError(NetErrorCode.SECOND_WINDOW)
        if other := self._present.get(visitor.secret):
            same = other.window is not None and other.window == visitor.window
            self.send_away(other, NetErrorCode.LINE_DOWN if same else NetErrorCode.SECOND_WINDOW)
        lookers = [other for other in self if self.role(other) == "looking"]
        if not seated and len(lookers) >= MAX_LOOKERS:
            self.send_away(lookers[0], NetErrorCode.BUSY)
        self._present[visitor.secret] = visitor
        if seated:
            self.took_seat(visitor)

    def took_seat(self, visitor: Visitor) -> None:
        visitor.watching = False
        self._windows[visitor.secret] = visitor.window

    def lost_seat(self, secret: str) -> None:
        self._windows.pop(secret, None)
        if visitor := self._present.get(secret):
            self.send_away(visitor, NetErrorCode.REMOVED)

    def let_watch(self, visitor: Visitor) -> None:
        """Raises NetError."""
        if self.watchers >= MAX_WATCHERS:
            raise NetError(NetErrorCode.TOO_MANY_WATCHERS)
        visitor.watching = True

    def send_away(self, visitor: Visitor, reason: NetErrorCode) -> None:
        self.forget(visitor)
        visitor.dismiss(reason)

    def forget(self, visitor: Visitor) -> None:
        del self._present[visitor.secret]
        visitor.stop_relay()
