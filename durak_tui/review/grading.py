"""Judging one decision from its seat's view: the moves' chances, and why one beats another."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from msgspec.structs import replace

from durak_tui.bots.baselines import greedy
from durak_tui.bots.decision import Decision, Estimate
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.master import appraise
from durak_tui.engine.moves import Move
from durak_tui.engine.view import View, in_endgame
from durak_tui.review.calibration import CURVES, kind_of
from durak_tui.review.contrasts import contrast
from durak_tui.review.cues import counted_hand, cue_for
from durak_tui.review.grades import Verdict, is_clearly_worse, is_surely_worse, judge
from durak_tui.review.messages import Advice, Option
from durak_tui.review.playouts import Column, play_out
from durak_tui.review.proofs import best_line
from durak_tui.review.reasons import Continuation, Contrast, Reason, Tally
from durak_tui.review.tallies import find, is_level
from durak_tui.review.theme_choice import reason_from

DEALS = 160
"""How many of the search's deals are counted. A frequency's standard error is at most 0.4 in 10."""
_PRAISE_DEALS = 96
"""Fewer serve for a best move, as there are many of those and the review must stay quick."""
_COMPARED = 3
"""A hint looks for a reason against at most so many other moves."""


def options(view: View) -> list[Option]:
    """Every legal move with its chance, the best first."""
    return options_of(Decision(view))


def verdict(view: View, move: Move) -> Verdict:
    """The grade of `move`. An error gets a reason and a line; a best move may get a reason."""
    decision = Decision(view)
    found = judge(view, move, options_of(decision))
    if found.is_error:
        reason, line = explain(decision, found.best, found.played)
        cleared = None if reason or in_endgame(view) else _second_look(decision, found)
        return cleared or replace(found, reason=reason, line=line)
    if found.grade == "best":
        for other in _alternatives(view, found.played, found.options)[:1]:
            return replace(found, reason=explain(decision, found.played, other, _PRAISE_DEALS)[0])
    return found


def hint(view: View) -> Advice:
    """The best move, and why it beats the most tempting of those that are clearly worse."""
    decision = Decision(view)
    best, *others = options_of(decision)
    worse = _alternatives(view, best, others)
    # Failing those, a move that is only a little worse, but surely so, can still be explained.
    compared = worse or [each for each in others if is_surely_worse(each, best)][::-1]
    reasons = (explain(decision, best, option)[0] for option in compared[:_COMPARED])
    return Advice(best, next(filter(None, reasons), None), close=bool(others) and not worse)


def explain(
    decision: Decision, better: Option, worse: Option, deals: int = DEALS
) -> tuple[Reason | None, Continuation]:
    """Why `better` is better, if anything shows it, and its line. The bench has been appraised."""
    view = decision.view
    evidence: Tally | Contrast | None
    if in_endgame(view):
        line = best_line(decision, better)
        evidence, cue = contrast(line, best_line(decision, worse)), counted_hand(line)
    else:
        good, bad = play_out(decision, decision.deals[:deals], better.move, worse.move)
        finding = find(good, bad)
        evidence = finding.tally if finding else None
        cue = cue_for(good, worse.move, finding.tally) if finding else None
        line = good.line(_typical(good.chance, finding.gain > 0 if finding else True))
    return reason_from(view, better.move, worse.move, evidence, cue) if evidence else None, line


def _second_look(decision: Decision, error: Verdict) -> Verdict | None:
    """A good grade for an error that has no reason, if its playouts show that it costs nothing.

    The search may have blamed a cover for the net's own slip after it, such as taking needlessly.
    """
    best, played = error.best, error.played
    good, bad = play_out(decision, decision.deals[:DEALS], best.move, played.move)
    if not is_level(good, bad):
        return None
    loss = max(float((good.chance - bad.chance).mean()) / WIN, 0.0001)
    revised = replace(played, chance=round(best.chance - loss, 4))
    others = (revised if each is played else each for each in error.options[1:])
    return judge(decision.view, played.move, [best, *sorted(others, key=lambda each: -each.chance)])


def _typical(chances: Column, shows_reason: Column) -> int:
    """Of the deals that show the reason, the one that goes neither best nor worst."""
    deals = np.flatnonzero(np.broadcast_to(shows_reason, len(chances)))
    return int(deals[np.argsort(chances[deals], kind="stable")[len(deals) // 2]])


def _alternatives(view: View, best: Option, others: Sequence[Option]) -> list[Option]:
    """The moves that would be errors, the most tempting first: the cheapest, then by chance."""
    worse, cheapest = [option for option in others if is_clearly_worse(option, best)], greedy(view)
    return sorted(worse, key=lambda option: option.move != cheapest)


def options_of(decision: Decision) -> list[Option]:
    view = decision.view
    curve = partial(CURVES[kind_of(view)].chance, stock=view.stock)

    def option(move: Move, estimate: Estimate) -> Option:
        raw, noise = estimate.chance / WIN, estimate.noise / WIN
        if estimate.exact:
            return Option(move, raw, 0, exact=True)
        spread = curve(raw + noise / 2) - curve(raw - noise / 2)
        return Option(move, round(curve(raw), 4), round(spread, 4), exact=False)

    return [option(*pair) for pair in appraise(decision).items()]
