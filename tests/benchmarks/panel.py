"""Opponents that `master` is never trained against or tuned to, and a bot's score against them.

    python -m tests.benchmarks.panel score BOT [TIMES]   each member at each table, in more deals
    python -m tests.benchmarks.panel curve FOLDER        a training course's nets, with no search
    python -m tests.benchmarks.panel exploit FOLDER      what a fresh net finds against those nets
    python -m tests.benchmarks.panel train               makes the members' nets again

The members are the two searchers of `yardsticks`, and two nets of other seeds and shapes with a
search of their own. BOT may be `exec:`, such as an older release that is installed apart.
"""

import json
import shlex
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import fmean

from msgspec.structs import replace

from durak_tui.bots.kernel.bits import TRUMPS, count
from durak_tui.bots.kernel.bridge import load_rules
from durak_tui.bots.kernel.compiler import _compile
from durak_tui.bots.kernel.dealing import deal, pick
from durak_tui.bots.kernel.net import judge_moves
from durak_tui.bots.kernel.records import BRAIN, MOST_DEPTH, PLAYING, STATE, allocate
from durak_tui.bots.kernel.rules import WIN, is_endgame, list_moves, payoff, play
from durak_tui.bots.kernel.solver import UNPROVED, solve
from durak_tui.bots.nets import install, net_for, read_weights
from durak_tui.bots.training.course import TERM, save
from durak_tui.bots.training.league import League
from durak_tui.bots.training.learner import Learner, random_weights
from durak_tui.bots.training.loop import train
from durak_tui.engine.rules import PRESETS
from tests.benchmarks.terminal import DURAK
from tests.benchmarks.yardsticks import NETS, SHAPES

TABLES = {
    "--rules=duel": PRESETS["duel"],
    "--rules=podkidnoy": PRESETS["podkidnoy"],
    "--rules=podkidnoy --lead=single": replace(PRESETS["podkidnoy"], lead="single"),
}
MEMBERS = {"narrow": 120, "thin": 120, "mcts": 50, "rollouts": 30}
"""Each with its deals at a table. The searchers are slow, and lose nearly every round."""


def score(bot, times=1):
    for member, deals in MEMBERS.items():
        rival = f"exec:{shlex.quote(sys.executable)} -m tests.benchmarks.yardsticks {member}"
        for table in TABLES:
            words = ["arena", bot, rival, *table.split(), f"--deals={deals * int(times)}"]
            words += ["--seed=panel", "--timeout=600", "--json"]
            report = json.loads(subprocess.check_output([*DURAK, *words]))
            del report["bots"]
            print(member, table, report, flush=True)


@_compile
def _round(ours, theirs, s, number, seat):
    """The share of `seat` in a deal. The solver ends it, and a circle is a draw."""
    ours.dice = ours.salt = number
    deal(ours, s, pick(ours, s.deck & TRUMPS, 1), number % 2)
    for _ in range(500):
        if s.durak != PLAYING:
            return payoff(s, seat)
        if is_endgame(s) and count(s.deck ^ s.discard) <= 11:
            worth = solve(ours, s, seat, 500)
            if worth != UNPROVED:
                return worth
        brain = ours if s.mover == seat else theirs
        play(s, s.moves[judge_moves(brain, s) if list_moves(s) > 1 else 0])
    return WIN // 2


def net_score(ours, theirs, rules, deals=2000):
    """The percentage that one net scores against another, with no search."""
    brains, s = [allocate(BRAIN, 1)[0] for _net in range(2)], allocate(STATE, MOST_DEPTH)[0]
    for brain, weights in zip(brains, (ours, theirs), strict=True):
        install(brain, weights)
    load_rules(s, rules, 2)
    shares = (_round(*brains, s, number, seat) for number in range(deals) for seat in (0, 1))
    return 100 * fmean(shares) / WIN


def curve(folder):
    members = [read_weights(NETS / f"{member}.npz") for member in SHAPES]
    for table, rules in TABLES.items():
        print(table)
        paths = Path(folder).glob(f"terms/{net_for(rules, 2)}-*[0-9].npz")
        by_term = {int(path.stem.rpartition("-")[2]): path for path in paths}
        last = max(by_term)
        for term in sorted({1, 2, 4, 8, 16, *range(32, last, 16), last} & by_term.keys()):
            found = fmean(net_score(read_weights(by_term[term]), m, rules) for m in members)
            print(f"{term:4} terms {found:5.1f}% {'#' * round(max(found - 30, 0))}", flush=True)


class Target(League):
    """A league of one, whose rival plays every game."""

    def __init__(self, weights):
        super().__init__([], [])
        install(self.rival, weights)

    def draw(self, _dice, _players, _teams):
        return 0, 0b10


def exploit(folder):
    """A fresh net's score against each shipped one, after a term against it alone."""
    for table, rules in TABLES.items():
        target = read_weights(Path(folder) / f"{net_for(rules, 2)}.npz")
        learner = Learner(random_weights("exploit"), {})
        train(learner, Target(target), lambda _dice, rules=rules: (rules, 2), TERM, Random(1))
        print(f"{table}: {net_score(learner.average_weights(), target, rules):.1f}%", flush=True)


def train_members():
    """By plain self-play, one net for all the tables."""
    tables = list(TABLES.values())
    for member, shape in SHAPES.items():
        seed = f"panel/{member}"
        learner = Learner(random_weights(seed, *shape), {})
        train(learner, League([], []), lambda d: (d.choice(tables), 2), 14_000_000, Random(seed))
        save(NETS / f"{member}.npz", learner.average_weights())


if __name__ == "__main__":
    parts = {"score": score, "curve": curve, "exploit": exploit, "train": train_members}
    parts[sys.argv[1]](*sys.argv[2:])
