"""Closed and maximal mining beside pyfim: python -m tests.benchmarks.exact"""

import os
import time
from itertools import pairwise
from pathlib import Path

import fim

import tapmine


def best_time(function, *arguments, **settings):
    times = []
    for _ in range(5):
        started = time.perf_counter()
        function(*arguments, **settings)
        times.append(time.perf_counter() - started)
    return min(times)


data = tapmine.read_purifications(Path(os.environ["TAPMINE_DATA"], "purifications/gavin2006.csv"))
rows = [data.members[start:end].tolist() for start, end in pairwise(data.offsets)]
for target in ("closed", "maximal"):
    ours = best_time(getattr(tapmine, f"{target}_itemsets"), data, 2)
    theirs = min(
        best_time(miner, rows, target=target[0], supp=-2, report="#") for miner in (fim.eclat, fim.fpgrowth)
    )
    print(f"Gav06 {target}: tapmine {ours:.3f} s, pyfim {theirs:.3f} s, {theirs / ours:.1f}x")
