"""Exact endgames: a depth-first proof that a seat can force a win, under a cap on work.

The hero first tries only its likeliest moves, and strays further from them with each pass, since
a poor move costs far more to refute than a good one to prove. Its rival always tries them all.

With transfers a position can come round again. Circling wins nothing, so a repetition counts
as no win; but that holds only on the path it was met on, and is not stored for other paths.
"""

from durak_tui.bots.kernel.bits import beside, mix
from durak_tui.bots.kernel.compiler import entry, inlined, inner
from durak_tui.bots.kernel.records import DRAWN, MOST_DEPTH, PLAYING, TABLE_SIZE, Brain, State
from durak_tui.bots.kernel.rules import WIN, fork, list_moves, lowest_trump, payoff, play, side
from durak_tui.bots.kernel.shortcuts import (
    cover_in_order,
    lead_singly,
    order_moves,
    pile_on_in_order,
    runs_out,
    shape_key,
)

NO, YES, UNPROVED = 0, 1, -1
_OPEN, _NOT_YET = 2, 3
_FULL_REACH, _LOST, _WON = 13, 14, 15
"""The last four bits of an entry in the table: an answer, or the reach that found no win.

The hero's move that is n places behind its first uses up n of the reach, unless that is full."""
_DEEPEST = MOST_DEPTH * 3 // 4 - 10
"""The solver's callers use the rest of the array."""
_NEAR_THE_DRAW = 60
"""From this many bouts without a discard, their number is part of the position."""


@inner
def _key(brain: Brain, s: State, hero: int) -> int:
    flags = s.left | s.taking << 1 | (s.left & (s.opener == s.attacker)) << 2
    flags |= (s.attacker == hero) << 3 | (s.discard != 0) << 4
    flags |= s.showed << 5
    if s.exchange and s.left:
        flags |= s.lowest_played << 6 | (1 << s.stock[0] == lowest_trump(s)) << 7
    idle = s.idle if s.idle >= _NEAR_THE_DRAW else 0
    hands = mix(mix(s.hand[s.attacker] ^ brain.salt) ^ s.hand[s.defender])
    return mix(hands ^ mix(mix(s.open | flags << 52) ^ (s.beaten | idle << 52)))


@inner
def _enter(brain: Brain, s: State, hero: int, depth: int) -> int:
    """YES or NO if the answer for `s` is at hand, else _OPEN with its moves listed."""
    brain.work += 1
    s.loop, s.tried, s.key, s.hasty = MOST_DEPTH, 0, 0, 0
    if s.durak != PLAYING:
        return YES if s.durak != DRAWN and not s.durak >> hero & 1 else NO
    leads = not s.open | s.beaten
    simple = leads and not s.left and s.idle < _NEAR_THE_DRAW
    if simple and runs_out(s):
        return YES if s.mover == hero else NO
    if s.taking and depth and beside(s, -1).taking and not s.exchange:
        pile_on_in_order(s, beside(s, -1))
        return _OPEN  # Its answer holds only on this path, so it gets no key.
    list_moves(s)
    if s.mover == s.defender and s.open & s.open - 1:
        cover_in_order(s)
    if s.choices == 1 and not leads:
        return _OPEN
    s.key = (shape_key(s, hero) if simple else _key(brain, s, hero)) | _WON
    stored = brain.table[s.key >> 4 & TABLE_SIZE - 1]
    if stored | _WON == s.key and stored & _WON >= s.reach:
        s.hasty = stored & _WON < _LOST
        return YES if stored & _WON == _WON else NO
    if s.transfer and s.idle and leads:
        for back in range(1, depth + 1):
            if beside(s, -back).key == s.key:
                s.loop = depth - back
                return NO
    if leads and s.pile_on and not s.transfer:
        lead_singly(s)
    order_moves(s)
    return _OPEN


@inner
def _come_back(brain: Brain, s: State, hero: int, depth: int, answer: int) -> int:
    """With the `answer` for the move last tried in `s`: its own, or _OPEN to try another.

    A NO is `hasty` if it rests on moves of the hero's that were out of reach.
    """
    s.loop, s.hasty = min(s.loop, beside(s, 1).loop), s.hasty | beside(s, 1).hasty
    if (answer == YES) != (s.mover == hero) and s.tried < s.choices:
        if answer == YES or s.tried <= s.reach or s.reach == _FULL_REACH:
            return _OPEN
        s.hasty = 1
    if answer == YES or (s.loop >= depth and not s.hasty):
        s.loop, s.hasty, found = MOST_DEPTH, 0, _WON if answer == YES else _LOST
    else:
        found = s.reach
    if s.key and found != _FULL_REACH:
        brain.table[s.key >> 4 & TABLE_SIZE - 1] = s.key & ~_WON | found
    return answer


@inlined
def _forces_win(brain: Brain, root: State, hero: int, reach: int, deadline: int) -> int:
    """Whether `hero` can force a win: YES, NO, _NOT_YET within `reach`, or else UNPROVED."""
    s, depth = fork(root), 0
    s.reach = reach
    while True:
        answer = _enter(brain, s, hero, depth)
        while answer != _OPEN and depth:
            s, depth = beside(s, -1), depth - 1
            answer = _come_back(brain, s, hero, depth, answer)
        if answer != _OPEN:
            return _NOT_YET if s.hasty else answer
        if brain.work >= deadline or depth >= _DEEPEST:
            return UNPROVED
        move, strays = s.moves[s.tried], s.mover == hero and s.reach < _FULL_REACH
        left = s.reach - s.tried * strays
        s.tried += 1
        s, depth = fork(s), depth + 1
        s.reach = left
        play(s, move)


@inner
def solve(brain: Brain, s: State, seat: int, effort: int) -> int:
    """What an endgame is worth to `seat` with best play, or UNPROVED if `effort` is too little.

    The two seats take turns as the hero, since a win for either spares the other's search.
    """
    if s.durak != PLAYING:
        return payoff(s, seat)
    deadline, hopeful = brain.work + effort, 1 << s.attacker | 1 << s.defender
    for turn in range(2 * _FULL_REACH + 2):
        hero, rival = (s.defender, s.attacker) if turn & 1 else (s.attacker, s.defender)
        if not hopeful >> hero & 1:
            continue
        answer = _forces_win(brain, s, hero, turn >> 1, deadline)
        if answer == UNPROVED:
            return UNPROVED
        if answer == YES:
            return 0 if side(s, rival) >> seat & 1 else WIN
        if answer == NO:
            if (s.first_out or (s.no_draws and s.players == 2)) and not s.transfer:  # No draws.
                return 0 if seat == hero else WIN
            hopeful ^= 1 << hero
    return WIN // 2


@inner
def settle(brain: Brain, s: State, effort: int) -> None:
    """End the round in `s` as best play would, if `effort` is enough to prove how."""
    worth = solve(brain, s, s.attacker, effort)
    if worth != UNPROVED:
        s.durak = DRAWN if worth == WIN // 2 else side(s, s.defender if worth else s.attacker)


@entry
def solve_move(brain: Brain, now: State, move: int, effort: int) -> int:
    after = fork(now)
    play(after, move)
    return solve(brain, after, now.mover, effort)
