"""A pane of prose: titled paragraphs, some of which are links, over a row of buttons."""

from typing import Literal, NamedTuple

from rich.cells import cell_len

from durak_tui.present.scene import Buttons
from durak_tui.render.canvas import Box, Canvas, Ink
from durak_tui.render.palette import Palette
from durak_tui.render.prose import buttons_width, draw_buttons, wrap, write
from durak_tui.text.language import Language

Tone = Literal["plain", "strong", "faint", "accent", "alarm"]


class Part(NamedTuple):
    title: str = ""
    text: str = ""
    tone: Tone = "plain"
    """Of the title or, if there is none, of the text."""
    margin: str = ""
    """A key or a mark before the first line. The other lines are indented to match."""
    value: str = ""
    """For the right-hand end of the first line."""
    action: str = ""
    """What a click on it runs."""
    close: bool = False
    """Whether it follows the last part with no blank line, even if there is room for one."""


class Row(NamedTuple):
    part: int
    text: str = ""
    tone: Tone = "plain"
    first: bool = False


class SheetLayout(NamedTuple):
    """A sheet laid out for one size."""

    rows: list[Row]
    room: int
    """How many of the rows are in sight at a time."""
    buttons: list[Buttons]

    @property
    def last_top(self) -> int:
        return max(len(self.rows) - self.room, 0)

    def top(self, wanted: int, part: int | None) -> int:
        """The first row in sight: the nearest to the one `wanted` that shows all of `part`."""
        if rows := [y for y, row in enumerate(self.rows) if row.part == part]:
            wanted = min(max(wanted, rows[-1] + 1 - self.room), rows[0])
        return max(min(wanted, self.last_top), 0)


class Bookmark(NamedTuple):
    """Where the reader is."""

    top: int = 0
    chosen: int | None = None
    """The part that has the cursor."""
    follows: bool = False
    """Whether that part is kept in sight."""

    def top_in(self, layout: SheetLayout) -> int:
        return layout.top(self.top, self.chosen if self.follows else None)


class Scroll(NamedTuple):
    """The target of an arrow."""

    rows: int


def lay_out(width: int, height: int, parts: tuple[Part, ...], buttons: Buttons) -> SheetLayout:
    """Parts get blank lines between them if that pushes nothing out of sight."""
    bars: list[Buttons] = []
    for button in buttons:
        if bars and buttons_width((*bars[-1], button)) <= width - 1:
            bars[-1] += (button,)
        else:
            bars.append((button,))
    blocks = [_rows(at, part, width) for at, part in enumerate(parts)]
    rows, room = [row for block in blocks for row in block], height - len(bars)
    gaps = [[Row(-1)] * bool(at and not part.close) for at, part in enumerate(parts)]
    if len(rows) + sum(map(len, gaps)) <= room:
        rows = [row for gap, block in zip(gaps, blocks, strict=True) for row in gap + block]
    elif len(rows) > room and not bars:
        room -= 1  # For the arrows.
    return SheetLayout(rows, max(room, 1), bars)


def _rows(at: int, part: Part, width: int) -> list[Row]:
    width -= cell_len(part.margin)
    rows = [Row(at, line, part.tone) for line in wrap(part.title, width - cell_len(part.value))]
    rows += [Row(at, line, "plain" if part.title else part.tone) for line in wrap(part.text, width)]
    return [row._replace(first=not line) for line, row in enumerate(rows)]


def draw_sheet(
    width: int,
    height: int,
    palette: Palette,
    lang: Language,
    parts: tuple[Part, ...],
    buttons: Buttons,
    mark: Bookmark,
) -> Canvas:
    canvas, surface = Canvas(width, height, palette.page.text), palette.page
    inks: dict[Tone, Ink] = {
        "plain": surface.text,
        "strong": surface.text.strong,
        "faint": surface.faint,
        "accent": surface.accent,
        "alarm": surface.alarm,
    }
    layout = lay_out(width, height, parts, buttons)
    top, chosen = mark.top_in(layout), mark.chosen
    for y, row in enumerate(layout.rows[top : top + layout.room]):
        part, ink = parts[row.part] if row.text else Part(), inks[row.tone]
        if row.first:
            if row.part == chosen:
                ink = palette.highlight._replace(fg=ink.fg, bold=True)
                canvas.fill(Box(0, y, width, 1), ink)
            canvas.put(0, y, part.margin, ink)
            if row.part == chosen:
                canvas.put(0, y, "▶", ink)
            canvas.put(width - cell_len(part.value), y, part.value, ink)
        write(canvas, cell_len(part.margin), y, row.text, ink, surface)
        if part.action:
            canvas.target(Box(0, y, width, 1), part.action)
    for y, bar in enumerate(layout.buttons, height - len(layout.buttons)):
        draw_buttons(canvas, 0, y, bar, palette)
    for x, arrow, step in ((width - 2, "▲", -top), (width - 1, "▼", layout.last_top - top)):
        if step:
            canvas.put(x, height - 1, arrow, surface.accent)
            rows = max(min(step, layout.room), -layout.room)
            canvas.target(Box(x, height - 1, 1, 1), Scroll(rows))
    return canvas
