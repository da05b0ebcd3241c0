"""A net in floating point, and gradient descent on it. Its brain plays with it, rounded."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np

from durak_tui.bots.kernel.net import ONE, evaluate, sign_of
from durak_tui.bots.kernel.records import BRAIN, HIDDEN, SECOND, WORDS, Brain, allocate
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.kernel.selfplay import ERROR, SEAT
from durak_tui.bots.kernel.vectors import loader, store
from durak_tui.bots.nets import Weights, install
from durak_tui.bots.training.descent import Descent, Memory

_SHAPES = {
    "w1": (64 * WORDS, HIDDEN),
    "w2": (SECOND, HIDDEN),
    "b2": (1, SECOND),
    "w3": (1, SECOND),
    "b3": (1, 1),
}
_LARGEST = 3.9
"""Weights stay within this, so that the kernel's sums fit their integers."""
_RATE, _WARM_UP, _SLOWING = 3e-3, 20, 500
"""The learning rate rises for some steps, and is half of `_RATE` after `3 * _SLOWING` of them."""
_AVERAGED = 0.1
"""The weights that are written are an average over about this last share of the steps."""

_fast = cast(Callable[[Any], Any], numba.njit(fastmath=True, error_model="numpy", _nrt=False))
_word_of_units = loader(64)
f = np.float32


@_fast
def _upper_layers(brain: Brain, error: Any, gradients: Any, at_units: Any, at_first: Any) -> None:
    """Carry the `error` of the brain's latest score back, and add what arrives to `at_first`."""
    _, w2, b2, w3, b3 = gradients
    b3[0, 0] += error
    for unit in range(HIDDEN):
        at_units[unit] = 0
    for second in range(SECOND):
        if brain.totals[second] > 0:
            slope = error * f(brain.w3[second]) / f(ONE)
            b2[0, second] += slope
            w3[0, second] += error * f(brain.totals[second]) / f(ONE * ONE)
            slope /= f(ONE)
            for unit in range(HIDDEN):
                w2[second, unit] += slope * f(brain.units[unit])
            for unit in range(HIDDEN):
                at_units[unit] += slope * f(brain.w2[second, unit])
    for unit in range(HIDDEN):
        at_first[unit] += at_units[unit] * max(f(brain.sums[0, unit]), f(0)) * f(2 / ONE)


@_fast
def _first_layer(brain: Brain, w1: Any, at_first: Any) -> None:
    """Visit only the inputs that changed. Each gets what `at_first` gained while it was on."""
    for at in range(brain.changed):
        change = brain.changes[at]
        for start in range(0, HIDDEN, 64):
            place = change * HIDDEN + start
            slopes = _word_of_units(at_first, start) * -sign_of(brain, change)
            store(w1, place, _word_of_units(w1, place) + slopes)


@_fast
def _add_gradients(brain: Brain, rows: Any, gradients: Any, at_units: Any, at_first: Any) -> None:
    """A seat at a time, since its rows differ little. The brain's sums must start from nothing."""
    for seat in range(6):
        for row in rows:
            if row[SEAT] == seat:
                for word in range(WORDS):
                    brain.inputs[word] = row[word]
                evaluate(brain, 0)
                _first_layer(brain, gradients[0], at_first)
                _upper_layers(brain, f(row[ERROR] / WIN), gradients, at_units, at_first)
    for word in range(WORDS):
        brain.inputs[word] = 0
    evaluate(brain, 0)
    _first_layer(brain, gradients[0], at_first)


def random_weights(seed: str, first: int = HIDDEN, second: int = SECOND) -> Weights:
    """A net that knows nothing, with so many units in each layer. The rest stay at zero."""
    normal = np.random.default_rng(list(seed.encode())).normal
    weights = {name: np.zeros(shape) for name, shape in _SHAPES.items()}
    weights["w1"][:, :first] = normal(0, 0.02, (64 * WORDS, first))
    weights["w2"][:second, :first] = normal(0, first**-0.5, (second, first))
    weights["b2"][0, :second] = 0.2
    weights["w3"][0, :second] = np.resize([0.3, -0.3], second)
    return _rounded(weights)


class Learner:
    def __init__(self, start: Weights, memory: Memory, pace: float = 1) -> None:
        """Go on from `memory`, which it keeps up to date. If that is empty, begin at `start`.

        `pace` multiplies the learning rate.
        """
        self.brain: Brain = allocate(BRAIN, 1)[0]
        self.memory, self._rate = memory, _RATE * pace
        for name, shape in _SHAPES.items():
            memory.setdefault(name, (start[name] / _scale(name)).astype(f).reshape(shape))
            memory.setdefault(f"{name}.average", memory[name].copy())
        self._gradients = {name: np.zeros(shape, f) for name, shape in _SHAPES.items()}
        self._descents = {name: Descent(memory, name) for name in _SHAPES}
        self._first_units = start["w1"].any(0)
        self._progress = memory.setdefault("progress", np.zeros(2, np.int64))
        self._install()

    @property
    def steps(self) -> int:
        return int(self._progress[0])

    @property
    def positions(self) -> int:
        return int(self._progress[1])

    def study(self, rows: Any) -> None:
        """Add up the gradients of rows that the brain has just played."""
        self._progress[1] += len(rows)
        self.brain.sums[:], self.brain.summed[:] = 0, 0
        _add_gradients(self.brain, rows, tuple(self._gradients.values()), *np.zeros((2, HIDDEN), f))

    def learn(self) -> None:
        """One step, on what has been studied since the last."""
        self._progress[0] += 1
        rate = self._rate * min(self.steps / _WARM_UP, (1 + self.steps / _SLOWING) ** -0.5)
        for name, gradient in self._gradients.items():
            weights, average = self.memory[name], self.memory[f"{name}.average"]
            self._descents[name].step(gradient, rate, self.steps)
            np.clip(weights, -_LARGEST, _LARGEST, out=weights)
            if name == "w1":
                weights *= self._first_units
            average += f(min(1 / (_AVERAGED * self.steps), 1)) * (weights - average)
            gradient.fill(0)
        self._install()

    def average_weights(self) -> Weights:
        return _rounded({name: self.memory[f"{name}.average"] for name in _SHAPES})

    def _install(self) -> None:
        install(self.brain, _rounded(self.memory))


def _rounded(weights: Memory) -> Weights:
    return {
        name: np.rint(weights[name] * _scale(name)).astype("i4" if name[0] == "b" else "i2")
        for name in _SHAPES
    }


def _scale(name: str) -> int:
    return ONE * ONE if name[0] == "b" else ONE
