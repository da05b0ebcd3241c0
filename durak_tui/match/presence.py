"""The people at a table, apart from their cards: who is away, and what has been said."""

from collections import defaultdict, deque
from collections.abc import Sequence

from durak_tui.protocol.messages import (
    CHAT_LINES,
    CHAT_SECONDS,
    MAX_CHAT,
    STAND_IN_AFTER,
    Presence,
    RejectionCause,
    Said,
    Say,
    TimedOut,
)

_ASIDES_KEPT = 500


class Attendance:
    def __init__(self) -> None:
        self.away: dict[int, float] = {}
        """Since when each absent person has been gone."""
        self.replaceable: set[int] = set()
        self.stand_ins: dict[int, str] = {}
        self.excused: set[int] = set()
        """Those who are not back since everybody was away. Their clocks wait for them."""
        self.excused_until: float | None = None
        """When the clocks stop waiting. None while nobody is there."""
        self.asides: deque[tuple[int, Said | Presence | TimedOut]] = deque(maxlen=_ASIDES_KEPT)
        """The latest, each after its place on the timeline, for a seat that is told all again."""
        self._spoke: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=CHAT_LINES))

    def grace_ends(self) -> dict[int, float]:
        """When each of those who have only just gone may be replaced."""
        return {
            seat: since + STAND_IN_AFTER
            for seat, since in self.away.items()
            if seat not in self.replaceable and seat not in self.stand_ins
        }

    def count_heads(self, people: Sequence[int], now: float) -> None:
        """Call this when somebody has come or gone, to keep `excused` up to date."""
        if people and self.away.keys() >= set(people):
            self.excused, self.excused_until = set(people), None
            return
        self.excused.intersection_update(self.away)
        if not self.excused:
            self.excused_until = None
        elif self.excused_until is None:
            self.excused_until = now + STAND_IN_AFTER

    def stand_in(self, seat: int, bot: str) -> None:
        self.replaceable.remove(seat)
        self.stand_ins[seat] = bot

    def come_back(self, seat: int) -> None:
        del self.away[seat]
        self.replaceable.discard(seat)
        self.stand_ins.pop(seat, None)

    def speak(self, seat: int, say: Say, now: float) -> RejectionCause | None:
        """Count a line of chat, or say which limit it breaks."""
        spoke = self._spoke[seat]
        if len(say.text) > MAX_CHAT:
            return RejectionCause.CHAT_TOO_LONG
        if not (say.phrase or say.text.strip()):
            return RejectionCause.NOT_ALLOWED
        if len(spoke) == CHAT_LINES and now - spoke[0] < CHAT_SECONDS:
            return RejectionCause.CHAT_TOO_FAST
        spoke.append(now)
        return None
