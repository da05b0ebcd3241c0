"""From a replay to the notation, which reads back as the same lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from msgspec.structs import astuple

from durak_tui.engine.bout import advance
from durak_tui.engine.cards import UNKNOWN, Card, Cards, named
from durak_tui.engine.codec import encode
from durak_tui.engine.layout import Setup
from durak_tui.engine.moves import Attack, Cover, Exchange, Move, Pass, Resign, Show, Take, Transfer
from durak_tui.engine.round import Round
from durak_tui.replay.lines import Header, Line, Note, Player, Result, Variation
from durak_tui.replay.notation import values
from durak_tui.replay.notation.position import folded
from durak_tui.replay.notation.words import KEY, SET_UP, as_note, harmless
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.replay.timeline import draws_of
from durak_tui.replay.transcriber import draw_slots

_WIDTH = 100
_NEW_LINE = "\n"


def to_notation(replay: Replay) -> str:
    return "".join(f"{line}\n" for line in _lines(replay))


def to_one_line(replay: Replay) -> str:
    """For a chat. It leaves out where the game came from."""
    lines = (line.strip() for line in _lines(replay) if not line.startswith("Origin:"))
    return "; ".join(filter(None, lines))


def _lines(replay: Replay) -> Iterator[str]:
    labels = _labels(replay.header.players)
    yield from _header(replay.header, labels, bool(replay.rounds))
    yield from map(as_note, replay.opening_notes)
    stops = [record.first_line for record in replay.rounds[1:]] + [len(replay.lines)]
    for record, stop in zip(replay.rounds, stops, strict=False):
        by_draws = _is_told_by_draws(record)
        yield from _position(record, labels, by_draws, several=len(replay.rounds) > 1)
        lines = replay.lines[record.first_line + 1 : stop]
        if lines or record.start.attacker:
            stock = record.layout.stock if by_draws else ()
            yield ""
            yield from _wrapped(_MoveWriter(labels, record.start, stock).game(lines))


def _labels(players: Sequence[Player]) -> list[str]:
    """Each seat's name or, if that could be misread, its number."""

    def is_plain(name: str) -> bool:
        alike = [folded(each.name) for each in players].count(folded(name))
        simple = re.fullmatch(r"[^\W\d_][\w'-]*(?: [0-9]+)?", name) and not KEY.match(f"{name}:")
        return bool(simple) and alike == 1 and name.upper().lower() == name.lower()

    return [each.name if is_plain(each.name) else f"#{at}" for at, each in enumerate(players, 1)]


def _header(header: Header, labels: list[str], has_hands: bool) -> Iterator[str]:
    yield f"Rules: {values.rules_text(header.rules)}"
    if not header.is_study:
        yield f"Seed: {values.plain_or_quoted(header.seed)}"
    if header.date:
        yield f"Date: {header.date}"
    if not has_hands or header.players != tuple(map(Player, labels)) or "#" in "".join(labels):
        yield f"Players: {', '.join(map(values.player_text, header.players))}"
    if header.assisted:
        yield "Assisted: yes"
    if header.origin:
        yield f"Origin: {harmless(encode(header.origin).decode())}"


def _is_told_by_draws(record: RoundRecord) -> bool:
    """Whether the stock is partly unknown, and all that is known of it is drawn in the game."""
    stock = record.layout.stock
    if UNKNOWN not in stock:
        return not stock[1:]
    drawn = {at for _offset, _seat, at in draws_of(record)}
    return all(card is UNKNOWN or at in drawn for at, card in enumerate(stock[:-1]))


def _position(
    record: RoundRecord, labels: list[str], by_draws: bool, several: bool
) -> Iterator[str]:
    layout = record.layout
    as_dealt = isinstance(layout, Setup) and astuple(layout) == astuple(record.series.deal()[0])
    if several or as_dealt:
        yield from ("", f"Round: {layout.round}{f' {SET_UP}' * as_dealt}")
    yield f"Trump: {layout.stock[-1] if layout.stock else layout.trump}"
    if layout.stock:
        yield f"Stock: {len(layout.stock) if by_draws else _cards(layout.stock)}"
    if layout.discard:
        yield f"Beaten: {_cards(layout.discard)}"
    for label, hand in zip(labels, layout.hands, strict=True):
        yield f"{label}: {_cards(hand)}"
    if layout.dealer != (layout.attacker - 1) % len(labels):
        yield f"Dealer: {labels[layout.dealer]}"
    usual = sorted(card for hand in layout.hands if UNKNOWN in hand for card in named(hand))
    if list(layout.known) != usual:
        yield f"Known: {_cards(layout.known) or '-'}"
    if layout.shown:
        yield f"Shown: {layout.shown[1]}"


def _cards(cards: Iterable[Card], between: str = " ") -> str:
    return between.join(map(str, cards))


def _wrapped(items: Iterable[str]) -> Iterator[str]:
    line = ""
    for item in items:
        if line and (item == _NEW_LINE or (len(line) + len(item) > _WIDTH and item != ".")):
            yield line
            line = "" if item == _NEW_LINE else "  "
        if item != _NEW_LINE:
            glued = not line or item in ".)" or line.endswith("(")
            line += item if glued else f" {item}"
    yield line


class _MoveWriter:
    """Writes the game, or one variation, from a position on."""

    def __init__(self, labels: list[str], state: Round, stock: Cards = ()) -> None:
        """`stock` is the round's first, if what is drawn from it is to be told."""
        self._labels, self._state, self._stock = labels, state, stock
        self._adder, self._bout = state.attacker, state.bout
        """The seat that is taken to add a card, and the last bout that has had its line."""
        self._in_game = False

    def game(self, lines: Sequence[Line]) -> Iterator[str]:
        self._in_game = True
        yield f"1. {self._labels[self._adder]}:"
        yield from self._items(lines)

    def _items(self, lines: Sequence[Line]) -> Iterator[str]:
        for at, line in enumerate(lines):
            earlier = lines[at - 1] if at else None
            later = lines[at + 1] if lines[at + 1 : at + 2] else None
            if isinstance(line, Note):
                yield as_note(line.text)
            elif isinstance(line, Variation):
                inner = _MoveWriter(self._labels, self._state)
                inner._adder = self._adder if self._state.table else self._state.attacker
                yield from ("(", *inner._items(line.lines), ")")
            elif isinstance(line, Result):
                yield from ["="] * (not isinstance(earlier, Move))
            elif isinstance(line, Move):
                yield from self._move(line, earlier, later, lines[at : at + len(self._labels) + 1])
                yield from ["*"] * (
                    self._in_game and self._state.over and type(later) is not Result
                )

    def _move(
        self, move: Move, earlier: Line | None, later: Line | None, coming: Sequence[Line]
    ) -> Iterator[str]:
        before = self._state
        self._state = advance(before, move)
        if before.bout != self._bout and not isinstance(move, Resign):
            self._adder, self._bout = before.attacker, before.bout
            yield from [_NEW_LINE] * self._in_game
            yield f"{before.bout}. {self._labels[before.attacker]}:"
        match move:
            case Attack():
                yield from self._name(move.seat, self._adder)
                cover = (
                    f"/{later.card}" if _covers(later, move) and isinstance(later, Cover) else ""
                )
                yield _cards(move.cards, "+") + cover
            case Cover():
                yield from [f"{move.on}/{move.card}"] * (not _covers(move, earlier))
            case Transfer() | Show():
                self._adder = move.seat
                yield (
                    f"show {move.card}" if isinstance(move, Show) else f">{_cards(move.cards, '+')}"
                )
            case Exchange():
                yield from self._name(move.seat, move.seat if before.defending else self._adder)
                yield "swap"
            case Take():
                yield "take"
            case Pass():
                yield from ["pass"] * (not _is_implied(before, coming))
            case Resign():
                yield from (f"{self._labels[move.seat]}:", "resign")
            case _:
                assert_never(move)
        if self._state.last_bout is not before.last_bout:
            yield from (".", *self._draws())

    def _name(self, seat: int, usual: int) -> Iterator[str]:
        if seat != usual:
            self._adder = seat
            yield f"{self._labels[seat]}:"

    def _draws(self) -> Iterator[str]:
        for seat, label in enumerate(self._labels if self._stock else ()):
            slots = draw_slots(self._state, len(self._stock), seat)
            last = len(self._stock) - 1
            cards = [card if at == last else self._stock[at] for at, card in slots.items()]
            if named(self._stock[at] for at in slots if at != last):
                yield f"{label} draws {_cards(cards)}"


def _covers(cover: Line | None, attack: Line | None) -> bool:
    """Whether the two are written as one item."""
    return isinstance(cover, Cover) and isinstance(attack, Attack) and attack.cards == (cover.on,)


def _is_implied(state: Round, coming: Sequence[Line]) -> bool:
    """Whether the passes that come next lead straight to a card, a swap or the bout's end."""
    for line in coming:
        if not isinstance(line, Pass):
            return isinstance(line, Attack | Exchange)
        if not (state := advance(state, line)).table:
            return True
    return False
