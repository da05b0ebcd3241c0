"""The panes of a daily deal's result."""

import datetime

from rich.cells import cell_len

from durak_tui.learn.daily import DailyResult
from durak_tui.render.canvas import Canvas
from durak_tui.render.palette import Palette
from durak_tui.text.daily import comparison, streak_text
from durak_tui.text.language import Language
from durak_tui.text.plain import clip

_DAYS = 28


def draw_comparison(
    width: int, height: int, palette: Palette, lang: Language, result: DailyResult
) -> Canvas:
    canvas, page = Canvas(width, height, palette.page.text), palette.page
    rows = comparison(lang, result)
    step = 2 + max(cell_len(cell) for _name, *cells in rows for cell in cells)
    room = width - 2 * step
    for y, (name, *cells) in enumerate(rows):
        canvas.put(0, y, clip(name, room), page.text)
        ink = {0: page.faint.strong, 1: page.accent}.get(y, page.text)
        for column, cell in enumerate(cells, 1):
            canvas.put(room + column * step - cell_len(cell), y, cell, ink)
    return canvas


def draw_streak(
    width: int,
    height: int,
    palette: Palette,
    lang: Language,
    result: DailyResult,
    today: datetime.date,
) -> Canvas:
    """A dot for each of the last days, filled if its deal was played."""
    canvas, page = Canvas(width, height, palette.page.text), palette.page
    if result.streak:
        today_text = f"← {lang('today')}"
        count = min(_DAYS, (width - cell_len(today_text)) // 2)
        for at in range(count):
            played = today - datetime.timedelta(count - 1 - at) in result.days
            canvas.put(2 * at, 0, "●" if played else "○", page.accent if played else page.faint)
        canvas.put(2 * count, 0, today_text, page.faint)
        canvas.put(0, 1, clip(streak_text(lang, result.streak), width), page.text)
    return canvas
