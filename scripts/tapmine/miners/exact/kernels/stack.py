"""The state of an enumeration of items: frames of entries, each a column with a bitset of rows."""

from typing import NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import step
from tapmine.runtime.primitives import LANES, raw

# A frame's entries are START..END. Those below NEXT, down to STOP, are still to be tried.
# Entry e has WORDS words at bits[BASE + e * WORDS]. Where BASE is 0, the stack's shifts apply to them.
START, STOP, NEXT, END, SIZE, BASE, WORDS = range(7)
# Unless PROJECTED, the bottom frame holds all columns over all rows, and serves every task.
DEPTH, PROJECTED, ROW_LENGTH = range(3)


class Stack(NamedTuple):
    bits: Array
    supports: Array
    columns: Array
    frames: Array
    shifts: Array  # a bit of word w counts for 2 ** shifts[0, w] rows; shifts[1] stays zero
    plan: Array  # for `narrow`
    tallies: Array  # by column, for `tally`
    path: Array  # the items of the set in hand
    state: Array


def new_stack(columns: int, words: int, largest_set: int) -> Stack:
    state = np.zeros(16, np.int64)
    state[DEPTH] = -1
    bottom, entries = (columns + 1) * words, 4 * (columns + 1)
    return Stack(
        np.empty(bottom + min(3 * bottom, 1 << 25), np.uint64),  # pages that stay unused cost nothing
        np.empty(entries, np.int32),
        np.empty(entries, np.int32),
        np.zeros((largest_set + 2, WORDS + 1), np.int64),
        np.zeros((2, words), np.uint64),
        np.empty(64 * words, np.int32),
        np.zeros(columns, np.int32),
        np.empty(largest_set + 1, np.int32),
        state,
    )


def words_for(rows: int) -> int:
    """One word, or whole vectors."""
    return 1 if rows <= 64 else (rows + 64 * LANES - 1) // (64 * LANES) * LANES


words_in_kernel = step(words_for)


@step
def set_frame(stack: Stack, depth: int, start: int, stop: int, next_: int, end: int, size: int) -> None:
    frame = raw(stack.frames[depth])
    frame[START], frame[STOP], frame[NEXT], frame[END], frame[SIZE] = start, stop, next_, end, size
    stack.state[DEPTH] = depth
