"""The rating's anchors, and whether a bot that plays under a person's name comes out near its own.

python -m tests.benchmarks.rating anchors
python -m tests.benchmarks.rating check ROUNDS PRESET LEVEL LEVEL...

`check` has each two levels play ROUNDS rounds. For each level it saves its rounds as the user's
games, and reads the rating from the folder. It then draws careers at random from those rounds, to
see how far off a rating is after so many.
"""

import os
import random
import sys
import tempfile
from itertools import accumulate, combinations
from math import log10
from statistics import fmean, median

from msgspec.structs import replace

from durak_tui.learn.own_games import own_games, rated_rounds
from durak_tui.learn.rating import OPPONENTS, current_anchor, ratings
from durak_tui.match.new_series import bot_player
from durak_tui.storage.settings import Settings
from tests.learn.games import USER, played, save
from tests.support import saved_library

STEPS = {
    "duel": (0.778, 0.794, 0.742),
    "podkidnoy": (0.779, 0.795, 0.754),
    "perevodnoy": (0.791, 0.853, 0.798),
}
"""From docs/bots.md: the scores of `medium`, `hard` and `master`, each against the level below."""
CAREERS, LENGTHS = 500, (10, 30, 100, 300)


def anchors(preset):
    """The ratings that give those scores, with `medium` at 1500."""
    ladder = [0, *accumulate(400 * log10(score / (1 - score)) for score in STEPS[preset])]
    rounded = (5 * round((1500 + rating - ladder[1]) / 5) for rating in ladder)
    return dict(zip(OPPONENTS, rounded, strict=True))


def under_the_users_name(game, seat, rival):
    players = [bot_player(rival, 1)] * 2
    players[seat] = USER
    game.change_header(replace(game.header, players=tuple(players)))
    return game


def check(level, preset, games):
    for pair, game in games:
        if level in pair:
            seat = pair.index(level)
            save(under_the_users_name(game, seat, pair[1 - seat]), game.header.seed)
    real = [rated for _round, rated in rated_rounds(own_games(saved_library(), Settings()))]
    anchor, final, rng = current_anchor(level, preset), ratings(real)[-1], random.Random(level)
    print(f"{level}, anchor {anchor}: {final.value:.0f} ± {final.margin} after {len(real)} rounds")
    careers = [ratings(rng.choices(real, k=LENGTHS[-1])) for _career in range(CAREERS)]
    for length in LENGTHS:
        ends = [career[length - 1] for career in careers]
        print(
            f"  {length} rounds: mean {fmean(end.value for end in ends):.0f},",
            f"median error {median(abs(end.value - anchor) for end in ends):.0f},",
            f"margin {fmean(end.margin for end in ends):.0f}, which holds the anchor in",
            f"{fmean(abs(end.value - anchor) <= end.margin for end in ends):.0%}",
            flush=True,
        )


if __name__ == "__main__":
    if sys.argv[1] == "anchors":
        sys.exit(print({preset: anchors(preset) for preset in STEPS}))
    rounds, preset, *levels = sys.argv[2:]
    games = [
        ((a, b), played(a, b, f"rating-{number:04}-{a}-{b}", preset))
        for number in range(int(rounds))
        for a, b in combinations(levels, 2)
    ]
    for level in levels:
        with tempfile.TemporaryDirectory() as os.environ["DURAK_TUI_HOME"]:
            check(level, preset, games)
