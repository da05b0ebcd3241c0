"""Seeking: every position of a replay, worked out a round at a time as it is asked for."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from durak_tui.engine.bout import advance
from durak_tui.engine.events import Moved, RoundEnded, RoundEvent
from durak_tui.engine.knowledge import dealt, moved, round_ended, view_of
from durak_tui.engine.moves import Move
from durak_tui.engine.round import Round
from durak_tui.engine.view import View
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.lines import Annotation, Note, Variation
from durak_tui.replay.record import Replay, RoundRecord

PLACE = re.compile(r"\s*(?:([0-9]{1,9})\s*:\s*)?([0-9]{1,9})\s*")
"""A position as people write it: `N`, or `R:M`."""


def ending_of(record: RoundRecord) -> RoundEnded:
    """How a round that is over ended."""
    return round_ended(record.series, record.layout, record.moves, record.end)


class Position(Struct, frozen=True):
    """The game after a deal or a move."""

    index: int
    """Its place on the timeline, where deals count as well as moves."""
    record: RoundRecord
    offset: int
    """How many of this round's moves have been made."""
    state: Round
    before: Round
    """The position that `move` was made in; after a deal, the same as `state`."""

    @property
    def number(self) -> int:
        """How many moves have been made in the whole file."""
        return self.record.moves_before + self.offset

    @property
    def move(self) -> Move | None:
        return self.record.moves[self.offset - 1] if self.offset else None

    @property
    def score(self) -> tuple[int, ...]:
        return self.record.score if self.state.over else self.record.series.score

    @property
    def annotations(self) -> tuple[Annotation, ...]:
        return tuple(self.record.annotations.get(self.offset, ()))

    @property
    def notes(self) -> list[str]:
        return [each.text for each in self.annotations if isinstance(each, Note)]

    @property
    def variations(self) -> list[Variation]:
        return [each for each in self.annotations if isinstance(each, Variation)]

    @property
    def next_move(self) -> Move | None:
        """The one that was made here."""
        return next(iter(self.record.moves[self.offset : self.offset + 1]), None)

    @property
    def ends_bout(self) -> bool:
        return self.state.last_bout is not self.before.last_bout

    def moved(self) -> Moved:
        """The move that led to this position, which must not be a deal."""
        first = self.events()[0]
        assert isinstance(first, Moved)
        return first

    def events(self) -> list[RoundEvent]:
        """What led to this position, with no card hidden."""
        record, move = self.record, self.move
        if move is None:
            return [dealt(record.series, record.layout, record.start)]
        events: list[RoundEvent] = [*moved(self.number, self.before, move, self.state)]
        if self.state.over:
            events.append(ending_of(record))
        return events

    def view(self) -> View:
        """What the seat to move knows."""
        return view_of(self.state, self.record.moves[: self.offset], self.state.to_move)

    def mover_view(self) -> View:
        """What the seat that made `move` knew as it chose."""
        return view_of(self.before, self.record.moves[: self.offset - 1], self.before.to_move)


def first_index(record: RoundRecord) -> int:
    """Where a round's deal stands on the timeline."""
    return record.moves_before + record.start.number - 1


def positions_of(record: RoundRecord) -> Iterator[Position]:
    """A round from its deal to its last move."""
    state, first = record.start, first_index(record)
    yield Position(first, record, 0, state, state)
    for offset, move in enumerate(record.moves, 1):
        before, state = state, advance(state, move)
        yield Position(first + offset, record, offset, state, before)


def draws_of(record: RoundRecord) -> Iterator[tuple[int, int, int]]:
    """For each card drawn: after how many moves, by which seat, and from where in the stock."""
    places = iter(range(len(record.start.stock)))
    for position in positions_of(record):
        if position.ends_bout and (bout := position.state.last_bout):
            for seat, cards in bout.draws:
                yield from ((position.offset, seat, next(places)) for _card in cards)


class Timeline:
    """The positions of a replay, as a sequence. It follows the replay as that changes."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self._states = lru_cache(maxsize=8)(lambda record: [record.start])

    def __len__(self) -> int:
        return self.replay.move_count + len(self.replay.rounds)

    def __getitem__(self, index: int) -> Position:
        index = range(len(self))[index]
        rounds = self.replay.rounds
        record = rounds[bisect_right(rounds, index, key=first_index) - 1]
        offset = index - first_index(record)
        states = self._states(record)
        for move in record.moves[len(states) - 1 : offset]:
            states.append(advance(states[-1], move))
        return Position(index, record, offset, states[offset], states[max(offset - 1, 0)])

    def __iter__(self) -> Iterator[Position]:
        return map(self.__getitem__, range(len(self)))

    def after_move(self, number: int) -> Position:
        """Position `number`: after that move, before any deal that follows it."""
        rounds_begun = bisect_left(self.replay.rounds, number, key=lambda r: r.moves_before)
        return self[number + max(rounds_begun - 1, 0)]

    def find(self, place: str) -> Position:
        """The position written `N` or `R:M`."""
        match = PLACE.fullmatch(place)
        if match and match[1]:
            record = self.replay.record(int(match[1]))
            if int(match[2]) <= len(record.moves):
                return self[first_index(record) + int(match[2])]
            last = f"{record.start.number}:{len(record.moves)}"
            raise ReplayFileError(Fault.NO_SUCH_POSITION, last)
        if not self.replay.rounds:
            raise ReplayFileError(Fault.NO_SUCH_ROUND, "0")
        if not match or int(match[2]) > self.replay.move_count:
            raise ReplayFileError(Fault.NO_SUCH_POSITION, str(self.replay.move_count))
        return self.after_move(int(match[2]))

    def lines_through(self, position: Position) -> int:
        """How many lines lead to `position`, its own notes and result included."""
        return self.replay.lines_of(position.record, position.offset).stop

    def annotate(self, index: int, annotations: Iterable[Annotation]) -> None:
        """Replace the notes and variations of a position. Raises ReplayFileError."""
        position = self[index]
        self.replay.annotate(position.record, position.offset, position.state, annotations)

    def next_round(self, index: int, step: int) -> int:
        """The nearest deal beyond `index`, or else that end of the timeline."""
        if step < 0:
            return first_index(self[max(index - 1, 0)].record)
        record = self[index].record
        return min(first_index(record) + len(record.moves) + 1, len(self) - 1)
