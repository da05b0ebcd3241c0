"""Games of the net against itself, recorded as positions and the values to learn for them."""

from typing import Any

from durak_tui.bots.kernel.bits import TRUMPS, count, mix
from durak_tui.bots.kernel.compiler import entry, inner
from durak_tui.bots.kernel.dealing import below, deal, pick
from durak_tui.bots.kernel.inputs import describe
from durak_tui.bots.kernel.net import ONE, chance, judge_moves, misjudge
from durak_tui.bots.kernel.records import PLAYING, WORDS, Brain, State
from durak_tui.bots.kernel.rules import WIN, fork, is_endgame, list_moves, payoff, play, put
from durak_tui.bots.kernel.solver import UNPROVED, solve

LONGEST = 400
"""A game that circles for this many moves is scored as a draw."""
_SEAT, _BEST, _PLAYED, _PROVED, _TARGET = range(WORDS, WORDS + 5)
COLUMNS = _TARGET + 1
"""A row is the net's inputs, then those five."""
_LAMBDA = 50
_SOLVER_EFFORT, _SOLVED_CARDS = 800, 12


@inner
def _explore(brain: Brain, s: State, best: int) -> int:
    """Mostly the best move; sometimes a near one, and now and then any."""
    roll = below(brain, 100)
    if roll < 3:
        return below(brain, s.choices)
    return misjudge(brain, s, ONE // 2) if roll < 25 else best


@inner
def _play_game(brain: Brain, s: State, rows: Any) -> int:
    moves, failures = 0, 0
    while s.durak == PLAYING and moves < LONGEST:
        row, seat = rows[moves], s.mover
        list_moves(s)
        best = judge_moves(brain, s)
        played = _explore(brain, s, best)
        row[_SEAT], row[_BEST], row[_PLAYED] = (
            seat,
            chance(s.scores[best]),
            chance(s.scores[played]),
        )
        after = fork(s)
        put(after, s.moves[played])
        describe(brain, after, seat)
        for word in range(WORDS):
            row[word] = brain.inputs[word]
        play(s, s.moves[played])
        row[_PROVED] = UNPROVED
        if is_endgame(s) and s.durak == PLAYING and count(s.deck ^ s.discard) <= _SOLVED_CARDS:
            row[_PROVED] = solve(brain, s, seat, _SOLVER_EFFORT >> min(failures, 3))
            failures += row[_PROVED] == UNPROVED
        moves += 1
    return moves


@entry
def self_play(brain: Brain, s: State, game: Any, out: Any) -> int:
    """Fill `out` with games under the rules in `s`, a seat at a time. Returns the rows used.

    Each target is a TD(lambda) return, corrected for exploration, or the solver's proof.
    """
    used = 0
    while used + LONGEST <= len(out):
        brain.salt = mix(brain.dice)
        deal(brain, s, pick(brain, s.deck & TRUMPS, 1), below(brain, s.players))
        moves = _play_game(brain, s, game)
        for seat in range(s.players):
            target = WIN // 2 if s.durak == PLAYING else payoff(s, seat)
            for move in range(moves - 1, -1, -1):
                row = game[move]
                if row[_SEAT] != seat:
                    continue
                exact = row[_PROVED] != UNPROVED
                row[_TARGET] = row[_PROVED] if exact else target
                for column in range(COLUMNS):
                    out[used, column] = row[column]
                used += 1
                trust = 100 if exact else _LAMBDA
                target = row[_BEST] + (row[_TARGET] - row[_PLAYED]) * trust // 100
    return used
