"""Games of the net against itself, recorded as positions and how far off its score of each was."""

from typing import Any

from durak_tui.bots.kernel.bits import TRUMPS, count, mix
from durak_tui.bots.kernel.compiler import entry, inner
from durak_tui.bots.kernel.dealing import below, deal, pick
from durak_tui.bots.kernel.inputs import describe
from durak_tui.bots.kernel.net import ONE, chance, judge_moves, misjudge
from durak_tui.bots.kernel.records import PLAYING, WORDS, Brain, State
from durak_tui.bots.kernel.rules import (
    EXCHANGE,
    WIN,
    fork,
    is_endgame,
    list_moves,
    payoff,
    play,
    put,
    side,
)
from durak_tui.bots.kernel.solver import settle

LONGEST, _MOST_IDLE = 400, 20
"""A game of more decisions, or of more bouts in a row without a discard, is scored as a draw."""
SEAT, _BEST, _PLAYED, _OUT, ERROR = range(WORDS, WORDS + 5)
COLUMNS = ERROR + 1
"""A row is the net's inputs, then those five."""
_LAMBDA = 75
_SOLVER_EFFORT, _SOLVED_CARDS = 300, 10


@inner
def _explore(brain: Brain, s: State, best: int) -> int:
    """Mostly the best move; sometimes a near one, and now and then any."""
    roll = below(brain, 100)
    if roll < 2:
        return below(brain, s.choices)
    return misjudge(brain, s, ONE // 2) if roll < 25 else best


@inner
def _record(brain: Brain, s: State, best: int, played: int, row: Any) -> None:
    after = fork(s)
    put(after, s.moves[played])
    describe(brain, after, s.mover)
    for word in range(WORDS):
        row[word] = brain.inputs[word]
    row[SEAT], row[_OUT] = s.mover, s.out
    row[_BEST], row[_PLAYED] = chance(s.scores[best]), chance(s.scores[played])


@inner
def _play_game(brain: Brain, s: State, rows: Any, used: int) -> int:
    """Add a row for each decision, until the round is over or the solver can name its durak."""
    end = used + LONGEST
    while s.durak == PLAYING and used < end and s.idle <= _MOST_IDLE:
        if is_endgame(s) and count(s.deck ^ s.discard) <= _SOLVED_CARDS:
            settle(brain, s, _SOLVER_EFFORT)
            if s.durak != PLAYING:
                break
        played = 0
        if list_moves(s) > 1:
            best = judge_moves(brain, s)
            played = _explore(brain, s, best)
            if s.moves[played] != EXCHANGE:  # The net does not judge that position.
                _record(brain, s, best, played, rows[used])
                used += 1
        play(s, s.moves[played])
    return used


@inner
def _mark(s: State, seat: int, rows: Any, first: int, end: int) -> None:
    """Find the error of each of the seat's scores, against its TD(lambda) return.

    What any seat gave away by exploring is given back. Otherwise the net would learn to expect
    presents from its opponents, and every score would be too hopeful.
    """
    target = WIN // 2 if s.durak == PLAYING else payoff(s, seat)
    for at in range(end - 1, first - 1, -1):
        row = rows[at]
        given = row[_BEST] - row[_PLAYED]
        if row[SEAT] == seat:
            row[ERROR] = row[_PLAYED] - target
            target = row[_BEST] - row[ERROR] * _LAMBDA // 100
        elif side(s, seat) >> row[SEAT] & 1:
            target += given
        elif s.teams:
            target -= given
        elif not row[_OUT] >> seat & 1:
            target -= given // (s.players - count(row[_OUT]) - 1)


@entry
def self_play(brain: Brain, s: State, rows: Any, used: int) -> int:
    """Play a game under the rules in `s`, into `rows` from `used` on. Returns the rows used."""
    brain.salt = mix(brain.dice)
    deal(brain, s, pick(brain, s.deck & TRUMPS, 1), below(brain, s.players))
    end = _play_game(brain, s, rows, used)
    for seat in range(s.players):
        _mark(s, seat, rows, used, end)
    return end
