"""The lines before a round's moves, gathered, and the header and the set-up that they give."""

import re
from collections.abc import Sequence

from msgspec import Raw
from msgspec.structs import astuple

from durak_tui.engine.cards import UNKNOWN, Card, Cards, Suit, deck, named
from durak_tui.engine.codec import encode
from durak_tui.engine.layout import Deal, Setup
from durak_tui.engine.rules import HAND_SIZE
from durak_tui.engine.series import Series, SetupFault
from durak_tui.replay.errors import Fault, Item, NotationError, blaming
from durak_tui.replay.lines import NO_SEED, Player
from durak_tui.replay.notation import values
from durak_tui.replay.notation.words import SET_UP
from durak_tui.replay.record import Replay

_KEY_AT_FAULT = {
    SetupFault.TURNED_UNKNOWN: "trump",
    SetupFault.TURNED_NOT_TRUMP: "stock",
    SetupFault.TOO_MANY_CARDS: "stock",
    SetupFault.KNOWN_NOT_HELD: "known",
    SetupFault.NOT_LOWEST_TRUMP: "shown",
}


def folded(name: str) -> str:
    """What is the same however a name is typed."""
    return "".join(name.lower().split())


class Seats:
    """Finds a seat by its player's name, or by `#` and its number from 1."""

    def __init__(self, players: Sequence[Player]) -> None:
        self.names = [player.name for player in players]
        each = (r"\s*+".join(map(re.escape, name.split())) or "#" for name in self.names)
        numbered = (f"(?P<seat{at}>#{at + 1}|{name})" for at, name in enumerate(each))
        by_number = "|".join(f"(?P<number{at}>#{at + 1})" for at in range(len(players)))
        self.pattern = "|".join((by_number, *numbered))

    @staticmethod
    def seat_in(found: re.Match[str]) -> int:
        """The seat that a match of `pattern` names."""
        matched = (group for group, text in found.groupdict().items() if text is not None)
        return int(next(group for group in matched if group[-1].isdigit())[-1])

    def find(self, name: Item) -> int:
        if not (found := re.fullmatch(self.pattern, name.text, re.I)):
            raise NotationError(Fault.NO_SUCH_PLAYER, name, ", ".join(self.names))
        return self.seat_in(found)


class PositionLines:
    """Every method raises NotationError."""

    def __init__(self) -> None:
        self.keyed: dict[str, Item] = {}
        """Each key's value."""
        self.hands: dict[str, tuple[Item, Item]] = {}
        """Each seat's name and cards."""
        self._placed: set[Card] = set()

    def add_key(self, key: str, name: Item, value: Item) -> None:
        if self.keyed.setdefault(key, value) is not value:
            raise NotationError(Fault.LINE_TWICE, name)

    def add_hand(self, name: Item, value: Item) -> None:
        if folded(name.text) in self.hands:
            raise NotationError(Fault.LINE_TWICE, name)
        self.hands[folded(name.text)] = name, value

    def game(self, here: Item) -> Replay:
        """A game of the header alone. `here` is blamed for what no line is."""
        keyed, last = self.keyed, next(reversed(self.hands.values()), (here,))[0]
        players = tuple(Player(name.text) for name, _cards in self.hands.values())
        players = values.players_in(keyed["players"]) if "players" in keyed else players
        header = {
            "type": "durak",
            "version": 1,
            "seed": values.text_in(keyed["seed"]) if "seed" in keyed else NO_SEED,
            "rules": values.rules_in(keyed.get("rules"), len(players)),
            "players": players,
        }
        if "date" in keyed:
            header["date"] = values.date_in(keyed["date"])
        if "assisted" in keyed and keyed["assisted"].text.lower() != "no":
            header["assisted"] = True
        if "origin" in keyed:
            values.json_in(keyed["origin"])
            header["origin"] = Raw(keyed["origin"].text)
        with blaming(keyed.get("players") or keyed.get("rules", last) if players[1:] else last):
            return Replay.new(Replay(encode(header).decode()).header)

    def layout(self, series: Series, seats: Seats, attacker: int, here: Item) -> Deal | Setup:
        """Where the cards lie. With no cards given, the seed deals them."""
        keyed, count = self.keyed, len(seats.names)
        if "trump" not in keyed:
            if self.hands or series.seed == NO_SEED:
                raise NotationError(Fault.NO_TRUMP, next(iter(self.hands.values()), (here,))[0])
            return series.deal()[0]
        hands: list[Cards] = [()] * count
        for name, value in self.hands.values():
            hands[seats.find(name)] = self._place(value, series)
            if not hands[seats.find(name)]:
                raise NotationError(SetupFault.HANDS, name)
        trump = values.trump_in(keyed["trump"])
        stock = self._stock(series, trump)
        shown = next(iter(self._cards("shown")), None)
        holder = next((at for at, hand in enumerate(hands) if shown in hand), 0)
        known = tuple(card for hand in hands if UNKNOWN in hand for card in named(hand))
        setup = Setup(
            series.next_round,
            seats.find(keyed["dealer"]) if "dealer" in keyed else (attacker - 1) % count,
            attacker,
            trump.suit if isinstance(trump, Card) else trump,
            tuple(hands),
            stock,
            known=self._cards("known") if "known" in keyed else known,
            shown=(holder, shown) if shown else None,
            discard=named(self._place(keyed["beaten"], series)) if "beaten" in keyed else (),
        )
        if isinstance(fault := series.set_up(setup), SetupFault):
            raise NotationError(fault, keyed.get(_KEY_AT_FAULT.get(fault, ""), keyed["trump"]))
        dealt = series.deal()[0]
        is_set_up = SET_UP in keyed.get("round", Item()).text.lower()
        return dealt if astuple(dealt) == astuple(setup) and not is_set_up else setup

    def _cards(self, key: str) -> Cards:
        return named(card for card, _item in values.cards_in(self.keyed.get(key, Item())))

    def _place(self, value: Item, series: Series) -> Cards:
        cards: list[Card] = []
        for card, item in values.cards_in(value):
            if card in self._placed:
                raise NotationError(SetupFault.CARD_TWICE, item)
            if card not in (*deck(series.rules.deck), UNKNOWN):
                raise NotationError(SetupFault.OUTSIDE_DECK, item)
            if len(cards) > series.rules.deck:
                raise NotationError(SetupFault.TOO_MANY_CARDS, item)
            self._placed.update(named([card]))
            cards.append(card)
        return tuple(cards)

    def _stock(self, series: Series, trump: Card | Suit) -> Cards:
        value, turned = self.keyed.get("stock"), isinstance(trump, Card)
        if value is None:
            stock = (UNKNOWN,) * (series.rules.deck - HAND_SIZE * len(series.score)) * turned
        elif count := re.fullmatch(
            r"([0-9]{1,2})(?:\s+(?:cards?|карт[аы]?|cartas?))?\.?", value.text, re.I
        ):
            stock = (UNKNOWN,) * int(count[1])
        else:
            stock = self._place(value, series)
        if not (stock and isinstance(trump, Card)) or stock[-1] == trump:
            return stock
        if stock[-1] is not UNKNOWN:
            raise NotationError(Fault.WRONG_TURNED, value or self.keyed["trump"], str(trump))
        return (*stock[:-1], *self._place(self.keyed["trump"], series))
