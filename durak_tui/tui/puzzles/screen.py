"""The choice of puzzles. It stays under each one's table, and goes on searching for the next."""

from __future__ import annotations

from collections.abc import Callable

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList, Static

from durak_tui.analysis.analyst import Analyst
from durak_tui.analysis.messages import Puzzle, SeededPuzzle
from durak_tui.analysis.themes import Theme
from durak_tui.bots.compiling import will_compile
from durak_tui.files.errors import UserError
from durak_tui.home.folder import save_new
from durak_tui.play.failures import ChildError
from durak_tui.play.session import Session
from durak_tui.progress.library import Library
from durak_tui.progress.reading import read_library
from durak_tui.progress.sitting import Blend, Diet, Sitting
from durak_tui.render.prose import draw_paragraphs
from durak_tui.replay.record import Replay
from durak_tui.text import puzzles as words
from durak_tui.text.bots import COMPILING
from durak_tui.text.language import N_
from durak_tui.text.plain import clean, sentence
from durak_tui.tui.app import app_of
from durak_tui.tui.common.keys import CHOOSE, Key
from durak_tui.tui.common.page import Page
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.puzzles.coach import Task
from durak_tui.tui.puzzles.tables import table_for

START = Key("enter", {"enter": ""}, N_("start"), N_("solve puzzles of the chosen kind"))
DIETS: tuple[Diet, ...] = (*Blend, *Theme)
_ROW_WIDTH = 37


class PuzzlesScreen(Page):
    """It is the `Setter` of its puzzles."""

    CSS_PATH = "puzzles.tcss"
    KEYS = (CHOOSE, START)

    def __init__(
        self,
        theme: Theme | None = None,
        *,
        at_once: bool = False,
        seed: str | None = None,
        save_first: Callable[[Replay], Session] = save_new,
    ) -> None:
        """A `theme` is begun at once. With a `seed`, the first puzzle is that seed's endgame."""
        super().__init__()
        self.analyst = Analyst()
        self._diet: Diet = theme or Blend.MIXED
        self._wanted = bool(theme or at_once or seed)
        """Whether the user is waiting for a puzzle."""
        self._seed, self._save = seed, save_first
        self._seeded: Puzzle | None = None
        self._sitting: Sitting | None = None
        self._failure = ""
        self._searching = False
        rows = [*[""] * len(Blend), None, *[""] * len(Theme)]
        self._diets = OptionList(*rows, id="diets", classes="pane")
        self._about, self._caption = Picture("about", "pane"), Static(id="caption")

    def body(self) -> ComposeResult:
        yield Horizontal(self._diets, self._about)
        yield self._caption

    def on_mount(self) -> None:
        self._diets.highlighted = DIETS.index(self._diet)
        self._read()

    async def on_unmount(self) -> None:
        await self.analyst.aclose()

    def on_screen_resume(self) -> None:
        self._serve()

    @work(group="read")
    async def _read(self) -> None:
        self._found(await read_library(self.shell.in_background, self._found))

    def _found(self, library: Library) -> None:
        if self._sitting:
            self._sitting.use_library(library.games)
        else:
            self._sitting = Sitting(library.games, app_of(self).settings)
            if self._sitting.fault:
                self.shell.tell(self.shell.explain(self._sitting.fault), error=True)
        self._search()

    def _search(self) -> None:
        """Search in the background, unless that is going on already."""
        if self._sitting and not self._searching:
            self._searching, self._failure = True, ""
            self._keep_searching(self._sitting)

    @work(group="search")
    async def _keep_searching(self, sitting: Sitting) -> None:
        try:
            if self._seed:
                (self._seeded,) = await self.analyst.puzzles(SeededPuzzle(self._seed))
                self._seed = None
            while True:
                self._serve()
                if not await sitting.search(self._diet, self.analyst):
                    break
        except ChildError as error:
            self._failure, self._wanted = sentence(self.shell.explain(error)), False
        self._searching = False
        self._serve()

    def _serve(self) -> None:
        """Open the puzzle that the user is waiting for, if it is ready."""
        if self._wanted and self.is_active and (table := self._next_table()):
            self.app.push_screen(table)
        self.redraw()

    def _next_table(self) -> Page | None:
        sitting = self._sitting
        if sitting is None or self._seed:
            return None
        puzzle, self._seeded = self._seeded or sitting.take(self._diet), None
        if puzzle is None:
            self._wanted = self._diet is not Blend.OWN or sitting.unsearched > 0
            return None
        save, self._save, self._wanted = self._save, save_new, False
        try:
            return table_for(Task(puzzle, self), self.shell.settings.name, save)
        except UserError as error:
            self.shell.tell(self.shell.explain(error), error=True)
            return None

    def go_on(self, page: Page) -> None:
        if page.is_active:
            if table := self._next_table():
                self.app.switch_screen(table)
            else:
                page.dismiss()
            self._search()

    def note(self, puzzle: Puzzle, solved: bool) -> str:
        assert self._sitting
        before = self._sitting.level
        try:
            if kept := self._sitting.note(puzzle, solved):
                told = self.lang("The damaged record of your progress was kept as {path}")
                self.shell.tell(told.format(path=clean(str(kept))))
        except UserError as error:
            self.shell.tell(self.shell.explain(error), error=True)
        self._search()
        return words.remark(self.lang, self._sitting, puzzle, before)

    def draw(self) -> None:
        lang, sitting = self.lang, self._sitting
        self._diets.border_title = Content(lang("Puzzles"))
        for at, diet in enumerate(DIETS):
            mark = "▶" if diet is self._diet else " "
            prompt = Content(f"{mark} {words.diet_row(lang, diet, sitting, _ROW_WIDTH)}")
            if prompt != self._diets.options[at].prompt:
                self._diets.replace_option_prompt_at_index(at, prompt)
        if sitting:
            self._about.entitle(words.level_text(lang, sitting.level))
            self._about.paint(draw_paragraphs, words.about(lang, self._diet, sitting))
        self._caption.update(Content(self._failure or self._waiting_text()), layout=False)

    def _waiting_text(self) -> str:
        if not self._wanted:
            return ""
        return self.lang(COMPILING) if will_compile() else self.lang("Setting a puzzle…")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if DIETS[event.option_index] is not self._diet:
            self._diet, self._wanted = DIETS[event.option_index], False
            self.redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self._diet, self._wanted = DIETS[event.option_index], True
            self._serve()
            self._search()
