"""The words of the notation, in every language and form in which they are read."""

import json
import re
from collections.abc import Mapping

from durak_tui.engine.cards import Suit
from durak_tui.replay.share import is_code
from durak_tui.replay.typed_cards import CARD

HEADER_KEYS = {
    "rules": "rules|правила|reglas",
    "seed": "seed",
    "date": "date|дата|fecha",
    "players": "players|игроки|jugadores",
    "assisted": "assisted",
    "origin": "origin",
}
POSITION_KEYS = {
    "round": "round|кон|ronda",
    "trump": "trumps?|козыр[ьи]|triunfos?",
    "stock": "stock|колода|mazo",
    "beaten": "beaten|discard|бито|отбой|descarte",
    "dealer": "dealer|сда[её]т|reparte",
    "known": "known",
    "shown": "shown",
}
VERBS = {
    "take": "takes?|took|беру|бер[её]т|взял[аи]?|recojo|recoge",
    "show": "shows?|показываю|показывает|показала?|muestr[ao]",
    "swap": "swaps?|меняю|меняет|обмен|cambi[ao]",
    "resign": "resigns?|сдаюсь|сда[её]тся|abandon[ao]",
    "pass": "pass|пас|paso",
    "done": "done|бито|отбой",
}
DRAWS = "draws?|drew|добираю|добирает|добрала?|тяну|тянет|rob[ao]"
PRESET_WORDS = {
    "duel": "duel|дуэль|duelo",
    "podkidnoy": "podkidno[yij]|подкидной",
    "perevodnoy": "perevodno[yij]|переводной",
}
SUIT_WORDS = {
    Suit.CLUBS: "clubs?|треф[аы]?|крести|tr[eé]bol(?:es)?",
    Suit.DIAMONDS: "diamonds?|бубн[аы]|буби|diamantes?",
    Suit.HEARTS: "hearts?|черв[аиы]|coraz[oó]n(?:es)?",
    Suit.SPADES: "spades?|пик[аи]|picas?",
}
NOTHING = "-|none|нет"
SET_UP = "set-up"
"""After a round's number: its cards are a set-up, even though the seed gives the same."""


def choice(words: Mapping[str, str]) -> str:
    """A pattern for any of them, whose `lastgroup` says which."""
    return "|".join(f"(?P<{meaning}>{forms})" for meaning, forms in words.items())


KEY = re.compile(rf"(?:{choice(HEADER_KEYS | POSITION_KEYS)})[^\S\n]*:", re.I)
_KEYED = r"(?:^|[;\n])[^\S\n]*+(?:{})[^\S\n]*+:"
_SURE = re.compile(_KEYED.format(f"{POSITION_KEYS['trump']}|players"), re.I)
_LIKELY = re.compile(
    _KEYED.format("|".join((HEADER_KEYS | POSITION_KEYS).values())) + rf"|:[^\S\n]*+{CARD}[ ,;\n]",
    re.I,
)


def is_notation(text: str) -> bool:
    """Whether `text` is meant as the notation, and not as JSON, a share code or a file's name."""
    if text.lstrip("\ufeff").lstrip()[:1] in "{[":
        return False
    text = text.lstrip("\ufeff").replace("\r", "\n")
    return bool(_SURE.search(text) or (_LIKELY.search(text) and not is_code(text)))


_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|([\\}n]))")


def harmless(text: str) -> str:
    """`text` with an escape for each character that could steer a terminal or end a line."""
    return _UNSAFE.sub(lambda c: "\\n" if c[0] == "\n" else f"\\u{ord(c[0]):04x}", text)


def quoted(text: str) -> str:
    return harmless(json.dumps(text, ensure_ascii=False))


def as_note(text: str) -> str:
    return "{" + harmless(text.replace("\\", "\\\\").replace("}", "\\}")) + "}"


def note_text(written: str) -> str:
    """What stands between a note's braces. A backslash that begins no escape is itself."""
    return _ESCAPE.sub(lambda e: chr(int(e[1], 16)) if e[1] else e[2].replace("n", "\n"), written)
