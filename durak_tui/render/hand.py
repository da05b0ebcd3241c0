"""The hand pane, in which any hand fits, and the pane of the cards that have gone by."""

from typing import NamedTuple

from durak_tui.engine.cards import SUITS, UNKNOWN, Card, Cards, Suit, deck
from durak_tui.present.scene import SeatPanel
from durak_tui.render.canvas import Box, Canvas
from durak_tui.render.cards import CHIP, SIZES, Deck, Size
from durak_tui.render.palette import Palette
from durak_tui.render.prose import wrap, write
from durak_tui.text.cards import cards_text, rank_text
from durak_tui.text.language import Language

NUMBER_KEYS = "1234567890"
_LEAST_STEP = CHIP + 1


class Grip(NamedTuple):
    """The state of a hand that is being played from."""

    playable: frozenset[Card] | None = None
    """None while it is not this hand's move."""
    cursor: Card | None = None
    marked: frozenset[Card] = frozenset()

    def dull(self, card: Card) -> bool:
        return self.playable is not None and card not in (*self.playable, UNKNOWN)


def draw_hand(
    width: int,
    height: int,
    palette: Palette,
    lang: Language,
    seat: SeatPanel,
    trump: Suit,
    grip: Grip | None = None,
    raises: bool = True,
) -> Canvas:
    """With a `grip` cards have number keys. If it `raises`, there are rows for those and a lift."""
    deck = Deck(Canvas(width, height, palette.felt.text), palette, lang, trump)
    spare = 2 if grip and raises else 0
    sizes = [size for size in SIZES if size.height + spare <= height] or [SIZES[-1]]
    size = next((s for s in sizes if _step(s, seat.held, width) >= s.width - 1), sizes[-1])
    step = _step(size, seat.held, width)
    top = (height - size.height) // 2
    if not seat.held:
        deck.canvas.centre(height // 2, lang("No cards left"), palette.felt.faint)
    elif seat.cards is None:
        step = max(step, 1)
        left = (width - step * (seat.held - 1) - size.width) // 2
        for at in range(seat.held):
            deck.back(left + at * step, top, size)
            deck.canvas.target(Box(left + at * step, top, *size), UNKNOWN)
    elif step >= _LEAST_STEP:
        _fan(deck, seat.cards, size, step, top, grip, raises)
    else:
        _grid(deck, seat.cards, grip)
    return deck.canvas


def _step(size: Size, count: int, width: int) -> int:
    return min(size.width + 1, (width - size.width) // max(count - 1, 1))


def _fan(
    deck: Deck, cards: Cards, size: Size, step: int, top: int, grip: Grip | None, raises: bool
) -> None:
    left = (deck.canvas.width - step * (len(cards) - 1) - size.width) // 2
    held = grip or Grip()
    for at, card in enumerate(cards):
        x, raised = left + at * step, raises and (card == held.cursor or card in held.marked)
        deck.face(x, top - raised, size, card, dull=held.dull(card), chosen=card == held.cursor)
        deck.canvas.target(Box(x, top - raised, size.width, size.height + 1 + raised), card)
        if grip:
            y = top + size.height - (not raises)
            _label(deck, x + min(step, size.width) // 2, y, at, card, grip, pointer=not raises)


def _grid(deck: Deck, cards: Cards, grip: Grip | None) -> None:
    """Rows of tiles or, failing that, of chips."""
    canvas, held = deck.canvas, grip or Grip()
    tile_rows = 3 if grip or canvas.height > 4 else 2
    tiles = (canvas.width + 1) // 3 * (canvas.height // tile_rows) >= len(cards)
    step, pitch = (3, tile_rows) if tiles else (CHIP + 1, 1)
    rows = -(-len(cards) // max((canvas.width + tiles) // step, 1))
    per_row = -(-len(cards) // rows)
    left, top = (canvas.width + 1 - per_row * step) // 2, (canvas.height - rows * pitch) // 2
    for at, card in enumerate(cards):
        x, y = left + at % per_row * step, top + at // per_row * pitch
        canvas.target(Box(x, y, step, pitch), card)
        if tiles:
            deck.tile(x, y, card, dull=held.dull(card))
            if grip:
                _label(deck, x, y + 2, at, card, grip, pointer=True)
        else:
            deck.chip(x + 1, y, card, dull=held.dull(card))
            if card == held.cursor or card in held.marked:
                canvas.put(x, y, "✓" if card in held.marked else "▶", deck.palette.felt.accent)


def _label(
    deck: Deck, x: int, y: int, at: int, card: Card, grip: Grip, pointer: bool = False
) -> None:
    felt = deck.palette.felt
    key = NUMBER_KEYS[at : at + 1]
    if card in grip.marked:
        key += "✓"
    elif card == grip.cursor and (pointer or not key):
        key += "▲"
    idle = grip.playable is None or grip.dull(card)
    ink = deck.palette.button if card == grip.cursor else felt.faint if idle else felt.text.strong
    deck.canvas.put(x, y, key, ink)


def draw_seen(
    width: int,
    height: int,
    palette: Palette,
    lang: Language,
    size: int,
    discard: Cards,
    known: tuple[tuple[str, Cards], ...],
) -> Canvas:
    canvas, page = Canvas(width, height, palette.page.text), palette.page
    gap = int(size // 2 + 3 <= width)
    for y, suit in enumerate(SUITS):
        ink = page.text._replace(fg=page.suit(suit), bold=True)
        x = canvas.put(0, y, suit.sign, ink) + 1
        for card in deck(size)[y :: len(SUITS)]:
            rank, gone = rank_text(lang, card.rank), card in discard
            x = (
                canvas.put(
                    x, y, rank if gone else "·".rjust(len(rank)), ink if gone else page.faint
                )
                + gap
            )
    held = "; ".join(f"{name}: {cards_text(lang, cards)}" for name, cards in known if cards)
    for y, line in enumerate(wrap(held, width, height - len(SUITS)), len(SUITS)):
        write(canvas, 0, y, line, page.text, page)
    return canvas
