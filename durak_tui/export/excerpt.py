"""The part of a game that an export shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from durak_tui.render.onlooker import Onlooker
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.replay.timeline import Position, Timeline
from durak_tui.text.cards import names, player_text
from durak_tui.text.story import Narrator


@dataclass(frozen=True)
class Excerpt:
    """With a `seat`, every format leaves out hidden cards, the seed and the notes."""

    replay: Replay
    round: int | None = None
    seat: int | None = None
    at: str | None = None

    def __post_init__(self) -> None:
        if self.round is not None:
            self.replay.record(self.round)
        if self.seat is not None:
            self.replay.check_seat(self.seat)
        if self.at is not None:
            self.timeline.find(self.at)

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.replay)

    @property
    def records(self) -> list[RoundRecord]:
        return self.replay.rounds if self.round is None else [self.replay.record(self.round)]

    def positions(self) -> Iterator[Position]:
        for record in self.records:
            yield from self.timeline.of_round(record)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return names(self.replay.header)

    @property
    def players(self) -> list[str]:
        return list(map(player_text, self.replay.header.players, self.names))

    @cached_property
    def narrator(self) -> Narrator:
        open_hands = range(len(self.names)) if self.seat is None else [self.seat]
        return Narrator(self.replay, self.names, open_hands, with_notes=self.seat is None)

    @property
    def onlooker(self) -> Onlooker:
        return Onlooker(self.timeline, self.seat, with_notes=self.seat is None)
