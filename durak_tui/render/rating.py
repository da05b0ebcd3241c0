"""The graph of the rating, round by round, against the levels' own."""

from collections.abc import Sequence

from durak_tui.learn.rating import OPPONENTS, Rating, current_anchor
from durak_tui.render.canvas import Canvas
from durak_tui.render.palette import Palette
from durak_tui.text.cards import level_name
from durak_tui.text.language import Language

_BARS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR = 4
_LEAST_SPAN = 300
"""So that a steady rating looks steady, with a level or two in sight."""


def draw_rating(
    width: int, height: int, palette: Palette, lang: Language, history: Sequence[Rating]
) -> Canvas:
    """Bars over the first and the last date. Those of a provisional rating are faint."""
    canvas, page = Canvas(width, height, palette.page.text), palette.page
    names = {level: level_name(lang, level) for level in OPPONENTS}
    widest = max(map(len, names.values()))
    left = widest + len(" 1500 ")
    columns, rows = width - left, height - 1
    if not history or columns < 1 or rows < 1:
        return canvas
    used = min(columns, len(history) * _WIDEST_BAR)
    shown = [history[((x + 1) * len(history) - 1) // used] for x in range(used)]
    low, high = _range(shown)

    def eighths(value: float) -> int:
        return round((value - low) / (high - low) * 8 * rows)

    for level in OPPONENTS:
        if low < (anchor := current_anchor(level)) < high:
            y = rows - 1 - min(eighths(anchor) // 8, rows - 1)
            canvas.put(0, y, f"{names[level]:>{widest}} {anchor} {'╌' * columns}", page.faint)
    for x, rating in enumerate(shown, left):
        ink, top = page.faint if rating.provisional else palette.graph, eighths(rating.value)
        for row in range(rows):
            if (filled := min(max(top, 1) - 8 * row, 8)) > 0:
                canvas.put(x, rows - 1 - row, _BARS[filled], ink)
    first, last = str(history[0].date), str(history[-1].date)
    canvas.put(left, rows, first, page.faint)
    if last != first and columns >= len(first) + 2 + len(last):
        canvas.put(left + max(used - len(last), len(first) + 2), rows, last, page.faint)
    return canvas


def _range(shown: list[Rating]) -> tuple[float, float]:
    """The first wild guesses are cut off once there is enough else to look at."""
    settled = [rating for rating in shown if not rating.provisional]
    values = [rating.value for rating in (settled if 2 * len(settled) > len(shown) else shown)]
    nearest = min(map(current_anchor, OPPONENTS), key=lambda anchor: abs(anchor - values[-1]))
    low, high = min(*values, nearest), max(*values, nearest)
    spare = max(_LEAST_SPAN - (high - low), (high - low) / 5) / 2
    return low - spare, high + spare
