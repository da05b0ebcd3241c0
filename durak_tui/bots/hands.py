"""The hands that the other seats are likely to hold."""

from typing import Any

import numpy as np

from durak_tui.bots.decision import Decision, brain_of
from durak_tui.bots.kernel.bridge import card_bits, move_bits
from durak_tui.bots.kernel.clues import CLUE_COLUMNS, KINDS_OF_CLUE, read_hands
from durak_tui.bots.kernel.history import retrace
from durak_tui.bots.kernel.inference import CARD_COLUMNS, TURN_COLUMNS, guess_hands
from durak_tui.bots.kernel.records import STATE, allocate
from durak_tui.bots.nets import READER
from durak_tui.engine.view import View

DEALS, _GUESSES = 4096, 8192
_LONGEST_HISTORY = 600
_WEIGHED = 40
"""How many of each other seat's latest moves a story of the round has to explain."""
_TRUST = 40
"""The percentage of the reader's scores that counts beside a story, which has the same clues."""


def likely_hands(decision: Decision, effort: int) -> Any:
    """Deals that fit the view, each about as often as the others' moves make it likely.

    Every second one is the reader's alone, which knows weak players best. The rest also have to
    explain the others' moves as the value net would, which tells more about a strong player.
    """
    view, brain, now = decision.view, decision.brain, decision.now
    others = [seat for seat in range(len(view.counts)) if seat != view.seat]
    turns, shown = _history(view), card_bits(view.shown[1:] if view.shown else (), view.trump)
    past = allocate(STATE, len(turns) + 1)[0]
    dealt_up = view.exchanged[1] if view.exchanged else view.turned
    turned = card_bits([dealt_up] if dealt_up else [], view.trump)
    if not (len(turns) and retrace(brain, now, past, turns, turned, shown)):
        turns = turns[:0]
    scores = np.zeros((52, CARD_COLUMNS), np.int64)
    clues = np.zeros((KINDS_OF_CLUE, CLUE_COLUMNS), np.int64)
    decision.lapses = read_hands(brain_of(READER), now, past, turns, clues, scores)
    if all(view.counts[seat] == len(view.known[seat]) for seat in others):
        return np.tile(now.hand, (DEALS, 1))

    def guessed(trust: int, weighed: int, effort: int) -> Any:
        hands, cards = np.zeros((_GUESSES, 6), np.int64), scores * trust // 100
        guesses = guess_hands(brain, now, past, turns, cards, shown, weighed, effort, hands)
        settled = hands[guesses // 8 : guesses]
        # Steps of the golden ratio spread any first few picks evenly over the guesses.
        picks = 40503 * np.arange(1, DEALS + 1, dtype=np.int64) % 65536
        return settled[picks * len(settled) >> 16]

    deals = guessed(100, 0, effort // 5)
    deals[1::2] = guessed(_TRUST, _WEIGHED * len(others), effort * 4 // 5)[: DEALS // 2]
    return deals


def _history(view: View) -> Any:
    moves = view.history if len(view.history) <= _LONGEST_HISTORY else ()
    turns = np.zeros((len(moves), TURN_COLUMNS), np.int64)
    turns[:, 0] = [move.seat for move in moves]
    turns[:, 1] = [move_bits(move, view.trump) for move in moves]
    return turns
