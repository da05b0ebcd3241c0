"""One round, animated. It needs the optional extra `gif`."""

import os
from functools import cache
from io import BytesIO

from durak_tui.export.excerpt import Excerpt
from durak_tui.export.frame import frame, seconds_on
from durak_tui.export.strokes import STROKES
from durak_tui.files.errors import UserError
from durak_tui.render.canvas import Canvas, Ink
from durak_tui.replay.timeline import positions_of
from durak_tui.text.language import N_

_NO_EXTRA = N_('a GIF needs the gif extra: in the clone, run pip install ".[gif]"')
_NO_FONT = N_("a GIF needs a font: install DejaVu Sans Mono, or name a font file in DURAK_TUI_FONT")

try:
    from PIL import Image, ImageDraw, ImageFont
except ImportError:
    raise UserError(_NO_EXTRA) from None

MOST_MOVES = 1000
_WIDE, _HIGH, _FINE = 10, 20, 3
_FONTS = (
    ("DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf"),
    ("Menlo.ttc", "Menlo.ttc"),
    ("consola.ttf", "consolab.ttf"),
    ("LiberationMono-Regular.ttf", "LiberationMono-Bold.ttf"),
)


def export(excerpt: Excerpt) -> bytes:
    record = excerpt.position().record
    if len(record.moves) > MOST_MOVES:
        message = excerpt.lang("this round is too long for a GIF, which holds {detail} moves")
        raise UserError(message.format(detail=MOST_MOVES))
    positions = list(positions_of(record))
    colours = _colours(
        [paint(frame(excerpt, each)) for each in positions[:: len(positions) // 6 + 1]]
    )
    frames = (
        paint(frame(excerpt, each)).quantize(palette=colours, dither=Image.Dither.NONE)
        for each in excerpt.progress(positions, len(positions), "GIF")
    )
    out, times = BytesIO(), [round(1000 * seconds_on(each)) for each in positions]
    next(frames).save(out, "GIF", save_all=True, append_images=frames, duration=times, loop=0)
    return out.getvalue()


def _colours(samples: list[Image.Image]) -> Image.Image:
    """One palette for all frames, so that nothing flickers and only changes are stored."""
    sheet = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
    for at, sample in enumerate(samples):
        sheet.paste(sample, (0, at * sample.height))
    return sheet.quantize(255, Image.Quantize.MAXCOVERAGE)


def paint(canvas: Canvas) -> Image.Image:
    image = Image.new("RGB", (canvas.width * _WIDE, canvas.height * _HIGH))
    for y, (row, inks) in enumerate(zip(canvas.chars, canvas.inks, strict=True)):
        for x, (cell, ink) in enumerate(zip(row, inks, strict=True)):
            if cell:
                span = 2 if row[x + 1 : x + 2] == [""] else 1
                image.paste(_tile(cell, ink, span), (x * _WIDE, y * _HIGH))
    return image


@cache
def _tile(cell: str, ink: Ink, span: int) -> Image.Image:
    size = (_WIDE * span, _HIGH)
    if cell not in STROKES:
        tile = Image.new("RGB", size, ink.bg)
        ImageDraw.Draw(tile).text((0, 15), cell, ink.fg, _font(ink.bold), anchor="ls")
        return tile
    tile = Image.new("RGB", (_WIDE * _FINE, _HIGH * _FINE), ink.bg)
    for line, thickness in STROKES[cell]:
        points = [(x * tile.width + (x == 0.5), y * tile.height + (y == 0.5)) for x, y in line]
        ImageDraw.Draw(tile).line(points, ink.fg, thickness * _FINE)
    return tile.reduce(_FINE)


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    chosen = os.environ.get("DURAK_TUI_FONT")
    for name in [chosen] if chosen else [pair[bold] for pair in _FONTS]:
        try:
            return ImageFont.truetype(name, 16)
        except OSError:
            continue
    raise UserError(_NO_FONT)
