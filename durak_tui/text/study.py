"""The words for a position that is being set up, and a game that is being written down."""

from collections.abc import Sequence
from typing import Any

from durak_tui.engine.moves import Attack, Cover, Move, Take, cards_of
from durak_tui.engine.refusal import Refusal
from durak_tui.files.errors import FileError
from durak_tui.replay.errors import Fault
from durak_tui.text.cards import cards_text
from durak_tui.text.errors import error_text
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import clean, sentence
from durak_tui.text.refusals import refusal_text
from durak_tui.text.review import choice_text

DEALT_AT_RANDOM = N_("The unknown cards are dealt at random, to fit all that was seen.")


def problem_text(lang: Language, error: FileError[Any], names: Sequence[str]) -> str:
    if isinstance(error.reason, Refusal):
        return sentence(refusal_text(lang, error.reason, [*map(clean, names)]))
    if error.reason is Fault.NO_TRUMP:
        return lang("First choose the trump.")
    return sentence(error_text(lang, error))


def bout_text(lang: Language, moves: Sequence[Move]) -> str:
    """Each attack card with its cover, and whether the defender is taking."""
    covers = {move.on: move.card for move in moves if isinstance(move, Cover)}
    attacks = (card for move in moves if not isinstance(move, Cover) for card in cards_of(move))
    pairs = [
        cards_text(lang, filter(None, (card, covers.get(card)))).replace(" ", "/")
        for card in attacks
    ]
    return " ".join(pairs + [choice_text(lang, move) for move in moves if isinstance(move, Take)])


def reading_text(lang: Language, move: Move, names: Sequence[str]) -> str:
    name = names[move.seat]
    if isinstance(move, Attack):
        return lang("{name} adds {cards}").format(name=name, cards=cards_text(lang, move.cards))
    return f"{name}: {choice_text(lang, move, with_target=True)}"
