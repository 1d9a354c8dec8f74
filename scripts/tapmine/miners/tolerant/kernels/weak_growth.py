"""One level of growing weak error-tolerant sets (thesis, section 4.2.2)."""

from typing import NamedTuple

import numpy as np

from tapmine.miners.search.kernels.sink import DONE, PAUSED, SINK_FULL, WORK_PER_CALL, Sink, emit
from tapmine.miners.tolerant.kernels.miss_counters import add_column
from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import ZERO, popcount, raw, take_ticket


class Rules(NamedTuple):
    """For the sets of one size."""

    min_support: int
    item_support: int
    weak: bool
    row_misses: int  # allowed in a row that holds the share
    next_row_misses: int
    next_total_misses: int  # allowed in the best rows together, at the next size; -1 ends the growth
    greedy: bool  # keep only a set's best extension


class Scratch(NamedTuple):
    levels: Array
    path: Array
    merits: Array  # by column


@step
def _shared(first: Array, second: Array) -> int:
    count = 0
    for word in range(len(first)):
        count += popcount(raw(first)[word] & raw(second)[word])
    return count


@step
def _count_misses(bitsets: Array, all_rows: Array, members: Array, levels: Array) -> None:
    for level in range(levels.shape[0]):
        for word in range(len(all_rows)):
            levels[level, word] = all_rows[word] if level else ZERO
    for member in range(len(members)):
        add_column(levels, bitsets[members[member]], levels)


@step
def _best_rows(levels: Array, wanted: int) -> tuple[int, int]:
    """The first level that has so many rows, and the misses of the best of them together."""
    level, misses = 1, 0
    while _shared(levels[level], levels[level]) < wanted:
        misses += wanted - _shared(levels[level], levels[level])
        level += 1
    return level, misses


@step
def _support(bitsets: Array, members: Array, rows: Array, rules: Rules) -> int:
    """0 unless the set qualifies on these rows."""
    for member in range(len(members)):
        if _shared(rows, bitsets[members[member]]) < rules.item_support:
            return 0
    support = _shared(rows, rows)
    return support if support >= rules.min_support else 0


@step
def _rate_extensions(
    bitsets: Array, members: Array, rules: Rules, scratch: Scratch, cut: int, misses: int
) -> None:
    """A column's merit is 0 unless the set stays weak with it."""
    sure, tied, merits = scratch.levels[cut - 1], scratch.levels[cut], raw(scratch.merits)
    open_places = rules.min_support - _shared(sure, sure)
    supporting = scratch.levels[max(rules.next_row_misses + 1, cut)]
    needed = misses + rules.min_support - rules.next_total_misses
    for column in range(len(bitsets)):
        merits[column], in_best = 0, _shared(tied, bitsets[column])
        if in_best < needed:
            continue
        in_sure = _shared(sure, bitsets[column])
        hits = in_sure + min(in_best - in_sure, open_places)
        if hits >= needed:
            item_support = _shared(supporting, bitsets[column]) if rules.greedy else rules.item_support
            merits[column] = (1 + (hits << 32) + item_support) * (item_support >= rules.item_support)
    for member in range(len(members)):
        merits[members[member]] = 0


@step
def _emit_extensions(members: Array, rules: Rules, scratch: Scratch, sink: Sink) -> None:
    size, merits = len(members), scratch.merits
    for member in range(size):
        scratch.path[member] = members[member]
    best = 0
    for column in range(len(merits)):
        best = column if merits[column] > merits[best] else best
    for column in range(best if rules.greedy else 0, best + 1 if rules.greedy else len(merits)):
        if merits[column]:
            scratch.path[size] = column
            emit(sink, scratch.path, size + 1, 0)


@kernel
def grow_level(
    bitsets: Array,
    all_rows: Array,
    sets: Array,
    rules: Rules,
    scratch: Scratch,
    supports: Array,
    tickets: Array,
    sink: Sink,
) -> int:
    """For each weak set, write its support if it qualifies, and emit its weak extensions."""
    for _ in range(1 + WORK_PER_CALL // bitsets.size):
        if sink.used[0] + len(bitsets) > len(sink.sizes) or sink.used[1] + len(bitsets) * len(
            scratch.path
        ) > len(sink.members):
            return SINK_FULL
        index = take_ticket(tickets)
        if index >= len(sets):
            return DONE
        _count_misses(bitsets, all_rows, sets[index], scratch.levels)
        cut, misses = _best_rows(scratch.levels, rules.min_support)
        supporting = scratch.levels[max(rules.row_misses + 1, cut if rules.weak else 0)]
        supports[index] = _support(bitsets, sets[index], supporting, rules)
        _rate_extensions(bitsets, sets[index], rules, scratch, cut, misses)
        _emit_extensions(sets[index], rules, scratch, sink)
    return PAUSED


def new_scratch(bitsets: Array, size: int) -> Scratch:
    levels = np.empty((size + 2, bitsets.shape[1]), np.uint64)
    return Scratch(levels, np.empty(size + 1, np.int32), np.empty(len(bitsets), np.int64))
