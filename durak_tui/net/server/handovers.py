"""Codes that each lead one other device to a seat, for a few minutes."""

import time
from typing import NamedTuple

from durak_tui.protocol.links import new_code

_SECONDS = 600


class HandedSeat(NamedTuple):
    table: str
    secret: str
    until: float


class Handovers:
    """They are only in memory. A seat has at most one."""

    def __init__(self) -> None:
        self._seats: dict[str, HandedSeat] = {}

    def offer(self, table: str, secret: str) -> str:
        now = time.monotonic()
        self._seats = {
            code: seat
            for code, seat in self._seats.items()
            if seat.until > now and seat[:2] != (table, secret)
        }
        self._seats[code := new_code()] = HandedSeat(table, secret, now + _SECONDS)
        return code

    def take(self, code: str) -> HandedSeat | None:
        seat = self._seats.pop(code, None)
        return seat if seat and seat.until > time.monotonic() else None
