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
from itertools import combinations
from statistics import fmean, median

from msgspec.structs import replace

from durak_tui.learn.own_games import own_games, rated_rounds
from durak_tui.learn.rating import current_anchor, expected_share, ratings
from durak_tui.match.new_series import bot_player
from durak_tui.storage.settings import Settings
from tests.learn.games import USER, played, save
from tests.support import saved_library

LADDER = [
    ("master", "master 1", 0.600),
    ("master 1", "hard", 0.762),
    ("master 1", "greedy", 0.862),
    ("hard", "medium", 0.777),
    ("medium", "easy", 0.714),
    ("medium", "greedy", 0.637),
    ("easy", "random", 0.981),
    ("greedy", "random", 0.990),
]
"""From the `duel` rows of docs/bots.md. A new revision is placed by its score against the last one,
so that the other levels stay where they are."""
CAREERS, LENGTHS = 500, (10, 30, 100, 300)


def anchors():
    """The ratings that make the ladder's scores likeliest, with `medium` at 1500."""
    rating = {level: 0.0 for row in LADDER for level in row[:2]}
    for _step in range(5000):
        for a, b, score in LADDER:
            surprise = score - expected_share(rating[a], rating[b])
            rating[a] += 20 * surprise
            rating[b] -= 20 * surprise
    del rating["master 1"]
    return {level: 5 * round((r - rating["medium"] + 1500) / 5) for level, r in rating.items()}


def under_the_users_name(game, seat, rival):
    players = [bot_player(rival, 1)] * 2
    players[seat] = USER
    game.change_header(replace(game.header, players=tuple(players)))
    return game


def check(level, games):
    for pair, game in games:
        if level in pair:
            seat = pair.index(level)
            save(under_the_users_name(game, seat, pair[1 - seat]), game.header.seed)
    real = [rated for _round, rated in rated_rounds(own_games(saved_library(), Settings()))]
    anchor, final, rng = current_anchor(level), ratings(real)[-1], random.Random(level)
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
        sys.exit(print(anchors()))
    rounds, preset, *levels = sys.argv[2:]
    games = [
        ((a, b), played(a, b, f"rating-{number:04}-{a}-{b}", preset))
        for number in range(int(rounds))
        for a, b in combinations(levels, 2)
    ]
    for level in levels:
        with tempfile.TemporaryDirectory() as os.environ["DURAK_TUI_HOME"]:
            check(level, games)
