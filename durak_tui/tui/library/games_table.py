"""The list of games. It holds one page of rows at a time, so that its length costs nothing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widgets import DataTable

from durak_tui.storage.library import SavedGame
from durak_tui.text.plain import clip

PAGE = 100
_LEAST_WIDTHS = (10, 0, 11, 7, 11)
"""Enough for most games, so that the columns stay where they are during a search."""
_ELASTIC = 1
"""The column that takes whatever width the others leave."""


class GamesTable(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1)"),
        Binding("down", "step(1)"),
        Binding("pageup", "leap(-1)"),
        Binding("pagedown", "leap(1)"),
        Binding("left", f"step(-{PAGE})"),
        Binding("right", f"step({PAGE})"),
        Binding("home", "step(-1000000000)"),
        Binding("end", "step(1000000000)"),
    ]

    def __init__(self, cells: Callable[[SavedGame], tuple[str, ...]]) -> None:
        super().__init__(cursor_type="row", classes="pane")
        self.games: Sequence[SavedGame] = ()
        self.first = 0
        """Where the page begins in `games`."""
        self._cells = cells
        self._headings: tuple[str, ...] = ()
        self._filled: object = None

    @property
    def chosen(self) -> SavedGame | None:
        return self.games[self.first + self.cursor_row] if self.games else None

    def show(self, headings: tuple[str, ...], games: Sequence[SavedGame], follow: bool) -> None:
        """With `follow`, the cursor stays on its game or near where that was."""
        chosen, at = self.chosen, (self.first + self.cursor_row) * follow
        if chosen and follow:
            at = next((at for at, game in enumerate(games) if game.name == chosen.name), at)
        self._headings, self.games = headings, games
        self._go_to(at)

    def _go_to(self, at: int) -> None:
        at = max(min(at, len(self.games) - 1), 0)
        self.first = at - at % PAGE
        page = (self._headings, self.size.width, self.games[self.first : self.first + PAGE])
        if page != self._filled:
            self._filled = page
            self._fill([self._cells(game) for game in page[2]])
        self.move_cursor(row=at - self.first)

    def _fill(self, rows: list[tuple[str, ...]]) -> None:
        if not self._headings:
            return
        columns = zip(_LEAST_WIDTHS, self._headings, *rows, strict=True)
        widths = [max(least, *map(cell_len, cells)) for least, *cells in columns]
        fixed = sum(widths) - widths[_ELASTIC] + 2 * self.cell_padding * len(widths)
        widths[_ELASTIC] = max(self.size.width - fixed - 1, 4)  # One is for the scroll bar.
        self.clear(columns=True)
        for heading, width in zip(self._headings, widths, strict=True):
            self.add_column(Text(heading), width=width)
        self.add_rows([Text(cell) for cell in map(clip, row, widths)] for row in rows)

    def on_resize(self) -> None:
        self.action_step(0)

    def action_step(self, step: int) -> None:
        self._go_to(self.first + self.cursor_row + step)

    def action_leap(self, step: int) -> None:
        self.action_step(step * (self.size.height - 1))
