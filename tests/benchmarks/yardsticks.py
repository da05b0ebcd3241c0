"""Searchers to measure `master` against, as outside bots.

    durak-tui arena master "exec:python -m tests.benchmarks.yardsticks mcts" --timeout 60

`mcts` is plain single-observer information-set MCTS with 10,000 random rollouts. `rollouts` shares
5,000 `greedy` rollouts among its moves, over sampled deals. `narrow` and `thin` are small nets,
which play each move out in 40 evenly sampled deals, and solve endgames. All of them count cards.
"""

import math
import sys

import numba
import numpy as np

from durak_tui.bots.kernel.bits import ALL, TRUMPS, count, lowest
from durak_tui.bots.kernel.bridge import load_round, move_bits
from durak_tui.bots.kernel.dealing import below, redeal
from durak_tui.bots.kernel.net import chance, judge_moves
from durak_tui.bots.kernel.records import BRAIN, MOST_DEPTH, PLAYING, STATE, allocate
from durak_tui.bots.kernel.rules import (
    COVER,
    KINDS,
    WIN,
    fork,
    is_endgame,
    list_moves,
    payoff,
    play,
)
from durak_tui.bots.kernel.solver import UNPROVED, solve
from durak_tui.bots.nets import install, read_weights
from durak_tui.bots.randomness import ordered_moves, view_seed
from durak_tui.engine.guessing import guess_position
from durak_tui.workers.bot_worker import serve
from tests.support import DATA

ITERATIONS, EXPLORATION, ROLLOUTS = 10_000, 0.7, 5_000
SHAPES = {"narrow": (64, 16), "thin": (128, 6)}
"""The units in each layer of the small nets."""
NETS = DATA / "panel"
NET_DEALS, NET_HORIZON, NET_PROOF = 40, 3, 60_000
NODE = np.dtype(
    [
        (name, np.int64)
        for name in ("move", "seat", "parent", "child", "sibling", "visits", "offered", "won")
    ]
)
compiled = numba.njit(_nrt=False, error_model="numpy")


@compiled
def descend(dice, s, tree, size):
    """Follow the tree by UCB among the moves of this deal, until a move that is new."""
    node = 0
    while s.durak == PLAYING:
        best, top, untried, fresh = 0, -1.0, 0, 0
        for at in range(list_moves(s)):
            child = tree[node].child
            while child and tree[child].move != s.moves[at]:
                child = tree[child].sibling
            if child:
                n = tree[child]
                n.offered += 1
                bound = n.won / WIN / n.visits + EXPLORATION * math.sqrt(
                    math.log(n.offered) / n.visits
                )
                if bound > top:
                    best, top = child, bound
            else:
                untried += 1
                fresh = s.moves[at] if below(dice, untried) == 0 else fresh
        if untried:
            n = tree[size]
            n.move, n.seat, n.parent, n.sibling, n.offered = (
                fresh,
                s.mover,
                node,
                tree[node].child,
                1,
            )
            tree[node].child = size
            play(s, fresh)
            return size
        node = best
        play(s, tree[node].move)
    return node


@compiled
def mcts(dice, now, moves, totals, tree):
    size = 1
    for _ in range(ITERATIONS):
        s = fork(now)
        redeal(dice, s, now.mover)
        node = descend(dice, s, tree, size)
        size += node == size
        while s.durak == PLAYING:
            play(s, s.moves[below(dice, list_moves(s))])
        while node:
            tree[node].visits += 1
            tree[node].won += payoff(s, tree[node].seat)
            node = tree[node].parent
    for node in range(1, size):
        for at in range(len(moves)):
            if tree[node].parent == 0 and tree[node].move == moves[at]:
                totals[at] = tree[node].visits


@compiled
def greedy_move(s):
    best, cheapest = s.moves[list_moves(s) - 1], 1000
    for at in range(s.choices):
        move = s.moves[at]
        saved = s.left and move & TRUMPS and s.open | s.beaten and move & KINDS != COVER
        price = lowest(move) + (64 if move & TRUMPS else 0)
        if count(move & ALL) == 1 and not saved and price < cheapest:
            best, cheapest = move, price
    return best


@compiled
def rollouts(dice, now, moves, totals, _tree):
    for _ in range(ROLLOUTS // len(moves)):
        world = fork(now)
        redeal(dice, world, now.mover)
        for at in range(len(moves)):
            s = fork(world)
            play(s, moves[at])
            while s.durak == PLAYING:
                play(s, greedy_move(s))
            totals[at] += payoff(s, now.mover)


@compiled
def net_playout(brain, s, seat):
    decisions = 0
    while s.durak == PLAYING:
        best = judge_moves(brain, s) if list_moves(s) > 1 else 0
        decisions += s.mover == seat and s.choices > 1
        if decisions == NET_HORIZON:
            return chance(s.scores[best])
        play(s, s.moves[best])
    return payoff(s, seat)


@compiled
def net_search(brain, now, moves, totals, _tree):
    """The net's first impression of a move counts as much as half of its playouts."""
    now.choices, deals = len(moves), 1 if is_endgame(now) else NET_DEALS
    for at in range(len(moves)):
        now.moves[at] = moves[at]
    judge_moves(brain, now)
    for at in range(len(moves)):
        totals[at] = chance(now.scores[at]) * deals // 2
    for _ in range(deals):
        world = fork(now)
        redeal(brain, world, now.mover)
        for at in range(len(moves)):
            s = fork(world)
            play(s, moves[at])
            worth = solve(brain, s, now.mover, NET_PROOF // len(moves)) if deals == 1 else UNPROVED
            if worth == UNPROVED:
                totals[at] += net_playout(brain, s, now.mover)
            else:
                totals[at] += 4 * worth - 3 * WIN // 2


def chooser(name):
    search = {"mcts": mcts, "rollouts": rollouts}.get(name, net_search)
    dice, now = allocate(BRAIN, 1)[0], allocate(STATE, MOST_DEPTH)[0]
    if name in SHAPES:
        install(dice, read_weights(NETS / f"{name}.npz"))

    def choose(view):
        moves = ordered_moves(view)
        totals = np.zeros(len(moves), np.int64)
        if len(moves) > 1:
            dice.dice = view_seed(view) >> 1
            dice.table[:] = 0
            load_round(now, guess_position(view))
            bits = np.array([move_bits(move, view.trump) for move in moves])
            search(dice, now, bits, totals, np.zeros(ITERATIONS + 1, NODE))
        return moves[totals.argmax()]

    return choose


if __name__ == "__main__":
    serve(chooser(sys.argv[1]), sys.stdin.buffer, sys.stdout.buffer)
