"""Judging one decision from its seat's view: the moves' chances, and why one beats another."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from durak_tui.bots.baselines import greedy
from durak_tui.bots.decision import Decision
from durak_tui.bots.hands import likely_hands
from durak_tui.engine.cards import UNKNOWN
from durak_tui.engine.moves import Move
from durak_tui.engine.view import View, in_endgame
from durak_tui.review.chances import appraisal, as_shown, with_discards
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
_DISCARDS, _GUESS_EFFORT = 40, 2000
_COMPARED = 3
"""A hint looks for a reason against at most so many other moves."""


def verdict(view: View, move: Move) -> Verdict:
    """The grade of `move`. An error gets a reason and a line; a best move may get a reason."""
    options, decision = appraisal(view, [move])
    found = judge(view, move, options)
    if found.is_error:
        reason, line = explain(view, decision, found.best, found.played)
        unexplained = not (reason or in_endgame(view))
        cleared = _second_look(decision, found) if decision and unexplained else None
        return cleared or replace(found, reason=reason, line=line)
    if found.grade == "best":
        for other in _alternatives(view, found.played, found.options)[:1]:
            reason, _line = explain(view, decision, found.played, other, _PRAISE_DEALS)
            return replace(found, reason=reason)
    return found


def hint(view: View) -> Advice:
    """The best move, and why it beats the most tempting of those that are clearly worse."""
    (best, *others), decision = appraisal(view)
    worse = _alternatives(view, best, others)
    # Failing those, a move that is only a little worse, but surely so, can still be explained.
    compared = worse or [each for each in others if is_surely_worse(each, best)][::-1]
    reasons = (explain(view, decision, best, option)[0] for option in compared[:_COMPARED])
    return Advice(best, next(filter(None, reasons), None), close=bool(others) and not worse)


def comparison(view: View, better: Option, worse: Option) -> Reason | None:
    """Why one move beats another, if anything shows it."""
    decision = None if UNKNOWN in view.discard else appraisal(view).decision
    return explain(view, decision, better, worse)[0]


def explain(
    view: View, decision: Decision | None, better: Option, worse: Option, deals: int = DEALS
) -> tuple[Reason | None, Continuation | None]:
    """Why `better` is better, if anything shows it, and its line. `decision` is an appraisal's."""
    evidence: Tally | Contrast | None
    line: Continuation | None
    if decision and in_endgame(view):
        line = best_line(decision, better)
        evidence, cue = contrast(line, best_line(decision, worse)), counted_hand(line)
    else:
        guesses = [(decision, decision.deals[:deals])] if decision else _guesses(view, deals)
        good, bad = play_out(view, guesses, better.move, worse.move)
        finding = find(good, bad)
        evidence = finding.tally if finding else None
        cue = cue_for(good, worse.move, finding.tally) if finding else None
        shown = _typical(good.chance, finding.gain > 0 if finding else True)
        line = good.line(shown) if decision else None
    return reason_from(view, better.move, worse.move, evidence, cue) if evidence else None, line


def _guesses(view: View, deals: int) -> Iterator[tuple[Decision, Any]]:
    """About so many likely `deals`, spread over what an unknown discard may be."""
    views = with_discards(view, _DISCARDS)
    for each in views:
        decision = Decision(each)
        yield decision, likely_hands(decision, _GUESS_EFFORT)[: deals // len(views)]


def _second_look(decision: Decision, error: Verdict) -> Verdict | None:
    """A good grade for an error that has no reason, if its playouts show that it costs nothing.

    The search may have blamed a cover for the net's own slip after it, such as taking needlessly.
    """
    view, best, played = decision.view, error.best, error.played
    good, bad = play_out(view, [(decision, decision.deals[:DEALS])], best.move, played.move)
    if not is_level(good, bad):
        return None
    revised = as_shown(replace(played, chance=best.chance - 0.01))
    others = (revised if each is played else each for each in error.options[1:])
    return judge(view, played.move, [best, *sorted(others, key=lambda each: -each.chance)])


def _typical(chances: Column, shows_reason: Column) -> int:
    """Of the deals that show the reason, the one that goes neither best nor worst."""
    deals = np.flatnonzero(np.broadcast_to(shows_reason, len(chances)))
    return int(deals[np.argsort(chances[deals], kind="stable")[len(deals) // 2]])


def _alternatives(view: View, best: Option, others: Sequence[Option]) -> list[Option]:
    """The moves that would be errors, the most tempting first: the cheapest, then by chance."""
    worse, cheapest = [option for option in others if is_clearly_worse(option, best)], greedy(view)
    return sorted(worse, key=lambda option: option.move != cheapest)
