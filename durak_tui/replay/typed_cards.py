"""Cards as people type them, in Latin or Cyrillic letters."""

import re

from durak_tui.engine.cards import Card, Suit

RANKS = {str(rank): str(rank) for rank in range(2, 11)} | {
    typed: rank
    for rank, letters in {"10": "t", "J": "jвb", "Q": "qд", "K": "kк", "A": "aта"}.items()
    for typed in letters
}
"""In lower case. A Latin T is the ten, and a Cyrillic one the ace."""
SUITS = {
    typed: suit
    for suit, letters in zip(Suit, ("c♣♧ктс", "d♦♢б", "h♥♡чн", "s♠♤п"), strict=True)
    for typed in letters
}
"""The Russian initials, and the Cyrillic letters that look like C and H, among them."""
SUIT = f"[{''.join(SUITS)}][\ufe0e\ufe0f]?"
CARD = rf"(?:{'|'.join(RANKS)})[^\S\n]*{SUIT}"
"""Patterns with no groups, to be matched in any letter case."""
_CARD = re.compile(rf"({'|'.join(RANKS)})\s*({SUIT})")


def read_card(text: str) -> Card | None:
    found = _CARD.fullmatch(text.strip().lower())
    return Card(RANKS[found[1]] + SUITS[found[2][0]]) if found else None
