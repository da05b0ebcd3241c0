"""A grid of coloured character cells to draw on."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, split_graphemes
from rich.segment import Segment
from rich.style import Style


class Ink(NamedTuple):
    """How a cell looks. With no `bg`, text keeps the background that it is drawn on."""

    fg: str | None = None
    bg: str | None = None
    bold: bool = False
    dim: bool = False
    reverse: bool = False

    @property
    def strong(self) -> Ink:
        return self._replace(bold=True)


@cache
def style(ink: Ink) -> Style:
    return Style(color=ink.fg, bgcolor=ink.bg, bold=ink.bold, dim=ink.dim, reverse=ink.reverse)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def cells(text: str) -> list[str]:
    """One string a cell. A double-width character is followed by an empty one."""
    if all(map(_is_narrow, text)):
        return list(text)
    result: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        result += [text[start:end], ""][:width]
    return result


@cache
def _is_narrow(character: str) -> bool:
    return cell_len(character) == 1


class Canvas:
    """Drawing is clipped to the grid. Areas can stand for a target that a click picks."""

    def __init__(self, width: int, height: int, ground: Ink) -> None:
        self.width, self.height = width, height
        self.chars = [[" "] * width for _ in range(height)]
        self.inks = [[ground] * width for _ in range(height)]
        self._targets: list[tuple[Box, object]] = []

    def put(self, x: int, y: int, text: str, ink: Ink) -> int:
        """Write one line of text, and return the column after it."""
        glyphs = cells(text)
        start, end = max(x, 0), min(x + len(glyphs), self.width)
        if 0 <= y < self.height and start < end:
            if ink.bg is None:
                ink = ink._replace(bg=self.inks[y][start].bg)
            row = self.chars[y]
            # Half of a double-width character cannot be shown.
            if not row[start]:
                row[start - 1] = " "
            if end < self.width and not row[end]:
                row[end] = " "
            row[start:end] = glyphs[start - x : end - x]
            row[start] = row[start] or " "
            if end - x < len(glyphs) and not glyphs[end - x]:
                row[end - 1] = " "
            self.inks[y][start:end] = [ink] * (end - start)
        return x + len(glyphs)

    def centre(self, y: int, text: str, ink: Ink) -> None:
        self.put((self.width - cell_len(text)) // 2, y, text, ink)

    def fill(self, box: Box, ink: Ink) -> None:
        for y in range(box.y, box.y + box.height):
            self.put(box.x, y, " " * box.width, ink)

    def outline(self, box: Box, ink: Ink, strokes: str = "─│") -> None:
        x, y, width, height = box
        across, down = strokes[0], strokes[1]
        self.put(x, y, f"╭{across * (width - 2)}╮", ink)
        for row in range(y + 1, y + height - 1):
            self.put(x, row, f"{down}{' ' * (width - 2)}{down}", ink)
        self.put(x, y + height - 1, f"╰{across * (width - 2)}╯", ink)

    def paste(self, x: int, y: int, other: Canvas) -> None:
        for row in range(other.height):
            self.chars[y + row][x : x + other.width] = other.chars[row]
            self.inks[y + row][x : x + other.width] = other.inks[row]

    def target(self, box: Box, target: object) -> None:
        self._targets.append((box, target))

    def target_at(self, x: int, y: int) -> object:
        """The target last drawn over a cell, or None."""
        for box, target in reversed(self._targets):
            if box.x <= x < box.x + box.width and box.y <= y < box.y + box.height:
                return target
        return None

    def runs(self, y: int) -> Iterator[tuple[int, list[str], Ink]]:
        """A row as stretches of one ink: the first column, the cells and the ink."""
        x = 0
        for ink, group in groupby(self.inks[y]):
            length = len(list(group))
            yield x, self.chars[y][x : x + length], ink
            x += length

    def segments(self, y: int) -> list[Segment]:
        return [Segment("".join(glyphs), style(ink)) for _x, glyphs, ink in self.runs(y)]

    def __str__(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.chars)
