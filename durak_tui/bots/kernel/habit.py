"""An opponent that plays by habit: it reaches for its cheapest card, and takes only if it must.

Its errors all lean one way, so they can be planned for, as random ones cannot.
"""

from durak_tui.bots.kernel.bits import TRUMPS
from durak_tui.bots.kernel.compiler import entry, inner
from durak_tui.bots.kernel.dealing import below
from durak_tui.bots.kernel.net import recall_moves
from durak_tui.bots.kernel.records import PLAYING, Brain, State
from durak_tui.bots.kernel.rules import WIN, fork, list_moves, payoff, play

_MOST_TRIALS = 256


@inner
def by_habit(s: State) -> int:
    """The index of the first listed move, or of the pass if that adds a trump too early."""
    adding = s.open | s.beaten != 0 and s.mover != s.defender
    return s.choices - 1 if adding and s.left and s.moves[0] & TRUMPS else 0


@entry
def best_against_habit(brain: Brain, now: State, move: int, effort: int) -> int:
    """The best result found after `move` in an endgame: by the net's line, then by others."""
    seat, deadline, best, trials = now.mover, brain.work + effort, 0, 0
    while trials < _MOST_TRIALS and best < WIN and (trials == 0 or brain.work < deadline):
        s = fork(now)
        play(s, move)
        while s.durak == PLAYING:
            brain.work += 1
            if list_moves(s) == 1 or s.mover != seat:
                at = by_habit(s)
            elif trials and below(brain, 4) == 0:
                at = below(brain, s.choices)
            else:
                at = recall_moves(brain, s)
            play(s, s.moves[at])
        best, trials = max(best, payoff(s, seat)), trials + 1
    return best
