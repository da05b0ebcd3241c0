"""A replay with its variations, as a tree: finding a position in it, and listing them all."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from msgspec import structs

from durak_tui.engine.bout import advance
from durak_tui.engine.moves import Move
from durak_tui.engine.round import Round
from durak_tui.replay.lines import Annotation, Note, Variation
from durak_tui.replay.record import RoundRecord
from durak_tui.replay.timeline import Position, Timeline, first_index

_REMEMBERED = 256
"""How many variations are kept with their positions worked out."""


class Turn(NamedTuple):
    """The way into a variation: which of a position's it is, and how many of its moves are made."""

    number: int
    made: int


class Address(NamedTuple):
    """A position of the tree: a place on the timeline, and the variations entered from there."""

    place: int
    turns: tuple[Turn, ...] = ()

    @property
    def parent(self) -> "Address":
        """Where the innermost variation starts."""
        return Address(self.place, self.turns[:-1])

    def into(self, number: int, made: int) -> "Address":
        return Address(self.place, (*self.turns, Turn(number, made)))

    def along(self, step: int) -> "Address":
        """So many moves on in the innermost variation."""
        number, made = self.turns[-1]
        return self.parent.into(number, made + step)


def split(variation: Variation) -> tuple[list[Move], dict[int, list[Annotation]]]:
    """Its moves, and its annotations by the number of moves before them."""
    moves, annotations = list[Move](), dict[int, list[Annotation]]()
    for line in variation.lines:
        if isinstance(line, Note | Variation):
            annotations.setdefault(len(moves), []).append(line)
        else:
            moves.append(line)
    return moves, annotations


def addresses_from(start: Address, annotations: Sequence[Annotation]) -> Iterator[Address]:
    """Every position in the variations among `annotations`, in the order of the file.

    A variation's start is listed only if it has a note there, or no moves.
    """
    for number, variation in enumerate(a for a in annotations if isinstance(a, Variation)):
        moves, within = split(variation)
        for made in range(len(moves) + 1):
            here, address = within.get(made, ()), start.into(number, made)
            if made or not moves or any(isinstance(each, Note) for each in here):
                yield address
            yield from addresses_from(address, here)


class _Walked(NamedTuple):
    record: RoundRecord
    """The round as it would have gone."""
    states: list[Round]
    """From the variation's start on."""


class Tree:
    """The positions of a timeline and of its variations. Make a new one after any change."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self._walked: dict[Address, _Walked] = {}

    def __getitem__(self, address: Address) -> Position:
        """A variation's position has the index of its start, and a record of its own."""
        if not address.turns:
            return self.timeline[address.place]
        number, made = address.turns[-1]
        start = address.parent.into(number, 0)
        if start not in self._walked:
            walked = _walk(self[address.parent], number)
            if len(self._walked) >= _REMEMBERED:
                self._walked.clear()
            self._walked[start] = walked
        record, states = self._walked[start]
        offset = len(record.moves) - len(states) + 1 + made
        if not made:
            return structs.replace(self[address.parent], record=record)
        return Position(address.place, record, offset, states[made], states[made - 1])

    def step(self, address: Address, by: int) -> Address:
        """A move back (-1) or on (1). Going back leads out of a variation, going on does not."""
        if not address.turns:
            return Address(min(max(address.place + by, 0), len(self.timeline) - 1))
        if by > 0:
            return address.along(1) if self[address].next_move else address
        if address.turns[-1].made > 1:
            return address.along(-1)
        address = address.parent
        while address.turns and not address.turns[-1].made:
            address = address.parent
        return address

    def next_bout(self, address: Address, by: int) -> Address:
        """The nearest start or end of a bout beyond `address`, or else as far as steps go."""
        while address != (address := self.step(address, by)):
            if not self[address].state.table or self[address].state.over:
                break
        return address

    def after(self, address: Address, move: Move, *, in_game: bool = True) -> Address | None:
        """Where `move` leads if the tree has it: in a variation or, if `in_game`, in the game."""
        position = self[address]
        if position.next_move == move and (in_game or address.turns):
            return self.step(address, 1)
        for number, variation in enumerate(position.variations):
            if split(variation)[0][:1] == [move]:
                return address.into(number, 1)
        return None


def _walk(start: Position, number: int) -> _Walked:
    moves, annotations = split(start.variations[number])
    states = list(accumulate(moves, advance, initial=start.state))
    record = replace(
        start.record,
        moves=[*start.record.moves[: start.offset], *moves],
        end=states[-1],
        annotations={start.offset + made: each for made, each in annotations.items()},
    )
    return _Walked(record, states)


class Outline:
    """The positions of a tree as numbered rows: each of the game's, then its variations'."""

    def __init__(self, timeline: Timeline, only: Sequence[int] | None = None) -> None:
        """With `only`, variations are listed at those places alone."""
        self._timeline = timeline
        self._within = {
            place: rows
            for record in timeline.replay.rounds
            for offset, annotations in sorted(record.annotations.items())
            for place in [first_index(record) + offset]
            if only is None or place in only
            if (rows := list(addresses_from(Address(place), annotations)))
        }
        self._places = list(self._within)
        self._extra = [0, *accumulate(map(len, self._within.values()))]
        self._rows = [
            place + extra for place, extra in zip(self._places, self._extra, strict=False)
        ]

    def __len__(self) -> int:
        return len(self._timeline) + self._extra[-1]

    def __getitem__(self, row: int) -> Address:
        at = bisect_right(self._rows, row - 1)
        if at and row - self._rows[at - 1] <= len(rows := self._within[self._places[at - 1]]):
            return rows[row - self._rows[at - 1] - 1]
        return Address(row - self._extra[at])

    def row_of(self, address: Address) -> int:
        row = address.place + self._extra[bisect_right(self._places, address.place - 1)]
        return row + 1 + self._within[address.place].index(address) if address.turns else row
