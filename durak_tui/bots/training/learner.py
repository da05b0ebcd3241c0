"""The net in floating point, and gradient descent on it."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np

from durak_tui.bots.kernel.bits import lowest
from durak_tui.bots.kernel.net import ONE
from durak_tui.bots.kernel.records import HIDDEN, SECOND, WORDS
from durak_tui.bots.kernel.rules import WIN

Weights = dict[str, Any]
_SHAPES: dict[str, Any] = {
    "w1": (64 * WORDS, HIDDEN),
    "w2": (SECOND, HIDDEN),
    "b2": SECOND,
    "w3": SECOND,
    "b3": 1,
}
_SPREAD = {"w1": 0.04, "w2": 0.08, "w3": 0.1}
_LARGEST = 3.9
"""Weights stay within this, so that the kernel's sums fit their integers."""
_DECAY = 0.01

_fast = cast(Callable[[Any], Any], numba.njit(fastmath=True, error_model="numpy"))


@_fast
def _sweep(rows: Any, matrix: Any, units: Any, backward: bool) -> None:
    """The first layer: its sums into `units` or, backward, the gradient at them into `matrix`.

    Rows follow a game, so each differs from the last in a few inputs, and only those are visited.
    """
    running = np.zeros(HIDDEN, np.float32)
    for step in range(len(rows)):
        at = len(rows) - 1 - step if backward else step
        if backward:
            for unit in range(HIDDEN):
                running[unit] += units[at, unit]
        for word in range(WORDS):
            changed = rows[at, word] ^ (rows[at - 1, word] if at else 0)
            while changed:
                bit = lowest(changed)
                changed &= changed - 1
                line, sign = 64 * word + bit, np.float32((rows[at, word] >> bit & 1) * 2 - 1)
                if backward:
                    for unit in range(HIDDEN):
                        matrix[line, unit] += sign * running[unit]
                else:
                    for unit in range(HIDDEN):
                        running[unit] += sign * matrix[line, unit]
        if not backward:
            for unit in range(HIDDEN):
                units[at, unit] = max(running[unit], np.float32(0))


@_fast
def _adam(weights: Any, gradient: Any, mean: Any, square: Any, rate: Any) -> None:
    f = np.float32
    for at in range(len(weights)):
        slope = gradient[at] + f(1e-12)  # Keeps unused inputs clear of slow denormal numbers.
        mean[at] += f(0.1) * (slope - mean[at])
        square[at] += f(0.002) * (slope * slope - square[at])
        step = mean[at] / (np.sqrt(square[at]) + f(1e-3)) + f(_DECAY) * weights[at]
        weights[at] = min(max(weights[at] - rate * step, f(-_LARGEST)), f(_LARGEST))
        gradient[at] = 0


class Learner:
    def __init__(self, rng: np.random.Generator, start: Weights | None) -> None:
        """Start from the whole-number weights `start`, or from random ones."""
        self._weights = {
            name: (
                start[name] / _scale(name) if start else rng.normal(0, _SPREAD.get(name, 0), shape)
            ).astype(np.float32)
            for name, shape in _SHAPES.items()
        }
        self._moments = {
            name: np.zeros((2, w.size), np.float32) for name, w in self._weights.items()
        }
        self._first_gradient = np.zeros(_SHAPES["w1"], np.float32)

    def whole_weights(self) -> Weights:
        return {
            name: np.rint(values * _scale(name)).astype(np.int32 if name[0] == "b" else np.int16)
            for name, values in self._weights.items()
        }

    def learn(self, rows: Any, rate: float) -> float:
        """One step on a batch of self-play rows. Returns its mean squared error."""
        w = self._weights
        first = np.empty((len(rows), HIDDEN), np.float32)
        _sweep(rows, w["w1"], first, False)
        second = np.maximum(first @ w["w2"].T + w["b2"], 0)
        logit = np.clip(second @ w["w3"] + w["b3"], -30, 30)
        target = np.clip(rows[:, -1] / WIN, -0.5, 1.5).astype(np.float32)
        error = 1 / (1 + np.exp(-logit)) - target
        at_second = np.outer(error, w["w3"]) * (second > 0)
        at_first = at_second @ w["w2"]
        at_first *= first > 0
        _sweep(rows, self._first_gradient, at_first, True)
        gradients = {
            "w1": self._first_gradient,
            "w2": at_second.T @ first,
            "b2": at_second.sum(0),
            "w3": error @ second,
            "b3": error.sum(keepdims=True),
        }
        for name, gradient in gradients.items():
            _adam(w[name].ravel(), gradient.ravel(), *self._moments[name], np.float32(rate))
        return float(np.mean(error**2))


def _scale(name: str) -> int:
    return ONE * ONE if name[0] == "b" else ONE
