"""The chapter's two experiments on a block of ones under noise."""

import itertools
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd

from tapmine.data.purifications import Purifications
from tapmine.miners.probabilistic.itemsets import probabilistic_itemsets
from tapmine.papers.thesis.chance import square_bound
from tapmine.papers.thesis.squares import largest_square
from tapmine.runtime.arrays import Array
from tapmine.runtime.progress import progress
from tapmine.runtime.timing import timed


def noisy_block(size: int, decoys: int, noise: float, seed: list[int]) -> tuple[Array, Array]:
    """A square of ones and some columns of zeros, shuffled, each cell flipped by chance; and the true columns."""
    random = np.random.default_rng([*seed, size, decoys])
    is_true = random.permutation(size + decoys) < size
    return is_true ^ (random.random((size, size + decoys)) < noise), is_true


def _run_trials(
    trial: Callable[..., dict[str, Any]], cases: Iterable[tuple[Any, ...]], threads: int
) -> pd.DataFrame:
    cases, rows = list(cases), []
    with progress("simulating", len(cases), "trial") as bar, ThreadPoolExecutor(threads) as pool:
        for row in pool.map(lambda case: trial(*case), cases):
            rows.append({"data": "simulated", **row})
            bar.update()
    return pd.DataFrame(rows)


def fragmentation(
    sizes: list[int], noises: list[float], repeats: int, seed: int, threads: int = 1
) -> pd.DataFrame:
    """Figure 4.4: the largest square that an exact miner could still find."""

    def trial(noise: float, size: int, repeat: int) -> dict[str, Any]:
        side, proven = largest_square(noisy_block(size, 0, noise, [seed, repeat])[0])
        return {
            "noise": noise,
            "size": size,
            "repeat": repeat,
            "side": side,
            "proven": proven,
            "bound": square_bound(size, noise),
        }

    return _run_trials(trial, itertools.product(noises, sizes, range(repeats)), threads)


def recovery(
    sizes: list[int],
    decoy_sizes: list[int],
    noise: float,
    candidates: list[int],
    repeats: int,
    seed: int,
    threads: int = 1,
) -> pd.DataFrame:
    """Figure 4.5: the greedy probabilistic miner's largest set, without decoy columns and with as many as true ones."""

    def trial(shape: tuple[int, int], kept: int, repeat: int) -> dict[str, Any]:
        size, decoys = shape
        table, is_true = noisy_block(size, decoys, noise, [seed, repeat])
        data = Purifications.from_lists(map(np.flatnonzero, table), baits=False)
        rates = {"false_negative": noise, "false_positive": 0.0}
        sets, seconds = timed(
            probabilistic_itemsets, data, candidates=kept, min_size=1, max_size=size, threads=1, **rates
        )
        largest = next(iter(sets.of_size(sets.sizes.max(initial=0))), ())
        return {
            "noise": noise,
            "size": size,
            "decoys": decoys,
            "candidates": kept,
            "repeat": repeat,
            "recovered_size": len(largest),
            "true_share": sum(is_true[int(name)] for name in largest) / size,
            # For comparison, the columns with most ones.
            "true_share_by_count": is_true[np.argsort(-table.sum(axis=0), kind="stable")[:size]].mean(),
            "seconds": seconds,
        }

    shapes = [(size, 0) for size in sizes] + [(size, size) for size in decoy_sizes]
    return _run_trials(trial, itertools.product(shapes, candidates, range(repeats)), threads)
