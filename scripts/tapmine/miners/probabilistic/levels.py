"""The candidates of one size, C[k], and the join that makes a level from two smaller ones."""

import math
import threading
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tapmine.error_model.matrix import ProbabilityMatrix
from tapmine.errors import LimitError
from tapmine.miners.probabilistic.kernels import expectation, joining
from tapmine.miners.search.kernels.columns import bitsets_of
from tapmine.miners.search.kernels.sink import DONE, SINK_FULL
from tapmine.runtime.arrays import Array, offsets_of
from tapmine.runtime.threads import on_threads

MAX_BYTES = 4 * 2**30
_NAME_ORDER = np.packbits(1 - np.unpackbits(np.arange(256, dtype=np.uint8), bitorder="little"))


class Candidates(NamedTuple):
    sets: Array
    hashes: Array
    ranks: Array

    def best(self, count: int) -> Candidates:
        """Sorted by rank and then by names, without duplicates, and cut to `count`."""
        rank_bytes = ((1 << 62) - self.ranks).astype(">i8")[:, None].view(np.uint8)
        keys = np.hstack([rank_bytes, _NAME_ORDER[self.sets.view(np.uint8)]])
        order = np.unique(keys.view(f"S{keys.shape[1]}").ravel(), return_index=True)[1][:count]
        return Candidates(*(array[order] for array in self))


class Search:
    """What all levels share: D̂ over the proteins of C[1], and the memory spent."""

    def __init__(self, model: ProbabilityMatrix, proteins: Array, threads: int) -> None:
        data = model.data
        commonest = np.argsort(-data.frequencies[proteins], kind="stable")[:64]
        # Rows that hold the same common proteins go together, which makes the sketches tight.
        patterns = data.matrix()[:, proteins[commonest[:32]]] @ 0.5 ** np.arange(len(commonest[:32]))
        columns = data.matrix(model.observed)[np.argsort(patterns, kind="stable")][:, proteins].tocsc()
        typical = float(np.median(columns.data)) or 1.0
        self.matrix = expectation.Matrix(
            columns.indptr.astype(np.int64),
            columns.indices.astype(np.int32),
            columns.data / typical,
            math.log(typical),
            math.log(model.unobserved) if model.unobserved else -math.inf,
            len(data),
        )
        self.threads = threads
        observed = [math.fsum(values) for values in np.split(columns.data, columns.indptr[1:-1])]
        self.expectations = observed + model.unobserved * (len(data) - data.frequencies[proteins])
        self.hashes = np.random.default_rng(0).integers(2**64, size=len(proteins), dtype=np.uint64)
        self.commonest = np.zeros(len(proteins), np.uint64)
        self.commonest[commonest] = np.uint64(1) << np.arange(len(commonest), dtype=np.uint64)
        self.words = (len(proteins) + 63) // 64
        self.bytes = 0

    def require(self, size: int) -> None:
        if self.bytes + size > MAX_BYTES:
            raise LimitError(
                f"The candidates would need more than the limit of {MAX_BYTES >> 30} GB. "
                "Lower candidates or max_size, or raise min_support."
            )

    def spend(self, size: int) -> None:
        self.require(size)
        self.bytes += size

    def scratch(self, largest_set: int) -> expectation.RowScratch:
        return expectation.new_row_scratch(self.matrix.row_count, self.words, largest_set)

    def threads_for(self, sets: int) -> int:
        return max(1, min(self.threads, sets // 128))

    def first_level(self) -> Level:
        count = len(self.hashes)
        self.require(8 * count * self.words)
        sets = bitsets_of(np.arange(count + 1), np.arange(count, dtype=np.int32), count)
        ranks = np.zeros(count, np.int64)
        expectation.rank_expectations(self.expectations, ranks)
        return Level(self, 1, Candidates(sets, self.hashes, ranks))

    def join(self, large: Level, small: Level, kept: Candidates, count: int, live_queue: bool) -> Candidates:
        """The best `count` among `kept` and the disjoint unions of the two levels."""
        if large.core & small.core:
            return kept
        side, other, parts = large.side, small.side, small.sparse_parts
        tickets = np.zeros(1, np.int64)
        capacity, threads = 2 * (count + len(other.sets)) + 1, self.threads_for(len(side.sets))
        self.require(3 * threads * capacity * (8 * self.words + 32))

        def work(_: int, stop: threading.Event) -> Candidates:
            own_parts = parts._replace(bounds=np.empty(len(other.sets), np.float32))
            scratch, spare = (self.scratch(side.size + other.size) for _ in range(2))
            found, status = kept, SINK_FULL
            while status != DONE and not stop.is_set():
                if status == SINK_FULL:
                    pool = _pool_of(found, capacity, count, live_queue)
                status = joining.join(self.matrix, side, other, own_parts, pool, scratch, spare, tickets)
                if status in (SINK_FULL, DONE):
                    found = _best_in(pool, count)
            return found

        found = on_threads(work, threads)
        return (
            found[0]
            if threads == 1
            else Candidates(*map(np.concatenate, zip(*found, strict=True))).best(count)
        )


def _pool_of(kept: Candidates, capacity: int, count: int, live_queue: bool) -> joining.Pool:
    sets, hashes, ranks = (np.empty((capacity, *array.shape[1:]), array.dtype) for array in kept)
    used = len(kept.ranks)
    sets[:used], hashes[:used], ranks[:used] = kept
    queue = np.empty(count, np.int64)
    queue[:used] = np.arange(used)[::-1]  # sorted, so a heap
    table = np.full(2 << capacity.bit_length(), -1, np.int32)
    pool = joining.Pool(sets, hashes, ranks, table, queue, np.full(16, used, np.int64), live_queue)
    joining.index_pool(pool)
    return pool


def _best_in(pool: joining.Pool, count: int) -> Candidates:
    slots = pool.queue[: pool.counts[joining.QUEUED]] if pool.live_queue else slice(pool.counts[joining.USED])
    return Candidates(pool.sets[slots], pool.hashes[slots], pool.ranks[slots]).best(count)


class Level:
    """C[k]. Its row vectors are only computed if a join needs them."""

    def __init__(self, search: Search, size: int, candidates: Candidates) -> None:
        search.spend(len(candidates.ranks) * (8 * search.words + 4 * size + 300))
        self.search, self.size, self.candidates = search, size, candidates
        self.members = np.empty((len(candidates.ranks), size), np.int32)
        joining.list_members(candidates.sets, self.members)
        # The proteins that every set holds. Two levels whose cores meet have no disjoint union.
        self.core = int.from_bytes(np.bitwise_and.reduce(candidates.sets).tobytes())
        self.log_scale = float(expectation.log_of_rank.py_func(candidates.ranks.max()))  # type: ignore[attr-defined]

    def _in_shares(self, work: Callable[[int, int, expectation.RowScratch], None]) -> None:
        """Call `work(first, last, scratch)` on each thread's share of the sets."""
        threads = self.search.threads_for(len(self.members))
        edges = np.linspace(0, len(self.members), threads + 1).astype(int)
        on_threads(lambda i, _: work(edges[i], edges[i + 1], self.search.scratch(self.size)), threads)

    @cached_property
    def _profiles(self) -> expectation.Profiles:
        count, sets = len(self.members), self.candidates.sets
        sketches = np.empty((count, 2 * expectation.BLOCKS), np.float32)
        profiles = expectation.Profiles(np.empty(count), sketches, np.empty(count, np.int64))

        def profile(first: int, last: int, scratch: expectation.RowScratch) -> None:
            share = expectation.Profiles(*(array[first:last] for array in profiles))
            expectation.profile_sets(
                self.search.matrix, sets[first:last], self.size, self.log_scale, scratch, share
            )

        self._in_shares(profile)
        return profiles

    @cached_property
    def side(self) -> joining.Side:
        sets, hashes, _ = self.candidates
        commonest = self.search.commonest[self.members].sum(axis=1)
        return joining.Side(self.size, self.log_scale, sets, hashes, commonest, *self._profiles[:2])

    @cached_property
    def sparse_parts(self) -> joining.SparseParts:
        matrix, sets = self.search.matrix, self.candidates.sets
        offsets = offsets_of(self._profiles.touched)
        self.search.spend(12 * int(offsets[-1]))
        rows, excess = np.empty(offsets[-1], np.int32), np.empty(offsets[-1])

        def store(first: int, last: int, scratch: expectation.RowScratch) -> None:
            targets = rows[offsets[first] :], excess[offsets[first] :]
            expectation.store_sparse_parts(
                matrix, sets[first:last], self.size, self.log_scale, scratch, *targets
            )

        self._in_shares(store)
        constant = math.exp(self.size * matrix.log_unobserved - self.log_scale)
        sketches = self._profiles.sketches.T.copy()
        return joining.SparseParts(constant, offsets, rows, excess, sketches, np.empty(0, np.float32))
