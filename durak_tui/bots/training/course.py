"""Which nets are trained, from what and for how long, and the files that a course keeps."""

import time
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from durak_tui.bots.nets import READER, Weights, read_weights
from durak_tui.bots.training.league import League
from durak_tui.bots.training.learner import Learner, random_weights
from durak_tui.bots.training.loop import train
from durak_tui.bots.training.reading import train_reader
from durak_tui.bots.training.rule_mix import draw_table

TERM = 4_000_000
"""The positions that a net learns from between two checkpoints."""


class Plan(NamedTuple):
    terms: int
    parent: tuple[str, int] | None = None
    """The net that it starts as, and after which of that one's terms. Else it starts at random."""


PLANS = {
    "piling": Plan(46),
    "duel": Plan(44),
    "crowd": Plan(22, ("piling", 8)),
    "transfers": Plan(15, ("piling", 24)),
    "teams": Plan(10, ("crowd", 12)),
    "any-suit": Plan(7, ("duel", 12)),
    READER: Plan(10),
}
_VALUE_NETS = [net for net in PLANS if net != READER]
_READ_TERMS, _READER_UNITS = (0, 2, 6), 96
"""The reader learns from games of each value net as it was after these terms."""


class Cost(NamedTuple):
    positions: int
    seconds: float
    """Of one processor."""


class Course(NamedTuple):
    folder: Path
    seed: str
    term: int = TERM

    def weights_after(self, net: str, terms: int) -> Path:
        """After no terms, it holds the net's sparring partner, which is from another seed."""
        return self.folder / "terms" / f"{net}-{terms}.npz"

    def can_begin(self, net: str) -> bool:
        """Whether the nets that it learns from are ready."""
        parent = PLANS[net].parent
        needed = [(each, max(_READ_TERMS)) for each in _VALUE_NETS] if net == READER else [parent]
        return all(self.weights_after(*each).exists() for each in needed if each)

    def advance(self, net: str, terms: int) -> Cost:
        """Train `net` until it has had so many terms, and return all that it has cost."""
        checkpoint = self.folder / "checkpoints" / f"{net}.npz"
        memory = read_weights(checkpoint) if checkpoint.exists() else {"cost": np.zeros(3)}
        while (done := int(memory["cost"][0])) < terms:
            began, dice = time.process_time(), Random(f"{self.seed}/{net}/{done}")
            sparred = 0 if done or net == READER else self._train_partner(net)
            pace = min(3 * (1 - done / PLANS[net].terms), 1)  # The last third slows to a stop.
            learner = Learner(self._start(net), memory, pace)
            before = learner.positions
            if net == READER:
                train_reader(learner, self._players(), self.term, dice)
            else:
                league = self._league(net, done, dice)
                train(learner, league, partial(draw_table, net), self.term, dice)
            for path in (self.weights_after(net, done + 1), self.folder / f"{net}.npz"):
                save(path, learner.average_weights())
            memory["cost"] += 1, learner.positions - before + sparred, time.process_time() - began
            save(checkpoint, memory, compress=False)
        return Cost(int(memory["cost"][1]), memory["cost"][2])

    def _start(self, net: str) -> Weights:
        if parent := PLANS[net].parent:
            return read_weights(self.weights_after(*parent))
        seed = f"{self.seed}/{net}"
        return random_weights(seed, _READER_UNITS) if net == READER else random_weights(seed)

    def _players(self) -> dict[str, list[Weights]]:
        return {
            net: [read_weights(self.weights_after(net, terms)) for terms in _READ_TERMS]
            for net in _VALUE_NETS
        }

    def _train_partner(self, net: str) -> int:
        seed = f"{self.seed}/{net}/partner"
        learner = Learner(random_weights(seed), {})
        train(learner, League([], []), partial(draw_table, net), self.term, Random(seed))
        save(self.weights_after(net, 0), learner.average_weights())
        return learner.positions

    def _league(self, net: str, done: int, dice: Random) -> League:
        earlier = dice.sample(range(1, done + 1), min(done, 6))
        partner, *selves = (read_weights(self.weights_after(net, t)) for t in (0, *earlier))
        return League(selves, [partner])


def save(path: Path, arrays: dict[str, Any], compress: bool = True) -> None:
    """An interruption leaves the old file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".partial.npz")
    (np.savez_compressed if compress else np.savez)(unfinished, **arrays)
    unfinished.replace(path)
