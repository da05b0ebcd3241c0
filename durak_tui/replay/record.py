"""A replay in memory: its lines, each checked as it is added, and where they lead."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from durak_tui.engine.bout import play
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.layout import Deal, Layout, Setup
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Move
from durak_tui.engine.refusal import Refusal
from durak_tui.engine.round import Round
from durak_tui.engine.rules import conflict
from durak_tui.engine.series import Series, SetupFault
from durak_tui.engine.view import View
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.lines import (
    MAX_LINE_BYTES,
    Annotation,
    Header,
    Line,
    Note,
    Result,
    Variation,
    needs_version_2,
)
from durak_tui.replay.parsing import line_text, parse_header, parse_line, rewritten_header


@dataclass(slots=True, eq=False)
class RoundRecord:
    """One round of a replay."""

    series: Series
    """The series as the round began."""
    first_line: int
    """Where its deal stands in `Replay.lines`."""
    layout: Deal | Setup
    moves_before: int
    start: Round
    end: Round
    moves: list[Move] = field(default_factory=list)
    annotations: dict[int, list[Annotation]] = field(default_factory=dict)
    """The notes and variations of each position, by the number of this round's moves before it."""
    bout_ends: list[int] = field(default_factory=list)
    """How many of this round's moves had been made as each bout ended."""
    has_result: bool = False

    @property
    def score(self) -> tuple[int, ...]:
        """The score after the last move so far."""
        return (self.series.after(self.end) if self.end.over else self.series).score


class PlacedNote(NamedTuple):
    """A note after `offset` moves of a `round`. Round 0 is before the first deal."""

    round: int
    offset: int
    text: str
    variation: Variation | None = None
    """A variation that stands in place of a text."""


def _check(variation: Variation, state: Round) -> None:
    """Raises ReplayFileError for the first illegal move."""
    for line in variation.lines:
        if isinstance(line, Variation):
            _check(line, state)
        elif not isinstance(line, Note):
            if isinstance(after := play(state, line), Refusal):
                raise ReplayFileError(after)
            state = after


def _checked_text(annotation: Annotation) -> str:
    """Its line, once that is known to be within the limits. Raises ReplayFileError."""
    text = line_text(annotation)
    if len(text.encode()) > MAX_LINE_BYTES:
        raise ReplayFileError(Fault.LINE_TOO_LONG)
    parse_line(text)
    return text


class Replay:
    """A series, finished or not. It grows by `add`, which refuses any line that does not fit.

    Each line keeps the text that it was read from, so a rewrite loses no unknown key.
    """

    def __init__(self, header_text: str) -> None:
        self.header_text = header_text
        self.header = header = parse_header(header_text)
        if problem := conflict(header.rules, len(header.players)):
            raise ReplayFileError(problem)
        self.lines: list[Line] = []
        self.texts: list[str] = []
        self.rounds: list[RoundRecord] = []
        self.opening_notes: list[str] = []
        self.series = Series.start(header.seed, header.rules, len(header.players))
        self.from_code = False
        """Whether it was read from a share code or the notation, which are never written to."""
        self.torn_line: int | None = None
        """The number of a last line that was cut short, and so left out."""

    @classmethod
    def new(cls, header: Header) -> Replay:
        return cls(line_text(header))

    @property
    def finished(self) -> bool:
        return self.series.finished

    @property
    def move_count(self) -> int:
        return self.rounds[-1].moves_before + len(self.rounds[-1].moves) if self.rounds else 0

    @property
    def current(self) -> Round | None:
        """The round in progress."""
        return self.rounds[-1].end if self.rounds and not self.rounds[-1].end.over else None

    @property
    def has_unknown(self) -> bool:
        return any(record.layout.has_unknown for record in self.rounds)

    @property
    def can_be_run(self) -> bool:
        """Whether a match can go on with it as it is. Of any other, it needs a branch."""
        return not (self.header.is_study or self.has_unknown)

    @property
    def is_written_down(self) -> bool:
        """Whether it goes on by being written down: it cannot be run, and has no bots."""
        return not self.can_be_run and len(self.header.people) == len(self.header.players)

    @property
    def variation_count(self) -> int:
        """Nested ones included."""
        outer = (line for line in self.lines if isinstance(line, Variation))
        return sum(isinstance(line, Variation) for each in outer for _, line in each.everything())

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.current) if self.current else []

    def view(self, seat: int | None = None) -> View:
        """The last position as `seat` knows it, by default the seat to move."""
        record = self.rounds[-1]
        return view_of(record.end, record.moves, record.end.to_move if seat is None else seat)

    def record(self, number: int) -> RoundRecord:
        """Round `number`, counted from 1."""
        if not 1 <= number <= len(self.rounds):
            raise ReplayFileError(Fault.NO_SUCH_ROUND, str(len(self.rounds)))
        return self.rounds[number - 1]

    def check_seat(self, seat: int) -> None:
        if not 0 <= seat < len(self.header.players):
            raise ReplayFileError(Fault.NO_SUCH_SEAT, str(len(self.header.players) - 1))

    def to_bytes(self) -> bytes:
        return "\n".join([self.header_text, *self.texts, ""]).encode()

    def deal(self) -> None:
        """Start the next round."""
        self.add(self.series.deal()[0])

    def play(self, move: Move) -> None:
        """Add a move, and the result if it ends the round."""
        self.add(move)
        self.add_missing_result()

    def add_missing_result(self) -> None:
        if self.rounds and not self.current and not self.rounds[-1].has_result:
            self.add(self.result())

    def add(self, line: Line, text: str | None = None) -> None:
        """Raises ReplayFileError, and then has changed nothing."""
        text = text or (_checked_text(line) if isinstance(line, Variation) else line_text(line))
        match line:
            case Note() | Variation():
                self._add_annotation(line)
            case Result():
                self._add_result(line)
            case Deal() | Setup():
                self._add_round(line)
            case _:  # mypy sees to it that only moves are left.
                self._add_move(line)
        self.lines.append(line)
        self.texts.append(text)
        if needs_version_2(line) and self.header.version == 1:
            self.change_header(replace(self.header, version=2))

    def _use_lowest_version(self) -> None:
        if self.header.version == 2 and not any(map(needs_version_2, self.lines)):
            self.change_header(replace(self.header, version=1))

    def _add_annotation(self, annotation: Annotation) -> None:
        if self.rounds:
            record = self.rounds[-1]
            if isinstance(annotation, Variation):
                _check(annotation, record.end)
            record.annotations.setdefault(len(record.moves), []).append(annotation)
        elif isinstance(annotation, Note):
            self.opening_notes.append(annotation.text)
        else:
            raise ReplayFileError(Fault.NO_DEAL)

    def result(self) -> Result:
        """The line that follows the last round, once that is over."""
        ended = self.rounds[-1].end
        return Result(ended.number, ended.durak or (), self.series.score)

    def _add_result(self, result: Result) -> None:
        if not self.rounds or self.current or self.rounds[-1].has_result:
            raise ReplayFileError(Fault.STRAY_RESULT)
        if result != self.result():
            raise ReplayFileError(Fault.WRONG_RESULT, line_text(self.result()))
        self.rounds[-1].has_result = True

    def _add_round(self, layout: Deal | Setup) -> None:
        if self.finished:
            raise ReplayFileError(Fault.SERIES_OVER)
        if self.current:
            raise ReplayFileError(Fault.ROUND_NOT_OVER)
        start: Round | SetupFault
        if isinstance(layout, Setup):
            start = self.series.set_up(layout)
        else:
            expected, start = self.series.deal()
            if layout != expected:
                raise ReplayFileError(Fault.WRONG_DEAL)
        if isinstance(start, SetupFault):
            raise ReplayFileError(start)
        self.rounds.append(
            RoundRecord(self.series, len(self.lines), layout, self.move_count, start, start)
        )

    def _add_move(self, move: Move) -> None:
        record = self.rounds[-1] if self.rounds else None
        if record is None or record.end.durak is not None:
            raise ReplayFileError(Fault.SERIES_OVER if self.finished else Fault.NO_DEAL)
        after = play(record.end, move)
        if isinstance(after, Refusal):
            raise ReplayFileError(after)
        record.moves.append(move)
        if after.last_bout is not record.end.last_bout:
            record.bout_ends.append(len(record.moves))
        record.end = after
        if after.durak is not None:
            self.series = self.series.after(after)

    def change_header(self, header: Header) -> None:
        """Replace the header by one with the same seed, rules and number of seats."""
        text = rewritten_header(self.header_text, header)
        self.header, self.header_text = parse_header(text), text

    def truncate(self, count: int) -> list[tuple[Line, str]]:
        """Keep the first `count` lines, and return the rest. Only one round is played again."""
        restart = len(self.lines)
        while self.rounds and restart > count:
            record = self.rounds.pop()
            restart, self.series = record.first_line, record.series
        if restart > count:
            restart, self.opening_notes = 0, []
        cut = list(zip(self.lines[restart:], self.texts[restart:], strict=True))
        del self.lines[restart:], self.texts[restart:]
        for line, text in cut[: count - restart]:
            self.add(line, text)
        self._use_lowest_version()
        return cut[count - restart :]

    def lines_of(self, record: RoundRecord, offset: int) -> range:
        """Where the notes, the variations and the result stand that follow `offset` moves."""
        start, moves = record.first_line + 1, 0
        for at in range(start, len(self.lines)):
            if not isinstance(line := self.lines[at], Annotation | Result):
                if moves == offset or isinstance(line, Layout):
                    return range(start, at)
                start, moves = at + 1, moves + 1
        return range(start, len(self.lines))

    def annotate(
        self, record: RoundRecord, offset: int, state: Round, annotations: Iterable[Annotation]
    ) -> None:
        """Make these the annotations of `state`, the position after `offset` moves of a round.

        Only those that are new are checked. Raises ReplayFileError, and then has changed nothing.
        """
        span, annotations = self.lines_of(record, offset), list(annotations)
        texts = {self.lines[at]: self.texts[at] for at in span}
        for each in annotations:
            if each not in texts:
                texts[each] = _checked_text(each)
                if isinstance(each, Variation):
                    _check(each, state)
        lines: list[Line] = [*annotations]
        for at in span:
            if isinstance(self.lines[at], Result):
                lines.insert(at - span.start, self.lines[at])
        self.lines[span.start : span.stop] = lines
        self.texts[span.start : span.stop] = [texts[line] for line in lines]
        for later in self.rounds[record.start.number :]:
            later.first_line += len(lines) - len(span)
        record.annotations[offset] = annotations
        if self.header.version == 1 and any(map(needs_version_2, annotations)):
            self.change_header(replace(self.header, version=2))
        self._use_lowest_version()

    @property
    def notes(self) -> list[PlacedNote]:
        """Every note and variation of the game itself."""
        found = [PlacedNote(0, 0, text) for text in self.opening_notes]
        for number, record in enumerate(self.rounds, 1):
            found += (
                PlacedNote(number, at, *(each.text, None) if isinstance(each, Note) else ("", each))
                for at, annotations in sorted(record.annotations.items())
                for each in annotations
            )
        return found

    def with_notes(self, notes: Iterable[PlacedNote]) -> Replay:
        """A copy that has these `notes` too, after its own. Any that does not fit is left out."""
        waiting: dict[tuple[int, int], list[Annotation]] = {}
        for number, offset, text, variation in notes:
            waiting.setdefault((number, offset), []).append(variation or Note(text))
        copy = Replay(self.header_text)

        def add_waiting() -> None:
            place = len(copy.rounds), len(copy.rounds[-1].moves) if copy.rounds else 0
            for annotation in waiting.pop(place, ()):
                with suppress(ReplayFileError):
                    copy.add(annotation)

        for line, text in zip(self.lines, self.texts, strict=True):
            if not isinstance(line, Annotation | Result):
                add_waiting()
            copy.add(line, text)
        add_waiting()
        copy._use_lowest_version()
        return copy

    def supply_results(self) -> None:
        """Add every result line that is missing."""
        missing = [record for record in self.rounds if record.end.over and not record.has_result]
        for line, text in self.truncate(missing[0].first_line) if missing else ():
            if isinstance(line, Layout):
                self.add_missing_result()
            self.add(line, text)
        self.add_missing_result()

    def dealt(self) -> Replay:
        """This replay or, if it has no round to show, a copy with the deal that its seed gives."""
        if self.rounds:
            return self
        copy = self.prefix(len(self.lines))
        copy.deal()
        return copy

    def prefix(self, count: int) -> Replay:
        """A new replay of the first `count` lines."""
        copy = Replay(self.header_text)
        copy.from_code = self.from_code
        for line, text in zip(self.lines[:count], self.texts, strict=False):
            copy.add(line, text)
        copy._use_lowest_version()
        return copy
