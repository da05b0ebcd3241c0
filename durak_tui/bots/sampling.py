"""Judging moves while cards are hidden: each is played out in the same likely deals."""

from collections.abc import Collection
from math import isqrt
from typing import Any, NamedTuple

import numpy as np

from durak_tui.bots.decision import Decision, Estimate
from durak_tui.bots.hands import DEALS, likely_hands
from durak_tui.bots.kernel.playouts import AFTER_EXCHANGE, try_moves
from durak_tui.bots.kernel.rules import WIN
from durak_tui.engine.moves import Exchange, Move
from durak_tui.engine.view import View, unseen

_FIRST_BATCH, _LEAST_DEALS = 24, 48
REVIEW_EFFORT = 140_000
"""A review has a whole game's decisions to judge."""
_MOST_GUESSING = 300_000
"""A fifth of the effort goes to guessing the hands, up to this."""
_HURRIED = 50_000
"""With less effort than this, fewer deals are tried, and the playouts do not learn."""
HORIZON = 5
_LOW_STOCK, _FEW_UNSEEN = 5, 10
"""With no more cards than these, views come round often enough for the playouts to learn."""
_STUDY_BATCH, _LEAST_STUDY, _WORTH_STUDY = 16, 256, WIN // 8
_PRIOR = 24
"""The net's first impression of a move counts as much as this many deals."""
_ERRORS, _TRIFLE = 3, WIN // 50
"""A move drops out if so many standard errors would put it ahead by a trifle at most.

The trifle shrinks as the effort grows beyond a review's."""
_PRECISE = WIN // 100
"""A watched move stays in at least until its standard error is this small."""
_NO_REASON_TO_WAIT = WIN // 200
"""An exchange that is this close to the best move comes first: putting it off is much the same."""


class Faults(NamedTuple):
    """How opponents are expected to err."""

    blur: int = 0
    """They misjudge each move by up to this score."""
    habit: int = 0
    """They play by habit in one deal of so many, until their moves show otherwise. 0 is never."""


_FAULTLESS = Faults()


def sample(
    decision: Decision,
    effort: int = REVIEW_EFFORT,
    faults: Faults = _FAULTLESS,
    watched: Collection[Move] = (),
) -> list[Estimate]:
    """What each move is worth. Those `watched` are measured closely even if they are far behind."""
    close = np.array([move in watched for move in decision.moves])
    exchange = Exchange(decision.view.seat)
    if exchange not in decision.moves:
        return _race(decision, decision.bits, decision.impressions, close, effort, faults)
    # An exchange keeps the turn, so each move that can follow it runs in its place.
    at, others = decision.moves.index(exchange), len(decision.moves) - 1
    bits, impressions = decision.after_exchange()
    close = np.append(np.delete(close, at), np.full(len(bits), close[at]))
    bits = np.append(np.delete(decision.bits, at), bits | AFTER_EXCHANGE)
    impressions = np.append(np.delete(decision.impressions, at), impressions)
    raced = _race(decision, bits, impressions, close, effort, faults)
    estimates, exchanging, best = raced[:others], max(raced[others:]), max(raced).chance
    if best - exchanging.chance <= exchanging.noise + _NO_REASON_TO_WAIT:
        exchanging = Estimate(min(best + 1, WIN), exchanging.noise)
    return [*estimates[:at], exchanging, *estimates[at:]]


def _race(
    decision: Decision, bits: Any, impressions: Any, close: Any, effort: int, faults: Faults
) -> list[Estimate]:
    hands = decision.deals = likely_hands(decision, min(effort // 5, _MOST_GUESSING))
    if decision.lapses:
        faults = faults._replace(habit=0)
    least = _LEAST_DEALS if effort >= _HURRIED else _FIRST_BATCH // 2
    learning = int(can_learn(decision.view) and effort >= _HURRIED)
    if learning:
        deadline = decision.brain.work + (effort - decision.brain.work) * 2 // 5
        _study(decision, bits, close, deadline, faults)
    chances = np.zeros((DEALS, len(bits)), np.int64)
    tried = np.zeros(len(bits), np.int64)
    running, done, leader = list(range(len(bits))), 0, 0
    trifle = _TRIFLE * REVIEW_EFFORT // max(effort, REVIEW_EFFORT)

    def gap(move: int, weight: int = _PRIOR) -> tuple[int, int]:
        """How far `move` is behind the leader, and the standard error of that."""
        deals = int(tried[move])
        gaps = chances[:deals, leader] - chances[:deals, move]
        total, prior = int(gaps.sum()), int(impressions[leader] - impressions[move])
        spread = (int((gaps * gaps).sum()) * deals - total * total) // (deals * (deals - 1))
        return (total + weight * prior) // (deals + weight), isqrt(spread // deals)

    def stays(move: int) -> bool:
        behind, error = gap(move)
        if close[move]:
            return error > _PRECISE or (_ERRORS + 1) * error > behind
        return _ERRORS * error - behind > trifle

    while done < least or (len(running) > 1 and done < DEALS and decision.brain.work < effort):
        batch = hands[done : done + max(min(_FIRST_BATCH, least), done // 3)]
        results = np.zeros((len(batch), len(running)), np.int64)
        try_moves(
            decision.brain, decision.now, batch, bits[running], HORIZON, *faults, learning, results
        )
        chances[done : done + len(batch), running] = results
        done += len(batch)
        tried[running] = done
        totals = chances[:done].sum(0) + _PRIOR * impressions
        leader = max(running, key=totals.__getitem__)
        running = [move for move in running if move == leader or stays(move)]

    best = int(chances[:done, leader].sum()) // done
    estimates = []
    for move in range(len(bits)):
        behind, error = gap(move)
        # A first impression may put a move out, but not further behind than its playouts allow.
        behind = min(behind, gap(move, weight=0)[0] + 2 * error)
        if move != leader:  # One that dropped out early may look better than the final leader.
            behind = max(behind, 1)
        estimates.append(Estimate(max(best - behind, 0), error))
    return estimates


def can_learn(view: View) -> bool:
    """Only with two sides does one side's result tell the other's."""
    two_sides = view.rules.teams or len(view.counts) == 2
    return two_sides and view.stock <= _LOW_STOCK and len(unseen(view)) <= _FEW_UNSEEN


def _study(decision: Decision, bits: Any, close: Any, deadline: int, faults: Faults) -> None:
    """Let the seats find their answers to the moves that look best, before any result counts."""
    lately, running = np.zeros(len(bits), np.int64), np.arange(len(bits))
    for done in range(0, DEALS, _STUDY_BATCH):
        batch = decision.deals[DEALS - done - _STUDY_BATCH : DEALS - done]
        results = np.zeros((len(batch), len(running)), np.int64)
        try_moves(decision.brain, decision.now, batch, bits[running], HORIZON, *faults, 1, results)
        means = results.sum(0) // len(batch)
        lately[running] = (lately[running] + means) // 2 if done else means
        running = np.flatnonzero(close | (lately >= lately.max() - _WORTH_STUDY))
        if decision.brain.work >= deadline or (len(running) == 1 and done >= _LEAST_STUDY):
            break
