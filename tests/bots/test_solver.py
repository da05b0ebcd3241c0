import random

import numpy as np
from msgspec.structs import replace

from durak_tui.bots import endgame
from durak_tui.bots.decision import Decision
from durak_tui.bots.kernel.bits import beside, mix
from durak_tui.bots.kernel.compiler import _compile
from durak_tui.bots.kernel.records import DRAWN, PLAYING
from durak_tui.bots.kernel.rules import WIN, fork, list_moves, play
from durak_tui.bots.kernel.solver import NO, UNPROVED, YES
from durak_tui.engine.bout import advance
from durak_tui.engine.cards import deck
from durak_tui.engine.deal import shuffle
from durak_tui.engine.layout import Setup
from tests.support import minimax, position, random_table, series, small_endgame


@_compile
def plainly_wins(now, move, hero, table):
    """Every legal move is tried, and only the very same position is ever looked up."""
    s, depth, answer = fork(now), 0, UNPROVED
    play(s, move)
    for _ in range(100_000):
        if answer == UNPROVED and s.durak != PLAYING:
            answer = YES if s.durak != DRAWN and not s.durak >> hero & 1 else NO
        elif answer == UNPROVED:
            roles = s.mover | s.attacker << 1 | s.opener << 2 | s.taking << 3 | s.showed << 4
            roles |= s.lowest_played << 5 | (s.discard != 0) << 6 | s.left << 7 | s.stock[0] << 8
            s.key = mix(mix(mix(mix(mix(s.hand[0]) ^ s.hand[1]) ^ s.open) ^ s.beaten) ^ roles) | 1
            s.tried, s.loop, stored = 0, 0, table[s.key % len(table)]
            list_moves(s)
            answer = stored & 1 if stored | 1 == s.key else UNPROVED
            for back in range(1, depth + 1):
                if beside(s, -back).key == s.key:
                    answer = NO
                    for between in range(1, back):  # Their answers hold only on this path.
                        beside(s, -between).loop = 1
        while answer != UNPROVED:
            if depth == 0:
                return answer
            s, depth = beside(s, -1), depth - 1
            if (answer == YES) != (s.mover == hero) and s.tried < s.choices:
                answer = UNPROVED
            elif answer == YES or not s.loop:
                table[s.key % len(table)] = s.key & ~1 | answer
        if depth > 300:
            break
        s.tried += 1
        after = fork(s)
        play(after, s.moves[s.tried - 1])
        s, depth = after, depth + 1
    return UNPROVED


def test_the_solver_agrees_with_plain_minimax_in_every_two_player_variant():
    outcomes = set()
    for number in range(250):
        game = small_endgame(number)
        decision, state = Decision(game.view()), game.current
        proved = endgame.prove(decision, every_move=True)
        expected = [minimax(advance(state, move), state.to_move) for move in decision.moves]
        assert [proved[at] / WIN for at in range(len(expected))] == expected
        outcomes.update(expected)
    assert outcomes == {0, 0.5, 1}


def test_the_solvers_shortcuts_change_no_proof(endgames=200):
    compared = 0
    for number in range(endgames):
        rng = random.Random(number)
        rules = replace(random_table(rng, 2)[0], target=1)
        pool, game = rng.sample(deck(rules.deck)[: rng.choice([16, 24])], 11), series(rules)
        stock = (pool.pop(),) if number % 4 == 0 else ()
        trump, cut = stock[0].suit if stock else pool[0].suit, rng.randint(3, 7)
        game.add(Setup(1, 0, 0, trump, (pool[:cut], pool[cut:]), stock))
        for _ in range(number % 3):
            game.play(rng.choice(game.view().legal)) if game.current else None
        if game.current:
            decision, tables = Decision(game.view()), np.zeros((2, 65521), np.int64)
            seat = decision.view.seat
            for at, worth in endgame.prove(decision, every_move=True, effort=50_000).items():
                for hero, wins in ((seat, worth == WIN), (1 - seat, worth == 0)):
                    plain = plainly_wins(decision.now, decision.bits[at], hero, tables[hero])
                    assert plain in (wins, UNPROVED)
                    compared += plain != UNPROVED
    assert compared > 5 * endgames


def test_the_solver_says_when_it_has_no_proof():
    shuffled = shuffle("big", 1, 36)
    big = [" ".join(map(str, shuffled[seat::2])) for seat in (0, 1)]
    assert (
        endgame.prove(Decision(position("/".join(big)).view()), every_move=True, effort=500) == {}
    )
