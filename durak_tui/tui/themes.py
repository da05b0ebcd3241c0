"""The app's themes, and the filters for terminals without colour or Unicode."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter, NoColor
from textual.theme import Theme

from durak_tui.render.palette import palette
from durak_tui.text.plain import ASCII

_ON_SCREEN = ASCII | {ord("…"): "."}
"""Here it mostly ends a sentence, and seldom a name that was cut."""
COLOURLESS = NoColor()
"""Textual would turn colours to greys. This leaves the terminal its own."""


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_ON_SCREEN), style) for text, style, _control in segments]


def theme(light: bool) -> Theme:
    """Textual's own widgets take their colours from the palette that the cards are drawn in."""
    colours = palette(light=light)
    page, felt = colours.page, colours.felt
    return Theme(
        name="durak-light" if light else "durak-dark",
        dark=not light,
        primary=str(page.accent.fg),
        error=page.alarm.fg,
        foreground=page.text.fg,
        background=page.text.bg,
        surface=page.text.bg,
        panel=colours.highlight.bg,
        variables={
            "block-cursor-foreground": str(page.accent.fg),
            "block-cursor-background": str(colours.highlight.bg),
            "block-cursor-blurred-background": str(colours.highlight.bg),
            "scrollbar": str(page.faint.fg),
            "scrollbar-background": str(page.text.bg),
            "faint": str(page.faint.fg),
            "felt": str(felt.text.bg),
            "felt-text": str(felt.text.fg),
            "felt-faint": str(felt.faint.fg),
            "felt-accent": str(felt.accent.fg),
        },
    )
