"""The trained value nets: which one plays which rules, and loading it."""

from pathlib import Path
from typing import Any

import numpy as np

from durak_tui.bots.kernel.inputs import HARD_INPUTS
from durak_tui.bots.kernel.records import WORDS, Brain
from durak_tui.engine.rules import Rules

Weights = dict[str, Any]
WEIGHTS = Path(__file__).with_name("weights")
FORERUNNERS = {
    "duel": "duel",
    "piling": "classic",
    "transfers": "classic",
    "any-suit": "any-suit",
    "teams": "crowd",
    "crowd": "crowd",
}
"""For each net of `master`, the net of `hard` that plays its tables, and that it started from."""


def net_for(rules: Rules, players: int) -> str:
    if players > 2:
        return "teams" if rules.teams else "crowd"
    if rules.cover == "any-suit":
        return "any-suit"
    return "transfers" if rules.transfer else "piling" if rules.pile_on else "duel"


def master_weights(net: str) -> Weights:
    return read_weights(WEIGHTS / "master" / f"{net}.npz")


def hard_weights(net: str) -> Weights:
    """These nets never met the later inputs, and give them no weight."""
    weights = read_weights(WEIGHTS / "hard" / f"{net}.npz")
    later = 64 * WORDS - HARD_INPUTS
    return weights | {"w1": np.pad(weights["w1"][:HARD_INPUTS], ((0, later), (0, 0)))}


def read_weights(path: Path) -> Weights:
    with np.load(path, allow_pickle=False) as arrays:
        return dict(arrays)


def install(brain: Brain, weights: Weights) -> None:
    brain.w1[:], brain.w2[:], brain.w3[:] = weights["w1"], weights["w2"].T, weights["w3"]
    brain.b2[:], brain.b3 = weights["b2"], weights["b3"][0]
    brain.sums[:], brain.summed[:] = 0, 0
