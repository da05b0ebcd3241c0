"""Sets of cards as bits, and the few machine instructions that Python has no word for.

A card is bit `4 * (rank - 2) + suit`. Suits are renumbered so that trumps are always suit 3.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from durak_tui.bots.kernel.compiler import inner

intrinsic: Callable[[Callable[..., Any]], Any] = extending.intrinsic

ALL = (1 << 52) - 1
SUIT = ALL // 15
"""Every card of suit 0. Shift it left for the others."""
TRUMPS = SUIT << 3
PLAIN = ALL & ~TRUMPS


@intrinsic
def _count(_context: Any, cards: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@intrinsic
def _lowest(_context: Any, cards: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.Constant(ir.IntType(1), 0))

    return types.int64(types.int64), emit


@intrinsic
def _beside(_context: Any, record: Any, step: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.gep(args[0], [args[1]])

    return record(record, types.int64), emit


@intrinsic
def _copy(_context: Any, target: Any, source: Any, size: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        cgutils.raw_memcpy(builder, args[0], args[1], args[2], 1)
        return context.get_dummy_value()

    return types.none(target, source, types.int64), emit


count = cast(Callable[[int], int], _count)
"""How many cards a set holds."""
lowest = cast(Callable[[int], int], _lowest)
"""The lowest card of a set."""
beside = cast(Callable[[Any, int], Any], _beside)
"""The record so many places after this one in its array."""
copy_bytes = cast(Callable[[Any, Any, int], None], _copy)
"""Copy the first so many bytes of the second record over the first."""


@inner
def same_ranks(cards: int) -> int:
    """Every card that has the rank of one of `cards`."""
    return ((cards | cards >> 1 | cards >> 2 | cards >> 3) & SUIT) * 15


@inner
def mix(value: int) -> int:
    """Scramble 64 bits into 62, for hashes and random numbers."""
    x = np.uint64(value)
    x = (x ^ (x >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(29))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((x ^ (x >> np.uint64(32))) >> np.uint64(2)))
