"""The progress screen. While it is open, it reviews the user's latest rounds."""

from __future__ import annotations

from contextlib import aclosing
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from durak_tui.bots.compiling import will_compile
from durak_tui.files.errors import UserError
from durak_tui.learn.habits import Habit, habits_of, review_own_round
from durak_tui.learn.stats import Stats, stats_of
from durak_tui.render.prose import draw_paragraphs
from durak_tui.render.rating import draw_rating
from durak_tui.replay.timeline import first_index
from durak_tui.review.client import ReviewClient
from durak_tui.storage.library import Library, read_library
from durak_tui.text import progress as words
from durak_tui.text.bots import COMPILING
from durak_tui.text.cards import level_name
from durak_tui.text.language import N_
from durak_tui.text.library import reading_text
from durak_tui.text.plain import sentence
from durak_tui.text.results import match_text
from durak_tui.text.themes import theme_advice
from durak_tui.tui.app import app_of
from durak_tui.tui.common.keys import CHOOSE, Key
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.new_game.draft import even_game
from durak_tui.workers.errors import ChildError

EXAMPLE = Key(
    "enter",
    {"enter": "example"},
    N_("example"),
    N_("see your costliest error of the chosen theme (or click it)"),
)
LESSON = Key("l", {"l": "lesson"}, N_("lesson"), N_("take the lesson on the chosen theme"))
PUZZLES = Key("z", {"z": "puzzles"}, N_("puzzles"), N_("solve puzzles on the chosen theme"))
PLAY = Key("p", {"p": "play"}, N_("play"), N_("play the level that would give you an even game"))
SCROLL = Key(
    "pgup pgdn",
    {"pageup": "scroll_results(-1)", "pagedown": "scroll_results(1)"},
    "",
    N_("scroll the results"),
)
_WIDEST_ROW = 50


class _Themes(OptionList):
    """It leaves the page keys to the results."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("page_up", "page_down")


class ProgressScreen(BaseScreen):
    CSS_PATH = "progress.tcss"
    AUTO_FOCUS = "#themes"
    KEYS = (EXAMPLE, LESSON, PUZZLES, PLAY, CHOOSE, SCROLL)

    def __init__(self) -> None:
        super().__init__()
        self._stats: Stats | None = None
        self._unread = 0
        self._reviewing, self._failure = False, ""
        self._listed: list[Habit] = []
        self._record, self._caption = Static(), Static(id="caption")
        self._results = VerticalScroll(self._record, id="results", classes="pane", can_focus=False)
        self._rating, self._luck = Picture("rating", "pane"), Picture("luck", "pane")
        self._themes = _Themes(id="themes", classes="pane")

    def body(self) -> ComposeResult:
        insights = Vertical(self._rating, self._luck, self._themes, id="insights")
        yield Horizontal(self._results, insights)
        yield self._caption

    def on_screen_resume(self) -> None:
        self._gather()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_node(self)

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    @work(exclusive=True)
    async def _gather(self) -> None:
        self._count(await read_library(self.shell.in_background, self._count))
        assert self._stats
        if fault := self._stats.done.fault:
            self.shell.tell(self.shell.explain(fault), error=True)
        try:
            await self._review(self._stats)
        except ChildError as error:
            self._failure = sentence(self.shell.explain(error))
        self._reviewing = False
        self.redraw()

    def _count(self, library: Library) -> None:
        self._stats, self._unread = stats_of(library.games, app_of(self).settings), library.unread
        self.redraw()

    async def _review(self, stats: Stats) -> None:
        self._reviewing, self._failure = True, ""
        async with aclosing(ReviewClient()) as review_client:
            for played in stats.habits.unreviewed:
                self.redraw()
                await review_own_round(played, review_client)
                habits = await self.shell.in_background(partial(habits_of, stats.games))
                self._stats = stats._replace(habits=habits)

    @property
    def _chosen(self) -> Habit | None:
        return self._listed[self._themes.highlighted or 0] if self._listed else None

    def draw(self) -> None:
        lang, stats = self.lang, self._stats
        self._results.border_title = Content(lang("Rounds: won-lost-drawn"))
        self._results.border_subtitle = Content(reading_text(lang, self._unread))
        self._themes.border_title = Content(lang("What costs you most"))
        if stats is None:
            self._rating.entitle(lang("Rating"))
            self._luck.entitle(lang("Luck and play"))
            return
        # The scroll bar takes a column, and has a blank one before it.
        lines = words.record_lines(lang, stats, self._results.size.width - 2)
        styled = (Content.styled(text, "bold $faint" * heading) for text, heading in lines)
        self._record.update(Content("\n").join(styled))
        self._draw_rating(stats)
        waiting = len(stats.habits.unreviewed) * self._reviewing
        reviewing = lang.plural("reviewing {n} round…", "reviewing {n} rounds…", waiting)
        self._luck.entitle(words.luck_title(lang, stats.habits), reviewing * bool(waiting))
        self._luck.paint(draw_paragraphs, "\n".join(words.luck_lines(lang, stats.habits)))
        self._draw_themes(stats)
        advice = theme_advice(lang, self._chosen.theme) if self._chosen else ""
        delay = lang(COMPILING) if waiting and will_compile() else ""
        self._caption.update(Content(self._failure or delay or advice), layout=False)

    def _draw_rating(self, stats: Stats) -> None:
        title = words.rating_title(self.lang, stats)
        if stats.rating:
            self._rating.entitle(title, match_text(self.lang, stats.level))
            self._rating.paint(draw_rating, stats.history)
        else:
            self._rating.entitle(title)
            self._rating.paint(draw_paragraphs, self.lang(words.HOW_TO_BE_RATED))

    def _draw_themes(self, stats: Stats) -> None:
        """The cursor stays on its theme, once it has been moved."""
        lang, habits, themes = self.lang, stats.habits, self._themes
        chosen = self._chosen.theme if self._chosen and themes.highlighted else None
        self._listed = habits.themes
        at = next((at for at, habit in enumerate(habits.themes) if habit.theme is chosen), 0)
        width = min(themes.size.width - 4, _WIDEST_ROW)
        rows = [
            f"{'▶' if row == at else ' '} {words.habit_text(lang, habit, habits, width)}"
            for row, habit in enumerate(habits.themes)
        ] or [f" {lang('Nothing found so far.')}"]
        if rows != [str(option.prompt) for option in themes.options]:
            themes.set_options(Option(Content(row), disabled=not habits.themes) for row in rows)
            themes.highlighted = at if habits.themes else None

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self.action_example()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("example", "lesson", "puzzles"):
            return self._chosen is not None
        return action != "play" or self._stats is not None

    def label(self, key: Key) -> str:
        if key is PLAY and self._stats:
            level = level_name(self.lang, self._stats.level)
            return self.lang("play {level}").format(level=level)
        return "" if key is CHOOSE else super().label(key)

    def action_example(self) -> None:
        if habit := self._chosen:
            game = habit.example.game
            try:
                replay, record = habit.example.read()
            except UserError as error:
                self.shell.tell(self.shell.explain(error), error=True)
                self._gather()
                return
            index = first_index(record) + habit.offset
            self.go(Route.VIEWER, replay, game.saved.path, index, review=True, seat=game.seat)

    def action_lesson(self) -> None:
        if habit := self._chosen:
            self.go(Route.LESSON_ON, habit.theme)

    def action_puzzles(self) -> None:
        if habit := self._chosen:
            self.go(Route.PUZZLE, habit.theme)

    def action_play(self) -> None:
        if stats := self._stats:
            self.go(Route.GAME, partial(even_game, app_of(self), stats.level))

    def action_scroll_results(self, step: int) -> None:
        self._results.scroll_relative(y=step * (self._results.size.height - 2), animate=False)
