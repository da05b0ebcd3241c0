"""The home screen: a few columns of places to go, each a key away."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList, Static

from durak_tui.files.errors import FileError
from durak_tui.render.logo import draw_logo
from durak_tui.storage.games import game_to_resume, saved_games
from durak_tui.text.language import N_
from durak_tui.text.rules import BASICS, PRESET_NAMES, PRESET_TEXTS
from durak_tui.tui.app import app_of
from durak_tui.tui.common.keys import OPEN, Key, help_screen
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import LIVE, BaseScreen
from durak_tui.tui.home.entries import (
    COLUMNS,
    CONTINUE,
    ENTRIES,
    HOW_TO_PLAY,
    QUICK_GAME,
    HomeEntry,
)
from durak_tui.tui.new_game.draft import Draft

CHOOSE = Key("↑↓←→", {"up": "", "down": ""}, N_("choose"), N_("choose a row"))
_LOOK_EVERY = 60
_SHORTCUTS = (Key(key, {key: f"visit({key!r})"}, "", each.meaning) for key, each in ENTRIES.items())


def _latest_unfinished() -> Path | None:
    """The index spares reading every finished game. It is loaded after the first frame."""
    from durak_tui.storage.library import Library

    return game_to_resume(Library().maybe_unfinished)


def _is_newcomer() -> bool:
    """Whether the user has neither played a game nor done a lesson."""
    from durak_tui.learn.progress_file import load_done

    return not (saved_games() or load_done().rows)


def _has_clubs() -> bool:
    """If so, the network's code is loaded too, which would otherwise hold up the screen."""
    from durak_tui.storage.memberships import memberships

    with suppress(FileError):
        return bool(memberships() and import_module("durak_tui.net.client.club"))
    return False


class _Column(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,shift+tab", "screen.across(-1)"),
        Binding("right,tab", "screen.across(1)"),
    ]

    def __init__(self, title: str, entries: tuple[HomeEntry, ...]) -> None:
        super().__init__(*[""] * len(entries), classes="pane")
        self.title, self.entries = title, entries


class HomeScreen(BaseScreen):
    CSS_PATH = "home.tcss"
    KEYS = (CHOOSE, OPEN, *_SHORTCUTS)

    def __init__(self) -> None:
        super().__init__()
        self._logo, self._caption = Picture("logo", "pane felt"), Static(id="caption")
        self._columns = [_Column(*column) for column in COLUMNS.items()]
        self._column = self._columns[0]
        self._unfinished: Path | None = None
        self._newcomer = False
        self._to_move = 0
        """How many games at clubs are waiting for the user."""

    def body(self) -> ComposeResult:
        yield self._logo
        yield Horizontal(*self._columns, id="columns")
        yield self._caption

    @property
    def _chosen(self) -> HomeEntry:
        return self._column.entries[self._column.highlighted or 0]

    def _choose(self, entry: HomeEntry) -> None:
        self._column = next(column for column in self._columns if entry in column.entries)
        for column in self._columns:
            column.highlighted = column.entries.index(entry) if column is self._column else None
        self.set_focus(self._column)

    def _is_open(self, entry: HomeEntry) -> bool:
        return entry is not CONTINUE or self._unfinished is not None

    def draw(self) -> None:
        lang, chosen = self.lang, self._chosen
        self._logo.paint(draw_logo)
        for column in self._columns:
            column.border_title = Content(lang(column.title))
            for at, entry in enumerate(column.entries):
                key = (entry.key, "bold $primary") if self._is_open(entry) else " "
                mark = "▶" if entry is chosen else " "
                prompt = Content.assemble(mark, " ", key, " ", lang(entry.name))
                column.options[at].disabled = not self._is_open(entry)
                if prompt != column.options[at].prompt:
                    column.replace_option_prompt_at_index(at, prompt)
        meaning = Draft.last(app_of(self)).summary if chosen is QUICK_GAME else lang(chosen.meaning)
        welcome = lang("New to Durak? Press {key} for a guided first round.")
        under = welcome.format(key=HOW_TO_PLAY.key) if self._newcomer else ""
        waiting = lang.plural(
            "● It is your move in {n} game: press f.",
            "● It is your move in {n} games: press f.",
            self._to_move,
        )
        news = (waiting, "bold $primary") if self._to_move else (under, "$faint")
        self._caption.update(Content.assemble(meaning, "\n", news), layout=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back"

    def on_mount(self) -> None:
        self._choose(QUICK_GAME)

    def on_screen_resume(self) -> None:
        self._look_for_games()
        self.call_after_refresh(self._look_at_clubs)

    @work(group=LIVE, exclusive=True)
    async def _look_at_clubs(self) -> None:
        """Nothing waits for this, and without a club it touches no network."""
        while self.is_active and await self.shell.in_background(_has_clubs):
            from durak_tui.net.client.club import games_to_move

            self._to_move = len(await games_to_move())
            self.redraw()
            await asyncio.sleep(_LOOK_EVERY)
        self._to_move = 0

    @work(exclusive=True)
    async def _look_for_games(self) -> None:
        """The cursor goes to an unfinished game, unless the user has put it somewhere else."""
        before = self._unfinished
        self._unfinished, self._newcomer = await self.shell.in_background(
            lambda: (found := _latest_unfinished(), not found and _is_newcomer())
        )
        if self._chosen in (CONTINUE, QUICK_GAME) and self._unfinished != before:
            self._column.options[0].disabled = not self._unfinished
            self._choose(CONTINUE if self._unfinished else QUICK_GAME)
        self.redraw()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.redraw()

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        assert isinstance(event.option_list, _Column)
        await self.action_visit(event.option_list.entries[event.option_index].key)

    def on_paste(self, event: events.Paste) -> None:
        self.go(Route.PASTED, event.text)

    def action_across(self, step: int) -> None:
        column = self._columns[(self._columns.index(self._column) + step) % len(self._columns)]
        row = min(self._column.highlighted or 0, len(column.entries) - 1)
        self._choose(next(filter(self._is_open, column.entries[row:])))

    async def action_visit(self, key: str) -> None:
        entry = ENTRIES[key]
        if not self.is_active:
            return
        if self._is_open(entry):
            self._choose(entry)
        if isinstance(entry.leads_to, Route):
            self.go(entry.leads_to)
        else:
            await self.run_action(entry.leads_to)

    def action_continue(self) -> None:
        if path := self._unfinished or _latest_unfinished():
            self.go(Route.SAVED_GAME, path)
        else:
            self.shell.tell(self.lang("You have no unfinished game."))

    def action_quick_game(self) -> None:
        draft = Draft.last(app_of(self))
        if draft.problem:  # As settings edited by hand may have.
            self.go(Route.NEW_GAME)
        else:
            self.go(Route.GAME, draft.start)

    def action_daily(self) -> None:
        self.go(Route.DAILY, app_of(self).settings)

    def action_learn(self) -> None:
        lang = self.lang

        def chosen(guided: bool | None) -> None:
            if guided:
                self.shell.go(Route.LESSON, self.shell.settings.name)
            elif guided is not None:
                variants = [f"{lang(PRESET_NAMES[n])}. {lang(t)}" for n, t in PRESET_TEXTS.items()]
                sections = [(lang("The game"), [*map(lang, BASICS)]), (lang("Variants"), variants)]
                self.app.push_screen(help_screen(lang, (), sections, lang("How to play")))

        options = [(lang("Play a guided first round"), True), (lang("Read the rules"), False)]
        self.menu(lang("How to play"), options, chosen)
