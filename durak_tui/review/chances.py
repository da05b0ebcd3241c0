"""What every legal move is worth, from its seat's view."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from math import comb, sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from msgspec.structs import replace

from durak_tui.bots.decision import Decision, Estimate
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.master import appraise
from durak_tui.bots.randomness import ordered_moves, view_seed
from durak_tui.engine.cards import UNKNOWN, named
from durak_tui.engine.moves import Move
from durak_tui.engine.view import View, unseen
from durak_tui.review.calibration import CURVES, kind_of
from durak_tui.review.grades import is_doubtful
from durak_tui.review.messages import Option

_CARES = (1, 4, 12)
"""How many times the usual effort is spent, step by step, while a move's grade is in doubt."""
_DISCARDS, _CARE_A_DISCARD = 40, 1 / 10
"""An unknown discard is averaged over so many that it may be, each with so much effort."""


class Appraisal(NamedTuple):
    options: list[Option]
    """The best first."""
    decision: Decision | None
    """Still loaded in the kernel. A view with an unknown discard has none."""


def appraisal(view: View, settle: Sequence[Move] = ()) -> Appraisal:
    """Every legal move's chance, worked at until no move to `settle` has its grade in doubt."""
    doubtful: list[Move] = []
    for care in _CARES[: 2 if UNKNOWN in view.discard else None]:
        decision = None if UNKNOWN in view.discard else Decision(view)
        found = (
            _options(decision, care, doubtful) if decision else _averaged(view, _DISCARDS * care)
        )
        unsettled = [o.move for o in found if o.move in settle and is_doubtful(o, found[0])]
        if not unsettled:
            break
        doubtful += unsettled
    return Appraisal([as_shown(option) for option in found], decision)


def options(view: View) -> list[Option]:
    """Every legal move with its chance, the best first."""
    return appraisal(view).options


def as_shown(option: Option) -> Option:
    """An estimate in whole percent, short of certainty: grades follow from these figures."""
    chance = min(max(round(option.chance, 2), 0.01), 0.99)
    return option if option.exact else replace(option, chance=chance, noise=round(option.noise, 4))


def with_discards(view: View, most: int) -> list[View]:
    """`view` with each discard that it may have or, if they are too many, with `most` of them."""
    pool, count, dice = unseen(view), view.discard.count(UNKNOWN), Random(view_seed(view))
    discards = (
        combinations(pool, count)
        if comb(len(pool), count) <= most
        else (sorted(pool, key=lambda _card: dice.random())[:count] for _ in range(most))
    )
    known = named(view.discard)
    return [replace(view, discard=tuple(sorted((*known, *each)))) for each in discards]


def _options(decision: Decision, care: float, watched: Sequence[Move] = ()) -> list[Option]:
    view = decision.view
    curve = partial(CURVES[kind_of(view)].chance, stock=view.stock)

    def option(move: Move, estimate: Estimate) -> Option:
        raw, noise = estimate.chance / WIN, estimate.noise / WIN
        if estimate.exact:
            return Option(move, raw, 0, exact=True)
        return Option(move, curve(raw), curve(raw + noise / 2) - curve(raw - noise / 2), False)

    return [option(*pair) for pair in appraise(decision, care, watched).items()]


def _averaged(view: View, most: int) -> list[Option]:
    """A move is proved only if every discard was tried, and each proves the same."""
    views, found = with_discards(view, most), {move: list[Option]() for move in ordered_moves(view)}
    for each in views:
        for option in _options(Decision(each), _CARE_A_DISCARD):
            found[option.move].append(option)
    chances = {move: [each.chance for each in tried] for move, tried in found.items()}
    order, all_tried = sorted(found, key=lambda move: -fmean(chances[move])), len(views) < most

    def averaged(move: Move) -> Option:
        gaps = [best - own for best, own in zip(chances[order[0]], chances[move], strict=True)]
        noise = 0 if all_tried else stdev(gaps) / sqrt(len(gaps))
        exact = all_tried and all(each.exact for each in found[move]) and len({*chances[move]}) == 1
        return Option(move, fmean(chances[move]), noise, exact)

    return list(map(averaged, order))
