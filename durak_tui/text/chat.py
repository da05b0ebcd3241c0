"""What is said at a table, and what happens there besides the moves."""

from collections.abc import Sequence
from typing import assert_never

from durak_tui.engine.moves import cards_of
from durak_tui.protocol.messages import (
    Phrase,
    Presence,
    Rejected,
    RejectionCause,
    Said,
    TimedOut,
    TooLate,
)
from durak_tui.text.cards import cards_text
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import clean, sentence
from durak_tui.text.refusals import refusal_text

Aside = Said | Presence | TimedOut | TooLate

PHRASES = {
    Phrase.HELLO: N_("Hello!"),
    Phrase.GOOD_LUCK: N_("Good luck!"),
    Phrase.WELL_PLAYED: N_("Well played!"),
    Phrase.OOPS: N_("Oops!"),
    Phrase.ONE_MOMENT: N_("One moment."),
    Phrase.THANKS: N_("Thanks for the game!"),
}
CAUSES = {
    RejectionCause.ILLEGAL: N_("The rules do not allow that."),
    RejectionCause.TOO_LATE: N_("Too late: the game has moved on."),
    RejectionCause.NOT_ALLOWED: N_("That cannot be done now."),
    RejectionCause.CHAT_TOO_LONG: N_("A message is at most 200 characters."),
    RejectionCause.CHAT_TOO_FAST: N_("Too many messages: wait a few seconds."),
}


def rejection_text(lang: Language, rejected: Rejected, names: Sequence[str]) -> str:
    if rejected.refusal:
        return sentence(refusal_text(lang, rejected.refusal, names))
    return lang(CAUSES[rejected.cause])


def said_text(lang: Language, text: str, phrase: Phrase | None) -> str:
    return lang(PHRASES[phrase]) if phrase else clean(text)


def aside_text(lang: Language, event: Aside, names: Sequence[str]) -> str:
    match event:
        case Said(seat, text, phrase):
            return f"{names[seat]}: {said_text(lang, text, phrase)}"
        case Presence(seat, away, stand_in):
            if stand_in:
                return lang("A bot plays for {name}").format(name=names[seat])
            told = lang("{name} is away") if away else lang("{name} is back")
            return told.format(name=names[seat])
        case TimedOut(seat):
            return lang("{name} ran out of time").format(name=names[seat])
        case TooLate(move):
            told = lang("Too late to add {cards}")
            return told.format(cards=cards_text(lang, cards_of(move)))
        case _:
            assert_never(event)
