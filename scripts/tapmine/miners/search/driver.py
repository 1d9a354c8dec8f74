"""Runs a resumable search on threads, and gathers its sets under a limit."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.errors import LimitError
from tapmine.miners.search.kernels.query import CLOSED, FREQUENT, MAXIMAL
from tapmine.miners.search.kernels.sink import DONE, NEEDS_ROOM, SINK_FULL, TOO_MANY, Sink, new_sink
from tapmine.runtime.arrays import Array, offsets_of
from tapmine.runtime.progress import progress
from tapmine.runtime.threads import on_threads, thread_count

MAX_SETS = 10_000_000
MEMBERS_PER_SET = 25  # on average, at the limit: bounds the memory when sets are large
REMEDIES = {
    FREQUENT: "Raise min_support, lower max_size, mine closed or maximal sets",
    CLOSED: "Raise min_support, mine maximal sets, use predict",
    MAXIMAL: "Raise min_support, use predict",
}
# Goes on with one thread's search, and returns a status. Tasks are drawn from the array of tickets.
Resume = Callable[[Array, Sink], int]


def too_many_sets(max_sets: int, remedy: str = "Raise min_support") -> LimitError:
    return LimitError(
        f"The answer is past the limit of {max_sets:,} sets (or {max_sets * MEMBERS_PER_SET:,} members in all). "
        f"{remedy}, or raise max_sets if you have the memory."
    )


def growing(search: Callable[[Any, Array, Sink], int], stack: Any, *arrays: str) -> Resume:
    """Resume a search, doubling these arrays of its stack whenever it needs room."""

    def resume(tickets: Array, sink: Sink) -> int:
        nonlocal stack
        status = search(stack, tickets, sink)
        if status == NEEDS_ROOM:
            stack = stack._replace(**{name: np.tile(getattr(stack, name), 2) for name in arrays})
        return status

    return resume


def collect(
    start_thread: Callable[[], Resume],
    proteins: Array,
    *,
    tasks: int,
    threads: int | None,
    max_sets: int,
    remedy: str = "Raise min_support",
    burst: tuple[int, int] | None = None,
) -> Itemsets:
    """All the sets of a search. `start_thread` sets up the private state of one thread.

    `burst` is how many sets, of what size, the search may emit without looking for room.
    """
    burst_sets, burst_size = burst or (1, len(proteins) + 1)
    tickets = np.zeros(1, np.int64)
    sinks: list[Sink] = []
    max_members = max(max_sets * MEMBERS_PER_SET, 1 << 20)

    def work(_: int, stop: threading.Event) -> None:
        resume, status, capacity = start_thread(), SINK_FULL, 1 << 16
        while status != DONE and not stop.is_set():
            if status == SINK_FULL:
                capacity = min(2 * capacity, 1 << 20)
                sinks.append(sink := new_sink(capacity + burst_sets, 8 * capacity + burst_sets * burst_size))
            status = resume(tickets, sink)
            sets, members = sum(each.used[:2] for each in sinks).tolist()  # type: ignore[union-attr]
            if status == TOO_MANY or sets > max_sets or members > max_members:
                raise too_many_sets(max_sets, remedy)
            bar.update(min(int(tickets[0]), tasks) - bar.n)

    with progress("mining", tasks, "task") as bar:
        on_threads(work, max(1, min(thread_count(threads), tasks)))
    offsets = offsets_of(np.concatenate([sink.sizes[: sink.used[0]] for sink in sinks]))
    supports = np.concatenate([sink.supports[: sink.used[0]] for sink in sinks])
    members = np.empty(offsets[-1], np.int32)
    end = len(members)
    while sinks:  # each is let go once it is copied, so the members are never held twice
        sink = sinks.pop()
        members[end - sink.used[1] : end] = sink.members[: sink.used[1]]
        end -= sink.used[1]
    return Itemsets(proteins, offsets, members, {"support": supports})
