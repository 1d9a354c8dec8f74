"""The probabilistic miner beside dense NumPy, the tolerant miners' times, and the greedy miner's recall."""

import numpy as np
from threadpoolctl import threadpool_limits

import tapmine
from tests.benchmarks import best_time, print_table, public_screen


def dense_greedy(data, candidates, max_size):
    """Algorithm 8 with one matrix product a join. Only the unions near the top are formed."""
    proteins = np.flatnonzero(data.frequencies >= 2)
    single = np.ascontiguousarray(tapmine.probability_matrix(data).dense()[:, proteins].T)
    vectors, members = {1: single}, {1: np.arange(len(proteins))[:, None]}
    for size in range(2, max_size + 1):
        found, floor = {}, 0.0
        for part in range(1, size // 2 + 1):
            large, small = members[size - part], members[part]
            values = vectors[size - part] @ vectors[part].T
            holds = np.zeros((len(large), len(proteins)), bool)
            np.put_along_axis(holds, large, True, axis=1)
            for column in small.T:
                values[holds[:, column]] = 0
            if part == 1:  # a union arises at most `size` times here
                floor = np.partition(values.ravel(), -size * candidates)[-size * candidates]
            first, second = np.nonzero(values >= floor * (1 - 2e-9))
            unions = np.sort(np.hstack([large[first], small[second]]), axis=1)
            for index in np.unique(unions, axis=0, return_index=True)[1]:
                a, b = first[index], second[index]
                found.setdefault(
                    tuple(unions[index].tolist()), (-float(f"{values[a, b] * (1 + 2e-13):.9e}"), part, a, b)
                )
            best = sorted(found, key=lambda union: (found[union][0], union))[:candidates]
            floor = -found[best[-1]][0]
        members[size] = np.array(best)
        vectors[size] = np.array(
            [vectors[size - part][a] * vectors[part][b] for _, part, a, b in map(found.get, best)]
        )
    return {tuple(data.proteins[proteins[row]]) for size in range(2, max_size + 1) for row in members[size]}


def probabilistic():
    for name in ("gav02", "gav06"):
        data = public_screen(name)
        for threads in (1, 2):
            with threadpool_limits(threads):
                expected, dense = best_time(dense_greedy, data, 1000, 10, repeats=3)
            row = {"data": name, "threads": threads, "NumPy s": dense}
            for algorithm in ("queue", "greedy"):
                sets, seconds = best_time(
                    tapmine.probabilistic_itemsets, data, algorithm=algorithm, threads=threads
                )
                assert set(sets) == expected
                row |= {f"{algorithm} s": seconds, f"{algorithm} ×": dense / seconds}
            yield row


def fault_tolerant():
    for threads in (1, 2):
        sets, seconds = best_time(
            tapmine.fault_tolerant_itemsets,
            public_screen("gav02"),
            4,
            min_item_support=3,
            all=True,
            threads=threads,
        )
        yield {"threads": threads, "fault-tolerant sets": len(sets), "seconds": seconds}


def greedy_recall():
    data = public_screen("gav02")
    for support, item_support in ((6, 5), (4, 3), (2, 2)):
        settings = {"min_support": support, "min_item_support": item_support}
        every, greedy = (
            tapmine.error_tolerant_itemsets(data, algorithm=name, **settings)
            for name in ("exhaustive", "greedy")
        )
        yield settings | {
            "exhaustive sets": len(every),
            "greedy sets": len(greedy),
            "recall of sets": len(set(every) & set(greedy)) / len(every),
            "recall of pairs": tapmine.score(greedy, every, data)["pair_sensitivity"],
        }


if __name__ == "__main__":
    for table in (probabilistic, fault_tolerant, greedy_recall):
        print_table(table())
