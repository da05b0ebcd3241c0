"""All that a seat has been told, kept for its log."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, assert_never

from durak_tui.engine.events import BoutEnded, Dealt, Moved, RoundEnded, RoundEvent, known_to
from durak_tui.engine.moves import Move
from durak_tui.present.scene import LogStep
from durak_tui.protocol.messages import Began, Event, Presence, Said, TakenBack, TimedOut, TooLate
from durak_tui.text.chat import Aside, aside_text
from durak_tui.text.log import LogEntry, LogWriter


class _Line(NamedTuple):
    """A deal, or a move with what it led to."""

    events: list[RoundEvent]
    number: int
    earlier: Move | None


class SeatLog:
    def __init__(self) -> None:
        self.lines: list[_Line | Aside] = []
        self.dealt: Dealt | None = None
        self.moved: Moved | None = None
        """The last move of this round."""
        self.ended: RoundEnded | None = None
        self.moves = 0
        """How many moves the series has had."""
        self._deal_at = 0

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            match event:
                case Began():
                    self.lines, self.moves = [], 0
                case TakenBack():
                    del self.lines[self._deal_at :]
                case Dealt():
                    self.dealt, self.moved, self.ended = event, None, None
                    self._deal_at = len(self.lines)
                    self.lines.append(_Line([event], 0, None))
                case Moved():
                    earlier = self.moved.move if self.moved else None
                    self.lines.append(_Line([event], event.number, earlier))
                    self.moved, self.moves = event, event.number
                case BoutEnded() | RoundEnded():
                    self.ended = event if isinstance(event, RoundEnded) else None
                    if self.lines and isinstance(line := self.lines[-1], _Line):
                        line.events.append(event)
                case Said() | Presence() | TimedOut() | TooLate():
                    self.lines.append(event)
                case _:
                    assert_never(event)


class WordedLog(NamedTuple):
    """The source of a seat's `Log`. It names no card in a hand, as others may be looking on."""

    lines: Sequence[_Line | Aside]
    writer: LogWriter

    def step(self, place: int) -> LogStep:
        line, writer = self.lines[place], self.writer
        if isinstance(line, _Line):
            events = [known_to((), event) for event in line.events]
            return LogStep(line.number, writer.entries(events, line.earlier))
        text = aside_text(writer.lang, line, writer.names)
        return LogStep(0, [LogEntry("note" if isinstance(line, Said) else "aside", text)])
