"""A move as part of a sentence: "if you lead 9♥", or "better to lead 9♥"."""

from typing import NamedTuple, assert_never

from durak_tui.engine.moves import (
    Attack,
    Cover,
    Exchange,
    Move,
    Pass,
    Resign,
    Show,
    Take,
    Transfer,
    cards_of,
)
from durak_tui.text.cards import card_text, cards_text
from durak_tui.text.language import N_, Language


class MovePhrase(NamedTuple):
    if_you: str
    to: str


def move_phrases(
    lang: Language, first: Move, second: Move, leading: bool
) -> tuple[MovePhrase, MovePhrase]:
    """Two moves of one position. Covers name the card that they beat only if that differs."""
    targets = {move.on for move in (first, second) if isinstance(move, Cover)}

    def deed(move: Move) -> MovePhrase:
        cards = cards_text(lang, cards_of(move))
        on = card_text(lang, move.on) if isinstance(move, Cover) else ""
        forms = _forms(move, leading, with_target=len(targets) > 1)
        return MovePhrase(*(lang(form).format(cards=cards, card=cards, on=on) for form in forms))

    return deed(first), deed(second)


def _forms(move: Move, leading: bool, with_target: bool) -> tuple[str, str]:
    match move:
        case Attack() if leading:
            return N_("if you lead {cards}"), N_("to lead {cards}")
        case Attack():
            return N_("if you add {cards}"), N_("to add {cards}")
        case Cover() if with_target:
            return N_("if you cover {on} with {card}"), N_("to cover {on} with {card}")
        case Cover():
            return N_("if you cover with {card}"), N_("to cover with {card}")
        case Transfer():
            return N_("if you transfer with {cards}"), N_("to transfer with {cards}")
        case Show():
            return N_("if you show {card}"), N_("to show {card}")
        case Exchange():
            return N_("if you exchange"), N_("to exchange")
        case Take():
            return N_("if you take"), N_("to take")
        case Pass():
            return N_("if you add nothing"), N_("to add nothing")
        case Resign():
            raise ValueError("a resignation is never graded")
        case _:
            assert_never(move)
