"""The choice of puzzles. It stays under each one's table, and goes on searching for the next."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace
from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList, Static

from durak_tui.bots.compiling import will_compile
from durak_tui.engine.view import in_endgame
from durak_tui.files.errors import UserError
from durak_tui.learn.puzzle_session import Blend, PuzzleFilter, PuzzleSession
from durak_tui.match.open_replay import OpenReplay
from durak_tui.render.prose import draw_paragraphs
from durak_tui.replay.lines import Player
from durak_tui.replay.reader import read_bytes
from durak_tui.replay.record import Replay
from durak_tui.review.client import ReviewClient
from durak_tui.review.messages import Puzzle, SeededPuzzle
from durak_tui.review.themes import Theme
from durak_tui.storage.games import save_new
from durak_tui.storage.library import Library, read_library
from durak_tui.text import puzzles as words
from durak_tui.text.bots import COMPILING
from durak_tui.text.language import N_
from durak_tui.text.plain import clean, sentence
from durak_tui.tui.app import app_of
from durak_tui.tui.common.keys import CHOOSE, Key
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play.screen import PlayScreen
from durak_tui.tui.puzzles.coach import Task
from durak_tui.tui.puzzles.endgame import EndgameCoach
from durak_tui.tui.puzzles.one_move import OneMoveCoach, OneMoveSeat
from durak_tui.tui.solo.game import SoloGame
from durak_tui.workers.errors import ChildError


def table_for(task: Task, name: str, save: Callable[[Replay], OpenReplay]) -> PlayScreen:
    """Only an endgame, which is a whole game, is saved. Raises UserError if it cannot be."""
    replay = read_bytes(task.puzzle.game.encode())
    players = tuple(each if each.bot else Player(name) for each in replay.header.players)
    replay.change_header(replace(replay.header, players=players))
    if in_endgame(replay.view()):
        game = SoloGame(save(replay))
        return PlayScreen(game, [EndgameCoach(game, task)])
    open_replay = OpenReplay(None, replay)
    open_replay.bots = dict.fromkeys(
        open_replay.bots, "greedy"
    )  # No reply is shown: start no process.
    game = SoloGame(open_replay)
    game.seat = OneMoveSeat(game.seat)
    return PlayScreen(game, [OneMoveCoach(task)])


def saved_puzzle(open_replay: OpenReplay) -> PlayScreen:
    game = SoloGame(open_replay)
    return PlayScreen(game, [EndgameCoach(game)])


START = Key("enter", {"enter": ""}, N_("start"), N_("solve puzzles of the chosen kind"))
DIETS: tuple[PuzzleFilter, ...] = (*Blend, *Theme)
_ROW_WIDTH = 37


class PuzzlesScreen(BaseScreen):
    """It is the `Setter` of its puzzles."""

    CSS_PATH = "puzzles.tcss"
    KEYS = (CHOOSE, START)

    def __init__(
        self,
        theme: Theme | None = None,
        *,
        at_once: bool = False,
        seed: str | None = None,
        save_first: Callable[[Replay], OpenReplay] = save_new,
    ) -> None:
        """A `theme` is begun at once. With a `seed`, the first puzzle is that seed's endgame."""
        super().__init__()
        self.review_client = ReviewClient()
        self._filter: PuzzleFilter = theme or Blend.MIXED
        self._wanted = bool(theme or at_once or seed)
        """Whether the user is waiting for a puzzle."""
        self._seed, self._save = seed, save_first
        self._seeded: Puzzle | None = None
        self._session: PuzzleSession | None = None
        self._failure = ""
        self._searching = False
        rows = [*[""] * len(Blend), None, *[""] * len(Theme)]
        self._diets = OptionList(*rows, id="diets", classes="pane")
        self._about, self._caption = Picture("about", "pane"), Static(id="caption")

    def body(self) -> ComposeResult:
        yield Horizontal(self._diets, self._about)
        yield self._caption

    def on_mount(self) -> None:
        self._diets.highlighted = DIETS.index(self._filter)
        self._read()

    async def on_unmount(self) -> None:
        await self.review_client.aclose()

    def on_screen_resume(self) -> None:
        self._serve()

    @work(group="read")
    async def _read(self) -> None:
        self._found(await read_library(self.shell.in_background, self._found))

    def _found(self, library: Library) -> None:
        if self._session:
            self._session.use_library(library.games)
        else:
            self._session = PuzzleSession(library.games, app_of(self).settings)
            if self._session.fault:
                self.shell.tell(self.shell.explain(self._session.fault), error=True)
        self._search()

    def _search(self) -> None:
        """Search in the background, unless that is going on already."""
        if self._session and not self._searching:
            self._searching, self._failure = True, ""
            self._keep_searching(self._session)

    @work(group="search")
    async def _keep_searching(self, session: PuzzleSession) -> None:
        try:
            if self._seed:
                (self._seeded,) = await self.review_client.puzzles(SeededPuzzle(self._seed))
                self._seed = None
            while True:
                self._serve()
                if not await session.search(self._filter, self.review_client):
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

    def _next_table(self) -> BaseScreen | None:
        session = self._session
        if session is None or self._seed:
            return None
        puzzle, self._seeded = self._seeded or session.take(self._filter), None
        if puzzle is None:
            self._wanted = self._filter is not Blend.OWN or session.unsearched > 0
            return None
        save, self._save, self._wanted = self._save, save_new, False
        try:
            return table_for(Task(puzzle, self), self.shell.settings.name, save)
        except UserError as error:
            self.shell.tell(self.shell.explain(error), error=True)
            return None

    def go_on(self, screen: BaseScreen) -> None:
        if screen.is_active:
            if table := self._next_table():
                self.app.switch_screen(table)
            else:
                screen.dismiss()
            self._search()

    def note(self, puzzle: Puzzle, solved: bool) -> str:
        assert self._session
        before = self._session.level
        try:
            if kept := self._session.note(puzzle, solved):
                told = self.lang("The damaged record of your progress was kept as {path}")
                self.shell.tell(told.format(path=clean(str(kept))))
        except UserError as error:
            self.shell.tell(self.shell.explain(error), error=True)
        self._search()
        return words.remark(self.lang, self._session, puzzle, before)

    def draw(self) -> None:
        lang, session = self.lang, self._session
        self._diets.border_title = Content(lang("Puzzles"))
        for at, puzzle_filter in enumerate(DIETS):
            mark = "▶" if puzzle_filter is self._filter else " "
            prompt = Content(f"{mark} {words.filter_row(lang, puzzle_filter, session, _ROW_WIDTH)}")
            if prompt != self._diets.options[at].prompt:
                self._diets.replace_option_prompt_at_index(at, prompt)
        if session:
            self._about.entitle(words.level_text(lang, session.level))
            self._about.paint(draw_paragraphs, words.about(lang, self._filter, session))
        self._caption.update(Content(self._failure or self._waiting_text()), layout=False)

    def _waiting_text(self) -> str:
        if not self._wanted:
            return ""
        return self.lang(COMPILING) if will_compile() else self.lang("Setting a puzzle…")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if DIETS[event.option_index] is not self._filter:
            self._filter, self._wanted = DIETS[event.option_index], False
            self.redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self._filter, self._wanted = DIETS[event.option_index], True
            self._serve()
            self._search()
