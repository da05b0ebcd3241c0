"""What a decision's playouts teach about the views that they come back to.

Near the end of the stock few deals are possible, and the net is at its worst. So every seat tries
other moves where it has been before, and keeps to those that work: a tree search, by views.
"""

from math import isqrt

import numpy as np

from durak_tui.bots.kernel.compiler import inner
from durak_tui.bots.kernel.dealing import below
from durak_tui.bots.kernel.net import chance, recall_moves
from durak_tui.bots.kernel.records import LONGEST_TRAIL, NODES, REMEMBERED_MOVES, Brain, State
from durak_tui.bots.kernel.rules import WIN

NO_NODE = -1
_NEW_NODES, _SETTLED = 3, 3
"""A playout adds at most so many nodes, and one with so many visits keeps its place."""
_PRIOR = 6
"""The net's chance for a move counts as much as this many playouts."""
_CURIOSITY = 500
"""What an untried move is granted, for each square root of its node's visits."""
_FADING = 10
"""An opponent misjudges half as much after so many visits."""
FAMILIAR = 8
"""A decision that has had so many visits does not count towards a playout's horizon."""
_VIEW, _MOVE, _EXPECTED, _OURS = range(4)
_ROOTS = np.array([isqrt(n << 8) for n in range(4096)], np.int64)
"""Sixteen times the square root of each number."""


@inner
def best_known(brain: Brain, s: State) -> int:
    """Judge the listed moves, and return the index of the most tried, or else the net's choice."""
    best = recall_moves(brain, s)
    node = brain.latest & NODES - 1
    if s.choices <= REMEMBERED_MOVES and brain.node_views[node] == brain.latest:
        for at in range(s.choices if brain.visits[node] >= FAMILIAR else 0):
            if brain.tries[node, at] > brain.tries[node, best]:
                best = at
    return best


@inner
def node_of(brain: Brain, s: State) -> int:
    """The node of the view that has just been judged, if it has one or can be given one."""
    if s.choices > REMEMBERED_MOVES or brain.steps == LONGEST_TRAIL:
        return NO_NODE
    node = brain.latest & NODES - 1
    if brain.node_views[node] != brain.latest:
        if brain.new_nodes == _NEW_NODES or (
            brain.node_views[node] and brain.visits[node] >= _SETTLED
        ):
            return NO_NODE
        brain.new_nodes += 1
        brain.node_views[node], brain.visits[node] = brain.latest, 0
        for at in range(s.choices):
            brain.tries[node, at] = brain.surprises[node, at] = 0
    return node


@inner
def choose(brain: Brain, s: State, node: int, blur: int, ours: int) -> int:
    """The move to try: the net's chance, corrected by its playouts, and more if it had few."""
    brain.work += 2
    visits, usual = brain.visits[node], 0
    for at in range(s.choices):
        usual += brain.surprises[node, at]
    usual //= max(visits, 1)
    curiosity = _CURIOSITY * _ROOTS[min(visits, len(_ROOTS) - 1)] >> 4
    blur = blur * _FADING // (_FADING + visits)
    best, top = 0, -(1 << 40)
    for at in range(s.choices):
        tries = brain.tries[node, at]
        worth = chance(s.scores[at] + (below(brain, blur) - blur // 2 if blur else 0))
        worth += (brain.surprises[node, at] - tries * usual) // (tries + _PRIOR)
        worth += curiosity // (tries + 1)
        if worth > top:
            best, top = at, worth
    step = brain.trail[brain.steps]
    step[_VIEW], step[_MOVE] = brain.latest, best
    step[_EXPECTED], step[_OURS] = chance(s.scores[best]), ours
    brain.steps += 1
    return best


@inner
def learn(brain: Brain, result: int) -> None:
    """Tell each node of the playout's trail how far our `result` was from what the net expected."""
    for at in range(brain.steps):
        step = brain.trail[at]
        node, move = step[_VIEW] & NODES - 1, step[_MOVE]
        if brain.node_views[node] == step[_VIEW]:
            brain.visits[node] += 1
            brain.tries[node, move] += 1
            came = result if step[_OURS] else WIN - result
            brain.surprises[node, move] += came - step[_EXPECTED]
    brain.steps = brain.new_nodes = 0
