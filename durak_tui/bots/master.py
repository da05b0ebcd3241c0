"""The two levels that use the value net."""

from collections.abc import Collection

from msgspec.structs import replace

from durak_tui.bots import endgame
from durak_tui.bots.decision import Decision, Estimate
from durak_tui.bots.kernel.net import ONE
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.randomness import Dice
from durak_tui.bots.sampling import REVIEW_EFFORT, Faults, can_learn, sample
from durak_tui.engine.bout import advance
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.layout import Setup
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Move
from durak_tui.engine.round import start_round
from durak_tui.engine.rules import Rules
from durak_tui.engine.series import Series
from durak_tui.engine.view import View, idle_bouts, in_endgame

_EFFORT, _LATE_EFFORT = 1_200_000, 6_000_000
"""Late in the stock the playouts learn, so more of them are worth most there."""
_BLUR = ONE // 2
"""No opponent chooses just as the net does. Expecting that would prize lines that work only
against the net's own quirks, and pass over those where an opponent can go wrong."""
_HABIT_EVERY = 4
"""With two players and piling on, the opponent plays by habit in one deal of so many, until its
moves show otherwise. A search that expects only strong play there lets `greedy` off too often."""
_RESTLESS = 8
"""After this many bouts without a discard, chance has a growing say, which breaks any circle."""
_HARD_PROOF_EFFORT = 2_000
_HARD_FORGETS = 60
"""How far `hard` looks in an endgame, and the percentage of the cards that others picked up that
it forgets. They are set to put it half-way from `medium` to `master`."""


def hard(view: View) -> Move:
    """The net's first choice. It forgets some cards, and looks ahead only in the last few."""
    if len(view.legal) == 1:
        return view.legal[0]
    decision, proved = Decision(_partly_forgotten(view)), dict[int, int]()
    if in_endgame(view):
        proved = endgame.prove(decision, every_move=_circling(view), effort=_HARD_PROOF_EFFORT)
    chances = [
        proved.get(move, min(int(chance), WIN - 1))
        for move, chance in enumerate(decision.impressions)
    ]
    return decision.moves[_best(view, chances)]


def master(view: View) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    decision = Decision(view)
    habit = view.rules.pile_on and len(view.counts) == 2
    if not in_endgame(view):
        effort = _LATE_EFFORT if can_learn(view) else _EFFORT
        estimates = sample(decision, effort, Faults(_BLUR, _HABIT_EVERY if habit else 0))
        return decision.moves[_best(view, [estimate.chance for estimate in estimates])]
    proved = endgame.prove(decision, every_move=_circling(view))
    if WIN in proved.values():
        return decision.moves[
            _best(view, [proved.get(move, 0) for move in range(len(decision.moves))])
        ]
    if len(proved) < len(decision.moves):
        estimates = endgame.complete(decision, proved, _EFFORT)
        return decision.moves[_best(view, [estimate.chance for estimate in estimates])]
    worth = max(proved.values())
    equal = [move for move in sorted(proved) if proved[move] == worth]
    return decision.moves[endgame.hardest_to_answer(decision, equal, worth, habit)]


def appraise(
    decision: Decision, care: float = 1, watched: Collection[Move] = ()
) -> dict[Move, Estimate]:
    """What every legal move is worth against strong play, the best first.

    `care` multiplies the usual effort. The `watched` moves are not given up early.
    Where the game has been going in circles, the first is the one that `master` would break out by.
    """
    if in_endgame(decision.view):
        proved = endgame.prove(decision, every_move=True, effort=int(endgame.PROOF_EFFORT * care))
        estimates = endgame.complete(decision, proved, int(endgame.LOOKAHEAD_EFFORT * care))
    else:
        estimates = sample(decision, int(REVIEW_EFFORT * care), watched=watched)
    best = _best(decision.view, [estimate.chance for estimate in estimates])
    order = sorted(range(len(estimates)), key=lambda at: (at != best, -estimates[at].chance))
    return {decision.moves[at]: estimates[at] for at in order}


def warm_up() -> None:
    """Compile the kernel, or load it from the cache, so that no decision has to."""
    start = Series.start("warm-up", Rules(), 2).deal()[1]
    lead = legal_moves(start)[0]
    sample(Decision(view_of(advance(start, lead), [lead], start.defender)))
    hands = tuple(hand[:2] for hand in start.hands)
    ending = start_round(Rules(), Setup(1, 0, 0, start.trump, hands, ()))
    decision = Decision(view_of(ending, [], 0))
    endgame.prove(decision, every_move=True)
    endgame.complete(decision, {})
    endgame.hardest_to_answer(decision, [0], 0, habit=True)


def _partly_forgotten(view: View) -> View:
    dice = Dice(view)
    known = tuple(
        tuple(c for c in sorted(cards) if seat == view.seat or dice.below(100) >= _HARD_FORGETS)
        for seat, cards in enumerate(view.known)
    )
    return replace(view, known=known)


def _circling(view: View) -> bool:
    can_repeat = view.rules.transfer or len(view.counts) - len(view.out) > 2
    return can_repeat and idle_bouts(view) >= _RESTLESS


def _best(view: View, chances: list[int]) -> int:
    if _circling(view):
        dice, reach = Dice(view), min(idle_bouts(view) * WIN // 400, WIN // 8)
        sure = WIN in chances
        chances = [c + dice.below(reach) if c == WIN or not sure else 0 for c in chances]
    return chances.index(max(chances))
