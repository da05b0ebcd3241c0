"""The words for cards, suits and players, and for the bots' levels."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol

from durak_tui.engine.cards import UNKNOWN, Card, Suit
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import clean, clip


def level_name(lang: Language, level: str) -> str:
    """An outside bot keeps its own label, which is untrusted."""
    names = {
        "easy": lang.within("level", "easy"),
        "medium": lang.within("level", "medium"),
        "hard": lang.within("level", "hard"),
        "master": lang.within("level", "master"),
        "greedy": lang.within("level", "greedy"),
        "random": lang.within("level", "random"),
    }
    return names.get(level, level)


NAME_WIDTH, LOG_NAME_WIDTH = 16, 9
"""How many cells a name gets at the table, and in the log."""

_BOT_NAMES = (N_("Anya"), N_("Boris"), N_("Vera"), N_("Grisha"), N_("Dasha"), N_("Zhenya"))
_SUITS = {
    Suit.CLUBS: N_("clubs"),
    Suit.DIAMONDS: N_("diamonds"),
    Suit.HEARTS: N_("hearts"),
    Suit.SPADES: N_("spades"),
}


class Named(Protocol):
    """A player of a replay, or the occupant of a seat."""

    @property
    def name(self) -> str: ...
    @property
    def bot(self) -> str | None: ...


class Party(Protocol):
    """A replay's header, or a snapshot."""

    @property
    def players(self) -> Sequence[Named]: ...


def rank_text(lang: Language, rank: int) -> str:
    if rank <= 10:
        return str(rank)
    faces = (
        lang.within("jack", "J"),
        lang.within("queen", "Q"),
        lang.within("king", "K"),
        lang.within("ace", "A"),
    )
    return faces[rank - 11]


def card_text(lang: Language, card: Card) -> str:
    return "?" if card is UNKNOWN else rank_text(lang, card.rank) + card.suit.sign


def cards_text(lang: Language, cards: Iterable[Card]) -> str:
    return " ".join(card_text(lang, card) for card in cards)


def localised(lang: Language, text: str) -> str:
    """A text whose cards are written as `K♥`, with their ranks in `lang`."""
    return re.sub("[JQKA][♣♦♥♠]", lambda match: card_text(lang, Card(match[0])), text)


def suit_text(lang: Language, suit: Suit) -> str:
    return lang(_SUITS[suit])


def name_of(lang: Language, player: Named) -> str:
    """A name that is safe to show. One that we gave to a bot is in the reader's alphabet."""
    return lang(player.name) if player.bot and player.name in _BOT_NAMES else clean(player.name)


def names(lang: Language, party: Party, width: int = 80) -> tuple[str, ...]:
    """The players' names, safe to show. Those that would look alike get their seat's number."""
    full = [name_of(lang, player) for player in party.players]
    short = [clip(name, width) for name in full]
    return tuple(
        f"{clip(full[seat], width - 2)} {seat + 1}" if short.count(name) > 1 else name
        for seat, name in enumerate(short)
    )


def player_text(lang: Language, player: Named, name: str) -> str:
    """A player's shown `name`, with the level if it is a bot's and does not say so itself."""
    if player.bot is None or player.bot in player.name:
        return name
    return f"{name} ({clip(clean(level_name(lang, player.bot)), 12)})"


def listing(lang: Language, words: Iterable[str]) -> str:
    *first, last = words
    return lang("{these} and {that}").format(these=", ".join(first), that=last) if first else last
