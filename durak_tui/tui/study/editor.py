"""The position editor."""

import datetime
from collections.abc import Callable
from contextlib import closing
from enum import Enum, auto

from msgspec.structs import replace
from textual.app import ComposeResult

from durak_tui.engine.cards import SUITS, UNKNOWN, Card
from durak_tui.engine.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS, Rules, conflict
from durak_tui.files.errors import FileError
from durak_tui.render.prose import draw_message
from durak_tui.render.study import EditorRow, draw_deck, draw_rows
from durak_tui.replay import typed_cards
from durak_tui.replay.errors import Item
from durak_tui.replay.lines import DEFAULT_NAMES, MAX_NAME
from durak_tui.replay.notation.values import rules_in, rules_text
from durak_tui.replay.notation.writer import to_one_line
from durak_tui.replay.record import Replay
from durak_tui.replay.sketch import Sketch, SketchHand
from durak_tui.replay.timeline import Timeline
from durak_tui.storage.games import save_new
from durak_tui.text import study as words
from durak_tui.text.cards import card_text, cards_text, suit_text
from durak_tui.text.language import N_
from durak_tui.text.plain import clean
from durak_tui.text.rules import variant_text
from durak_tui.tui.app import app_of
from durak_tui.tui.common.dialogs import Ask
from durak_tui.tui.common.form import turned
from durak_tui.tui.common.keys import Key
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.routes import Route
from durak_tui.tui.study.typing_screen import TypingScreen
from durak_tui.tui.study.writing import WritingScreen
from durak_tui.tui.viewer.next_steps import offer_to_play_on
from durak_tui.tui.viewer.sharing import copy_text
from durak_tui.tui.viewer.viewed_game import ViewedGame

_DOWN = {"shift+tab": "step(-1)", "up": "step(-1)"} | dict.fromkeys(
    ("tab", "space", "down"), "step(1)"
)
ROW = Key("↑↓", _DOWN, N_("row"), N_("choose a row, in which cards are typed as 7h or clicked"))
TURN = Key(
    "←→",
    {"left": "turn(-1)", "right": "turn(1)"},
    "",
    N_("change the value or, in a hand, the number of unknown cards"),
)
ENTER = Key("enter", {"enter": "enter"}, N_("chances"), N_("show every move with its chance"))
ERASE = Key(
    "backspace", {"backspace": "erase"}, "", N_("take the row's last card away (or click it)")
)
TAKE = Key("t", {"t": "take"}, "", N_("the defender is taking the cards on the table"))
PLAY_ON = Key("p", {"p": "play_on"}, N_("play on"), N_("play on from here, against bots"))
WRITE = Key("w", {"w": "write"}, N_("write down"), N_("write down a real game from here"))
COPY = Key("y", {"y": "copy"}, N_("copy"), N_("copy the position as one line"))
SAVE = Key("ctrl+s", {"ctrl+s": "save"}, N_("save"), N_("save the position in the library"))
RULES = Key("r", {"r": "rules"}, "", N_("type any house rules, as the flags of `new`"))
NAME = Key("n", {"n": "name"}, "", N_("name the player of the chosen hand"))


class Zone(Enum):
    """A row of the editor that is no hand. A hand's row is its seat."""

    RULES = auto()
    PLAYERS = auto()
    TRUMP = auto()
    STOCK = auto()
    LEADER = auto()
    TABLE = auto()
    BEATEN = auto()


class EditorScreen(TypingScreen):
    CSS_PATH = "study.tcss"
    KEYS = (ROW, ENTER, PLAY_ON, COPY, SAVE, WRITE, TURN, ERASE, TAKE, RULES, NAME)

    def __init__(self, sketch: Sketch | None = None, *, to_write: bool = False) -> None:
        """If it is `to_write` a game down, Enter begins that."""
        super().__init__()
        self._to_write = to_write
        self.sketch = sketch or self._blank()
        self._zone: Zone | int = 0 if sketch else Zone.TRUMP
        self._digits, self._refusal = "", ""
        self._rows, self._deck = Picture("rows", "pane"), Picture("deck", "pane")
        self._message = Picture("message")

    @classmethod
    def for_writing(cls) -> "EditorScreen":
        return cls(to_write=True)

    def _blank(self) -> Sketch:
        settings = app_of(self).settings
        rules = PRESETS["podkidnoy"] if conflict(settings.last_rules, 2) else settings.last_rules
        return Sketch(replace(rules, target=1), [SketchHand(settings.name), self._new_hand(2)])

    def _new_hand(self, number: int) -> SketchHand:
        return SketchHand(f"{DEFAULT_NAMES[self.lang.code]} {number}")

    def body(self) -> ComposeResult:
        yield from (self._rows, self._deck, self._message)

    @property
    def _zones(self) -> list[Zone | int]:
        return [*list(Zone)[:4], *range(len(self.sketch.hands)), *list(Zone)[4:]]

    def _row(self, zone: Zone | int) -> EditorRow:
        lang, sketch = self.lang, self.sketch
        match zone:
            case Zone.RULES:
                return EditorRow(lang("Rules"), variant_text(lang, sketch.rules))
            case Zone.PLAYERS:
                return EditorRow(lang("Players"), str(len(sketch.hands)))
            case Zone.TRUMP:
                suit = suit_text(lang, sketch.trump) if sketch.trump else ""
                return EditorRow(
                    lang("Trump"), card_text(lang, sketch.turned) if sketch.turned else suit
                )
            case Zone.STOCK:
                return EditorRow(lang("Stock"), str(sketch.stock_size))
            case Zone.LEADER:
                return EditorRow(lang("Leads"), clean(sketch.hands[sketch.leader].name))
            case Zone.TABLE:
                return EditorRow(lang("Table"), words.bout_text(lang, sketch.bout), turns=False)
            case Zone.BEATEN:
                return EditorRow(lang("Beaten"), cards_text(lang, sketch.beaten), turns=False)
        hand = sketch.hands[zone]
        cards = [*hand.cards, *[UNKNOWN] * sketch.unknown(zone)]
        return EditorRow(clean(hand.name), cards_text(lang, cards))

    def draw(self) -> None:
        lang, zones = self.lang, self._zones
        rows, at = list(map(self._row, zones)), zones.index(self._zone)
        rows[at] = rows[at]._replace(value=f"{rows[at].value} {self.half_typed}".strip())
        self._rows.entitle(lang("Write a game down") if self._to_write else lang("Any position"))
        self._rows.paint(draw_rows, tuple(rows), at)
        self._deck.paint(draw_deck, self.sketch.rules.deck, self.sketch.placed)
        problem = self._refusal or (self._problem() if self.sketch.trump else "")
        self._message.paint(draw_message, problem or self._advice(), bool(problem))

    def _advice(self) -> str:
        lang = self.lang
        match self._zone:
            case Zone.RULES:
                return lang("← → choose the rules, and r types any house rules.")
            case Zone.TRUMP:
                return lang("Type the turned-up card, such as 8h or, with no stock, only its suit.")
            case Zone.STOCK:
                return lang("Type how many cards are left, with the turned-up one. Then press ↓.")
            case Zone.PLAYERS | Zone.LEADER:
                return ""
            case Zone.TABLE:
                return lang("Type the cards of this bout, in the order played.")
            case Zone.BEATEN:
                return lang("Type any cards that you know to be beaten. The rest are unknown.")
        return lang(
            "Type the cards that you know, such as 7c10dqs. ← → add or remove unknown ones."
        )

    def _problem(self) -> str:
        try:
            self.sketch.game()
        except FileError as error:
            return words.problem_text(self.lang, error, [hand.name for hand in self.sketch.hands])
        return ""

    def _attempt(self, change: Callable[[], object]) -> None:
        self._refusal = ""
        try:
            change()
        except FileError as error:
            names = [hand.name for hand in self.sketch.hands]
            self._refusal = words.problem_text(self.lang, error, names)
        self.redraw()

    def label(self, key: Key) -> str:
        if self._to_write and key in (ENTER, WRITE):
            return self.lang("start") * (key is ENTER)
        return super().label(key)

    def typed(self, character: str) -> bool:
        self._refusal = ""
        if self._zone is Zone.STOCK and character.isascii() and character.isdigit():
            self._digits = (self._digits if len(self._digits) < 2 else "") + character
            self.sketch.stock = int(self._digits)
            return True
        suit = typed_cards.SUITS.get(character)
        if self._zone is Zone.TRUMP and suit and character not in typed_cards.RANKS:
            self.sketch.trump, self.sketch.turned, self.sketch.stock = suit, None, None
            self._zone = 0
            return True
        return False

    def picked(self, target: object, secondary: bool) -> None:
        if isinstance(target, Card) and target in self.sketch.placed and not self._plays(target):
            self._attempt(lambda: self.sketch.remove(target))
        else:
            super().picked(target, secondary)

    def _plays(self, card: Card) -> bool:
        """Whether the card would go from a hand onto the table."""
        return self._zone is Zone.TABLE and any(card in hand.cards for hand in self.sketch.hands)

    def entered(self, card: Card) -> None:
        sketch, zone, self._refusal = self.sketch, self._zone, ""
        if (
            card in sketch.placed
            and not self._plays(card)
            and (zone, card) != (Zone.TRUMP, sketch.turned)
        ):
            told = self.lang("{card} is placed already: a deck has each card once.")
            self._refusal = told.format(card=card_text(self.lang, card))
        elif zone is Zone.TRUMP:
            sketch.trump, sketch.turned, sketch.stock = card.suit, card, sketch.stock or None
            self._zone, self._digits = 0 if self._to_write else Zone.STOCK, ""
        elif zone is Zone.TABLE:
            self._attempt(lambda: sketch.put_down(card))
        elif zone is Zone.BEATEN:
            sketch.beaten.append(card)
        else:
            self._zone = zone if isinstance(zone, int) else 0
            sketch.give(self._zone, card)

    def action_row(self, at: int) -> None:
        self._zone, self._digits, self._refusal = self._zones[at % len(self._zones)], "", ""
        self.redraw()

    def action_step(self, by: int) -> None:
        self.action_row(self._zones.index(self._zone) + by)

    def action_turn(self, step: int) -> None:
        sketch, zone, self._refusal = self.sketch, self._zone, ""
        if isinstance(zone, int):
            sketch.hands[zone].unknown = max(sketch.unknown(zone) + step, 0)
        elif zone is Zone.RULES:
            saved = (table.rules for table in app_of(self).settings.tables)
            known = dict.fromkeys(replace(r, target=1) for r in (*PRESETS.values(), *saved))
            sketch.rules = turned(list(known), sketch.rules, step)
        elif zone is Zone.PLAYERS:
            self._seat(min(max(len(sketch.hands) + step, MIN_PLAYERS), MAX_PLAYERS))
        elif zone is Zone.TRUMP:
            sketch.trump, sketch.turned = turned(SUITS, sketch.trump, step), None
        elif zone is Zone.STOCK:
            sketch.stock = max(sketch.stock_size + step, 0)
        elif zone is Zone.LEADER:
            sketch.lead_with(sketch.leader + step)
        self.redraw()

    def _seat(self, count: int) -> None:
        sketch = self.sketch
        sketch.hands = [*sketch.hands, self._new_hand(count)][:count]
        sketch.leader, sketch.bout = sketch.leader % count, []
        if sketch.rules.ending == "first-out" and count > MIN_PLAYERS:
            sketch.rules = replace(PRESETS["podkidnoy"], target=1)

    def action_erase(self) -> None:
        sketch, zone, self._refusal = self.sketch, self._zone, ""
        if isinstance(zone, int):
            del sketch.hands[zone].cards[-1:]
        elif zone is Zone.TRUMP:
            sketch.trump = sketch.turned = None
        elif zone is Zone.STOCK:
            sketch.stock, self._digits = 0, ""
        elif zone in (Zone.TABLE, Zone.BEATEN):
            del (sketch.bout if zone is Zone.TABLE else sketch.beaten)[-1:]
        self.redraw()

    def action_take(self) -> None:
        self._attempt(self.sketch.take)

    def action_rules(self) -> None:
        def accept(text: str) -> Rules:
            self.sketch.rules = rules_in(Item(text), len(self.sketch.hands))
            return self.sketch.rules

        asked = self.lang("A preset, and any changes to it.")
        self.app.push_screen(Ask(self.lang("Rules"), asked, accept, rules_text(self.sketch.rules)))

    def action_name(self) -> None:
        hand = self.sketch.hands[self._zone if isinstance(self._zone, int) else 0]

        def accept(name: str) -> None:
            hand.name = name

        self.app.push_screen(Ask(self.lang("Name"), "", accept, hand.name, MAX_NAME))

    def _with_game(self, use: Callable[[Replay], object]) -> None:
        if self.is_active:
            self._attempt(lambda: use(self.sketch.game()))

    def action_enter(self) -> None:
        if self._to_write:
            self.action_write()
        else:
            self._with_game(
                lambda game: self.go(Route.VIEWER, game, None, game.move_count, review=True)
            )

    def action_play_on(self) -> None:
        self._with_game(
            lambda game: offer_to_play_on(self, ViewedGame(game, None, None), Timeline(game)[-1])
        )

    def action_copy(self) -> None:
        self._with_game(
            lambda game: copy_text(app_of(self), self.lang("Position"), to_one_line(game))
        )

    def action_save(self) -> None:
        def save(game: Replay) -> None:
            with closing(save_new(game)) as saved:
                self.shell.tell(self.lang("Saved as {path}").format(path=clean(str(saved.path))))

        self._with_game(save)

    def action_write(self) -> None:
        def begin(game: Replay) -> None:
            game.change_header(replace(game.header, date=datetime.date.today()))
            with closing(save_new(game)) as saved:
                self.app.switch_screen(WritingScreen(saved.file.path, game))

        self._with_game(begin)
