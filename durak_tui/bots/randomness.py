"""A bot's randomness, which comes from its view so that its move is a function of the view."""

from hashlib import sha256
from random import Random

from durak_tui.engine.codec import encode
from durak_tui.engine.moves import Move, move_order
from durak_tui.engine.view import View


def view_seed(view: View) -> int:
    """63 bits that depend on what the view says, not on the order of its lists.

    Any change to what is hashed changes how every level plays, so the fields are listed here,
    and one that `View` gains is left out. Of the rules, a new option counts only where it is on.
    """
    hashed = {
        "type": "turn",
        "version": 1,
        "seat": view.seat,
        "rules": view.rules,
        "trump": view.trump,
        "turned": view.turned,
        "stock": view.stock,
        "hand": sorted(view.hand),
        "counts": view.counts,
        "known": [sorted(cards) for cards in view.known],
        "shown": view.shown,
        "discard": sorted(view.discard),
        "table": view.table,
        "opener": view.opener,
        "attacker": view.attacker,
        "defender": view.defender,
        "taking": view.taking,
        "passed": sorted(view.passed),
        "out": sorted(view.out),
        "history": view.history,
        "legal": (),
    }
    return int.from_bytes(sha256(encode(hashed)).digest()[:8]) >> 1


def ordered_moves(view: View) -> list[Move]:
    return sorted(view.legal, key=move_order)


class Dice:
    """Whole random numbers, built on the one generator that Python promises not to change."""

    def __init__(self, view: View) -> None:
        self._random = Random(view_seed(view)).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)
