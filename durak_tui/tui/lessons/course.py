"""The course: its lessons, which of them are done, and the words of the chosen one."""

from __future__ import annotations

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList

from durak_tui.learn.lesson import LEARNER, lesson_on
from durak_tui.learn.progress_file import load_done
from durak_tui.present.recorded.presenter import ReplayPresenter
from durak_tui.present.scene import Buttons, PromptBar
from durak_tui.render.hand import draw_hand
from durak_tui.render.sheet import Part
from durak_tui.render.table import draw_table
from durak_tui.replay.timeline import Timeline
from durak_tui.review.themes import Theme
from durak_tui.text.cards import localised
from durak_tui.text.language import N_
from durak_tui.text.themes import theme_advice, theme_name
from durak_tui.tui.common.keys import CHOOSE, Key
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.common.sheet import Sheet
from durak_tui.tui.lessons.exercise import exercise_game, exercise_table
from durak_tui.tui.lessons.first_round import FIRST_ROUND, mark_done

START = Key("enter", {"enter": "start"}, N_("start"), N_("start the chosen lesson"))
PLAY = Key("p", {"p": "play"}, N_("play a game"), N_("try what you have learnt in a new game"))
PUZZLES = Key("z", {"z": "puzzles"}, N_("puzzles"), N_("practise this idea on puzzles"))
_LESSONS: tuple[Theme | None, ...] = (None, *Theme)
"""None stands for the guided first round."""


class _Contents(OptionList):
    def on_click(self, event: events.Click) -> None:
        """The first click only turns to a lesson, so that it is read before it is begun."""
        if (at := event.style.meta.get("option")) not in (None, self.highlighted):
            event.prevent_default()
            self.highlighted = at
            self.screen.shell.repeats.moved_on()  # type: ignore[attr-defined]


class CourseScreen(BaseScreen):
    CSS_PATH = "course.tcss"
    KEYS = (CHOOSE, START, PUZZLES, PLAY)

    def __init__(self, only: Theme | None = None) -> None:
        """If it was opened for `only` one lesson, it closes when that is done."""
        super().__init__()
        self._only = only
        self._done: frozenset[str] = frozenset()
        self._just_done: Theme | None = None
        self._contents = _Contents(*[""] * len(_LESSONS), id="contents", classes="pane")
        self._text = Sheet("lesson")
        self._table, self._hand = Picture("preview", "pane felt"), Picture("held", "pane felt")

    @classmethod
    def at(cls, theme: Theme) -> CourseScreen:
        return cls(only=theme)

    def body(self) -> ComposeResult:
        yield Horizontal(self._contents, Vertical(self._text, self._table, self._hand))

    def on_mount(self) -> None:
        done = load_done()
        self._done = done.lessons
        if done.fault:
            self.shell.tell(self.shell.explain(done.fault), error=True)
        self._contents.highlighted = _LESSONS.index(self._only or self._next_after(0))

    def _next_after(self, at: int) -> Theme:
        """The first lesson past row `at` that is not done, going round, or else just the next."""
        themes: list[Theme] = list(Theme)[at:] + list(Theme)[:at]
        return next((theme for theme in themes if theme not in self._done), themes[0])

    @property
    def _chosen(self) -> Theme | None:
        return _LESSONS[self._contents.highlighted or 0]

    def _title(self, theme: Theme | None) -> str:
        return theme_name(self.lang, theme) if theme else self.lang("Your first round")

    def draw(self) -> None:
        lang, contents, theme = self.lang, self._contents, self._chosen
        for at, each in enumerate(_LESSONS):
            tick = ("✓" if (each or FIRST_ROUND) in self._done else " ", "bold $primary")
            cursor = "▶" if each is theme else " "
            prompt = Content.assemble(cursor, tick, f" {at or '':2} {self._title(each)}")
            if prompt != contents.options[at].prompt:
                contents.replace_option_prompt_at_index(at, prompt)
        count = lang("{done} of {total} done").format(done=self._count, total=len(Theme))
        contents.border_title, contents.border_subtitle = Content(lang("Course")), Content(count)
        self._text.entitle(self._title(theme))
        self._text.show(theme, self._parts(theme))
        self._text.offer(self._buttons(theme))
        self._preview(theme)

    @property
    def _count(self) -> int:
        return len(self._done.intersection(Theme))

    def _parts(self, theme: Theme | None) -> list[Part]:
        lang, news = self.lang, []
        if self._count == len(Theme) and self._just_done:
            told = lang("That was the last lesson. Now play, and press r after each round.")
            news = [Part(text=told, tone="accent", margin="✓ ")]
        elif self._just_done:
            told = lang("Done: {name}. Here is the next lesson.")
            told = told.format(name=self._title(self._just_done))
            news = [Part(text=told, tone="accent", margin="✓ ")]
        if not theme:
            about = lang(
                "A short round with a guide, who says what to play and why. It teaches the rules: "
                "start here if you have never played Durak."
            )
            return [*news, Part(text=about)]
        lesson = lesson_on(theme)
        count = lang.plural(
            "{n} position to solve.", "{n} positions to solve.", len(lesson.exercises)
        )
        return [
            *news,
            Part(text=theme_advice(lang, theme), tone="strong"),
            Part(text=localised(lang, lang(lesson.text))),
            Part(text=count, tone="faint"),
        ]

    def _buttons(self, theme: Theme | None) -> Buttons:
        lang, done = self.lang, (theme or FIRST_ROUND) in self._done
        start = (lang("Do it again") if done else lang("Start"), "start")
        others = ((lang("Puzzles"), "puzzles"), (lang("Play a game"), "play"))
        return (start, *(button for button in others if self.check_action(button[1], ())))

    def _preview(self, theme: Theme | None) -> None:
        """The first position, for a window with the room."""
        self.set_class(theme is None, "bare")
        if theme and self.has_class("tall"):
            lang, exercise = self.lang, lesson_on(theme).exercises[0]
            timeline = Timeline(exercise_game(lang, exercise, self.shell.settings.name))
            scene = ReplayPresenter(lang, timeline, LEARNER).scene(timeline[-1])
            self._table.paint(draw_table, scene, PromptBar(localised(lang, lang(exercise.task))))
            self._hand.paint(draw_hand, scene.near, scene.trump)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "puzzles":
            return self._chosen is not None
        return action != "play" or not self._only

    def on_resize(self) -> None:
        self.call_later(self.redraw)

    def on_screen_resume(self) -> None:
        self._done |= load_done().lessons
        if self._only and self._just_done is self._only and self.is_active:
            self.shell.tell(self.lang("Lesson done: {name}").format(name=self._title(self._only)))
            self.action_back()

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self.action_start()

    def on_key(self, event: events.Key) -> None:
        self._just_done = None

    def action_start(self) -> None:
        name, self._just_done = self.shell.settings.name, None
        if not (theme := self._chosen):
            self.go(Route.LESSON, name, in_place=not self._only)
        elif self.is_active:
            table = exercise_table(self.lang, theme, name, partial(self._finished, theme))
            self.app.push_screen(table)

    def _finished(self, theme: Theme) -> None:
        mark_done(self.shell, theme)
        self._done, self._just_done = self._done | {theme}, theme
        self._contents.highlighted = _LESSONS.index(self._next_after(_LESSONS.index(theme)))

    def action_puzzles(self) -> None:
        self.go(Route.PUZZLE, self._chosen)

    def action_play(self) -> None:
        self.go(Route.NEW_GAME, in_place=True)
