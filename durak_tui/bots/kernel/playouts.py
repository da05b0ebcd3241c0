"""Trying moves out: the net plays every seat, each from its own view, for a few decisions."""

from typing import Any

from durak_tui.bots.kernel.bits import count, mix
from durak_tui.bots.kernel.compiler import entry, inlined, inner
from durak_tui.bots.kernel.dealing import below, hidden_from, restock
from durak_tui.bots.kernel.habit import by_habit
from durak_tui.bots.kernel.net import ONE, SURE, chance, judge_moves, misjudge, recall_moves
from durak_tui.bots.kernel.playout_stats import (
    FAMILIAR,
    NO_NODE,
    best_known,
    choose,
    learn,
    node_of,
)
from durak_tui.bots.kernel.records import PLAYING, Brain, State
from durak_tui.bots.kernel.rules import (
    EXCHANGE,
    KIND,
    fork,
    is_endgame,
    list_moves,
    payoff,
    play,
    side,
)
from durak_tui.bots.kernel.solver import settle, solve

_SOLVER_EFFORT = 1500
"""The effort is small, but the table keeps what it proved for the next deal that gets there."""
_FEW_CARDS, _MANY_CARDS, _DOUBTFUL = 8, 16, 2 * ONE
"""The solver gets an endgame of few cards, or of up to many if its score is this close to even."""
_LOOKS, _CLEAR = 4, 7 * ONE // 2
"""Any other is worth the mean of so many scores along the net's line, or of fewer if one is clear.

Further on, the net's own slips outweigh what it learns."""
_SHARPENING = 160
"""A percentage. The net learned from play with slips, so its scores understate best play."""
_LONGEST = 120
_HABIT = -1
"""In place of a blur: the opponents play by habit, even in an endgame."""
AFTER_EXCHANGE = 8 << KIND
"""Marks a move that `try_moves` makes after an exchange."""


@inlined
def _judge_endgame(brain: Brain, s: State, seat: int) -> int:
    """The chance of `seat` with best play: proved if that is worth trying, else estimated."""
    cards, total, looks, score = count(s.deck ^ s.discard), 0, 0, 0
    while s.durak == PLAYING:
        best = 0
        if list_moves(s) > 1:
            best = recall_moves(brain, s)
            score, looks = max(min(s.scores[best], SURE), -SURE), looks + 1
            total += score if side(s, seat) >> s.mover & 1 else -score
            if looks == 1 and cards <= (_MANY_CARDS if abs(score) < _DOUBTFUL else _FEW_CARDS):
                settle(brain, s, _SOLVER_EFFORT)
        if s.durak == PLAYING:
            if looks == _LOOKS or abs(score) > _CLEAR:
                return chance(total * _SHARPENING // (100 * looks))
            play(s, s.moves[best])
    return payoff(s, seat)


@inner
def play_out(brain: Brain, s: State, seat: int, horizon: int, blur: int, learning: int) -> int:
    """Play on in `s`, and return the chance of `seat` at its side's `horizon`-th decision,
    or at the start of the endgame if that comes first.

    Its opponents misjudge the score of each move by up to `blur`. If it is `learning`, it also
    tries moves other than the best known, and leaves a trail.
    """
    for step in range(1 << 20):
        if s.durak != PLAYING:
            break
        if is_endgame(s) and blur != _HABIT and side(s, seat) & ~s.out:
            return _judge_endgame(brain, s, seat)
        best, ours = 0, side(s, seat) >> s.mover & 1
        list_moves(s)
        if blur == _HABIT and not ours:
            best = by_habit(s)
        elif s.choices > 1 or step > _LONGEST:
            best = best_known(brain, s)
            node = node_of(brain, s) if learning else NO_NODE
            familiar = node != NO_NODE and brain.visits[node] >= FAMILIAR
            horizon -= ours & (s.moves[best] != EXCHANGE) & (not familiar)
            if ours and (horizon <= 0 or step > _LONGEST):
                return chance(s.scores[best])
            if node != NO_NODE:
                best = choose(brain, s, node, 0 if ours else blur, ours)
            elif blur and not ours:
                best = misjudge(brain, s, blur)
        play(s, s.moves[best])
    return payoff(s, seat)


@entry
def first_impressions(brain: Brain, s: State, moves: Any, scores: Any) -> None:
    """The net's score of each move, and the chance that it stands for, with no search."""
    s.choices = len(moves)
    for at in range(len(moves)):
        s.moves[at] = moves[at]
    judge_moves(brain, s)
    for at in range(len(moves)):
        scores[0, at], scores[1, at] = s.scores[at], chance(s.scores[at])


@inner
def dealt_as(brain: Brain, now: State, hands: Any) -> State:
    """A copy of `now` with these `hands`, and the other hidden cards shuffled into the stock."""
    world = fork(now)
    pool = hidden_from(now, now.mover)
    for seat in range(now.players):
        world.hand[seat] = hands[seat]
        pool &= ~world.hand[seat]
    restock(brain, world, pool)
    return world


@entry
def try_moves(
    brain: Brain,
    now: State,
    hands: Any,
    moves: Any,
    horizon: int,
    blur: int,
    habit: int,
    learning: int,
    chances: Any,
) -> None:
    """Play out every move in each deal of `hands`, with the same stock for all the moves.

    Unless `habit` is 0, the opponents play by habit in one deal of so many, which teaches nothing.
    """
    for deal in range(len(hands)):
        erring, learns = (_HABIT, 0) if habit and deal % habit == 0 else (blur, learning)
        world = dealt_as(brain, now, hands[deal])
        dice = mix(brain.dice)
        for at in range(len(moves)):
            s, brain.dice = fork(world), dice
            if moves[at] & AFTER_EXCHANGE:
                play(s, EXCHANGE)
            play(s, moves[at] & ~AFTER_EXCHANGE)
            chances[deal, at] = play_out(brain, s, now.mover, horizon, erring, learns)
            learn(brain, chances[deal, at])


@entry
def slip_chance(brain: Brain, now: State, move: int, value: int, effort: int) -> int:
    """What a move that is proved worth `value` brings, on average, against a fallible opponent."""
    seat, deadline, total, trials = now.mover, brain.work + effort, 0, 0
    while trials < 64 and (trials == 0 or brain.work < deadline):
        s, worth = fork(now), value
        play(s, move)
        while s.durak == PLAYING and worth <= value:
            theirs = s.mover != seat
            if list_moves(s) == 1:
                play(s, s.moves[0])
                continue
            erring = below(brain, 100) < (40 if theirs else 10)
            play(s, s.moves[below(brain, s.choices) if erring else recall_moves(brain, s)])
            if theirs:
                worth = solve(brain, s, seat, effort // 16)
        total += max(worth, value) if s.durak == PLAYING else max(payoff(s, seat), value)
        trials += 1
    return total // trials
