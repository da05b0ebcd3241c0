"""The part of a game that an export shows."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from durak_tui.present.recorded.presenter import Narrator, ReplayPresenter
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.replay.seedless import part_of
from durak_tui.replay.timeline import Position, Timeline, first_index, positions_of
from durak_tui.replay.tree import Address, Tree, addresses_from
from durak_tui.review.grades import Verdict
from durak_tui.review.results import Review
from durak_tui.review.runner import ReviewRunner
from durak_tui.review.story import Moment, heroes, moments, story
from durak_tui.text.cards import names, player_text
from durak_tui.text.language import Language
from durak_tui.text.log import LogEntry
from durak_tui.text.plain import ASCII
from durak_tui.text.review import account_text, legend, verdict_text
from durak_tui.text.rules import target_text, variant_text
from durak_tui.text.story import StoryPart, story_lines, why_at
from durak_tui.workers.pool import blocking


@dataclass
class Excerpt:
    """With a `seat`, every format leaves out hidden cards, the seed, notes and variations."""

    lang: Language
    replay: Replay
    round: int | None = None
    seat: int | None = None
    at: str | None = None
    ascii: bool = False
    progress: Callable[[Iterable[Any], int, str], Iterable[Any]] = lambda items, _total, _label: (
        items
    )
    """Wraps the steps of a slow export, to show how far it is."""
    review: Review | None = None
    notes: bool = False
    """Whether a seat's own file keeps the notes and the variations."""

    def __post_init__(self) -> None:
        self._whole, self.replay = self.replay, self.replay.dealt()
        if self.round is not None:
            self.replay.record(self.round)
        if self.seat is not None:
            self.replay.check_seat(self.seat)
        if self.at is not None and self.position().record not in self.records:
            raise ReplayFileError(Fault.OUTSIDE_ROUND)

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.replay)

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.timeline)

    def variations(self, position: Position) -> Iterator[Address]:
        """Every position of the variations that start at one of the game's. A seat has none."""
        return addresses_from(Address(position.index), position.annotations * (self.seat is None))

    def as_replay(self) -> Replay:
        """The excerpt as a game of its own. Raises ReplayFileError."""
        return part_of(self._whole, self.round, self.seat, notes=self.notes)

    @property
    def records(self) -> list[RoundRecord]:
        return self.replay.rounds if self.round is None else [self.replay.record(self.round)]

    def position(self) -> Position:
        """The position at `at`, or else the last."""
        if self.at is not None:
            return self.timeline.find(self.at)
        record = self.replay.record(self.round or len(self.replay.rounds))
        return self.timeline[first_index(record) + len(record.moves)]

    def reviewed(self) -> "Excerpt":
        """The same excerpt with its grades, which takes seconds."""
        runner = ReviewRunner(Review(self.replay, self.records, self.seat))
        total = sum(map(runner.waiting, self.records))
        with closing(blocking(runner.steps())) as steps:
            list(self.progress(steps, total, self.lang("Review")))
        return replace(self, review=runner.review)

    def verdict(self, position: Position) -> Verdict | None:
        return self.review.verdicts.get(position.index) if self.review else None

    def stories(self, record: RoundRecord) -> list[list[StoryPart]]:
        """The story of a round for each seat that it is told to, if there is a review."""
        return (
            [
                story_lines(self.lang, story(self.review, record, seat), self.names)
                for seat in heroes(self.review, record)
            ]
            if self.review
            else []
        )

    @cached_property
    def moments(self) -> dict[int, Moment]:
        """The moment that each error belongs to, by the error's place."""
        return {
            place: moment
            for record in self.records
            for seat in range(len(self.names))
            for moment in (moments(self.review, record, seat) if self.review else ())
            for place in moment.places
        }

    def accounts(self, records: list[RoundRecord]) -> list[str]:
        """A line on each seat's luck and skill, if there is a review."""
        unknown = any(record.layout.has_unknown for record in records)
        return [
            account_text(self.lang, name, account)
            for seat, name in enumerate(self.names)
            if self.review and self.seat in (None, seat)
            if (account := self.review.account(records, seat)).decisions or not unknown
        ]

    def entries(self, position: Position, *, with_hands: bool = True) -> list[LogEntry]:
        """The log's lines for a position, with those of the review."""
        narrator = self.narrator if with_hands else self.narrator._replace(open_hands=())
        entries = narrator.entries(position)
        if verdict := self.verdict(position):
            at = [entry.kind for entry in entries].index("move") + 1
            moment = self.moments.get(position.index)
            why = why_at(self.lang, moment, position.index) if moment else None
            told = verdict_text(self.lang, verdict, why)
            entries.insert(at, LogEntry("error" if verdict.is_error else "grade", told))
        record = position.record
        if self.review and position.offset == len(record.moves):
            entries += [LogEntry("aside", line) for line in self.accounts([record])]
            if record is self.records[-1]:
                whole = self.accounts(self.records) * (len(self.records) > 1)
                entries += [LogEntry("round", self.lang("Series"))] * bool(whole)
                entries += [LogEntry("aside", line) for line in (*whole, legend(self.lang))]
        return entries

    def as_text(self, lines: Iterable[str]) -> bytes:
        text = "".join(f"{line}\n" for line in lines)
        return (text.translate(ASCII) if self.ascii else text).encode()

    @property
    def title(self) -> str:
        return f"{self.lang('Durak')}: {', '.join(self.players)}"

    @property
    def about(self) -> str:
        header = self.replay.header
        facts = (
            variant_text(self.lang, header.rules),
            target_text(self.lang, header.rules),
            str(header.date or ""),
        )
        return " · ".join(filter(None, [*facts, self.lang("assisted") * header.assisted]))

    def positions(self) -> Iterator[Position]:
        for record in self.records:
            yield from positions_of(record)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return names(self.lang, self.replay.header)

    @property
    def players(self) -> list[str]:
        return list(map(partial(player_text, self.lang), self.replay.header.players, self.names))

    @cached_property
    def narrator(self) -> Narrator:
        open_hands = range(len(self.names)) if self.seat is None else [self.seat]
        return Narrator(
            self.lang, self.replay, self.names, open_hands, with_notes=self.seat is None
        )

    @property
    def presenter(self) -> ReplayPresenter:
        return ReplayPresenter(self.lang, self.timeline, self.seat, with_notes=self.seat is None)
