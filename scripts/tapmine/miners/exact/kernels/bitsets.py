"""Operations on the rows of a frame's entries."""

from typing import NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import step
from tapmine.runtime.primitives import ZERO, as_int, extract_bits, intersect_vectors, popcount, raw


class Bitsets(NamedTuple):
    bits: Array  # a pointer; entry e has the words from e * words on
    shifts: Array  # a pointer; a bit of word w counts for 2 ** shifts[w] rows. A lone word has no shift.
    words: int


@step
def intersect(rows: Bitsets, first: int, second: int, target: int) -> int:
    """Returns the support."""
    bits, shifts, words = rows
    if words > 1:
        return intersect_vectors(bits, first * words, second * words, target * words, shifts, words)
    bits[target] = shared = bits[first] & bits[second]
    return popcount(shared)


@step
def clear(rows: Bitsets, entry: int) -> None:
    for word in range(rows.words):
        rows.bits[entry * rows.words + word] = ZERO


@step
def find_cover(rows: Bitsets, entry: int, first: int, end: int) -> int:
    """One of the entries first..end that holds all rows of this one, or `end`."""
    bits, _, words = rows
    fullest = most = as_int(0)  # the word that is likeliest to rule an entry out
    for word in range(words):
        count = popcount(bits[entry * words + word])
        fullest, most = word if count > most else fullest, max(count, most)
    for other in range(first, end):
        if bits[entry * words + fullest] & ~bits[other * words + fullest] == ZERO:
            word = 0
            while word < words and bits[entry * words + word] & ~bits[other * words + word] == ZERO:
                word += 1
            if word == words:
                return other
    return end


@step
def narrow(rows: Bitsets, entry: int, first: int, end: int, plan: Array, target: Bitsets) -> None:
    """Copy entries first..end, which lie within this entry's rows, to bitsets of just those rows, a bit for each."""
    bits, shifts, words = rows
    steps = 0
    for word in range(words):
        for _ in range(1 << as_int(shifts[word]) if bits[entry * words + word] else 0):
            plan[steps] = word
            steps += 1
    for other in range(first, end):
        clear(target, other)
        position, packed, filled = other * target.words, ZERO, 0
        for index in range(steps):
            mask = bits[entry * words + raw(plan)[index]]
            piece = extract_bits(bits[other * words + raw(plan)[index]], mask)
            packed |= piece << np.uint64(filled)
            target.bits[position] = packed
            if filled + popcount(mask) >= 64:
                position, packed = position + 1, piece >> np.uint64(1) >> np.uint64(63 - filled)
            filled = (filled + popcount(mask)) & 63
        if filled:
            target.bits[position] = packed
