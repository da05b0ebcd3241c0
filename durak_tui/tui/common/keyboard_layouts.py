"""Makes a key mean the same on every keyboard, so that screens bind only Latin names."""

from collections.abc import Callable

_LETTERS = dict(zip("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms", strict=True))
"""The Latin letter on the same key as each of a Russian or Ukrainian layout."""
_SIGNS = {
    "х": "left_square_bracket",
    "ъ": "right_square_bracket",
    "ї": "right_square_bracket",
    "б": "comma",
    "ю": "full_stop",
    "comma": "question_mark",
    "full_stop": "slash",
    # The keypad, under the kitty keyboard protocol.
    "add": "plus",
    "subtract": "minus",
    "divide": "slash",
}
_LOCKS = ("caps_lock", "num_lock", "scroll_lock", "iso_level3_shift", "iso_level5_shift")
_MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta")
_SILENT = {*_LOCKS, *(f"{side}_{name}" for side in ("left", "right") for name in _MODIFIERS)}


def meant_key(key: str, is_bound: Callable[[str], bool]) -> str | None:
    """The key that was meant by `key`. None for a modifier pressed alone, which means nothing.

    A capital stands for its small letter, unless it `is_bound` to something of its own.
    """
    *held, name = key.split("+")
    if name in _SILENT:
        return None
    if is_bound(key):
        return key
    small = name.lower()
    latin = _LETTERS.get(small) or _SIGNS.get(small, small)
    if len(latin) == 1 and (held == ["shift"] or (name != small and not held)):
        return latin.upper() if is_bound(latin.upper()) else latin
    return "+".join([*held, latin])
