"""Games of a net against itself or a rival, recorded as positions and its error in each."""

from typing import Any

from durak_tui.bots.kernel.bits import ALL, TRUMPS, count, lowest, mix
from durak_tui.bots.kernel.compiler import entry, inner
from durak_tui.bots.kernel.dealing import below, deal, pick
from durak_tui.bots.kernel.habit import by_habit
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
BY_HABIT, BY_SETS = -1, -2
"""Rivals in the manner of `greedy` and `medium`. Any other manner is the blur of a rival's net."""


@inner
def rival_move(rival: Brain, s: State, manner: int) -> int:
    """The index of a rival's choice among the listed moves."""
    if manner >= 0:
        judge_moves(rival, s)
        return misjudge(rival, s, manner)
    if manner == BY_HABIT or s.open | s.beaten:
        return by_habit(s)
    best, top, plain = 0, -1000, s.hand[s.mover] & ~TRUMPS
    for at in range(s.choices):
        cards = s.moves[at] & ALL
        if cards:
            rank = lowest(cards) >> 2
            merit = 5 * count(plain >> 4 * rank & 15) + count(cards) - rank
            merit -= 11 if cards & TRUMPS else 0
            if merit > top:
                best, top = at, merit
    return best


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
def _play_game(
    brain: Brain, rival: Brain, manner: int, rivals: int, s: State, rows: Any, used: int
) -> int:
    """Add a row for each of the net's decisions, until the round is over or can be solved."""
    end = used + LONGEST
    while s.durak == PLAYING and used < end and s.idle <= _MOST_IDLE:
        if is_endgame(s) and count(s.deck ^ s.discard) <= _SOLVED_CARDS:
            settle(brain, s, _SOLVER_EFFORT)
            if s.durak != PLAYING:
                break
        played = 0
        if list_moves(s) > 1 and rivals >> s.mover & 1:
            played = rival_move(rival, s, manner)
        elif s.choices > 1:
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
def self_play(
    brain: Brain, rival: Brain, manner: int, rivals: int, s: State, rows: Any, used: int
) -> int:
    """Play a game under the rules in `s`, into `rows` from `used` on. Returns the rows used.

    `rivals` has a bit for each seat that the `rival` plays.
    """
    brain.salt = mix(brain.dice)
    deal(brain, s, pick(brain, s.deck & TRUMPS, 1), below(brain, s.players))
    end = _play_game(brain, rival, manner, rivals, s, rows, used)
    for seat in range(s.players):
        _mark(s, seat, rows, used, end)
    return end
