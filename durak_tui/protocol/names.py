"""People's names: how one is tidied, and when two look the same."""

import re
import unicodedata

from durak_tui.replay.lines import MAX_NAME

_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
"""Letters and signs that draw nothing."""
_UNSEEN = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_JOINERS = "\u200c\u200d"
"""They draw nothing either, but an emoji or a Persian word is spelt with them."""
_CAPITALS = str.maketrans("АВЕЅІЈКМНОРСТХУΑΒΕΖΗΙΚΜΝΟΡΤΥΧ0", "ABESIJKMHOPCTXYABEZHIKMNOPTYXO")
_SMALL = str.maketrans("авеѕіјкмнорстхуԁһӏοινϲɡıl", "abesijkmhopctxydhioivcgii")


def tidy_name(typed: str) -> str:
    """The name without what cannot be seen. It is empty if nothing in it can."""
    text = " ".join(_BLANK.sub(" ", unicodedata.normalize("NFC", typed)).split())
    kept = "".join(c for c in text if c in _JOINERS or unicodedata.category(c) != "Cf")
    name = " ".join(kept.split())[:MAX_NAME].strip(" " + _JOINERS)
    return name if any(unicodedata.category(c)[0] in "LNPS" for c in name) else ""


def name_key(name: str) -> str:
    """What is equal for names that differ only in case, in spelling or by look-alike letters."""
    plain = unicodedata.normalize("NFKD", _UNSEEN.sub("", tidy_name(name)))
    letters = "".join(c for c in plain if c not in _JOINERS)
    return letters.translate(_CAPITALS).casefold().translate(_SMALL)
