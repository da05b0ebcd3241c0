"""One position as a picture. It refers to nothing outside itself."""

from collections.abc import Iterator
from html import escape

from durak_tui.export.excerpt import Excerpt
from durak_tui.export.frame import frame
from durak_tui.export.strokes import STROKES
from durak_tui.render.canvas import Canvas

_WIDE, _HIGH = 10, 20
_FONTS = "'DejaVu Sans Mono',Menlo,Consolas,monospace"


def export(excerpt: Excerpt) -> bytes:
    return picture(frame(excerpt, excerpt.position()), excerpt.title).encode()


def picture(canvas: Canvas, title: str) -> str:
    size = f"{canvas.width * _WIDE} {canvas.height * _HIGH}"
    runs = [(x, y, cells, ink) for y in range(canvas.height) for x, cells, ink in canvas.runs(y)]
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}" role="img"'
        f' width="{canvas.width * _WIDE}" height="{canvas.height * _HIGH}">',
        f"<title>{escape(title)}</title>",
        '<g shape-rendering="crispEdges">',
    ]
    for x, y, cells, ink in runs:
        box = f'x="{x * _WIDE}" y="{y * _HIGH}" width="{len(cells) * _WIDE}" height="{_HIGH}"'
        lines.append(f'<rect {box} fill="{ink.bg}"/>')
    lines.append(f'</g><g font-family="{_FONTS}" font-size="16">')
    for x, y, cells, ink in runs:
        lines += _lines(x, y, cells, str(ink.fg))
        weight = ' font-weight="bold"' * ink.bold
        lines += [
            f'<text {where} fill="{ink.fg}"{weight}>{text}</text>'
            for where, text in _words(x, y, cells)
        ]
    return "\n".join([*lines, "</g></svg>", ""])


def _lines(x: int, y: int, cells: list[str], colour: str) -> Iterator[str]:
    paths: dict[int, str] = {}
    for column, cell in enumerate(cells, x):
        for line, thickness in STROKES.get(cell, ()):
            points = (f"{(column + a) * _WIDE:g} {(y + d) * _HIGH:g}" for a, d in line)
            paths[thickness] = f"{paths.get(thickness, '')}M{'L'.join(points)}"
    for thickness, path in paths.items():
        yield f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{thickness}"/>'


def _words(x: int, y: int, cells: list[str]) -> Iterator[tuple[str, str]]:
    """Each word with the place of each of its letters, so that any font keeps to the grid."""
    places, word = list[str](), ""
    for column, cell in enumerate([*cells, " "], x):
        if cell != " " and cell not in STROKES:
            places += [str(column * _WIDE)] * len(cell)
            word += cell
        elif word:
            yield f'x="{" ".join(places)}" y="{y * _HIGH + 15}"', escape(word)
            places, word = [], ""
