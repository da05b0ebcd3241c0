"""Endgames too big to prove: alpha-beta over the net's scores, deepest along likely moves."""

from durak_tui.bots.kernel.bits import beside, count
from durak_tui.bots.kernel.compiler import entry, inlined
from durak_tui.bots.kernel.net import ONE, chance, recall_moves
from durak_tui.bots.kernel.records import MOST_DEPTH, PLAYING, Brain, State
from durak_tui.bots.kernel.rules import WIN, fork, list_moves, payoff, play, sort_moves
from durak_tui.bots.kernel.solver import UNPROVED, solve

PLY = ONE // 4
"""The reach that the net's first choice uses up. Another uses more, by how much worse it looks."""
_OPEN = -2
_SOLVED_CARDS, _SOLVER_EFFORT = 9, 300


@inlined
def _enter(brain: Brain, s: State, seat: int) -> int:
    """The chance of `seat` if the search stops at `s`, else _OPEN with its moves best first."""
    while s.durak == PLAYING and list_moves(s) == 1:
        play(s, s.moves[0])
    if s.durak != PLAYING:
        return payoff(s, seat)
    if count(s.deck ^ s.discard) <= _SOLVED_CARDS:
        proved = solve(brain, s, seat, _SOLVER_EFFORT)
        if proved != UNPROVED:
            return proved
    best = s.scores[recall_moves(brain, s)]
    if s.reach <= 0:
        return chance(best if s.mover == seat else -best)
    sort_moves(s)
    s.tried = 0
    return _OPEN


@entry
def look_ahead(brain: Brain, now: State, move: int, reach: int, deadline: int) -> int:
    """The mover's chance after `move`, or UNPROVED once `brain.work` is at `deadline`."""
    seat, depth = now.mover, 0
    s = fork(now)
    play(s, move)
    s.reach, s.alpha, s.beta = reach, 0, WIN
    value = _enter(brain, s, seat)
    while brain.work < deadline and depth < MOST_DEPTH // 4:
        if value == _OPEN:
            after = fork(s)
            after.reach = s.reach - PLY - (s.scores[0] - s.scores[s.tried]) // 2
            after.alpha, after.beta = s.alpha, s.beta
            play(after, s.moves[s.tried])
            s.tried += 1
            s, depth = after, depth + 1
            value = _enter(brain, s, seat)
        elif depth == 0:
            return value
        else:
            s, depth = beside(s, -1), depth - 1
            if s.mover == seat:
                value = s.alpha = max(s.alpha, value)
            else:
                value = s.beta = min(s.beta, value)
            if s.alpha < s.beta and s.tried < s.choices:
                value = _OPEN
    return UNPROVED
