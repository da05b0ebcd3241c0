"""From the notation to a checked replay, in one pass over the text."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from durak_tui.engine.cards import UNKNOWN, Card, Cards, open_cards
from durak_tui.engine.layout import Deal, Setup
from durak_tui.engine.moves import Exchange, Move, Pass, Resign, Show, Take, Transfer
from durak_tui.engine.rules import MAX_PLAYERS, Conflict, covers
from durak_tui.engine.series import SetupFault
from durak_tui.replay.errors import Fault, Item, NotationError, ReplayFileError, blaming
from durak_tui.replay.lines import MAX_FILE_BYTES, MAX_NESTING, Note, Variation
from durak_tui.replay.notation.position import PositionLines, Seats
from durak_tui.replay.notation.words import DRAWS, HEADER_KEYS, KEY, VERBS, choice, note_text
from durak_tui.replay.parsing import line_text, parse_line
from durak_tui.replay.record import Replay
from durak_tui.replay.transcriber import Transcriber
from durak_tui.replay.typed_cards import CARD, read_card


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.I | re.S)


_GAP = _pattern(r"[\s,;\u200b\ufeff]*+")
_VALUE = _pattern(r'(?:"(?:[^"\\\n]|\\[^\n])*+"?|[^;\n{])*+')
_REST_OF_LINE = _pattern(r"[^\n]*+")
_SEAT_LINE = _pattern(r"(?![0-9]+\s*\.)([^:;\n{}()/>]{1,80}):")
_NOTE = _pattern(r"\{((?:[^\\}]|\\.)*+)\}")
_BOUT = _pattern(r"[0-9]{1,6}[^\S\n]*+\.\s*+")
_STRANGER = _pattern(r"[^\W\d]\w{0,40}+(?=[^\S\n]*+:)")
_VERB = _pattern(rf"(?:{choice(VERBS)})(?!\w)")
_SET = rf"{CARD}(?:\s*+\+\s*+{CARD})*+"
_CARDS = _pattern(rf"(?P<transfer>>\s*+)?(?P<set>{_SET})(?:\s*+/\s*+(?P<cover>{CARD}))?")
_SLOT = _pattern(rf"[^\S\n]*+[,+]?[^\S\n]*+({CARD}|\?)")
_WORD = _pattern(r"[^\s,;]{1,40}")


def read_notation(text: str) -> Replay:
    """Raises NotationError, or ReplayFileError if the game is too big."""
    reader = _Reader(text.replace("\r\n", "\n").replace("\r", "\n"))
    try:
        return reader.read()
    except NotationError as error:
        error.names = reader.seats.names
        raise


@dataclass
class _Way:
    """The game or a variation, as far as it has been read."""

    moves: Transcriber
    adder: int
    opened: Item
    bout: int
    """The bout that items belong to, until a dot or a bout's line."""


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._at, self._line = text, 0, 1
        self._game: Replay | None = None
        self.seats = Seats(())
        self._size = 0
        self._opening: list[tuple[Note, Item]] = []
        self._new_round()

    def _new_round(self) -> None:
        self._position = PositionLines()
        self._has_position = False
        self._early: list[tuple[Note, Item]] = []
        """Notes among the lines of the position."""
        self._ways: list[_Way] = []
        self._named: int | None = None
        """The seat whose name was the last item."""
        self._result_at: int | None = -1
        """How many of the round's lines come before its result: by default, up to its last move."""

    def _take(self, pattern: re.Pattern[str]) -> tuple[re.Match[str], Item] | None:
        if not (found := pattern.match(self._text, self._at)):
            return None
        item = Item(found[0].strip(), self._line)
        self._at, self._line = found.end(), self._line + found[0].count("\n")
        return found, item

    def _value(self, pattern: re.Pattern[str] = _VALUE) -> Item:
        return taken[1] if (taken := self._take(pattern)) else Item()

    @property
    def _here(self) -> Item:
        word = _WORD.match(self._text, self._at)
        return Item(word[0] if word else "", self._line)

    def read(self) -> Replay:
        last = Item("", 1)
        while (gap := self._take(_GAP)) and self._at < len(self._text):
            last, starts_line = self._here, not self._ways or not {*"\n;"}.isdisjoint(gap[0][0])
            if not (self._note() or (starts_line and self._position_line())):
                self._item()
        if self._has_position or self._ways:
            self._end_round(last)
        game = self._begin_game(last)
        if not (game.rounds or "players" in self._position.keyed):
            raise NotationError(Fault.NO_TRUMP, last)
        game.from_code = True
        return game

    def _note(self) -> bool:
        if self._text[self._at] != "{":
            return False
        if not (taken := self._take(_NOTE)):
            raise NotationError(Fault.UNCLOSED, self._here, "}")
        note, item = Note(note_text(taken[0][1])), taken[1]
        with blaming(item):
            parse_line(line_text(note))
        if self._ways:
            self._ways[-1].moves.pause()
            self._ways[-1].moves.annotate(note, item)
        else:
            (self._early if self._has_position else self._opening).append((note, item))
        return True

    def _position_line(self) -> bool:
        if taken := self._take(KEY):
            key, name = str(taken[0].lastgroup), taken[1]
            if key in ("round", "trump") and self._ways:
                self._end_round(name)
            if self._ways or (key in HEADER_KEYS and self._game):
                raise NotationError(Fault.LINE_TOO_LATE, name)
            self._position.add_key(
                key, name, self._value(_REST_OF_LINE if key == "origin" else _VALUE)
            )
            self._has_position |= key not in HEADER_KEYS
        elif not self._ways and (taken := self._take(_SEAT_LINE)):
            if len(self._position.hands) == MAX_PLAYERS:
                raise NotationError(Conflict.PLAYER_COUNT, taken[1])
            self._position.add_hand(Item(taken[0][1].strip(), taken[1].line), self._value())
            self._has_position = True
        return bool(taken)

    def _begin_game(self, here: Item) -> Replay:
        if not self._game:
            self._game = self._position.game(here)
            self.seats = Seats(self._game.header.players)
            self._name = _pattern(rf"(?:{self.seats.pattern})\s*+(?::|(?P<draws>{DRAWS})(?!\w))")
            for note, item in self._opening:
                self._add(note, item)
        return self._game

    def _begin_round(self, here: Item) -> _Way:
        """The first bout's line says who leads, so it is looked at before it is read."""
        game = self._begin_game(here)
        bout = _BOUT.match(self._text, self._at)
        leader = bout and self._name.match(self._text, bout.end())
        attacker = self.seats.seat_in(leader) if leader else 0
        with blaming(self._position.keyed.get("round", here)):
            if game.finished or game.current:
                raise ReplayFileError(Fault.SERIES_OVER if game.finished else Fault.ROUND_NOT_OVER)
        self._layout = self._position.layout(game.series, self.seats, attacker, here)
        self._stock = list(self._layout.stock)
        layout = self._layout
        start = game.series.set_up(layout) if isinstance(layout, Setup) else game.series.deal()[1]
        assert not isinstance(start, SetupFault)
        self._ways = [_Way(Transcriber(start), start.attacker, here, start.bout)]
        for note, item in self._early:
            self._ways[0].moves.annotate(note, item)
        return self._ways[0]

    def _end_round(self, here: Item) -> None:
        """Only now is the stock known, so the round is checked once more against all of it."""
        way = self._ways[-1] if self._ways else self._begin_round(here)
        if self._ways[1:]:
            raise NotationError(Fault.UNCLOSED, way.opened, ")")
        way.moves.stop()
        lines, game = way.moves.lines, self._begin_game(here)
        self._add(replace(self._layout, stock=tuple(self._stock)), way.opened)
        for count, (line, item) in enumerate(zip(lines, way.moves.items, strict=True), 1):
            self._add(line, item)
            if self._result_at == count or (self._result_at == -1 and isinstance(line, Move)):
                game.add_missing_result()
        self._new_round()

    def _add(self, line: Deal | Setup | Move | Note | Variation, item: Item) -> None:
        assert self._game
        with blaming(item):
            self._game.add(line)
        self._size += len(self._game.texts[-1].encode()) + 1
        if self._size > MAX_FILE_BYTES:
            raise ReplayFileError(Fault.TOO_BIG)

    def _item(self) -> None:
        here, sign = self._here, self._text[self._at]
        if not (
            self._ways or sign in "(>." or _BOUT.match(self._text, self._at) or self._is_move()
        ):
            raise NotationError(Fault.UNKNOWN_ITEM, here)
        way = self._ways[-1] if self._ways else self._begin_round(here)
        named, self._named = self._named, None
        if taken := self._take(_BOUT):
            self._bout_line(way, taken[1])
        elif taken := self._take(self._name):
            self._seat_named(way, *taken)
        elif taken := self._take(_STRANGER):
            self.seats.find(taken[1])
        elif taken := self._take(_VERB):
            self._verb(way, str(taken[0].lastgroup), named, taken[1])
        elif taken := self._take(_CARDS):
            self._cards(way, named, *taken)
        elif sign in "().*=":
            self._at += 1
            self._sign(way, Item(sign, here.line))
        else:
            raise NotationError(Fault.UNKNOWN_ITEM, here)

    def _is_move(self) -> bool:
        return bool(_CARDS.match(self._text, self._at) or _VERB.match(self._text, self._at))

    def _end_bout(self, way: _Way, item: Item) -> None:
        way.moves.end_bout(item)
        way.adder, way.bout = way.moves.state.attacker, way.moves.state.bout

    def _bout_line(self, way: _Way, item: Item) -> None:
        self._end_bout(way, item)
        if taken := self._take(self._name):
            state = way.moves.state
            if self.seats.seat_in(taken[0]) != state.attacker and not state.over:
                raise NotationError(Fault.WRONG_LEADER, taken[1], self.seats.names[state.attacker])

    def _seat_named(self, way: _Way, found: re.Match[str], item: Item) -> None:
        seat = self.seats.seat_in(found)
        if not found["draws"]:
            self._named = seat
            way.adder = way.adder if seat == way.moves.state.defender else seat
            return
        cards = []
        while not self._is_name_next() and (taken := self._take(_SLOT)):
            cards.append(read_card(taken[0][1]) or UNKNOWN)
        item = item._replace(text=self._text[found.start() : self._at])
        if self._ways[1:]:
            raise NotationError(Fault.LINE_TOO_LATE, item)
        self._end_bout(way, item)
        way.moves.name_draws(self._stock, seat, tuple(cards), item)

    def _is_name_next(self) -> bool:
        gap = _GAP.match(self._text, self._at)
        return bool(gap and self._name.match(self._text, gap.end()))

    def _verb(self, way: _Way, verb: str, named: int | None, item: Item) -> None:
        if verb == "done":
            self._end_bout(way, item)
            return
        way.moves.pause()
        state = way.moves.state
        move: Move = Take(state.defender)
        if verb == "show":
            card = read_card(taken[0][1]) if (taken := self._take(_SLOT)) else None
            if not card:
                raise NotationError(Fault.NOT_A_CARD, item)
            move, way.adder = Show(state.defender, card), state.defender
        elif verb == "swap":
            usual = state.defender if state.defending else way.adder
            move = Exchange(usual if named is None else named)
        elif verb != "take":
            move = (Pass if verb == "pass" else Resign)(state.to_move if named is None else named)
        way.moves.make(move, item)

    def _cards(self, way: _Way, named: int | None, found: re.Match[str], item: Item) -> None:
        moves, state = way.moves, way.moves.state
        cards: Cards = tuple(filter(None, map(read_card, found["set"].split("+"))))
        cover = read_card(found["cover"] or "")
        if not cards or (found["cover"] and not cover):
            raise NotationError(Fault.NOT_A_CARD, item)
        if state.bout != way.bout and not state.over:
            raise NotationError(Fault.BOUT_OVER, item)
        if found["transfer"]:
            moves.make(Transfer(state.defender, cards), item)
            way.adder = state.defender
        elif named == state.defender and state.defending and not (cover or cards[1:]):
            moves.cover(cards[0], self._aim(way, cards[0]), item)
        else:
            for card in cards:
                if not (cover and moves.is_down(card)):
                    moves.add(way.adder, card, item)
        if cover:
            moves.cover(cover, cards[-1], item)

    @staticmethod
    def _aim(way: _Way, card: Card) -> Card:
        """The open card that a cover is for, when the defender's name alone goes with it."""
        state = way.moves.state
        waiting = open_cards(state.table)
        return next(
            (on for on in waiting if covers(card, on, state.trump, state.rules)), waiting[0]
        )

    def _sign(self, way: _Way, item: Item) -> None:
        moves, in_variation = way.moves, bool(self._ways[1:])
        match item.text:
            case ".":
                self._end_bout(way, item)
            case "(":
                if len(self._ways) > MAX_NESTING:
                    raise NotationError(Fault.TOO_NESTED, item)
                moves.pause()
                state = moves.state
                adder = way.adder if state.table else state.attacker
                self._ways.append(_Way(Transcriber(state), adder, item, state.bout))
            case ")" if in_variation:
                moves.stop()
                self._ways.pop()
                self._ways[-1].moves.annotate(Variation(tuple(moves.lines)), way.opened)
            case "*" | "=" if moves.state.over and not in_variation:
                self._result_at = len(moves.lines) if item.text == "=" else None
            case _:
                raise NotationError(Fault.UNKNOWN_ITEM, item)
