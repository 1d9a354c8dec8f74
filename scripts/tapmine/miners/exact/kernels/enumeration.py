"""Frequent, closed and maximal sets, by depth-first enumeration of items on bitsets of rows.

A node of the search is a frame of entries on a stack. An entry is a column that is still frequent
together with the node's set, with the rows that they share. The frame's candidates come first. They are
tried from last to first, and everything behind the one in hand is excluded from its subtree. So a set is
closed unless an excluded entry covers its rows, and no repository of results is needed.

Each column is the root of one task, whose bottom frame may be a projection on the root's rows. A frame
that has far fewer rows than its parent gets narrower bitsets, so that a bitset is mostly one word.
An entry with few of many rows is `tallied`: counting the columns in its rows spares most intersections.
"""

from tapmine.miners.exact.kernels.bitsets import Bitsets, clear, find_cover, intersect, narrow
from tapmine.miners.exact.kernels.projection import MergedRows, Projection, project, tally
from tapmine.miners.exact.kernels.stack import (
    BASE,
    DEPTH,
    END,
    NEXT,
    PROJECTED,
    ROW_LENGTH,
    SIZE,
    START,
    STOP,
    WORDS,
    Stack,
    set_frame,
    words_in_kernel,
)
from tapmine.miners.search.kernels.columns import Columns
from tapmine.miners.search.kernels.query import FREQUENT, MAXIMAL, Query, has_too_many_subsets
from tapmine.miners.search.kernels.sink import (
    DONE,
    NEEDS_ROOM,
    PAUSED,
    SINK_FULL,
    TOO_MANY,
    WORK_PER_CALL,
    Sink,
    emit,
    is_full,
)
from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import as_int, raw, take_ticket

_WORDS_PER_READ = 8  # that are intersected in the time that one cell of a row is counted


@step
def _bitsets(stack: Stack, base: int, words: int) -> Bitsets:
    return Bitsets(raw(stack.bits[base:]), raw(stack.shifts[min(base, 1)]), words)


@step
def _move(stack: Stack, rows: Bitsets, source: int, target: int) -> None:
    """Move an excluded entry. Its support does not matter."""
    intersect(rows, source, source, target)
    raw(stack.columns)[target] = raw(stack.columns)[source]


@step
def _drop_covered(stack: Stack, rows: Bitsets, first: int, end: int, tries: int) -> int:
    """Drop the excluded entries that one of the first few covers. Returns the new end."""
    kept = first
    for entry in range(first, end):
        last = min(kept, first + tries)
        if find_cover(rows, entry, first, last) == last:
            _move(stack, rows, entry, kept)
            kept += 1
    return kept


@step
def _add_items(data: Columns, stack: Stack, entry: int, size: int) -> int:
    column = raw(stack.columns)[entry]
    offsets, items, path = raw(data.item_offsets), raw(data.items), raw(stack.path)
    path[size] = items[offsets[column]]
    for extra in range(1, offsets[column + 1] - offsets[column]):
        path[size + extra] = items[offsets[column] + extra]
    return size + offsets[column + 1] - offsets[column]


@step
def _is_worth_tallying(stack: Stack, rows: Bitsets, support: int, entries: int) -> bool:
    """Whether reading an entry's few rows costs less than intersecting it with all entries of the projection's width."""
    reads, words = (
        support * (stack.state[ROW_LENGTH] + 8),
        entries * (rows.words + 8),
    )  # a loop costs eight more
    return stack.state[PROJECTED] and _WORDS_PER_READ * reads < words


@step
def _keep_frequent(
    stack: Stack, rows: Bitsets, entry: int, first: int, last: int, top: int, least: int, tallied: bool
) -> int:
    """Push those of entries first..last that stay frequent on this entry's rows. Returns the new top."""
    supports, columns = raw(stack.supports), raw(stack.columns)
    for other in range(first, last):
        if not tallied or raw(stack.tallies)[columns[other]] >= least:
            support = intersect(rows, entry, other, top)
            supports[top], columns[top] = support, columns[other]
            top += support >= least
    return top


@step
def _extend(
    data: Columns,
    stack: Stack,
    rows: Bitsets,
    entry: int,
    start: int,
    top: int,
    size: int,
    least: int,
    tallied: bool,
) -> tuple[int, int]:
    """Add the candidates that cover the entry to the set, and push the frequent rest."""
    supports, columns = raw(stack.supports), raw(stack.columns)
    own = supports[entry]
    for other in range(start, entry):
        if tallied and raw(stack.tallies)[columns[other]] < least:
            continue
        support = intersect(rows, entry, other, top)
        if support == own:
            size = _add_items(data, stack, other, size)
            if supports[other] == own:  # a twin: from here on the entry stands for it
                supports[other] = 0
                clear(rows, other)
        else:
            supports[top], columns[top] = support, columns[other]
            top += support >= least
    return top, size


@step
def _joint_support(rows: Bitsets, entry: int, first: int, top: int, least: int) -> int:
    """The support of the entry with all of first..top, whose rows are left at `top`; 0 if too low."""
    support = intersect(rows, entry, entry, top)
    for other in range(top - 1, first - 1, -1):
        support = intersect(rows, top, other, top)
        if support < least:
            return 0
    return support


@step
def _can_grow(
    stack: Stack, rows: Bitsets, top: int, first: int, last: int, least: int, tallied: bool
) -> bool:
    for other in range(first, last):
        is_possible = not tallied or raw(stack.tallies)[raw(stack.columns)[other]] >= least
        if is_possible and intersect(rows, top, other, top + 1) >= least:
            return True
    return False


@step
def _count_covering(stack: Stack, entry: int, first: int, top: int) -> int:
    covering = 0
    for other in range(first, top):
        covering += stack.supports[other] == stack.supports[entry]
    return covering


@step
def _descend(stack: Stack, rows: Bitsets, entry: int, start: int, top: int, end: int, size: int) -> None:
    """Open the entry's frame, whose candidates are start..top and whose excluded entries are top..end."""
    depth = stack.state[DEPTH]
    base, words = raw(stack.frames[depth])[BASE], rows.words
    if words > 1 and top - start > 2 and 2 * words_in_kernel(as_int(stack.supports[entry])) <= words:
        words = words_in_kernel(as_int(stack.supports[entry]))
        base += end * rows.words - start * words
        narrow(rows, entry, start, end, stack.plan, _bitsets(stack, base, words))
        rows = _bitsets(stack, base, words)
    if end - top > 32 and top - start > 2:
        end = _drop_covered(stack, rows, top, end, min(4 * (top - start), 128))
    child = raw(stack.frames[depth + 1])
    child[BASE], child[WORDS] = base, words
    set_frame(stack, depth + 1, start, start, top, end, size)


@step
def _search(
    data: Columns, query: Query, merged: MergedRows, stack: Stack, sink: Sink, work: int, words: int
) -> tuple[int, int]:
    """Work through the frames on the stack that share the top one's bitsets. Returns a status and the work so far."""
    base, supports, least = stack.frames[stack.state[DEPTH], BASE], raw(stack.supports), query.min_support
    rows, room = _bitsets(stack, base, words), min(len(stack.supports), (len(stack.bits) - base) // words)
    while stack.state[DEPTH] >= 0 and raw(stack.frames[stack.state[DEPTH]])[BASE] == base:
        frame = raw(stack.frames[stack.state[DEPTH]])
        start, entry, end = frame[START], frame[NEXT] - 1, frame[END]
        if entry < frame[STOP]:
            stack.state[DEPTH] -= 1
            continue
        if is_full(sink, len(stack.path)):
            return SINK_FULL, work
        if end + 2 * (end - start) >= room:
            return NEEDS_ROOM, work
        if work > WORK_PER_CALL:
            return PAUSED, work
        frame[NEXT] = entry
        support = as_int(supports[entry])
        work += (end - start) * words
        if query.target != FREQUENT:
            cover = find_cover(rows, entry, entry + 1, end) if support else entry
            if cover < end:
                # The entry excludes nothing that its cover does not. The cover moves up, to be found sooner.
                _move(stack, rows, cover, entry)
                _move(stack, rows, end - 1, cover)
                frame[END] = end - 1
                continue

        tallied = words > 1 and base == 0 and _is_worth_tallying(stack, rows, support, end - start)
        if tallied:
            tally(merged, stack, rows, entry, start, end)
        size = _add_items(data, stack, entry, frame[SIZE])
        if query.target != FREQUENT:
            top, size = _extend(data, stack, rows, entry, start, end, size, least, tallied)
        else:
            last = entry if size < query.max_size else start
            top = _keep_frequent(stack, rows, entry, start, last, end, least, tallied)
            if size + top - end < query.min_size:
                continue
            if top - end > 16 and has_too_many_subsets(query, _count_covering(stack, entry, end, top), size):
                return TOO_MANY, work
        if size > query.max_size:
            continue

        wanted = True
        if query.target == MAXIMAL:
            # If all candidates fit together, their union is the only set below that can be maximal.
            support = _joint_support(rows, entry, end, top, least)
            wanted = support > 0
            if wanted:
                wanted = not _can_grow(stack, rows, top, entry + 1, end, least, tallied)
                for other in range(end, top):
                    size = _add_items(data, stack, other, size)
                top = end
        if wanted and query.min_size <= size <= query.max_size:
            emit(sink, stack.path, size, support)
        if top > end:
            last = entry + 1 if query.target == FREQUENT else end
            child_end = _keep_frequent(stack, rows, entry, entry + 1, last, top, least, tallied)
            _descend(stack, rows, entry, end, top, child_end, size)
    return DONE, work


@kernel
def enumerate_item_sets(
    data: Columns, query: Query, scratch: Projection, stack: Stack, tickets: Array, sink: Sink
) -> int:
    """Take tasks until none is left, or the driver is needed."""
    columns, work, zero = len(data.row_offsets) - 1, as_int(0), as_int(0)
    while True:
        while stack.state[DEPTH] >= 0:
            words = stack.frames[stack.state[DEPTH], WORDS]
            if words == 1:  # the same search, compiled for one word
                status, work = _search(data, query, scratch.merged, stack, sink, work, as_int(1))
            else:
                status, work = _search(data, query, scratch.merged, stack, sink, work, max(words, 2))
            if status != DONE:
                return status
        root = take_ticket(tickets)
        if root >= columns:
            return DONE
        if stack.state[PROJECTED]:
            work += 4 * project(data, scratch, stack, root, query.min_support)
        else:
            set_frame(stack, zero, zero, columns - root - 1, columns - root, columns, zero)
