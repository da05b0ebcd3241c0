"""The table pane: the other seats, the stock, the bout, the discard and the prompt."""

from rich.cells import cell_len

from durak_tui.engine.cards import Cards
from durak_tui.present.scene import PromptBar, Scene
from durak_tui.render.canvas import Box, Canvas
from durak_tui.render.cards import CHIP, SIZES, Deck, Size
from durak_tui.render.palette import Palette
from durak_tui.render.prose import buttons_width, draw_buttons, wrap, write
from durak_tui.render.seats import draw_seats
from durak_tui.text.cards import cards_text
from durak_tui.text.language import Language
from durak_tui.text.plain import clip

_COVER_DROP = 2
"""A cover lies this many rows below its attack, which keeps its rank and suit in sight."""
_SHOULDER = 8
"""The columns on each side of a banner that hold its epaulettes: two cards, overlapping."""


def draw_table(
    width: int, height: int, palette: Palette, lang: Language, scene: Scene, prompt_bar: PromptBar
) -> Canvas:
    deck = Deck(Canvas(width, height, palette.felt.text), palette, lang, scene.trump)
    top = draw_seats(deck, scene.others)
    free = height - 1 - top
    size = next((s for s in SIZES if s.height + 6 <= free and s.width * 10 <= width), SIZES[-1])
    rows = min(free, size.height + _COVER_DROP)
    notice, last_row = _notice(width, height, prompt_bar)
    # The bout is centred, but moves up rather than be covered by a long notice.
    top += max(min((free - rows - 1) // 2, last_row + 1 - len(notice) - rows - top), 0)
    if prompt_bar.banner:
        margin = 1 + _SHOULDER * bool(prompt_bar.epaulettes)
        drawn = _banner(deck, Box(margin, top, width - 2 * margin, rows), prompt_bar.banner)
        _epaulettes(deck, drawn, prompt_bar.epaulettes)
        _last_played(deck, drawn, scene.last_played)
    else:
        left = _stock(deck, top, rows, size, scene)
        if prompt_bar.on_turned:
            deck.canvas.target(Box(1, top, left - 2, min(rows, size.height)), prompt_bar.on_turned)
        right = _discard(deck, top, rows, size, scene.discard)
        _bout(deck, Box(left, top, right - left, rows), size, scene)
    _speak(deck, prompt_bar)
    return deck.canvas


def _stock(deck: Deck, y: int, rows: int, size: Size, scene: Scene) -> int:
    """Draw the stock, and return the first column that is clear of it."""
    canvas, felt = deck.canvas, deck.palette.felt
    if rows < size.height + 2:
        if scene.turned:
            deck.chip(1, y, scene.turned)
        y += rows > 2
    else:
        if scene.turned:
            deck.sideways(
                size.width - (0 if scene.stock > 1 else 3), y + (size.height - 2) // 2, scene.turned
            )
        if scene.stock > 1:
            deck.back(1, y, size)
        elif not scene.stock:
            canvas.outline(Box(1, y, *size), felt.faint, "╌╎")
        y += size.height
    left = (
        deck.lang.plural("{n} left", "{n} left", scene.stock)
        if scene.stock
        else deck.lang("no stock")
    )
    canvas.put(1, y, left, felt.faint)
    write(
        canvas, 1, y + 1, deck.lang("trump {suit}").format(suit=scene.trump.sign), felt.text, felt
    )
    return size.width + 6


def _discard(deck: Deck, y: int, rows: int, size: Size, count: int) -> int:
    """Draw the discard, and return the first column that it takes."""
    canvas, faint = deck.canvas, deck.palette.felt.faint
    x = canvas.width - size.width - 1
    if rows >= size.height + 2:
        if count:
            deck.back(x, y, size)
        else:
            canvas.outline(Box(x, y, *size), faint, "╌╎")
        y += size.height
    for row, text in enumerate((str(count), deck.lang("beaten"))):
        canvas.put(canvas.width - 1 - cell_len(text), y + row, text, faint)
    return x - 1


def _bout(deck: Deck, box: Box, size: Size, scene: Scene) -> None:
    pairs, dull = scene.table, scene.faded
    places = len(pairs) + bool(scene.showing)
    shift = 2 if places * (size.width + 3) <= box.width + 1 else 1
    step = min(size.width + shift + 1, (box.width - size.width - shift) // max(places - 1, 1))
    if step > CHIP and box.height >= size.height + _COVER_DROP:
        left = box.x + min(box.width - step * (places - 1) - size.width - shift, 2)
        for at, (attack, _cover) in enumerate(pairs):
            deck.face(left + at * step, box.y, size, attack, dull=dull)
        for at, (_attack, cover) in enumerate(pairs):
            if cover:
                deck.face(left + at * step + shift, box.y + _COVER_DROP, size, cover, dull=dull)
        if scene.showing:
            x = left + len(pairs) * step
            deck.face(x, box.y, size, scene.showing, dashed=True)
            _say_shown(deck, box, x + (step <= size.width + shift) * 2, box.y + size.height)
        return
    per_row = max((box.width + 1) // (CHIP + 1), 1)
    pitch = 3 if -(-places // per_row) * 3 - 1 <= box.height else 2
    for at, (attack, cover) in enumerate(pairs):
        x, y = box.x + at % per_row * (CHIP + 1), box.y + at // per_row * pitch
        deck.chip(x, y, attack, dull=dull)
        if cover:
            deck.chip(x, y + 1, cover, dull=dull)
    if scene.showing:
        x, y = box.x + len(pairs) % per_row * (CHIP + 1), box.y + len(pairs) // per_row * pitch
        deck.chip(x, y, scene.showing)
        _say_shown(deck, box, x, y + 1)


def _say_shown(deck: Deck, box: Box, x: int, y: int) -> None:
    label = clip(deck.lang.within("a card", "shown"), box.x + box.width - x)
    deck.canvas.put(x, y, label, deck.palette.felt.accent)


def _banner(deck: Deck, box: Box, paragraphs: tuple[str, ...]) -> Box:
    """Draw a banner in the middle of `box`, and return its place."""
    face, room = deck.palette.face, box.width - 4
    headline = wrap(paragraphs[0], room, 2)
    lines = [*headline, *(line for text in paragraphs[1:] for line in wrap(text, room))]
    width = min(max(max(map(cell_len, lines)) + 8, 34), box.width)
    height = min(len(lines) + 2, deck.canvas.height - 1)
    y = max(min(box.y + (box.height - height) // 2, deck.canvas.height - 1 - height), 0)
    place = Box((deck.canvas.width - width) // 2, y, width, height)
    deck.canvas.outline(place, face.accent)
    for row, line in enumerate(lines[: height - 2]):
        deck.canvas.centre(y + 1 + row, line, face.alarm if row < len(headline) else face.text)
    return place


def _last_played(deck: Deck, banner: Box, cards: Cards) -> None:
    """The banner stands where they lay, so they are set into its lower edge."""
    if cards:
        told = f" {deck.lang('last played:')} {cards_text(deck.lang, cards)} "
        x, face = banner.x + (banner.width - cell_len(told)) // 2, deck.palette.face
        write(deck.canvas, x, banner.y + banner.height - 1, told, face.text, face)


def _epaulettes(deck: Deck, banner: Box, cards: Cards) -> None:
    """A card on each shoulder with a gold fringe under it, and a third beside the first."""
    size = SIZES[-1]
    left, right = banner.x - size.width, banner.x + banner.width
    for x, card in sorted(zip((left, right, left - CHIP), cards, strict=False)):
        deck.face(x, banner.y, size, card)
        deck.canvas.put(x, banner.y + size.height, "│" * size.width, deck.palette.felt.accent)


def _speak(deck: Deck, prompt_bar: PromptBar) -> None:
    canvas, felt = deck.canvas, deck.palette.felt
    y, room = canvas.height - 1, canvas.width - 1
    notice, last_row = _notice(canvas.width, canvas.height, prompt_bar)
    ink = felt.alarm if prompt_bar.alarm else felt.accent if prompt_bar.invites else felt.text
    for row, line in enumerate(notice, last_row + 1 - len(notice)):
        canvas.fill(Box(0, row, cell_len(line) + 2, 1), felt.text)
        write(canvas, 1, row, line, ink, felt)
    write(
        canvas,
        1,
        y,
        clip(prompt_bar.prompt, room),
        felt.accent if prompt_bar.urgent else felt.text,
        felt,
    )
    left, row = (
        canvas.width - buttons_width(prompt_bar.buttons),
        y - _crowded(canvas.width, prompt_bar),
    )
    draw_buttons(canvas, left, row, prompt_bar.buttons, deck.palette)


def _crowded(width: int, prompt_bar: PromptBar) -> bool:
    """Whether the buttons have no room in the prompt's row, and so go into the one above it."""
    return cell_len(prompt_bar.prompt) + buttons_width(prompt_bar.buttons) >= width - 1


def _notice(width: int, height: int, prompt_bar: PromptBar) -> tuple[list[str], int]:
    """The notice's lines, and the row of the last one."""
    taken = buttons_width(prompt_bar.buttons) * _crowded(width, prompt_bar)
    lines = _lines(prompt_bar.notice, width - 2 - taken)
    if taken and len(lines) > 1:  # It is easier to read whole, above the buttons.
        return _lines(prompt_bar.notice, width - 2), height - 3
    return lines, height - 2


def _lines(notice: str, width: int) -> list[str]:
    return [line for part in notice.splitlines() for line in wrap(part, width, 3)][:3]
