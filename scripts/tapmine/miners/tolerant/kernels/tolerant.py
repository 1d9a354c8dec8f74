"""Fault-tolerant sets, depth first. The property is anti-monotone, so a column that fails stays out.

Frames are laid out as in the enumeration search: candidates, tried from last to first, then the excluded.
A set is maximal if no entry of its frame can join it.
"""

from typing import NamedTuple

import numpy as np

from tapmine.miners.search.kernels.columns import Columns
from tapmine.miners.search.kernels.query import MAXIMAL, Query, has_too_many_subsets
from tapmine.miners.search.kernels.sink import (
    DONE,
    NEEDS_ROOM,
    PAUSED,
    SINK_FULL,
    TOO_MANY,
    Sink,
    emit,
    is_full,
)
from tapmine.miners.tolerant.kernels.miss_counters import (
    Demands,
    add_column,
    drop_short_rows,
    meets_demands,
    set_demands,
    shared_rows,
)
from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import ZERO, as_int, bit, raw, take_ticket

START, STOP, NEXT, END, SIZE = range(5)
DEPTH, TESTS = range(2)
_TESTS_PER_CALL = 1 << 21


class Problem(NamedTuple):
    data: Columns
    bitsets: Array
    query: Query
    tolerance: int
    item_support: int


class Stack(NamedTuple):
    entries: Array
    levels: Array  # the miss counters of each frame
    frames: Array
    path: Array
    overlaps: Array  # scratch, by row
    votes: Array
    state: Array


def new_stack(problem: Problem, largest_set: int) -> Stack:
    columns, words = problem.bitsets.shape
    state = np.zeros(16, np.int64)
    state[DEPTH] = -1
    return Stack(
        np.empty(4 * columns + 1, np.int32),
        np.zeros((largest_set + 3, problem.tolerance + 2, words), np.uint64),
        np.empty((largest_set + 3, 5), np.int64),
        np.empty(largest_set + 1, np.int32),
        *np.zeros((2, 64 * words), np.int32),  # type: ignore[call-arg]
        state,
    )


@step
def _push(stack: Stack, depth: int, start: int, stop: int, next_: int, end: int, size: int) -> None:
    frame = raw(stack.frames[depth])
    frame[START], frame[STOP], frame[NEXT], frame[END], frame[SIZE] = start, stop, next_, end, size
    stack.state[DEPTH] = depth


@step
def _start_root(problem: Problem, stack: Stack, root: int) -> None:
    """Two supporting rows share all but 2δ members. So a row must overlap enough of the root's rows."""
    data, overlaps, votes = problem.data, raw(stack.overlaps), raw(stack.votes)
    rows, columns = len(data.column_offsets) - 1, len(problem.bitsets)
    overlap = problem.query.min_size - 2 * problem.tolerance
    voters = problem.item_support if overlap > 0 else 0
    for position in range(data.row_offsets[root], data.row_offsets[root + 1] if voters else 0):
        row = data.rows[position]
        for cell in range(data.column_offsets[row], data.column_offsets[row + 1]):
            column = data.columns[cell]
            for other in range(
                data.row_offsets[column], data.row_offsets[column + 1] if column >= root else 0
            ):
                overlaps[raw(data.rows)[other]] += 1
        for other in range(rows):
            votes[other] += overlaps[other] >= overlap
            overlaps[other] = 0
    for level in range(1, problem.tolerance + 2):
        for word in range(stack.levels.shape[2]):
            stack.levels[0, level, word] = ZERO
        for row in range(rows):
            stack.levels[0, level, row >> 6] |= bit(row) if votes[row] >= voters else ZERO
    for row in range(rows):
        votes[row] = 0
    for entry in range(columns):
        stack.entries[entry] = columns - 1 - entry
    _push(stack, 0, 0, columns - 1 - root, columns - root, columns, 0)


@step
def _keep_joinable(problem: Problem, stack: Stack, demands: Demands, first: int, last: int, top: int) -> int:
    """Copy to `top` the entries that can join the set in hand. Returns the new top."""
    entries = raw(stack.entries)
    for entry in range(first, last):
        column = entries[entry]
        entries[top] = column
        top += meets_demands(demands, problem.bitsets[column])
    stack.state[TESTS] += last - first
    return top


@step
def _demand(problem: Problem, stack: Stack, demands: Demands, depth: int, size: int) -> bool:
    stack.state[TESTS] += size
    support, item_support = problem.query.min_support, problem.item_support
    return set_demands(demands, stack.levels[depth], problem.bitsets, stack.path, size, support, item_support)


@step
def _candidates(
    problem: Problem, stack: Stack, demands: Demands, depth: int, first: int, last: int, size: int
) -> int:
    """Push the candidates of the set at this depth. Returns their end, or -1 if it cannot get large enough."""
    end, missing = stack.frames[depth - 1, END], problem.query.min_size - size
    while _demand(problem, stack, demands, depth, size):
        top = _keep_joinable(problem, stack, demands, first, last, end)
        if top - end < missing:
            break
        candidates = stack.entries[end:top]
        if missing <= 0 or not drop_short_rows(
            demands, stack.levels[depth], problem.bitsets, candidates, missing
        ):
            return top
        first, last = end, top
    return -1


@step
def _move_covering(
    problem: Problem, stack: Stack, demands: Demands, first: int, last: int, support: int
) -> int:
    """Move the entries that are in every supporting row to the back. Returns where they start."""
    entries = raw(stack.entries)
    for entry in range(last - 1, first - 1, -1):
        column = entries[entry]
        if shared_rows(demands, 0, problem.bitsets[column]) == support:
            last -= 1
            for moved in range(entry, last):
                entries[moved] = entries[moved + 1]
            entries[last] = column
    return last


@step
def _append(stack: Stack, first: int, last: int, size: int) -> int:
    for entry in range(first, last):
        stack.path[size + entry - first] = stack.entries[entry]
    return size + last - first


@step
def _all_fit(
    problem: Problem, stack: Stack, demands: Demands, depth: int, first: int, last: int, size: int
) -> bool:
    """Whether the set qualifies with all its candidates. If so, the demands are those of that union."""
    source, trial = stack.levels[depth], stack.levels[depth + 1]
    if size + last - first >= len(stack.path):
        return False
    for entry in range(last - 1, first - 1, -1):
        if add_column(source, problem.bitsets[stack.entries[entry]], trial) < problem.query.min_support:
            return False
        source = trial
    return _demand(problem, stack, demands, depth + (last > first), _append(stack, first, last, size))


@step
def _support(demands: Demands, levels: Array) -> int:
    return shared_rows(demands, 0, levels[levels.shape[0] - 1])


@step
def _visit_for_maximal(
    problem: Problem, stack: Stack, demands: Demands, sink: Sink, depth: int, entry: int, top: int, size: int
) -> None:
    frame, query = raw(stack.frames[depth - 1]), problem.query
    end, support = frame[END], _support(demands, stack.levels[depth])
    # A column that is in every supporting row can join any set below. So it is in all maximal ones.
    varying = _move_covering(problem, stack, demands, end, top, support)
    size, takes_all = _append(stack, varying, top, size), top - end == entry - frame[START]
    excluded_end = _keep_joinable(problem, stack, demands, entry + 1, end, varying)
    if (
        size > query.max_size
        or _move_covering(problem, stack, demands, varying, excluded_end, support) < excluded_end
    ):
        return
    if not _all_fit(problem, stack, demands, depth, end, varying, size):
        _push(stack, depth, end, end, varying, excluded_end, size)
        return
    size += varying - end
    if (
        size <= query.max_size
        and _keep_joinable(problem, stack, demands, varying, excluded_end, varying) == varying
    ):
        emit(sink, stack.path, size, _support(demands, stack.levels[depth + (varying > end)]))
    if takes_all:  # the siblings still to come could only find subsets
        frame[NEXT] = frame[STOP]


@step
def _search(problem: Problem, stack: Stack, demands: Demands, sink: Sink, pause_at: int) -> int:
    query = problem.query
    while stack.state[DEPTH] >= 0:
        depth = stack.state[DEPTH] + 1
        frame = raw(stack.frames[depth - 1])
        start, entry, end, size = frame[START], frame[NEXT] - 1, frame[END], frame[SIZE] + 1
        if entry < frame[STOP] or size + entry - start < query.min_size:
            stack.state[DEPTH] -= 1
            continue
        if is_full(sink, len(stack.path)):
            return SINK_FULL
        if 2 * end - start >= len(stack.entries):
            return NEEDS_ROOM
        if stack.state[TESTS] > pause_at:
            return PAUSED
        frame[NEXT] = entry
        stack.path[size - 1] = stack.entries[entry]
        support = add_column(
            stack.levels[depth - 1], problem.bitsets[stack.entries[entry]], stack.levels[depth]
        )
        is_leaf = query.target != MAXIMAL and size >= query.max_size
        top = _candidates(problem, stack, demands, depth, start, start if is_leaf else entry, size)
        if top < 0:
            continue
        if query.target == MAXIMAL:
            _visit_for_maximal(problem, stack, demands, sink, depth, entry, top, size)
            continue
        if size >= query.min_size:
            emit(sink, stack.path, size, support)
        if top - end > 20:
            varying = _move_covering(
                problem, stack, demands, end, top, _support(demands, stack.levels[depth])
            )
            if has_too_many_subsets(query, top - varying, size):
                return TOO_MANY
        _push(stack, depth, end, end, top, top, size)
    return DONE


@kernel
def find_tolerant_sets(problem: Problem, demands: Demands, stack: Stack, tickets: Array, sink: Sink) -> int:
    """Take roots until none is left, or the driver is needed. The sets hold columns, not items."""
    pause_at = stack.state[TESTS] + _TESTS_PER_CALL
    while True:
        status = _search(problem, stack, demands, sink, pause_at)
        root = take_ticket(tickets) if status == DONE else as_int(-1)
        if not 0 <= root < len(problem.bitsets):
            return status
        _start_root(problem, stack, root)
