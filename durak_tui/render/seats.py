"""The other players, along the top of the table."""

from itertools import groupby

from rich.cells import cell_len

from durak_tui.engine.cards import UNKNOWN, Cards, named
from durak_tui.present.scene import SeatPanel
from durak_tui.render.canvas import Box
from durak_tui.render.cards import CHIP, SIZES, Deck
from durak_tui.text.cards import card_text, rank_text
from durak_tui.text.language import Language
from durak_tui.text.plain import clip

_ROOMY = 18
"""From this height on, the table has room to show the others' cards at full size."""


def draw_seats(deck: Deck, seats: tuple[SeatPanel, ...]) -> int:
    """Draw the seats, and return the number of rows that they take."""
    canvas, size = deck.canvas, SIZES[-1]
    share = canvas.width // len(seats)
    face_up = any(seat.cards is not None for seat in seats)
    if canvas.height >= _ROOMY and (len(seats) == 1 or not face_up):
        for at, seat in enumerate(seats):
            _seated(deck, at * share, share, seat, stacked=len(seats) > 1)
        return size.height + (3 if len(seats) > 1 else 2)
    if not face_up and len(seats) > 2:
        return _in_two_columns(deck, seats)
    column = max(cell_len(_title(seat, len(seats) == 1)) for seat in seats)
    column = min(column, 26 if len(seats) == 1 else canvas.width // 6 + 2)
    roles = 9 if len(seats) > 1 or not face_up else 0
    y = 0
    for seat in seats:
        x = _caption(deck, 0, y, seat, column, len(seats) == 1, roles)
        if seat.cards is None:
            _backs(deck, x, y, seat.held, canvas.width - x - 4)
        else:
            if len(seats) == 1 or not _fits(deck.lang, seat.cards, canvas.width - x):
                x, y = 2, y + 1
            _open_hand(deck, x, y, seat.cards, canvas.width - x)
        y += 1
    return y


def _title(seat: SeatPanel, with_level: bool) -> str:
    level = f" ({clip(seat.level, 10)})" if seat.level and with_level else ""
    return f"{'+' if seat.partner else ''}{seat.name}{level}"


def _role(lang: Language, seat: SeatPanel) -> str:
    return lang("partner") if seat.partner and not seat.role else seat.role


def _shortened(title: str, width: int) -> str:
    """A number at the end of a name is what tells it from another, so it is kept."""
    number = title[-2:] if title[-2:-1] == " " and title[-1].isdigit() else ""
    return clip(title.removesuffix(number), width - len(number)) + number


def _caption(
    deck: Deck, x: int, y: int, seat: SeatPanel, width: int, level: bool, roles: int
) -> int:
    """Whether a seat is to move, its name and its role. Returns the column after them."""
    felt = deck.palette.felt
    deck.canvas.put(x, y, "▶" if seat.to_move else " ", felt.accent)
    ink = felt.accent if seat.to_move else felt.text.strong if seat.held else felt.faint
    deck.canvas.put(x + 2, y, _shortened(_title(seat, level), width), ink)
    deck.canvas.put(x + width + 3, y, clip(_role(deck.lang, seat), roles or 12), felt.text)
    return x + width + roles + 4


def _backs(deck: Deck, x: int, y: int, count: int, room: int) -> None:
    if count:
        pips = deck.palette.back._replace(bg=None)
        x = deck.canvas.put(x, y, "▮" * max(min(count, room), 1), pips)
        deck.canvas.put(x + 1, y, str(count), deck.palette.felt.text.strong)


def _in_two_columns(deck: Deck, seats: tuple[SeatPanel, ...]) -> int:
    """Clockwise, as at a table: up the left side and down the right."""
    half, rows = deck.canvas.width // 2, (len(seats) + 1) // 2
    column = min(max(cell_len(_title(seat, False)) for seat in seats), half - 18, 14)
    for at, seat in enumerate(seats):
        left, y = (0, rows - 1 - at) if at < rows else (half, at - rows)
        x = _caption(deck, left, y, seat, column, False, 9)
        _backs(deck, x, y, seat.held, left + half - x - 3)
    return rows


def _seated(deck: Deck, left: int, width: int, seat: SeatPanel, stacked: bool) -> None:
    """A caption over a fan of cards."""
    felt, size, canvas = deck.palette.felt, SIZES[-1], deck.canvas
    title = clip(("▶ " if seat.to_move else "") + _title(seat, True), width - 1)
    detail = " · ".join(filter(None, (_role(deck.lang, seat), str(seat.held or ""))))
    whole = cell_len(title) + (0 if stacked else cell_len(detail) + 2)
    ink = felt.accent if seat.to_move else felt.text.strong
    end = canvas.put(left + (width - whole) // 2, 0, title, ink)
    x = left + (width - cell_len(detail)) // 2 if stacked else end + 2
    canvas.put(x, int(stacked), detail, felt.text)
    room, top = width - 2 - size.width, 1 + stacked
    shown = min(seat.held, room + 1)
    step = min(size.width + 1 if seat.cards else 3, room // max(shown - 1, 1))
    if seat.cards and step <= CHIP:
        _open_hand(deck, left + 2, top + 1, seat.cards, width - 2)
        return
    x = left + (width - step * (shown - 1) - size.width) // 2
    for at in range(shown):
        if seat.cards:
            deck.face(x + at * step, top, size, seat.cards[at])
            canvas.target(Box(x + at * step, top, *size), seat.cards[at])
        else:
            deck.back(x + at * step, top, size)


def _fits(lang: Language, cards: Cards, room: int) -> bool:
    return sum(len(rank_text(lang, card.rank)) for card in cards) + 7 <= room


def _open_hand(deck: Deck, x: int, y: int, cards: Cards, room: int) -> None:
    """A hand on one line: a chip a card or, if it is long, a chip a suit."""
    roomy = len(cards) * (CHIP + 1) - 1 <= room
    if roomy or sum(len(card_text(deck.lang, card)) + 1 for card in cards) - 1 <= room:
        for card in cards:
            end = deck.chip(x, y, card, width=CHIP * roomy)
            deck.canvas.target(Box(x, y, end - x, 1), card)
            x = end + 1
    else:
        by_suit = sorted(named(cards), key=lambda card: (card.suit is deck.trump, card.suit, card))
        for suit, group in groupby(by_suit, key=lambda card: card.suit):
            ranks = "".join(rank_text(deck.lang, card.rank) for card in group)
            ground = deck.palette.trump_face if suit is deck.trump else deck.palette.face.text
            ink = ground._replace(fg=deck.palette.face.suit(suit), bold=True)
            x = deck.canvas.put(x, y, suit.sign + ranks, ink) + 1
        deck.canvas.put(x, y, "▒" * cards.count(UNKNOWN), deck.palette.back)
