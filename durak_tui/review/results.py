"""The review of a game, which fills in as its questions are answered."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from durak_tui.engine.cards import UNKNOWN
from durak_tui.engine.layout import Deal
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Move, Resign
from durak_tui.engine.round import Round
from durak_tui.engine.series import share
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.replay.timeline import Position, first_index, positions_of
from durak_tui.review.grades import Verdict
from durak_tui.review.messages import Luck, LuckRequest, VerdictRequest

VERSION = 9
"""Goes up whenever a game's verdicts or luck would change, so that stored ones are not used."""


class Account(NamedTuple):
    """One seat's luck and skill, in rounds: 0.1 is a tenth of a round."""

    deal: float | None
    draws: float | None
    lost: float
    """What its errors gave away. The story, the figures and the progress screen all use this."""
    decisions: int
    errors: tuple[int, int, int]
    """Inaccuracies, mistakes and blunders."""
    best: int
    """How many of the decisions were the best move."""
    rounds: int
    """How many rounds the luck is the sum of."""

    @property
    def luck(self) -> float | None:
        return None if self.deal is None or self.draws is None else self.deal + self.draws


def is_graded(before: Round, move: Move) -> bool:
    """Whether `move` was a choice, made from a hand that is known."""
    known = UNKNOWN not in before.hands[move.seat]
    return known and not isinstance(move, Resign) and len(legal_moves(before)) > 1


class Review:
    """Each question is a position: the decision that led to it or, at a deal, that round's luck."""

    def __init__(self, replay: Replay, records: list[RoundRecord], seat: int | None = None) -> None:
        """For one `seat`, only its own decisions are graded and there is no luck."""
        self.replay, self.records, self.seat = replay, records, seat
        self.verdicts: dict[int, Verdict] = {}
        """By the place on the timeline after the move."""
        self.luck: dict[int, Luck] = {}
        """By the round's number."""

    def questions(self, record: RoundRecord) -> Iterator[Position]:
        """Those of a round that have no answer yet."""
        return (each for each in self._all_questions(record) if not self._is_answered(each))

    def _all_questions(self, record: RoundRecord) -> Iterator[Position]:
        for position in positions_of(record):
            move = position.move
            if move is None:
                if self.seat is None and record.end.over and not record.layout.has_unknown:
                    yield position
            elif self.seat in (None, move.seat) and is_graded(position.before, move):
                yield position

    def _is_answered(self, question: Position) -> bool:
        return (
            question.index in self.verdicts if question.move else question.state.number in self.luck
        )

    def request(self, question: Position) -> VerdictRequest | LuckRequest:
        if question.move:
            return VerdictRequest(question.mover_view(), question.move)
        record = question.record
        return LuckRequest(record.start, tuple(record.moves), isinstance(record.layout, Deal))

    def accept(self, question: Position, answer: Any) -> None:
        number = question.state.number
        if question.move:
            self.verdicts[question.index] = answer
        else:
            self.luck[number] = answer

    def of_round(self, record: RoundRecord, seat: int) -> dict[int, Verdict]:
        places = range(first_index(record) + 1, first_index(record) + len(record.moves) + 1)
        return {
            at: verdict
            for at in places
            if (verdict := self.verdicts.get(at)) and verdict.played.move.seat == seat
        }

    def curve(self, record: RoundRecord, seat: int) -> list[float | None]:
        """The seat's chance at each position of a round, as it stood at its own last decision."""
        verdicts = self.of_round(record, seat)
        chance = next((verdict.best.chance for verdict in verdicts.values()), None)
        points = []
        for at in range(first_index(record), first_index(record) + len(record.moves) + 1):
            if at in verdicts:
                chance = verdicts[at].played.chance
            elif at + 1 in verdicts:
                chance = verdicts[at + 1].best.chance
            points.append(chance)
        return [*points[:-1], share(record.end, seat)] if record.end.over else points

    def account(self, records: list[RoundRecord], seat: int) -> Account:
        verdicts = [each for record in records for each in self.of_round(record, seat).values()]
        lucks = [self.luck[r.start.number] for r in records if r.start.number in self.luck]
        grades = [verdict.grade for verdict in verdicts]
        return Account(
            deal=round(sum(luck.deal[seat] for luck in lucks), 4) if lucks else None,
            draws=round(sum(luck.draws[seat] for luck in lucks), 4) if lucks else None,
            lost=round(sum(verdict.loss for verdict in verdicts if verdict.is_error), 4),
            decisions=len(verdicts),
            errors=(grades.count("inaccuracy"), grades.count("mistake"), grades.count("blunder")),
            best=grades.count("best"),
            rounds=len(lucks),
        )
