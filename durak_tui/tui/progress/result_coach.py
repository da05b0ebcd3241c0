"""What the end of a round says of the user's rating, or of their score against friends."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from durak_tui.engine.events import RoundEnded
from durak_tui.engine.rules import Rules
from durak_tui.present.scene import PromptBar
from durak_tui.protocol.messages import Snapshot, Update
from durak_tui.text.cards import level_name
from durak_tui.tui.app import app_of
from durak_tui.tui.common.routes import Route
from durak_tui.tui.play.coach import Coach, Offer

if TYPE_CHECKING:
    from durak_tui.learn.stats import RoundResult


class ResultCoach(Coach):
    """It loads its code only at the end of a round, so that games start no later for it."""

    def __init__(self, path: Callable[[], Path | None]) -> None:
        """`path` gives the file that holds the round by the time that its end is shown."""
        self._path = path
        self._result: RoundResult | None = None
        self._line, self._advice = "", ""

    def watch(self, update: Update) -> None:
        now = update.now
        if now.durak is None:
            if self._line or self._result:
                self.screen.workers.cancel_group(self.screen, "result")
            self._result, self._line, self._advice = None, "", ""
        elif any(isinstance(event, RoundEnded) for event in update.events):
            crowd_of_bots = len(now.people) < 2 < len(now.players)
            if (path := self._path()) and not (now.watching or crowd_of_bots):
                self._line = "…"  # It keeps the line's place, so that the banner does not jump.
                look_up = partial(self._look_up, path)
                self.screen.run_worker(look_up, group="result", exclusive=True)  # type: ignore[arg-type]

    async def _look_up(self, path: Path) -> None:
        from durak_tui.learn.stats import result_after
        from durak_tui.storage.library import read_library
        from durak_tui.text.results import advice_text, result_text

        app = app_of(self.screen)
        games = (await read_library(app.in_background)).games
        result = await app.in_background(lambda: result_after(path, games, app.settings))
        self._result = result
        self._line = result_text(self.lang, result) if result else ""
        self._advice = advice_text(self.lang, result) if result else ""
        self.screen.redraw()

    def banner(self, now: Snapshot, lines: Sequence[str]) -> Sequence[str]:
        return [*lines, self._line]

    def prompt_bar(self, now: Snapshot, prompt_bar: PromptBar) -> PromptBar:
        return prompt_bar._replace(notice=prompt_bar.notice or self._advice)

    def offers(self, now: Snapshot) -> Sequence[Offer]:
        result = self._result
        level = result.better_match if result and now.finished else None
        if not (result and level) or result.game.summary.header.is_daily:
            return ()
        label = self.lang("play {level}").format(level=level_name(self.lang, level))
        return [Offer("p", label, partial(self._play, level, now.view.rules))]

    def _play(self, level: str, rules: Rules) -> None:
        from durak_tui.tui.new_game.draft import even_game

        start = partial(even_game, app_of(self.screen), level, rules)
        self.screen.go(Route.GAME, start, in_place=True)
