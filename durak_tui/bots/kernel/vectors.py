"""Rows of numbers that are held in registers and worked on all at once.

The vectors are LLVM's own, so each processor uses the widest instructions that it has, and
all of them get the same whole numbers. `+` and `*` work lane by lane.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.datamodel import models

from durak_tui.bots.kernel.bits import intrinsic


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, kind: Any, lanes: int) -> None:
        self.kind, self.lanes = kind, lanes
        super().__init__(f"{lanes} x {kind}")


@extending.register_model(Vector)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        lane = manager.lookup(vector.kind).get_value_type()
        super().__init__(manager, vector, ir.VectorType(lane, vector.lanes))


def _address(context: Any, builder: Any, array: Any, args: Any, lanes: int) -> Any:
    data = context.make_array(array)(context, builder, args[0]).data
    stored = context.get_value_type(Vector(array.dtype, lanes))
    return builder.bitcast(builder.gep(data, [args[1]]), stored.as_pointer())


def loader(lanes: int) -> Callable[[Any, int], Any]:
    """A function that reads so many numbers of an array, from a place in it as if flat."""

    def load(_context: Any, array: Any, at: Any) -> Any:
        vector = Vector(array.dtype, lanes)

        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            address = _address(context, builder, array, args, lanes)
            return builder.load(address, align=array.dtype.bitwidth // 8)

        return vector(array, types.int64), emit

    made: Callable[[Any, int], Any] = intrinsic(load)
    return made


@intrinsic
def store(_context: Any, array: Any, at: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        address = _address(context, builder, array, args, vector.lanes)
        builder.store(args[2], address, align=array.dtype.bitwidth // 8)
        return context.get_dummy_value()

    return types.none(array, types.int64, vector), emit


@intrinsic
def squared(_context: Any, vector: Any) -> Any:
    """In 16-bit lanes: each held between 0 and 2047, then its square divided by 512."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        lanes, wide = args[0], ir.VectorType(ir.IntType(32), vector.lanes)
        for sign, bound in ((">", lanes.type(0)), ("<", lanes.type(2047))):
            lanes = builder.select(builder.icmp_signed(sign, lanes, bound), lanes, bound)
        # As the high half of a product, which processors have one instruction for.
        left, right = (builder.sext(builder.shl(lanes, lanes.type(by)), wide) for by in (3, 4))
        return builder.trunc(builder.lshr(builder.mul(left, right), wide(16)), lanes.type)

    return vector(vector), emit


@intrinsic
def dot(_context: Any, left: Any, right: Any) -> Any:
    """The sum of the products of two vectors' 16-bit lanes, in 32 bits."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        whole = ir.IntType(32)
        wide = ir.VectorType(whole, left.lanes)
        name = f"llvm.vector.reduce.add.v{left.lanes}i32"
        add = cgutils.get_or_insert_function(builder.module, ir.FunctionType(whole, [wide]), name)
        return builder.call(add, [builder.mul(*(builder.sext(each, wide) for each in args))])

    return types.int32(left, right), emit


def _define(sign: Any, instruction: str) -> None:
    """Let `sign` take a vector, and either another or one number for every lane."""

    def result(vector: Any, _other: Any) -> Any:
        return vector if isinstance(vector, Vector) else None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (vector, other), (left, right) = signature.args, args
        if other != vector:
            number, first = context.cast(builder, right, other, vector.kind), ir.IntType(32)(0)
            one = builder.insert_element(left.type(None), number, first)
            right = builder.shuffle_vector(one, one, ir.VectorType(first.type, vector.lanes)(None))
        prefix = "f" if isinstance(vector.kind, types.Float) else ""
        return getattr(builder, prefix + instruction)(left, right)

    extending.type_callable(sign)(lambda _context: result)
    extending.lower_builtin(sign, Vector, Vector)(emit)
    extending.lower_builtin(sign, Vector, types.Number)(emit)


_define(operator.add, "add")
_define(operator.mul, "mul")
