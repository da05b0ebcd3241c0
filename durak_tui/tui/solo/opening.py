"""Opening a game with the coaches that suit it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast

from durak_tui.match.open_replay import OpenReplay
from durak_tui.protocol.messages import Snapshot
from durak_tui.storage.games import seat_of
from durak_tui.text.errors import warnings
from durak_tui.text.plain import sentence
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play.coach import Coach, Offer
from durak_tui.tui.play.screen import PlayScreen
from durak_tui.tui.progress.result_coach import ResultCoach
from durak_tui.tui.solo.game import SoloGame
from durak_tui.tui.solo.grading import GradingCoach


class DailyCoach(Coach):
    def __init__(self, open_replay: OpenReplay) -> None:
        self._open_replay = open_replay

    def status(self, now: Snapshot) -> str:
        return self.lang("daily deal")

    def offers(self, now: Snapshot) -> Sequence[Offer]:
        ready = now.durak is not None and now.saved is not False
        return [Offer("enter", self.lang("compare with master"), self._compare)] * ready

    def _compare(self) -> None:
        open_replay = self._open_replay
        self.screen.go(Route.DAILY_RESULT, open_replay.replay, open_replay.path, in_place=True)


class ChallengeCoach(Coach):
    """Sets the result of a friend's deal beside theirs."""

    def __init__(self, game: SoloGame) -> None:
        self._game = game

    def banner(self, now: Snapshot, lines: Sequence[str]) -> Sequence[str]:
        from durak_tui.text.results import comparison

        columns = comparison(self.lang, self._game.open_replay.replay)
        return [*lines[:-1], *columns] if columns else lines


def screen_for(open_replay: OpenReplay) -> BaseScreen:
    if open_replay.replay.is_written_down:
        open_replay.close()
        return cast(BaseScreen, Route.WRITING.screen(open_replay.path, open_replay.replay.dealt()))
    header = open_replay.replay.header
    if header.is_puzzle:
        return cast(PlayScreen, Route.SAVED_PUZZLE.screen(open_replay))
    game = SoloGame(open_replay)
    coaches: list[Coach] = [GradingCoach(game)]
    if header.origin:
        coaches.append(ChallengeCoach(game))
    else:
        coaches.append(ResultCoach(lambda: game.open_replay.path))
    if header.is_daily_deal:
        coaches.append(DailyCoach(open_replay))
    return PlayScreen(game, coaches)


def game_screen(make: Callable[[], OpenReplay]) -> BaseScreen:
    """The screen for the game that `make` gives."""
    open_replay = make()
    screen = screen_for(open_replay)
    for warning in warnings(screen.lang, open_replay.replay):
        screen.shell.tell(sentence(warning), error=True)
    return screen


def saved_screen(path: Path) -> BaseScreen:
    if seat := seat_of(path):
        return cast(BaseScreen, Route.BACK_TO_TABLE.screen(seat))
    open_replay = OpenReplay.open(path)
    if open_replay.replay.can_be_run or open_replay.replay.is_written_down:
        return game_screen(lambda: open_replay)
    open_replay.close()  # A seat's own file, from whose end the viewer offers to play on.
    last = max(len(open_replay.timeline) - 1, 0)
    return cast(BaseScreen, Route.VIEWER.screen(open_replay.replay, path, last))
