"""The trained value nets: which one plays which rules, and loading it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from durak_tui.bots.kernel.records import Brain
from durak_tui.engine.rules import Rules

WEIGHTS = Path(__file__).with_name("weights")


def net_for(rules: Rules, players: int) -> str:
    if players > 2:
        return "crowd"
    if rules.cover == "any-suit":
        return "any-suit"
    return "classic" if rules.pile_on or rules.transfer else "duel"


def read_weights(net: str, folder: Path = WEIGHTS) -> dict[str, Any]:
    with np.load(folder / f"{net}.npz", allow_pickle=False) as arrays:
        return dict(arrays)


def install(brain: Brain, weights: Mapping[str, Any]) -> None:
    brain.w1[:], brain.w2[:], brain.b2[:], brain.w3[:] = (
        weights[n] for n in ("w1", "w2", "b2", "w3")
    )
    brain.b3 = weights["b3"][0]
    brain.sums[:], brain.summed[:] = 0, 0
