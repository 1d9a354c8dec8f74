"""Machine operations that numba does not expose."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import step

ZERO = np.uint64(0)
ONE = np.uint64(1)
ALL = ~ZERO
BLOCK = 16  # bytes that one instruction copies


def _popcount(_: Any, word: Any) -> Any:
    return numba.int64(numba.uint64), lambda context, builder, signature, args: builder.ctpop(args[0])


def _lowest_bit(_: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.uint64), generate


def _raw(_: Any, array: Any) -> Any:
    if numba.config.BOUNDSCHECK:
        return _flat_view(array)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.make_array(array)(context, builder, args[0]).data

    return numba.types.CPointer(array.dtype)(array), generate


def _flat_view(array: Any) -> Any:
    """A step cannot call `ravel`, which may allocate."""
    from numba.np.arrayobj import populate_array

    flat = array.copy(ndim=1, layout="C")

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        whole, view = (
            context.make_array(array)(context, builder, args[0]),
            context.make_array(flat)(context, builder),
        )
        populate_array(view, whole.data, [whole.nitems], [whole.itemsize], whole.itemsize, meminfo=None)
        return view._getvalue()

    return flat(array), generate


def _take_ticket(_: Any, counter: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = context.make_array(counter)(context, builder, args[0]).data
        return builder.atomic_rmw("add", pointer, context.get_constant(numba.int64, 1), "monotonic")

    return numba.int64(counter), generate


def _copy_block(_: Any, target: Any, at: Any, source: Any, start: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pointers, size = [], context.get_constant(numba.int64, BLOCK)
        for kind, value, index in ((target, *args[:2]), (source, *args[2:])):
            array = context.make_array(kind)(context, builder, value)
            if numba.config.BOUNDSCHECK:
                cgutils.do_boundscheck(
                    context, builder, builder.add(index, size.type(BLOCK - 1)), array.nitems
                )
            pointers.append(builder.gep(array.data, [index]))
        cgutils.raw_memcpy(builder, *pointers, size, 1)

    return numba.void(target, numba.int64, source, numba.int64), generate


# A cast. It also keeps numba from compiling a step anew for each constant that it is given.
as_int: Callable[[Any], int] = np.int64  # type: ignore[assignment]
popcount: Callable[[Any], int] = intrinsic(_popcount)
lowest_bit: Callable[[Any], int] = intrinsic(_lowest_bit)
# For steps only: a contiguous array as a pointer. That spares the test for a negative index, which keeps
# loops from being vectorised. Under NUMBA_BOUNDSCHECK=1 it is a flat array, whose bounds are checked.
raw: Callable[[Array], Array] = intrinsic(_raw)
# Adds one to counter[0] atomically and returns the old value, by which threads share out tasks.
take_ticket: Callable[[Array], int] = intrinsic(_take_ticket)
# Copies BLOCK bytes: (target, where to, source, where from).
copy_block: Callable[[Array, int, Array, int], None] = intrinsic(_copy_block)


@step
def bit(position: int) -> Any:
    """The word that has just this position, modulo 64, set."""
    return ONE << np.uint64(position & 63)


@step
def scramble(value: Any) -> Any:
    """A well-mixed 64-bit hash of an integer."""
    word = (np.uint64(value) + ONE) * np.uint64(0x9E3779B97F4A7C15)
    word = (word ^ (word >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    return word ^ (word >> np.uint64(32))
