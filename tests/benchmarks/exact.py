"""Closed and maximal mining beside pyfim's fastest algorithm for each case.

tapmine is timed from loaded data to all sets in flat arrays. pyfim is timed on lists of integers, and
only counts the sets. Both must find the same sets. Name groups or datasets to run only those.
"""

import sys
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from statistics import geometric_mean

import fim
import numpy as np

import tapmine
from tapmine.papers.borgelt import datasets
from tapmine.papers.borgelt.runtimes import PYFIM_ALGORITHMS, as_transactions, count_with_pyfim, time_limited
from tapmine.runtime.arrays import offsets_of
from tests.benchmarks import best_time, print_table, public_file, public_screen
from tests.benchmarks.tall_data import baskets, connect_four

WIDE = [("nci60", 24), ("nci60", 21), ("thrombin", 2), ("webview", 10), ("webview", 2)]
GROUPS = {
    "main": [("gav06", 2), ("krogan", 2), *WIDE],
    "other": [
        ("gav06", 5),
        ("hein", 2),
        ("simulated screen", 2),
        ("nci60", 27),
        ("thrombin", 6),
        ("webview", 5),
        ("simulated yeast", 4),
    ],
    "tall": [("chess", 1600), ("mushroom", 40), ("retail", 5)],
    "dense": [("simulated connect", 45_000), ("simulated connect", 20_000)],
    "sparse": [("simulated baskets", 200), ("simulated baskets", 5)],
}
SIMULATED = {
    "simulated screen": lambda: tapmine.simulate_screen(depth=10).purifications,
    "simulated yeast": datasets.simulated_yeast,
    "simulated connect": connect_four,
    "simulated baskets": baskets,
}
TIME_LIMIT = 20


@cache
def load(name):
    if name in SIMULATED:
        return SIMULATED[name]()
    return getattr(datasets, name)(public_file(name)) if name in dict(WIDE) else public_screen(name)


def fingerprints(offsets, members, supports):
    """One 64-bit hash for each set with its support, sorted."""
    codes = np.random.default_rng(0).integers(2**64, size=1 << 18, dtype=np.uint64)
    return np.sort(np.add.reduceat(codes[members], offsets[:-1]) * (2 * np.asarray(supports, np.uint64) + 1))


def pyfim_fingerprints(algorithm, transactions, target, support):
    found = getattr(fim, algorithm)(transactions, target=target[0], supp=-support, zmin=1, report="a")
    members = np.fromiter(chain.from_iterable(own for own, _ in found), np.int32)
    return fingerprints(
        offsets_of(np.array([len(own) for own, _ in found])), members, [count for _, count in found]
    )


def fastest_pyfim(algorithms, transactions, target, support):
    """Its name and time. If none finishes, there is no name, and the time is a lower bound."""
    times = {}
    for limit in (2, TIME_LIMIT):
        for algorithm in algorithms:
            count = partial(count_with_pyfim, algorithm, transactions, target, support)
            result = time_limited(count, min([limit, *(1.5 * seconds + 0.1 for seconds in times.values())]))
            times |= {algorithm: result["seconds"]} if "seconds" in result else {}
        if times:
            return min(times, key=times.get), min(times.values())
    return None, TIME_LIMIT


def mine(data, support, target, **settings):
    """On a copy, which has to count its items again."""
    return getattr(tapmine, f"{target}_itemsets")(replace(data), support, **settings)


def compare(name, support, target, ours, theirs, threads):
    """One row: pyfim's best among `theirs`, against each of our algorithms at each thread count."""
    data = load(name)
    transactions = as_transactions(data)
    peer, peer_seconds = fastest_pyfim(theirs, transactions, target, support)
    expected = pyfim_fingerprints(peer, transactions, target, support) if peer else None
    row = {"data": name, "support": support, "target": target, "sets": 0}
    row |= {"pyfim": peer or "none finished", "pyfim s": peer_seconds}
    for algorithm in ours:
        for count in threads:
            sets, seconds = best_time(mine, data, support, target, algorithm=algorithm, threads=count)
            sets = sets.as_found()
            found = fingerprints(sets.offsets, sets.members, sets.columns["support"])
            assert peer is None or np.array_equal(found, expected)
            label = algorithm if len(threads) == 1 else f"{count} thread{'s' * (count > 1)}"
            row |= {"sets": len(sets), f"{label} s": seconds, f"{label} ×": peer_seconds / seconds}
    print(".", end="", file=sys.stderr, flush=True)
    return row


def report(title, rows):
    if rows:
        ratios = {name: [row[name] for row in rows] for name in rows[0] if name.endswith("×")}
        print(
            f"\n{title}:",
            *(
                f"{name} mean {geometric_mean(values):.1f}, least {min(values):.1f};"
                for name, values in ratios.items()
            ),
        )
        print_table(rows)


def main(chosen):
    def selected(group, cases):
        return [case for case in cases if not chosen or {group, case[0]} & chosen]

    for group, cases in GROUPS.items():
        targets = [(*case, target) for case in selected(group, cases) for target in ("closed", "maximal")]
        report(group, [compare(*case, ["auto"], PYFIM_ALGORITHMS[::-1], (1, 2)) for case in targets])
    for peer, ours in (("ista", ["ista"]), ("carpenter", ["carpenter-list", "carpenter-table"])):
        cases = selected(peer, [case for case in WIDE if case != ("nci60", 21)])
        report(peer, [compare(*case, "closed", ours, [peer], (1,)) for case in cases])


if __name__ == "__main__":
    main(set(sys.argv[1:]))
