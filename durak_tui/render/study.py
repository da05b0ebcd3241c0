"""What setting a position up and writing a game down draw: the editor's rows, and the deck."""

from collections.abc import Container
from typing import NamedTuple

from rich.cells import cell_len

from durak_tui.engine.cards import SUITS, Card, deck
from durak_tui.render.canvas import Box, Canvas
from durak_tui.render.palette import Palette
from durak_tui.render.prose import wrap, write
from durak_tui.text.cards import card_text, rank_text
from durak_tui.text.language import Language
from durak_tui.text.plain import clip

_LABEL = 15


class EditorRow(NamedTuple):
    label: str
    value: str
    turns: bool = True
    """Whether the arrows change it."""


def draw_rows(
    width: int,
    height: int,
    palette: Palette,
    lang: Language,
    rows: tuple[EditorRow, ...],
    chosen: int,
) -> Canvas:
    """A click runs `row(N)`, or on the chosen row's arrows `turn(STEP)`."""
    canvas, page = Canvas(width, height, palette.page.text), palette.page
    lines = [
        (at, not part, text)
        for at, row in enumerate(rows)
        for part, text in enumerate(wrap(row.value, width - _LABEL - 10) or ("",))
    ]
    last = max(y for y, line in enumerate(lines) if line[0] == chosen)
    for y, (at, first, text) in enumerate(lines[max(last + 1 - height, 0) :][:height]):
        ink = palette.highlight._replace(fg=page.text.fg) if at == chosen else page.text
        canvas.fill(Box(0, y, width, 1), ink)
        canvas.target(Box(0, y, width, 1), f"row({at})")
        if first:
            canvas.put(
                0, y, f"{'▶' if at == chosen else ' '} {clip(rows[at].label, _LABEL)}", ink.strong
            )
        write(canvas, _LABEL + 3, y, text, ink, page)
        for x, arrow, step in ((width - 6, " ◀ ", -1), (width - 3, " ▶ ", 1)):
            if at == chosen and first and rows[at].turns:
                canvas.put(x, y, arrow, ink)
                canvas.target(Box(x, y, cell_len(arrow), 1), f"turn({step})")
    return canvas


def draw_deck(
    width: int, height: int, palette: Palette, lang: Language, size: int, placed: Container[Card]
) -> Canvas:
    """Every card, to be clicked, a row a suit. Those that are `placed` are faint, and marked."""
    canvas, page, ranks = Canvas(width, height, palette.page.text), palette.page, size // len(SUITS)
    roomy = width >= 5 * ranks
    for y, suit in enumerate(SUITS):
        ink = page.text._replace(fg=page.suit(suit), bold=True)
        x = (width - 5 * ranks) // 2 if roomy else canvas.put(0, y, f"{suit.sign} ", ink)
        for card in deck(size)[y :: len(SUITS)]:
            text = rank_text(lang, card.rank)
            if roomy:
                text = ("({})" if card in placed else " {}").format(card_text(lang, card)).ljust(5)
            else:
                text = ("·".rjust(len(text)) if card in placed else text) + " " * (
                    width > 2 * ranks + 1
                )
            end = canvas.put(x, y, text, page.faint if card in placed else ink)
            canvas.target(Box(x, y, end - x, 1), card)
            x = end
    return canvas
