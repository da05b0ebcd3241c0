"""One card, at every size from a full face to a chip of one line."""

from typing import NamedTuple

from durak_tui.engine.cards import UNKNOWN, Card, Suit
from durak_tui.render.canvas import Box, Canvas, Ink
from durak_tui.render.palette import Palette
from durak_tui.text.cards import card_text, rank_text
from durak_tui.text.language import Language


class Size(NamedTuple):
    width: int
    height: int


SIZES = (Size(9, 7), Size(7, 5), Size(5, 4))
CHIP = 3
"""The width of a card on one line."""


class Deck(NamedTuple):
    """Draws the cards of one round on one canvas."""

    canvas: Canvas
    palette: Palette
    lang: Language
    trump: Suit

    def _inks(self, card: Card, dull: bool) -> tuple[Ink, Ink]:
        """The inks of a card's edge and of its signs."""
        if card is UNKNOWN:
            return self.palette.back, self.palette.back
        if dull:
            grey = self.palette.dull
            return grey.faint, grey.text._replace(fg=grey.suit(card.suit))
        edge = self.palette.trump_face if card.suit is self.trump else self.palette.face.faint
        return edge, edge._replace(fg=self.palette.face.suit(card.suit), bold=True)

    def face(
        self,
        x: int,
        y: int,
        size: Size,
        card: Card,
        *,
        dull: bool = False,
        chosen: bool = False,
        dashed: bool = False,
    ) -> None:
        if card is UNKNOWN:
            self.back(x, y, size)
            return
        edge, ink = self._inks(card, dull)
        rim = self.palette.chosen._replace(bg=edge.bg) if chosen else edge
        put, label, (width, height) = self.canvas.put, card_text(self.lang, card), size
        self.canvas.outline(Box(x, y, width, height), rim, "╌╎" if dull or dashed else "─│")
        put(x + 1, y + 1, label, ink)
        if height > 4:
            put(x + width // 2, y + height // 2, card.suit.sign, ink)
            put(x + width - 1 - len(label), y + height - 2, label, ink)
        else:
            put(x + width - 2, y + height - 2, card.suit.sign, ink)
        if card.suit is self.trump:
            put(
                x + 1,
                y + height - 2,
                "★",
                self.palette.dull.text if dull else self.palette.face.accent._replace(bg=edge.bg),
            )

    def sideways(self, x: int, y: int, card: Card) -> None:
        """The end of the turned-up card, sticking out from under the stock."""
        edge, ink = self._inks(card, False)
        self.canvas.outline(Box(x, y, 5, 3), edge)
        self.canvas.put(x + 1, y + 1, card_text(self.lang, card), ink)

    def back(self, x: int, y: int, size: Size) -> None:
        self.canvas.outline(Box(x, y, *size), self.palette.back)
        for row in range(y + 1, y + size.height - 1):
            self.canvas.put(x + 1, row, "▒" * (size.width - 2), self.palette.back)

    def tile(self, x: int, y: int, card: Card, *, dull: bool = False) -> None:
        """Two cells by two: the rank over the suit."""
        ink = self._inks(card, dull)[1]
        rows = "▒▒", "▒▒"
        if card is not UNKNOWN:
            star = "★" if card.suit is self.trump else " "
            rows = rank_text(self.lang, card.rank).ljust(2), card.suit.sign + star
        for row, text in enumerate(rows, y):
            self.canvas.put(x, row, text, ink)

    def chip(self, x: int, y: int, card: Card, *, dull: bool = False, width: int = CHIP) -> int:
        mark = "★" if card.suit is self.trump else " "
        label = "▒" * max(width, 1) if card is UNKNOWN else card_text(self.lang, card)
        return self.canvas.put(x, y, label.ljust(width, mark), self._inks(card, dull)[1])
