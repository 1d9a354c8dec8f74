"""Benchmarks, each run as `python -m tests.benchmarks.NAME`. They fetch the public data that they need."""

import time
from pathlib import Path

import pandas as pd

import tapmine
from tapmine.formats.catalogue import catalogue, fetch


def public_file(name):
    target = Path("results/public", catalogue()[name].path)
    fetch(catalogue()[name], target)
    return target


def public_screen(name):
    return tapmine.read_purifications(public_file(name))


def best_time(function, *arguments, repeats=5, **settings):
    """The result, and the best of several times."""
    times = []
    while len(times) < 2 or (len(times) < repeats and sum(times[1:]) < 3):
        started = time.perf_counter()
        result = function(*arguments, **settings)
        times.append(time.perf_counter() - started)
    return result, min(times)


def print_table(rows, digits=3):
    print(
        pd.DataFrame(rows).to_markdown(index=False, floatfmt=f".{digits}f", intfmt=","),
        end="\n\n",
        flush=True,
    )
