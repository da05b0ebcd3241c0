"""The trained nets: which one plays which rules, and loading it."""

from pathlib import Path
from typing import Any

import numpy as np

from durak_tui.bots.kernel.records import Brain
from durak_tui.engine.rules import Rules

Weights = dict[str, Any]
WEIGHTS = Path(__file__).with_name("weights")
READER = "reader"
"""The net that reads hands, at every table. The others are value nets."""


def net_for(rules: Rules, players: int) -> str:
    if players > 2:
        return "teams" if rules.teams else "crowd"
    if rules.cover == "any-suit":
        return "any-suit"
    return "transfers" if rules.transfer else "piling" if rules.pile_on else "duel"


def read_weights(path: Path) -> Weights:
    with np.load(path, allow_pickle=False) as arrays:
        return dict(arrays)


def install(brain: Brain, weights: Weights) -> None:
    brain.w1[:], brain.w2[:], brain.w3[:] = weights["w1"], weights["w2"], weights["w3"]
    brain.b2[:], brain.b3 = weights["b2"], weights["b3"].item()
    brain.sums[:], brain.summed[:] = 0, 0
