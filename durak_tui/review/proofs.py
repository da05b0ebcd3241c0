"""What a move leads to once every card is known: the line of best play after it."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from durak_tui.bots.decision import Decision
from durak_tui.bots.kernel.bridge import load_round, move_bits
from durak_tui.bots.kernel.lookahead import PLY, look_ahead
from durak_tui.bots.kernel.playouts import first_impressions
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.kernel.solver import UNPROVED, solve_move
from durak_tui.engine.bout import advance
from durak_tui.engine.guessing import guess_position
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Move
from durak_tui.engine.round import Round
from durak_tui.review.messages import Option
from durak_tui.review.reasons import Continuation

_LONGEST = 100
_PROOF_EFFORT = 1_000_000
"""For a whole line. The solver's table still holds most of the proof, so little of it is used."""
_REACH, _STEP_EFFORT, _BOUTS, _CANDIDATES = 3 * PLY, 12_000, 3, 4
"""An unproved line is searched so deep, at such a cost a move, for so many bouts and moves."""


def best_line(decision: Decision, option: Option) -> Continuation:
    """Every move of a proved line keeps the result. It stops short if it would go in a circle."""
    start = guess_position(decision.view)
    moves = (
        _proved(decision, start, option) if option.exact else _likely(decision, start, option.move)
    )
    line = Continuation(start, (option.move, *moves), True, option.chance if option.exact else None)
    load_round(decision.now, start)
    return line


def _proved(decision: Decision, start: Round, option: Option) -> Iterator[Move]:
    state, deadline = advance(start, option.move), decision.brain.work + _PROOF_EFFORT
    met = {_position(start)}
    while not state.over and len(met) < _LONGEST:
        met.add(_position(state))
        share = option.chance if state.to_move == start.to_move else 1 - option.chance
        moves = _by_appeal(decision, state)
        fresh = [move for move in moves if _position(advance(state, move)) not in met]
        if share and len(moves) > 1:  # For the loser, any move keeps the result.
            fresh = _first_worth(decision, state, fresh, round(share * WIN), deadline)
        if not fresh:
            return
        yield fresh[0]
        state = advance(state, fresh[0])


def _first_worth(
    decision: Decision, state: Round, moves: list[Move], worth: int, deadline: int
) -> list[Move]:
    """The move in `state` that is most easily proved `worth` so much, or none."""
    effort = 500
    while moves and decision.brain.work < deadline:
        for move in list(moves):
            allowed = min(effort, deadline - decision.brain.work)
            bits = move_bits(move, state.trump)
            proved = solve_move(decision.brain, decision.now, bits, allowed)
            if proved == worth:
                return [move]
            if proved != UNPROVED:
                moves.remove(move)
        effort *= 5
    return []


def _likely(decision: Decision, start: Round, move: Move) -> Iterator[Move]:
    state, brain = advance(start, move), decision.brain
    while not state.over and state.bout < start.bout + _BOUTS:
        moves = _by_appeal(decision, state)[:_CANDIDATES]
        move, deadline = moves[0], brain.work + _STEP_EFFORT
        for reach in range(PLY, _REACH + 1, PLY) if len(moves) > 1 else ():
            bits = (move_bits(each, state.trump) for each in moves)
            chances = [look_ahead(brain, decision.now, each, reach, deadline) for each in bits]
            if UNPROVED not in chances:
                move = moves[chances.index(max(chances))]
        yield move
        state = advance(state, move)


def _by_appeal(decision: Decision, state: Round) -> list[Move]:
    """Load `state` into the kernel, and list its moves as the net prefers them."""
    moves = legal_moves(state)
    load_round(decision.now, state)
    scores = np.zeros((2, len(moves)), np.int64)
    bits = np.array([move_bits(move, state.trump) for move in moves], np.int64)
    first_impressions(decision.brain, decision.now, bits, scores)
    return [moves[at] for at in np.argsort(-scores[0], kind="stable")]


def _position(state: Round) -> Round:
    """What must be the same for a position to have come round again."""
    return replace(state, bout=0, idle_bouts=0, last_bout=None, seen=frozenset())
