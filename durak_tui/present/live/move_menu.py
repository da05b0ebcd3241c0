"""What a seat may play: each legal move with its cards, words and key."""

from msgspec import Struct

from durak_tui.engine.cards import Card, cost
from durak_tui.engine.moves import (
    Cover,
    Exchange,
    Move,
    Pass,
    Show,
    Take,
    Transfer,
    cards_needed,
    cards_of,
)
from durak_tui.engine.view import View, cards_chosen, likely_meant
from durak_tui.present.scene import card_numbers
from durak_tui.protocol.messages import Snapshot
from durak_tui.text import prompts
from durak_tui.text.language import Language

_KEYS: dict[type[Move], str] = {Transfer: "x", Show: "w", Exchange: "e", Take: "t", Pass: "d"}


class MoveChoice(Struct):
    move: Move
    """The page's script sends it back as it is."""
    cards: list[int]
    """The cards in hand that stand for it."""
    on: int | None
    """The card that it is aimed at: on the table, or turned up."""
    lays: bool
    """Whether the `cards` go on the table, so that dragging them there means this."""
    label: str
    key: str


class MoveMenu(Struct):
    choices: list[MoveChoice]
    tries: dict[int, Move]
    """For a card with no choice, what to send so that the refusal names the rule."""
    held: list[int]
    """Cards that were added in advance, and wait for their turn."""
    attacks: dict[int, Card]
    """The cards that are waiting to be covered, as a move names them."""

    def of_kind(self, kind: type) -> MoveChoice | None:
        """The cheapest."""
        return next((choice for choice in self.choices if isinstance(choice.move, kind)), None)


def move_menu(lang: Language, now: Snapshot) -> MoveMenu:
    """The cheapest moves come first, since a key or a button takes the first of its kind."""
    trump = now.view.trump
    moves = sorted(now.legal, key=lambda move: [cost(card, trump) for card in cards_needed(move)])
    choices = [_choice(lang, now.view, move) for move in moves]
    usable = {card for choice in choices for card in choice.cards}
    idle = [card for card in now.view.hand if choices and card not in usable]
    tries = {int(card): likely_meant(now.view, (card,)) for card in idle}
    attacks = {int(attack): attack for attack, cover in now.view.table if cover is None}
    return MoveMenu(choices, tries, card_numbers(cards_of(now.held)) if now.held else [], attacks)


def _choice(lang: Language, view: View, move: Move) -> MoveChoice:
    cards, label = cards_chosen(view, move), prompts.choice_label(lang, view, move)
    aim = (
        move.on if isinstance(move, Cover) else view.turned if isinstance(move, Exchange) else None
    )
    on = None if aim is None else int(aim)
    return MoveChoice(
        move, card_numbers(cards), on, bool(cards_of(move)), label, _KEYS.get(type(move), "")
    )
