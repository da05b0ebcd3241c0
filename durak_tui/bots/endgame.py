"""Judging moves once every card is known: by proof if that is within reach, else by search."""

from durak_tui.bots.decision import Decision, Estimate
from durak_tui.bots.kernel.habit import best_against_habit
from durak_tui.bots.kernel.lookahead import PLY, look_ahead
from durak_tui.bots.kernel.playouts import slip_chance
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.kernel.solver import UNPROVED, solve_move

PROOF_EFFORT = 1_000_000
"""The solver's node cap for one decision."""
LOOKAHEAD_EFFORT = 600_000
_LOOKAHEAD_NOISE = WIN // 25
"""A search has no sampling error, but the net at its leaves is not the truth either."""
_SLIP_EFFORT = 150_000


def prove(decision: Decision, *, every_move: bool, effort: int = PROOF_EFFORT) -> dict[int, int]:
    """The proved worth of as many moves as possible. Unless `every_move`, one win is enough."""
    brain, proved = decision.brain, dict[int, int]()
    deadline, share = brain.work + effort, 2000
    while len(proved) < len(decision.moves) and brain.work < deadline:
        for move, bits in enumerate(decision.bits):
            if move not in proved:
                # The net's favourites are the likeliest to win, and get the most effort.
                allowed = min(
                    share // (1 + move - len(proved.keys() & range(move))), deadline - brain.work
                )
                if (worth := solve_move(brain, decision.now, bits, allowed)) != UNPROVED:
                    proved[move] = worth
                if worth == WIN and not every_move:
                    return proved
        share *= 5
    return proved


def complete(
    decision: Decision, proved: dict[int, int], effort: int = LOOKAHEAD_EFFORT
) -> list[Estimate]:
    """Every move's worth: the proofs, and for the rest the deepest search within the effort."""
    brain, values = decision.brain, dict(enumerate(map(int, decision.impressions)))
    unproved = [move for move in values if move not in proved]
    deadline = brain.work + effort
    for reach in range(0, 60 * PLY, PLY) if unproved else ():
        deeper = {
            m: look_ahead(brain, decision.now, decision.bits[m], reach, deadline) for m in unproved
        }
        if UNPROVED in deeper.values():
            break
        values |= deeper
        top = max(values[move] for move in unproved)
        unproved = [move for move in unproved if reach < 3 * PLY or values[move] > top - WIN // 4]
    return [
        Estimate(proved[move], exact=True)
        if move in proved
        else Estimate(min(max(value, WIN // 100), WIN - WIN // 100), _LOOKAHEAD_NOISE)
        for move, value in values.items()
    ]


def hardest_to_answer(decision: Decision, moves: list[int], worth: int, habit: bool = False) -> int:
    """Of moves all proved worth `worth`, the one after which an opponent most often errs.

    With `habit`, what a move can bring against one that plays by habit counts too, for half.
    """
    brain, effort = decision.brain, _SLIP_EFFORT // len(moves)

    def promise(move: int) -> int:
        slips = slip_chance(brain, decision.now, decision.bits[move], worth, effort)
        if not habit:
            return slips
        return slips + best_against_habit(brain, decision.now, decision.bits[move], effort) // 2

    return max(moves, key=promise)
