"""Machine operations that numba does not expose."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
lazy from numba.np.arrayobj import populate_array

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import step

ZERO = np.uint64(0)
ONE = np.uint64(1)
ALL = ~ZERO
LANES = 4  # words in a vector
BLOCK = 16  # bytes that one instruction copies
_WORD = ir.IntType(64)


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


def _address(context: Any, builder: Any, kind: Any, value: Any, start: Any, count: Any) -> Any:
    """Of `count` elements from `start` on, in what `raw` gave."""
    if isinstance(kind, numba.types.Array):
        array = context.make_array(kind)(context, builder, value)
        cgutils.do_boundscheck(context, builder, start, array.nitems)
        cgutils.do_boundscheck(
            context, builder, builder.sub(builder.add(start, count), _WORD(1)), array.nitems
        )
        value = array.data
    return builder.gep(value, [start])


def _copy_block(_: Any, target: Any, at: Any, source: Any, start: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        written = _address(context, builder, target, args[0], args[1], _WORD(BLOCK))
        read = _address(context, builder, source, args[2], args[3], _WORD(BLOCK))
        cgutils.raw_memcpy(builder, written, read, _WORD(BLOCK), 1)

    return numba.void(target, numba.int64, source, numba.int64), generate


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), arguments)


def _intersect_vectors(
    _: Any, bits: Any, first: Any, second: Any, target: Any, shifts: Any, words: Any
) -> Any:
    """LLVM's own vector loop tests for overlap and wants dozens of words, which costs more than a short one's work."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector, count = ir.VectorType(_WORD, LANES), args[5]
        starts = [_address(context, builder, bits, args[0], start, count) for start in args[1:4]]
        starts.append(_address(context, builder, shifts, args[4], _WORD(0), count))
        sums = cgutils.alloca_once_value(builder, vector(None))
        with cgutils.for_range_slice(builder, _WORD(0), count, _WORD(LANES)) as (word, _):
            left, right, result, shift = (
                builder.bitcast(builder.gep(start, [word]), vector.as_pointer()) for start in starts
            )
            shared = builder.and_(builder.load(left, align=8), builder.load(right, align=8))
            builder.store(shared, result, align=8)
            counts = builder.shl(
                _call(builder, f"ctpop.v{LANES}i64", vector, shared), builder.load(shift, align=8)
            )
            builder.store(builder.add(builder.load(sums), counts), sums)
        return _call(builder, f"vector.reduce.add.v{LANES}i64", _WORD, builder.load(sums))

    return numba.int64(bits, numba.int64, numba.int64, numba.int64, shifts, numba.int64), generate


def extract_bit_by_bit(word: Any, mask: Any) -> Any:
    """`extract_bits` for a CPU that has no instruction for it."""
    packed, word = ZERO, word & mask
    while word:
        packed |= ONE << np.uint64(popcount(mask & (word - ONE) & ~word))
        word &= word - ONE
    return packed


def _extract_bits(_: Any, word: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if "+bmi2" in context.codegen().magic_tuple()[2]:
            return _call(builder, "x86.bmi.pext.64", _WORD, *args)
        return context.compile_internal(builder, extract_bit_by_bit, signature, args)

    return numba.uint64(numba.uint64, numba.uint64), generate


# A cast. It also keeps numba from compiling a step anew for each constant that it is given.
as_int: Callable[[Any], int] = np.int64  # type: ignore[assignment]
popcount: Callable[[Any], int] = intrinsic(_popcount)
lowest_bit: Callable[[Any], int] = intrinsic(_lowest_bit)
# For steps only: a contiguous array as a pointer. That spares the test for a negative index, which keeps
# loops from being vectorised. Under NUMBA_BOUNDSCHECK=1 it is a flat array, whose bounds are checked.
raw: Callable[[Array], Array] = intrinsic(_raw)
# Adds one to counter[0] atomically and returns the old value, by which threads share out tasks.
take_ticket: Callable[[Array], int] = intrinsic(_take_ticket)
# Copies BLOCK bytes: (target, where to, source, where from), both from `raw`.
copy_block: Callable[[Array, int, Array, int], None] = intrinsic(_copy_block)
# (bits, first, second, target, shifts, words): the AND of so many words, a multiple of LANES, at two places in
# `bits` goes to the third. Returns the sum over them of popcount(word) << shift. Both arrays are from `raw`.
intersect_vectors: Callable[[Array, int, int, int, Array, int], int] = intrinsic(_intersect_vectors)
# The bits of a word that a mask selects, packed at its low end.
extract_bits: Callable[[Any, Any], Any] = intrinsic(_extract_bits)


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
