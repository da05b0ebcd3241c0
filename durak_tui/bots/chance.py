"""A bot's randomness, which comes from its view so that its move is a function of the view."""

from hashlib import sha256
from random import Random

from msgspec.structs import replace

from durak_tui.engine.codec import encode
from durak_tui.engine.moves import Move, move_order
from durak_tui.engine.view import View


def view_seed(view: View) -> int:
    """63 bits that depend on what the view says, not on the order of its lists."""
    tidy = replace(
        view,
        hand=tuple(sorted(view.hand)),
        known=tuple(tuple(sorted(cards)) for cards in view.known),
        discard=tuple(sorted(view.discard)),
        passed=tuple(sorted(view.passed)),
        out=tuple(sorted(view.out)),
        legal=(),
    )
    return int.from_bytes(sha256(encode(tidy)).digest()[:8]) >> 1


def ordered_moves(view: View) -> list[Move]:
    return sorted(view.legal, key=move_order)


class Dice:
    """Whole random numbers, built on the one generator that Python promises not to change."""

    def __init__(self, view: View) -> None:
        self._random = Random(view_seed(view)).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)
