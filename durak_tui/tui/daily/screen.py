"""Today's deal: the way to its game, and its result beside `master`'s."""

from __future__ import annotations

import datetime
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import cast

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList, Static

from durak_tui.bots.compiling import will_compile
from durak_tui.bots.levels import DEFAULT_LEVEL
from durak_tui.learn.daily import DailyResult, attempt_at, is_first_try, is_played, played_by_master
from durak_tui.learn.stats import stats_of
from durak_tui.learn.streak import days_played
from durak_tui.match.new_series import daily_series
from durak_tui.render.daily import draw_comparison, draw_streak
from durak_tui.replay.record import Replay
from durak_tui.review.runner import review_round
from durak_tui.storage.games import save_new
from durak_tui.storage.library import read_library
from durak_tui.storage.played import played_of
from durak_tui.storage.settings import Settings
from durak_tui.text import daily as words
from durak_tui.text.bots import COMPILING
from durak_tui.text.language import N_
from durak_tui.text.plain import sentence
from durak_tui.tui.app import app_of
from durak_tui.tui.common.keys import CHOOSE, OPEN, Key
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.new_game.draft import even_game
from durak_tui.workers.bot_client import BotClient
from durak_tui.workers.errors import ChildError

WAYS = (
    Key("c", {"c": "copy"}, "", N_("Copy the result")),
    Key("r", {"r": "review"}, "", N_("Review your round")),
    Key("m", {"m": "watch"}, "", N_("Watch master's round")),
    Key("z", {"z": "puzzles"}, "", N_("Solve puzzles")),
    Key("p", {"p": "play"}, "", N_("Play a game")),
)
_COPIED = N_("Copied, if your terminal allows it. If not, select it with Shift and the mouse.")


class DailyScreen(BaseScreen):
    CSS_PATH = "daily.tcss"
    KEYS = (CHOOSE, OPEN, *WAYS)

    def __init__(self, replay: Replay, path: Path | None) -> None:
        super().__init__()
        self._result, self._path = (
            DailyResult(replay, helped=1 in played_of(replay.header).helped),
            path,
        )
        self._level, self._failure = DEFAULT_LEVEL, ""
        self._comparison, self._streak = Picture("comparison", "pane"), Picture("streak", "pane")
        self._ways = OptionList(*[""] * len(WAYS), id="ways", classes="pane")
        self._pasted, self._caption = Static(id="pasted"), Static(id="caption")

    def body(self) -> ComposeResult:
        yield Horizontal(self._comparison, self._ways, id="top")
        yield self._streak
        yield self._pasted
        yield self._caption

    def on_mount(self) -> None:
        self._look_back()
        self._compare()

    def _learn(self, **facts: object) -> None:
        self._result = self._result._replace(**facts)  # type: ignore[arg-type]
        self.redraw()

    @work
    async def _look_back(self) -> None:
        app = app_of(self)
        saved = (await read_library(app.in_background)).games
        stats = await app.in_background(lambda: stats_of(saved, app.settings))
        self._level = stats.level
        first = is_first_try(stats.games, self._result.replay)
        self._learn(streak=stats.daily, days=days_played(stats.games), first_try=first)

    @work
    async def _compare(self) -> None:
        replay, seat = self._result.replay, self._result.seat
        try:
            async with aclosing(BotClient(on_screen=True)) as bot_client:
                self._learn(masters=await played_by_master(replay.header, bot_client))
            self._learn(review=await review_round(replay, replay.rounds[0], seat))
        except ChildError as error:
            self._failure = sentence(self.shell.explain(error))
            self.redraw()

    @property
    def _text(self) -> str:
        return words.pasted(self.lang, self._result, plain=app_of(self).ascii_only)

    def draw(self) -> None:
        lang, result = self.lang, self._result
        self._comparison.entitle(words.title(lang, result))
        self._comparison.paint(draw_comparison, result)
        self._streak.entitle(words.streak_title(lang, result.streak))
        self._streak.paint(draw_streak, result, datetime.date.today())
        self._ways.border_title = Content(lang("What next"))
        for at, key in enumerate(WAYS):
            mark = "▶" if at == (self._ways.highlighted or 0) else " "
            prompt = Content.assemble(
                mark, " ", (key.shown, "bold $primary"), " ", lang(key.meaning)
            )
            if prompt != self._ways.options[at].prompt:
                self._ways.replace_option_prompt_at_index(at, prompt)
        self._pasted.border_title = Content(lang("To paste in a chat: it gives no card away"))
        self._pasted.update(Content(self._text), layout=False)
        self._caption.update(Content(self._failure or self._state()), layout=False)

    def _state(self) -> str:
        if self._result.review:
            return words.legend(self.lang, plain=app_of(self).ascii_only)
        return self.lang(COMPILING) if will_compile() else self.lang("Comparing with master…")

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self.run_action(WAYS[event.option_index].action)

    def _is_ready(self, wanted: object) -> bool:
        if not wanted:
            self.shell.tell(self._failure or self.lang("Comparing with master…"))
        return bool(wanted)

    def action_copy(self) -> None:
        if self._is_ready(self._result.review or self._failure):
            self.app.copy_to_clipboard(self._text)
            self.app.clear_notifications()
            self.shell.tell(self.lang(_COPIED))

    def action_review(self) -> None:
        result = self._result
        self.go(Route.VIEWER, result.replay, self._path, review=True, seat=result.seat)

    def action_watch(self) -> None:
        if self._is_ready(self._result.masters):
            self.go(Route.VIEWER, self._result.masters)

    def action_puzzles(self) -> None:
        self.go(Route.PUZZLE, at_once=True, in_place=True)

    def action_play(self) -> None:
        self.go(Route.GAME, partial(even_game, app_of(self), self._level), in_place=True)


def todays_deal(settings: Settings) -> BaseScreen:
    fresh = daily_series(settings.name)
    found = attempt_at(fresh.header.seed, settings)
    if found is None:
        return cast(BaseScreen, Route.GAME.screen(lambda: save_new(fresh)))
    replay, path = found
    if is_played(replay):
        return cast(BaseScreen, Route.DAILY_RESULT.screen(replay, path))
    return cast(BaseScreen, Route.SAVED_GAME.screen(path))
