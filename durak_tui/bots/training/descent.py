"""Gradient descent on one matrix of weights: Adam, in the eigenbasis of its gradients (SOAP).

The nets' inputs say much the same in many ways. Plain Adam learns what they share at once, and
what tells them apart only very slowly.
"""

from typing import Any

import numpy as np

Memory = dict[str, Any]
"""Named arrays: all that must be saved to go on later."""

_MOMENTUM, _FORGETTING, _DECAY = 0.9, 0.01, 0.02
_LOOK_EVERY, _TURN_EVERY = 4, 64
"""The gradients' spread is sampled, and the basis turned to suit it, once in so many steps."""


class Descent:
    def __init__(self, memory: Memory, name: str) -> None:
        """It changes `memory[name]` in place, and keeps its own state beside it."""
        self._weights = weights = memory[name]

        def kept(part: str, fresh: Any) -> Any:
            return memory.setdefault(f"{name}.{part}", fresh.astype(np.float32))

        self._mean, self._square = kept("mean", 0 * weights), kept("square", 0 * weights)
        sizes = list(enumerate(weights.shape))
        self._spreads = [kept(f"spread{axis}", np.zeros((size, size))) for axis, size in sizes]
        self._bases = [kept(f"basis{axis}", np.eye(size)) for axis, size in sizes]

    def step(self, gradient: Any, rate: float, step: int) -> None:
        """`step` counts from 1."""
        if step % _LOOK_EVERY == 1:
            for spread, lines in zip(self._spreads, (gradient, gradient.T), strict=True):
                spread += 0.02 * (lines @ lines.T - spread)
        if step % _TURN_EVERY == 0 or step in (1, 16):
            self._turn()
        left, right = self._bases
        turned = left.T @ gradient @ right + 1e-12  # Clear of slow denormal numbers.
        self._mean += (1 - _MOMENTUM) * (turned - self._mean)
        self._square += max(1 / step, _FORGETTING) * (turned * turned - self._square)
        self._weights *= 1 - rate * _DECAY
        self._weights -= left @ (rate * self._mean / (np.sqrt(self._square) + 1e-2)) @ right.T

    def _turn(self) -> None:
        """Eigenvectors come sorted, so the squares still roughly suit the new basis."""
        left, right = self._bases
        mean = left @ self._mean @ right.T
        for spread, basis in zip(self._spreads, self._bases, strict=True):
            used = np.flatnonzero(spread.diagonal() > 1e-9)
            basis.fill(0)
            if len(used):
                basis[used, -len(used) :] = np.linalg.eigh(spread[np.ix_(used, used)])[1]
        self._mean[:] = left.T @ mean @ right
