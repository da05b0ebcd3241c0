"""Luck: the chance after a deal or a draw, less its average over all that could have come.

Both are measured the same way, so luck averages zero however good or bad that measure is.
"""

from hashlib import sha256
from typing import Any

import numpy as np

from durak_tui.bots.decision import blank
from durak_tui.bots.kernel.bridge import load_round, move_bits
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.kernel.seat_chances import (
    AS_IT_IS,
    LEFT_LEADS,
    LOWEST_TRUMP_LEADS,
    RIGHT_LEADS,
    seat_chances,
)
from durak_tui.engine.bout import advance
from durak_tui.engine.codec import encode
from durak_tui.engine.round import Round
from durak_tui.engine.rules import first_lead
from durak_tui.review.messages import Luck, LuckRequest

_EXPECTED, _ACTUAL = 256, 32
"""How many samples give the average, and how many judge what came."""
_ANY_DEAL = {"left": LEFT_LEADS, "right": RIGHT_LEADS, "lowest-trump": LOWEST_TRUMP_LEADS}


def luck(request: LuckRequest) -> Luck:
    state, players = request.start, len(request.start.hands)
    seed = int.from_bytes(sha256(encode([state.hands, state.stock])).digest()[:7])
    brain, now = blank(state.rules, players, seed)

    def chances(position: Round, first: int, samples: int) -> Any:
        totals = np.zeros(players, np.int64)
        load_round(now, position)
        seat_chances(brain, now, first, position.dealer, samples, totals)
        return totals // samples

    deal, draws = np.zeros((2, players), np.int64)
    if request.dealt:
        any_deal = _ANY_DEAL[first_lead(state.rules, state.number)]
        deal = chances(state, AS_IT_IS, _ACTUAL) - chances(state, any_deal, _EXPECTED)
    for move in request.moves:
        before, state = state, advance(state, move)
        drawers = len(state.last_bout.draws) if state.last_bout else 0
        # One seat that draws all the rest has no luck in it.
        if len(state.stock) < len(before.stock) > 2 and (state.stock or drawers > 1):
            expected = chances(before, move_bits(move, state.trump), _EXPECTED)
            draws += chances(state, AS_IT_IS, _ACTUAL) - expected
    return Luck(_by_seat(deal, state), _by_seat(draws, state))


def _by_seat(gains: Any, state: Round) -> tuple[float, ...]:
    """Where there are two sides, one's luck is the other's bad luck: their views are pooled."""
    if len(gains) == 2 or state.rules.teams:
        even = int(gains[::2].sum() - gains[1::2].sum()) / len(gains)
        gains = [even, -even] * (len(gains) // 2)
    return tuple(round(float(gain) / WIN, 4) + 0.0 for gain in gains)
