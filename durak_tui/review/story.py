"""The story of a round for one seat: what decided it, the moments that mattered, a good move."""

from collections import defaultdict
from enum import StrEnum, auto
from typing import NamedTuple

from durak_tui.bots.baselines import greedy
from durak_tui.engine.cards import UNKNOWN, Cards
from durak_tui.engine.moves import Attack, Take, cards_of
from durak_tui.engine.series import share
from durak_tui.replay.record import RoundRecord
from durak_tui.replay.timeline import Position, positions_of
from durak_tui.review.grades import Verdict, is_clearly_worse
from durak_tui.review.messages import Option
from durak_tui.review.results import Account, Review
from durak_tui.review.themes import Theme

_QUEEN = 12
MUCH = 0.1
"""Luck, or a sum of errors, of less than this share of a round did not decide it."""


class Defence(NamedTuple):
    """What beating off an attack cost."""

    trumps: Cards
    high: Cards
    """The queens, kings and aces of other suits, the lowest first."""


class Moment(NamedTuple):
    """A seat's errors in one bout that come from one idea."""

    theme: Theme | None
    positions: tuple[Position, ...]
    """Each just after its move."""
    verdicts: tuple[Verdict, ...]
    defence: Defence | None
    """Where the seat should have taken more than once, and spent good cards instead."""

    @property
    def seat(self) -> int:
        return self.verdict.played.move.seat

    @property
    def places(self) -> tuple[int, ...]:
        return tuple(position.index for position in self.positions)

    @property
    def position(self) -> Position:
        return self.positions[self.verdicts.index(self.verdict)]

    @property
    def place(self) -> int:
        return self.position.index

    @property
    def verdict(self) -> Verdict:
        """The error that stands for all: the costliest, or the first chance to take early."""
        explained = [verdict for verdict in self.verdicts if verdict.reason] or self.verdicts
        if self.theme is Theme.TAKING_EARLY:
            return explained[0]
        return max(explained, key=lambda verdict: verdict.loss)

    @property
    def loss(self) -> float:
        return sum(verdict.loss for verdict in self.verdicts)


class Praise(NamedTuple):
    """A move that was no error, and one that was clearly `worse`."""

    position: Position
    verdict: Verdict
    worse: Option


class RoundCause(StrEnum):
    PLAY = auto()
    """The losers' errors."""
    CARDS = auto()
    BOTH = auto()
    NEITHER = auto()
    UNKNOWN = auto()
    """Luck has not been measured, or nobody lost."""


class Story(NamedTuple):
    seat: int
    result: float | None
    """The seat's share of the round, once it is over."""
    cause: RoundCause
    moments: tuple[Moment, ...]
    """The two costliest, the worse first, and a third if it too cost much."""
    praise: Praise | None
    account: Account


def heroes(review: Review, record: RoundRecord) -> list[int]:
    """The seats whose story is told: the one under review, the people, or else the durak.

    Those whose first hands are known come before the rest.
    """
    if review.seat is not None:
        return [review.seat]
    seats = review.replay.header.people or record.end.durak or [0]
    known = [at for at, hand in enumerate(record.layout.hands) if UNKNOWN not in hand]
    return [seat for seat in seats if seat in known] or known or list(seats)


def story(review: Review, record: RoundRecord, seat: int) -> Story:
    """As far as the review has come."""
    found = sorted(moments(review, record, seat), key=_weight, reverse=True)
    return Story(
        seat,
        share(record.end, seat) if record.end.over else None,
        _cause(review, record, seat),
        (*found[:2], *(third for third in found[2:3] if third.loss >= MUCH)),
        _praise(review, record, seat, {each.positions[0].before.bout for each in found}),
        review.account([record], seat),
    )


def _weight(moment: Moment) -> float:
    """One that teaches nothing counts for half."""
    return moment.loss if moment.theme else moment.loss / 2


def moments(review: Review, record: RoundRecord, seat: int) -> list[Moment]:
    """Every error of the seat, with those that repeat an idea through a bout taken together."""
    verdicts, groups = review.of_round(record, seat), defaultdict(list)
    ends = {}
    for position in positions_of(record):
        bout = position.before.bout
        if position.ends_bout or position.state.over:
            ends[bout] = position
        if (verdict := verdicts.get(position.index)) and verdict.is_error:
            groups[bout, _idea(verdict) or position.index].append(position)
    return [
        _moment(positions, [verdicts[each.index] for each in positions], ends.get(bout))
        for (bout, _), positions in groups.items()
    ]


def _idea(verdict: Verdict) -> Theme | None:
    """Going on with a defence is one idea, whichever card each step of it wastes."""
    return Theme.TAKING_EARLY if isinstance(verdict.best.move, Take) else verdict.theme


def _moment(positions: list[Position], verdicts: list[Verdict], end: Position | None) -> Moment:
    theme = verdicts[0].theme if len(verdicts) == 1 else _idea(verdicts[0])
    bout = end.state.last_bout if end and end.ends_bout else None
    defence, before = None, positions[0].before
    if theme is Theme.TAKING_EARLY and len(verdicts) > 1 and bout and not bout.taken:
        spent = sorted(cover for _, cover in bout.table if cover)
        trumps = tuple(card for card in spent if card.suit is before.trump)
        high = tuple(card for card in spent if card not in trumps and card.rank >= _QUEEN)
        if bout.defender == before.to_move and len(trumps + high) > 1:
            defence = Defence(trumps, high)
    return Moment(theme, tuple(positions), tuple(verdicts), defence)


def _cause(review: Review, record: RoundRecord, seat: int) -> RoundCause:
    losers, luck = record.end.durak, review.account([record], seat).luck
    if not losers or luck is None:
        return RoundCause.UNKNOWN
    cards = -luck if seat in losers else luck
    play = sum(review.account([record], loser).lost for loser in losers)
    if max(cards, play) < MUCH:
        return RoundCause.NEITHER
    if min(cards, play) >= max(MUCH, max(cards, play) / 2):
        return RoundCause.BOTH
    return RoundCause.PLAY if play > cards else RoundCause.CARDS


def _praise(review: Review, record: RoundRecord, seat: int, spoilt: set[int]) -> Praise | None:
    """The move that gained most.

    One with a reason comes first, then one outside the `spoilt` bouts, then one that took some
    thought: more than playing the cheapest card, or than not throwing a trump away.
    """

    def merit(praise: Praise) -> tuple[bool, bool, int, float]:
        position, verdict, worse = praise
        trump, attack = position.before.trump, isinstance(worse.move, Attack)
        wasteful = attack and any(card.suit is trump for card in cards_of(worse.move))
        return (
            verdict.reason is not None,
            position.before.bout not in spoilt,
            (position.move != greedy(position.mover_view())) - 2 * wasteful,
            verdict.played.chance - worse.chance,
        )

    verdicts = review.of_round(record, seat)
    found = [
        Praise(position, verdict, worse)
        for position in positions_of(record)
        if (verdict := verdicts.get(position.index)) and (worse := _avoided(verdict))
    ]
    return max(found, key=merit, default=None)


def _avoided(verdict: Verdict) -> Option | None:
    """The error that a good move's reason speaks of, or else the least of those that it avoided."""
    if verdict.is_error:
        return None
    if verdict.reason:
        return next(each for each in verdict.options if each.move == verdict.reason.worse)
    return next((each for each in verdict.options if is_clearly_worse(each, verdict.played)), None)
