"""The people at a table, apart from their cards: who is away, and what has been said."""

from collections import defaultdict, deque
from collections.abc import Sequence

from durak_tui.protocol.messages import (
    CHAT_LINES,
    CHAT_SECONDS,
    IDLE_AFTER,
    MAX_CHAT,
    STAND_IN_AFTER,
    Presence,
    RejectionCause,
    Said,
    Say,
    TimedOut,
)

_ASIDES_KEPT = 500
CHAT_KEPT = 50
"""So many of the latest lines outlast a restart."""


class ChatLimit:
    """How much, and how often, each speaker may say."""

    def __init__(self) -> None:
        self._spoke: dict[object, deque[float]] = defaultdict(lambda: deque(maxlen=CHAT_LINES))

    def speak(self, speaker: object, say: Say, now: float) -> RejectionCause | None:
        """Count a line of chat, or say which limit it breaks."""
        spoke = self._spoke[speaker]
        if len(say.text) > MAX_CHAT:
            return RejectionCause.CHAT_TOO_LONG
        if not (say.phrase or say.text.strip()):
            return RejectionCause.NOT_ALLOWED
        if len(spoke) == CHAT_LINES and now - spoke[0] < CHAT_SECONDS:
            return RejectionCause.CHAT_TOO_FAST
        spoke.append(now)
        return None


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
        self.said: tuple[tuple[int, Said], ...] = ()
        """The chat among those, as far as it is stored."""
        self.idle: dict[int, float] = {}
        """Since when each person has kept a table with no clock waiting."""
        self.chat_limit = ChatLimit()

    def note(self, place: int, aside: Said | Presence | TimedOut) -> None:
        self.asides.append((place, aside))
        if isinstance(aside, Said):
            self.said = (*self.said, (place, aside))[-CHAT_KEPT:]

    def forget_asides(self) -> None:
        self.asides.clear()
        self.said = ()

    def grace_ends(self) -> dict[int, float]:
        """When each of those who are idle, or have only just gone, may be replaced."""
        ends = {seat: since + IDLE_AFTER for seat, since in self.idle.items()}
        ends |= {seat: since + STAND_IN_AFTER for seat, since in self.away.items()}
        return {
            seat: end
            for seat, end in ends.items()
            if seat not in self.replaceable and seat not in self.stand_ins
        }

    def wait_for(self, seats: Sequence[int], now: float) -> None:
        """The table waits for these people. Nobody else is idle."""
        self.idle = {seat: self.idle.get(seat, now) for seat in seats}
        self.replaceable.intersection_update({*self.away, *seats})

    def acted(self, seat: int) -> None:
        self.idle.pop(seat, None)
        if seat not in self.away:
            self.replaceable.discard(seat)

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

    def stand_in(self, seat: int, bot: str, now: float) -> None:
        self.replaceable.discard(seat)
        self.away.setdefault(seat, now)
        self.stand_ins[seat] = bot

    def come_back(self, seat: int) -> None:
        del self.away[seat]
        self.acted(seat)
        self.stand_ins.pop(seat, None)
