"""What the reviews of the user's latest rounds add up to: luck, play, and the dearest themes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from durak_tui.learn.own_games import OwnGame
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.reader import read_file
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.review.cache import BRIEFS, Slip
from durak_tui.review.client import ReviewClient
from durak_tui.review.runner import review_round
from durak_tui.review.themes import Theme
from durak_tui.storage.played import RoundSummary, round_key

LATEST_ROUNDS = 50
"""Older rounds say little of how somebody plays now."""


class OwnRound(NamedTuple):
    game: OwnGame
    played: RoundSummary

    def read(self) -> tuple[Replay, RoundRecord]:
        """The game and the round. Raises ReplayFileError if the file no longer holds them."""
        path = self.game.saved.path
        replay = read_file(path)
        for record in replay.rounds[self.played.number - 1 : self.played.number]:
            if round_key(record) == self.played.key:
                return replay, record
        raise ReplayFileError(Fault.CHANGED, source=str(path))


class Habit(NamedTuple):
    """A theme's cost in rounds, and its dearest slip as an example."""

    theme: Theme
    loss: float
    times: int
    example: OwnRound
    offset: int

    @property
    def place(self) -> str:
        """Where the example is in its file, as ROUND:MOVE."""
        return f"{self.example.played.number}:{self.offset}"


class Habits(NamedTuple):
    reviewed: int
    luck: float
    lost: float
    themes: list[Habit]
    """The dearest first."""
    unreviewed: list[OwnRound]


def own_rounds(games: Sequence[OwnGame]) -> Iterator[OwnRound]:
    """The user's finished rounds, the latest first. A copy of one is left out."""
    seen = set()
    for game in reversed(games):
        for played in reversed(game.summary.rounds):
            if played.key not in seen:
                seen.add(played.key)
                yield OwnRound(game, played)


def habits_of(games: Sequence[OwnGame], rounds: int = LATEST_ROUNDS) -> Habits:
    latest = list(islice(own_rounds(games), rounds))
    briefs = BRIEFS.some(each.played.key for each in latest)
    luck = lost = 0.0
    slips, unreviewed = dict[Theme, list[tuple[Slip, OwnRound]]](), []
    for each in latest:
        brief = briefs.get(each.played.key, {}).get(each.game.seat)
        if brief is None or brief.luck is None:
            unreviewed.append(each)
            continue
        luck, lost = luck + brief.luck, lost + brief.lost
        for slip in brief.slips:
            if slip.theme:
                slips.setdefault(slip.theme, []).append((slip, each))
    themes = sorted((_habit(*pair) for pair in slips.items()), key=lambda habit: -habit.loss)
    return Habits(len(latest) - len(unreviewed), luck, lost, themes, unreviewed)


def _habit(theme: Theme, slips: list[tuple[Slip, OwnRound]]) -> Habit:
    dearest, example = max(slips, key=lambda pair: pair[0].worst)
    return Habit(theme, sum(slip.loss for slip, _in in slips), len(slips), example, dearest.offset)


async def review_own_round(own: OwnRound, review_client: ReviewClient) -> None:
    """A round whose file has been changed or removed is passed over. Raises ChildError."""
    with suppress(ReplayFileError):
        await review_round(*own.read(), own.game.seat, [review_client])
