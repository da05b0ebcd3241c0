"""Sentences on a canvas: wrapped by cell width, with cards in their suit's colour."""

import re
from functools import lru_cache

from rich.cells import cell_len, chop_cells

from durak_tui.engine.cards import Suit
from durak_tui.present.scene import Buttons
from durak_tui.render.canvas import Box, Canvas, Ink
from durak_tui.render.palette import Palette, Surface
from durak_tui.text.language import Language
from durak_tui.text.plain import clip

CARD = re.compile(r"((?:10|\w)?[♣♦♥♠])")


@lru_cache(maxsize=512)
def wrap(text: str, width: int, most: int = 10_000) -> tuple[str, ...]:
    """`text` in at most `most` lines."""
    if 0 < cell_len(text) <= width:
        return (text,)
    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, max(width, 2))
    if len(lines) > most > 0:
        lines[most - 1] = clip(f"{lines[most - 1]} {lines[most]}", width)
    return tuple(lines[:most])


def write(canvas: Canvas, x: int, y: int, text: str, ink: Ink, surface: Surface) -> int:
    for at, part in enumerate(CARD.split(text)):
        coloured = ink._replace(fg=surface.suit(Suit(part[-1])), bold=True) if at % 2 else ink
        x = canvas.put(x, y, part, coloured)
    return x


def draw_paragraphs(width: int, height: int, palette: Palette, lang: Language, text: str) -> Canvas:
    """A text that fills a pane. Each of its lines starts a paragraph."""
    canvas = Canvas(width, height, palette.page.text)
    lines = [line for part in text.split("\n") for line in wrap(part, width) or ("",)]
    for y, line in enumerate(lines):
        write(canvas, 0, y, line, palette.page.text, palette.page)
    return canvas


def draw_message(
    width: int, height: int, palette: Palette, lang: Language, text: str, alarm: bool
) -> Canvas:
    canvas, page = Canvas(width, height, palette.page.text), palette.page
    for y, line in enumerate(wrap(text, width, height)):
        write(canvas, 0, y, line, page.alarm if alarm else page.text, page)
    return canvas


def buttons_width(buttons: Buttons) -> int:
    return sum(cell_len(label) + 3 for label, _action in buttons)


def draw_buttons(canvas: Canvas, x: int, y: int, buttons: Buttons, palette: Palette) -> None:
    for label, action in buttons:
        end = canvas.put(x, y, f"[{label}]", palette.button)
        canvas.target(Box(x, y, end - x, 1), action)
        x = end + 1
