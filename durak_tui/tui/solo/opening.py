"""Opening a game with the coaches that suit it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast

from durak_tui.home.folder import seat_of
from durak_tui.play.session import Session
from durak_tui.table.messages import Snapshot
from durak_tui.text.errors import warnings
from durak_tui.text.plain import sentence
from durak_tui.tui.common.page import Page
from durak_tui.tui.common.places import Place
from durak_tui.tui.daily.coach import DailyCoach
from durak_tui.tui.progress.standing import StandingCoach
from durak_tui.tui.solo.game import SoloGame
from durak_tui.tui.table.coach import Coach
from durak_tui.tui.table.screen import TableScreen


class ChallengeCoach(Coach):
    """Sets the result of a friend's deal beside theirs."""

    def __init__(self, game: SoloGame) -> None:
        self._game = game

    def banner(self, now: Snapshot, lines: Sequence[str]) -> Sequence[str]:
        from durak_tui.text.challenge import comparison

        columns = comparison(self.lang, self._game.session.replay)
        return [*lines[:-1], *columns] if columns else lines


def screen_for(session: Session) -> TableScreen:
    header = session.replay.header
    if header.is_puzzle:
        return cast(TableScreen, Place.SAVED_PUZZLE.screen(session))
    game = SoloGame(session)
    coaches: list[Coach] = []
    if header.origin:
        coaches.append(ChallengeCoach(game))
    else:
        coaches.append(StandingCoach(lambda: game.session.path))
    if header.is_daily_deal:
        coaches.append(DailyCoach(session))
    return TableScreen(game, coaches)


def game_screen(make: Callable[[], Session]) -> TableScreen:
    """The screen for the session that `make` gives."""
    session = make()
    screen = screen_for(session)
    for warning in warnings(screen.lang, session.replay):
        screen.shell.tell(sentence(warning), error=True)
    return screen


def saved_screen(path: Path) -> Page:
    if seat := seat_of(path):
        return cast(Page, Place.BACK_TO_TABLE.screen(seat))
    return game_screen(lambda: Session.open(path))
