"""The log pane. Only the lines in sight are worded, so a long game costs no more."""

from typing import NamedTuple

from durak_tui.present.scene import Log
from durak_tui.render.canvas import Box, Canvas, Ink
from durak_tui.render.palette import Palette
from durak_tui.render.prose import wrap, write
from durak_tui.text.language import Language

_MOST_BARS = 4
_MOST_ENTRIES = 60
"""A position may have thousands of notes, which no window has the rows for."""


class _Row(NamedTuple):
    place: int
    kind: str
    margin: str
    text: str
    target: object


def draw_log(width: int, height: int, palette: Palette, lang: Language, log: Log) -> Canvas:
    canvas, page = Canvas(width, height, palette.page.text), palette.page
    inks: dict[str, Ink] = {
        "round": page.accent,
        "bout": page.faint.strong,
        "move": page.text,
        "aside": page.faint,
        "result": page.alarm,
        "note": page.accent._replace(bold=False),
    }
    for y, row in enumerate(_in_sight(log, width, height)):
        later = log.current is not None and row.place > log.current
        ink, margin = page.faint if later else inks[row.kind], page.faint
        if row.place == log.current and row.kind in ("move", "round"):
            ink = margin = palette.highlight._replace(fg=ink.fg)
            canvas.fill(Box(0, y, width, 1), ink)
        write(canvas, canvas.put(0, y, row.margin, margin), y, row.text, ink, page)
        canvas.target(Box(0, y, width, 1), row.target)
    return canvas


def _in_sight(log: Log, width: int, height: int) -> list[_Row]:
    """The anchor's rows, a third of the pane after them, and what came before."""
    rows = _rows(log, log.anchor, width)[:height]
    before, after, span = log.anchor - 1, log.anchor + 1, log.span
    for wanted in (min(len(rows) + height // 3, height), height):
        while len(rows) < wanted and after in span:
            rows = (rows + _rows(log, after, width))[:height]
            after += 1
        while len(rows) < height and before in span:
            rows = (_rows(log, before, width) + rows)[-height:]
            before -= 1
    return rows


def _rows(log: Log, place: int, width: int) -> list[_Row]:
    number, entries, depth, opens, target = log.story.step(place)
    indent = max(len(str(log.moves)), 2) + 1
    bars = "│" * min(depth, _MOST_BARS)
    rows: list[_Row] = []
    for kind, text in entries[:_MOST_ENTRIES]:
        margin = "" if kind in ("round", "bout", "result") else " " * indent
        if kind == "note":
            margin = "│ ".rjust(indent)
        if kind == "move" and log.mark:
            text = f"{text} {log.mark(place)}".rstrip()
        for at, line in enumerate(wrap(text, width - len(bars + margin))):
            numbered = kind == "move" and at == 0
            tree = bars[1:] + "├" if opens and not rows else bars
            first = f"{number} ".rjust(indent) if numbered else margin
            rows.append(_Row(place, kind, tree + first, line, target or place))
    return rows
