"""The value net: how good a position is for the seat that has just moved, from its own view."""

import numpy as np

from durak_tui.bots.kernel.bits import count, lowest, mix
from durak_tui.bots.kernel.compiler import inner
from durak_tui.bots.kernel.dealing import below
from durak_tui.bots.kernel.inputs import describe
from durak_tui.bots.kernel.records import (
    HIDDEN,
    MEMORIES,
    PLAYING,
    REMEMBERED_MOVES,
    SECOND,
    WORDS,
    Brain,
    State,
)
from durak_tui.bots.kernel.rules import (
    EXCHANGE,
    WIN,
    fork,
    is_endgame,
    list_moves,
    lowest_trump,
    may_exchange,
    put,
)
from durak_tui.bots.kernel.vectors import dot, loader, squared, store

SHIFT = 9
ONE = 1 << SHIFT
"""Weights, activations and scores are whole multiples of 1 / ONE."""
SURE = 8 * ONE
NET_WORK, _RECALL_WORK = 8, 3

_half_layer, _layer = loader(HIDDEN // 2), loader(HIDDEN)


def _decay() -> list[int]:
    """2**30 * exp(-x / ONE) for x up to SURE, by whole numbers so that machines agree."""
    step, value, table = 1097366239915, 1 << 40, []  # 2**40 * exp(-1 / 512)
    for _ in range(SURE + 1):
        table.append(value >> 10)
        value = value * step >> 40
    return table


DECAY = np.array(_decay(), np.int64)


@inner
def chance(score: int) -> int:
    """A score, which is a logit, as a share of WIN."""
    share = int((WIN << 30) // ((1 << 30) + DECAY[min(abs(score), SURE)]))
    return share if score >= 0 else WIN - share


@inner
def _list_changes(brain: Brain, seat: int) -> int:
    """List the inputs that differ from the seat's last ones, and return how many there are."""
    total = 0
    for word in range(WORDS):
        changed = brain.inputs[word] ^ brain.summed[seat, word]
        brain.summed[seat, word] = brain.inputs[word]
        at, total = np.uint64(total), total + count(changed)
        while True:  # Writing a few too many is quicker than a branch that is hard to predict.
            for _ in range(4):
                brain.changes[at] = 64 * word + lowest(changed)
                changed, at = changed & changed - 1, at + np.uint64(1)
            if not changed:
                break
    return total


@inner
def sign_of(brain: Brain, change: int) -> int:
    """1 for an input that has come on, and -1 for one that has gone off."""
    return (brain.inputs[np.uint64(change >> 6)] >> (change & 63) & 1) * 2 - 1


@inner
def evaluate(brain: Brain, seat: int) -> int:
    """The score of `brain.inputs`. Few of them change from one score to the seat's next."""
    brain.changed = _list_changes(brain, seat)
    for half in range(0, HIDDEN, HIDDEN // 2):
        sums = _half_layer(brain.sums, seat * HIDDEN + half)
        for at in range(brain.changed):
            change = brain.changes[at]
            sums = sums + _half_layer(brain.w1, change * HIDDEN + half) * sign_of(brain, change)
        store(brain.sums, seat * HIDDEN + half, sums)
        store(brain.units, half, squared(sums))
    score = brain.b3
    for second in range(SECOND):
        total = brain.b2[second] + dot(_layer(brain.units, 0), _layer(brain.w2, second * HIDDEN))
        brain.totals[second] = total
        score += (max(total, 0) >> SHIFT) * brain.w3[second]
    return score >> SHIFT


@inner
def _judge_each(brain: Brain, s: State) -> int:
    best = 0
    for at in range(s.choices):
        after = fork(s)
        put(after, s.moves[at])
        s.scores[at] = 8 * SURE
        if after.durak == PLAYING:
            brain.work += NET_WORK
            describe(brain, after, s.mover)
            s.scores[at] = evaluate(brain, s.mover)
        if s.scores[at] > s.scores[best]:
            best = at
    return best


@inner
def judge_moves(brain: Brain, s: State) -> int:
    """Score each move that is listed in `s`, and return the index of the best.

    The net judges only positions in which the turn has passed, so an exchange is worth the best
    move after it. A higher trump does no harm: it also outranks every move that keeps the lowest.
    """
    best = _judge_each(brain, s)
    if not may_exchange(s):
        return best
    after = fork(s)
    put(after, EXCHANGE)
    list_moves(after)
    worth = int(after.scores[_judge_each(brain, after)])
    for at in range(s.choices):
        if s.moves[at] != EXCHANGE and not s.moves[at] & lowest_trump(s):
            worth = max(worth, s.scores[at] + 1)
    best = 0
    for at in range(s.choices):
        if s.moves[at] == EXCHANGE:
            s.scores[at] = worth
        if s.scores[at] > s.scores[best]:
            best = at
    return best


@inner
def _view_key(s: State) -> int:
    """A hash of all that the net is told of the mover's view, the rules aside."""
    roles = s.mover | s.opener << 3 | s.attacker << 6 | s.defender << 9
    bout = s.passed | s.taking << 6 | s.showed << 7 | s.lowest_played << 8
    key = mix(mix(s.open | roles << 52) ^ (s.beaten | bout << 52))
    key = mix(mix(key ^ (s.discard | s.left << 52)) ^ (s.stock[0] if s.left else 0))
    public = s.deck if is_endgame(s) else s.seen
    for seat in range(s.players):
        known = s.hand[seat] if seat == s.mover else s.hand[seat] & public
        key = mix(key ^ (known | count(s.hand[seat]) << 52))
    return mix(key ^ (s.seen & s.hand[s.mover] | s.choices << 52))


@inner
def recall_moves(brain: Brain, s: State) -> int:
    """As `judge_moves`, for all the legal moves, but from memory if the view was met before."""
    if s.choices > REMEMBERED_MOVES:
        return judge_moves(brain, s)
    key = brain.latest = _view_key(s)
    slot, best = key & MEMORIES - 1, 0
    if brain.recalled[slot] != key:
        best, brain.recalled[slot] = judge_moves(brain, s), key
        for at in range(s.choices):
            brain.memories[slot, at] = s.scores[at]
        return best
    brain.work += _RECALL_WORK
    for at in range(s.choices):
        s.scores[at] = brain.memories[slot, at]
        if s.scores[at] > s.scores[best]:
            best = at
    return best


@inner
def misjudge(brain: Brain, s: State, blur: int) -> int:
    """The index of the move that looks best when each score is off by up to `blur`."""
    best, top = 0, -(1 << 40)
    for at in range(s.choices):
        score = s.scores[at] + below(brain, blur)
        if score > top:
            best, top = at, score
    return best
