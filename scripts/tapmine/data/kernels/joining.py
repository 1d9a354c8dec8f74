"""Joins each set's names into a line of text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array, offsets_of
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import BLOCK, as_int, copy_block, raw

QUOTED, GUARDED = (
    1,
    2,
)  # marks of a name: any such member puts the set in quotes; a first one, after an apostrophe
_QUOTE, _APOSTROPHE = b"\"'"
_MOST_MARKS = 3  # two quotes and an apostrophe


class Texts(NamedTuple):
    offsets: Array
    octets: Array  # with a block to spare


def texts_of(texts: Sequence[bytes]) -> Texts:
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    return Texts(offsets_of(lengths), np.frombuffer(b"".join([*texts, bytes(BLOCK)]), np.uint8))


@step
def _put(texts: Texts, index: int, target: Array, at: int) -> int:
    """Copy a text in whole blocks. Returns where it ends."""
    start = raw(texts.offsets)[index]
    length, done = raw(texts.offsets)[index + 1] - start, as_int(0)
    while True:
        copy_block(raw(target), at + done, raw(texts.octets), start + done)
        done += BLOCK
        if done >= length:
            return at + length


@step
def _put_members(
    names: Texts, marks: Array, members: Array, first: int, end: int, target: Array, at: int
) -> int:
    """Each name ends in a separator, and the last one's is taken back."""
    codes, found = raw(members), 0
    for cell in range(first, end if len(marks) else first):
        found |= raw(marks)[codes[cell]] & (QUOTED | GUARDED if cell == first else QUOTED)
    raw(target)[at] = _QUOTE
    at += found & QUOTED != 0
    raw(target)[at] = _APOSTROPHE
    at += found & GUARDED != 0
    for cell in range(first, end):
        at = _put(names, as_int(codes[cell]), target, at)
    at -= end > first
    raw(target)[at] = _QUOTE
    return at + (found & QUOTED != 0)


@kernel
def join_lines(
    offsets: Array, members: Array, names: Texts, marks: Array, runs: Array, tails: Texts, target: Array
) -> int:
    """The sets between two of `runs` share a tail, which ends their lines. `marks` is empty if no name has one.

    Returns the bytes written or, if `target` is empty, the room that it needs.
    """
    at = as_int(0)
    if not len(target):
        for cell in range(offsets[0], offsets[-1]):
            at += raw(names.offsets)[raw(members)[cell] + 1] - raw(names.offsets)[raw(members)[cell]]
        for run in range(len(runs) - 1):
            at += (runs[run + 1] - runs[run]) * (tails.offsets[run + 1] - tails.offsets[run] + _MOST_MARKS)
        return at + BLOCK
    for run in range(len(runs) - 1):
        for index in range(runs[run], runs[run + 1]):
            at = _put_members(names, marks, members, raw(offsets)[index], raw(offsets)[index + 1], target, at)
            at = _put(tails, run, target, at)
    return at
