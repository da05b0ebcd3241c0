"""The library: the saved games, to search, open, go on with, play again, export and delete."""

from __future__ import annotations

from functools import cache, partial
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.style import Style
from textual.widgets import DataTable, Static

from durak_tui.bots.levels import DEFAULT_LEVEL, LEVELS
from durak_tui.files.errors import FileError
from durak_tui.learn.own_games import own_seat
from durak_tui.learn.search import Search, result_of
from durak_tui.match.branches import same_table
from durak_tui.match.new_series import FRIEND
from durak_tui.protocol.lobby import Plan
from durak_tui.replay.lines import HUMAN, Header, Player
from durak_tui.replay.reader import sound_part
from durak_tui.replay.record import Replay
from durak_tui.storage.games import delete, read_saved, save_new
from durak_tui.storage.library import Library, SavedGame, read_library
from durak_tui.text.language import N_
from durak_tui.text.library import game_cells, game_text, reading_text, table_words
from durak_tui.text.plain import clean
from durak_tui.tui.app import app_of
from durak_tui.tui.common.dialogs import Menu
from durak_tui.tui.common.keys import BACK, CHOOSE, Key
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.library.filter_bar import FilterBar
from durak_tui.tui.library.games_table import PAGE, GamesTable


def play_again(screen: BaseScreen, header: Header, own_seat: int | None) -> None:
    """A file does not say where its people sat, so the user is asked if there were several."""
    lang, name = screen.lang, screen.shell.settings.name

    def here() -> None:
        screen.shell.go(Route.GAME, lambda: save_new(same_table(header, own_seat, name)))

    if own_seat is None or len(header.people) == 1:
        if screen.is_active:
            here()
        return
    _own, *others = (*header.players[own_seat:], *header.players[:own_seat])
    plan = Plan(rules=header.rules, seats=(HUMAN, *map(_kind, others)), name=name)

    def chosen(apart: bool | None) -> None:
        if apart:
            screen.shell.go(Route.OPEN_TABLE, plan)
        elif apart is not None:
            here()

    options = [(lang("Open a table and send a link"), True), (lang("All at this keyboard"), False)]
    screen.app.push_screen(Menu(lang("Play again"), options), chosen)


def _kind(player: Player) -> str:
    if player.bot is None:
        return FRIEND
    return player.bot if player.bot in LEVELS else DEFAULT_LEVEL


OPEN = Key("enter", {"enter": "open"}, N_("open"), N_("open the chosen game (or click it twice)"))
RESUME = Key("r", {"r": "resume"}, N_("resume"), N_("go on with an unfinished game"))
AGAIN = Key("a", {"a": "again"}, N_("again"), N_("play new cards with the same rules and players"))
SEARCH = Key("/", {"slash": ""}, N_("search"), N_("search by player, level or date"))
FILTER = Key("f", {"f": "filter"}, N_("filter"), N_("filter by rules, result or date"))
EXPORT = Key("e", {"e": "export"}, N_("export"), N_("export the game"))
DELETE = Key(
    "d", {"delete": "delete", "d": "delete"}, N_("delete"), N_("delete the file, after asking")
)
WATCH = Key("w", {"w": "open(False)"}, "", N_("watch the game with no spoilers"))
PAGES = Key("←→", {"left": "", "right": ""}, "", N_("a hundred games back or on"))


class LibraryScreen(BaseScreen):
    CSS_PATH = Path(__file__).with_name("library.tcss")
    AUTO_FOCUS = "GamesTable"
    # With priority, so that letters typed straight after it go to the box and are no commands.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("slash", "search", priority=True)]
    KEYS = (OPEN, RESUME, AGAIN, SEARCH, FILTER, EXPORT, DELETE, WATCH, CHOOSE, PAGES)

    def __init__(self) -> None:
        super().__init__()
        self._library: Library | None = None
        self._filters, self._table = FilterBar(), GamesTable(self._cells)
        self._caption = Static(id="caption")
        self._words = cache(partial(table_words, self.lang))

    def body(self) -> ComposeResult:
        yield self._filters
        yield self._table
        yield self._caption

    def _own_seat(self, game: SavedGame) -> int | None:
        settings = app_of(self).settings
        summary = game.summary
        return own_seat(game.name, summary.header, settings, game.played) if summary else None

    def _cells(self, game: SavedGame) -> tuple[str, ...]:
        result = result_of(game, app_of(self).settings)
        return game_cells(self.lang, game, self._own_seat(game), result)

    def on_screen_resume(self) -> None:
        self._refresh_games()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_node(self)

    @work(exclusive=True)
    async def _refresh_games(self) -> None:
        self._found(await read_library(self.shell.in_background, self._found))

    def _found(self, library: Library) -> None:
        self._library = library
        self._list(follow=True)

    def on_filter_bar_changed(self) -> None:
        self._list(follow=False)

    def _list(self, follow: bool) -> None:
        lang, games = self.lang, self._library.games if self._library else []
        headings = (
            lang("Date"),
            lang.within("who played", "Players"),
            lang("Rules"),
            lang("Score"),
            lang("Result"),
        )
        found = self._filters.search.among(games, app_of(self).settings, self._words)
        self._table.show(headings, found, follow)
        self.redraw()

    def on_data_table_row_highlighted(self) -> None:
        self.redraw()

    def draw(self) -> None:
        lang, table, chosen = self.lang, self._table, self._table.chosen
        self._filters.draw()
        count = len(table.games)
        table.border_title = Content(
            f"{lang('Library')} · {lang.plural('{n} game', '{n} games', count)}"
        )
        reading = reading_text(lang, self._library.unread if self._library else 0)
        table.border_subtitle = Content(reading) if reading else self._pages()
        self._caption.set_class(bool(chosen and chosen.fault), "problem")
        self._caption.update(Content(self._about(chosen)), layout=False)

    def _pages(self) -> Content:
        first, count = self._table.first, len(self._table.games)
        if count <= PAGE:
            return Content("")
        back, on = (
            Content(arrow).stylize(Style.from_meta({"@click": f"screen.turn({step})"}))
            for step, arrow in ((-1, "◀"), (1, "▶"))
        )
        return Content.assemble(back, f" {first + 1}–{min(first + PAGE, count)} ", on)

    def _about(self, chosen: SavedGame | None) -> str:
        if chosen or self._library is None:
            return game_text(self.lang, chosen) if chosen else ""
        if self._filters.search != Search():
            return self.lang("No game fits this search. Press esc to see them all.")
        return self.lang("Games that you play are saved here.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        chosen = self._table.chosen
        summary = chosen.summary if chosen else None
        match action:
            case "resume":
                return summary is not None and not summary.finished
            case "again":
                return summary is not None and summary.finished and not summary.header.is_puzzle
            case "export":
                return chosen is not None and not chosen.fault
            case "open" | "delete":
                return chosen is not None
        return True

    def label(self, key: Key) -> str:
        if key is BACK and self._searching:
            return self.lang("clear")
        return "" if key is CHOOSE else super().label(key)

    @property
    def _searching(self) -> bool:
        return self._filters.input.has_focus or self._filters.search != Search()

    def action_back(self) -> None:
        if self._searching:
            self._filters.clear()
            self.set_focus(self._table)
        else:
            super().action_back()

    def action_search(self) -> None:
        self.set_focus(self._filters.input)

    def on_input_submitted(self) -> None:
        self.set_focus(self._table)

    def key_down(self) -> None:
        self.set_focus(self._table)

    def action_filter(self) -> None:
        self._filters.choose_filter()

    def action_turn(self, step: int) -> None:
        self._table.action_step(step * PAGE)

    def on_data_table_row_selected(self, _event: DataTable.RowSelected) -> None:
        self.action_open()

    def _read(self, game: SavedGame) -> Replay | None:
        """The game or, after saying what is wrong with it, None."""
        try:
            return read_saved(game.path)
        except FileError as error:
            self.shell.tell(self.shell.explain(error), error=True)
            if sound := sound_part(error):
                self.go(Route.VIEWER, sound)
            return None

    def action_open(self, spoilers: bool = True) -> None:
        if (chosen := self._table.chosen) and (replay := self._read(chosen)):
            seat = self._own_seat(chosen)
            self.go(Route.VIEWER, replay, chosen.path, spoilers=spoilers, seat=seat)

    def action_export(self) -> None:
        from durak_tui.export.excerpt import Excerpt  # Here, so that the library opens sooner.
        from durak_tui.tui.viewer.sharing import offer_export

        if (chosen := self._table.chosen) and (replay := self._read(chosen)):
            offer_export(app_of(self), Excerpt(self.lang, replay), chosen.path)

    def action_resume(self) -> None:
        if chosen := self._table.chosen:
            self.go(Route.SAVED_GAME, chosen.path)

    def action_again(self) -> None:
        if (chosen := self._table.chosen) and chosen.summary:
            play_again(self, chosen.summary.header, self._own_seat(chosen))

    def action_delete(self) -> None:
        chosen, lang = self._table.chosen, self.lang

        def answered(sure: bool | None) -> None:
            try:
                if sure and chosen:
                    delete(chosen.path)
            except FileError as error:
                self.shell.tell(self.shell.explain(error), error=True)
            self._refresh_games()

        if chosen:
            options = [(lang("No, keep it"), False), (lang("Yes, delete it for good"), True)]
            self.app.push_screen(
                Menu(lang("Delete this game?"), options, clean(chosen.name)), answered
            )
