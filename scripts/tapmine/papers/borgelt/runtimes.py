"""Times closed-set miners over a range of supports, each point in a process that can be stopped."""

import importlib.util
import multiprocessing
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import pandas as pd
lazy import fim

from tapmine.data.purifications import Purifications
from tapmine.errors import LimitError
from tapmine.miners.exact.itemsets import closed_itemsets
from tapmine.papers.borgelt import datasets

FINISHED = "finished"
OUR_ALGORITHMS = ("ista", "carpenter-list", "carpenter-table", "enumeration", "auto")
PYFIM_ALGORITHMS = ("ista", "carpenter", "eclat", "fpgrowth")
_DATASETS: dict[str, tuple[str, Callable[..., Purifications]]] = {
    "yeast": ("Yeast compendium", datasets.yeast),
    "simulated": ("Simulated, in the shape of the yeast compendium", datasets.simulated_yeast),
    "nci60": ("NCI60 expression", datasets.nci60),
    "thrombin": ("Thrombin, the first 64 training records", datasets.thrombin),
    "webview": ("BMS-WebView-1, transposed", datasets.webview),
}


def as_transactions(data: Purifications) -> list[list[int]]:
    """For pyfim. It leaves out a set that is in every transaction, so there is an empty one as well."""
    return [*(data.members[start:end].tolist() for start, end in pairwise(data.offsets)), []]


def count_with_pyfim(algorithm: str, transactions: list[list[int]], target: str, support: int) -> int:
    spectrum = getattr(fim, algorithm)(transactions, target=target[0], supp=-support, zmin=1, report="#")
    return int(sum(dict(spectrum).values()))


def time_limited(count_sets: Callable[[], int], time_limit: float) -> dict[str, Any]:
    """The number of sets and the best time of up to five runs, or why there are none."""

    def measure() -> None:
        times: list[float] = []
        try:
            while len(times) < 5 and sum(times) < min(1, time_limit / 2):
                started = time.perf_counter()
                sets = count_sets()
                times.append(time.perf_counter() - started)
                sender.send({"status": FINISHED, "sets": sets, "seconds": min(times)})
        except LimitError, MemoryError:
            sender.send({"status": "past the size limit"})

    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=measure, daemon=True)
    process.start()
    sender.close()
    result = None
    try:
        while receiver.poll(time_limit):
            result = receiver.recv()
    except EOFError:
        result = result or {"status": "failed"}
    process.kill()
    process.join()
    return result or {"status": "past the time limit"}


def measure_runtimes(
    originals: Sequence[Path], name: str, supports: list[int], time_limit: float
) -> pd.DataFrame:
    """On one thread. Once a miner is past a limit, its lower supports are not run."""
    title, derive = _DATASETS[name if originals else "simulated"]
    data = derive(*originals)

    def count_ours(algorithm: Any, support: int) -> int:
        return len(closed_itemsets(data, support, algorithm=algorithm, threads=1))

    miners = {("tapmine", algorithm): partial(count_ours, algorithm) for algorithm in OUR_ALGORITHMS}
    for algorithm in (*OUR_ALGORITHMS, "row-enumeration"):  # compile, or load, before any clock runs
        closed_itemsets([["a", "b"]] * 2, algorithm=algorithm)  # type: ignore[arg-type]
    if importlib.util.find_spec("fim"):
        transactions = as_transactions(data)
        miners |= {
            ("pyfim", each): partial(count_with_pyfim, each, transactions, "closed")
            for each in PYFIM_ALGORITHMS
        }

    rows = []
    for (program, algorithm), count in miners.items():
        result: dict[str, Any] = {"status": FINISHED}
        for support in sorted(supports, reverse=True):
            result = (
                time_limited(partial(count, support), time_limit)
                if result["status"] == FINISHED
                else {"status": "not run"}
            )
            rows.append(
                {
                    "data": title,
                    "program": program,
                    "algorithm": algorithm,
                    "min_support": support,
                    "time_limit": time_limit,
                }
                | result
            )
            print(program, algorithm, f"at support {support}:", result["status"], file=sys.stderr)
    return pd.DataFrame(rows).reindex(
        columns=["data", "program", "algorithm", "min_support", "time_limit", "status", "sets", "seconds"]
    )
