import os
import subprocess
import sys

import numpy as np


def rows_of(text):
    """`P,Q / R` as two rows."""
    return [row.strip().split(",") for row in text.split("/")]


def random_rows(seed, rows=None, items=None, density=None):
    """A small table with the awkward cases: equal rows, equal columns and empty rows."""
    random = np.random.default_rng(seed)
    rows = rows or int(random.choice([1, 3, 6, 12, 30, 70, 150]))
    items = items or int(random.integers(1, 9))
    table = random.random((rows, items)) < (density or random.uniform(0.08, 0.85))
    table[:, random.integers(items)] = table[:, random.integers(items)]
    table[random.integers(rows)] = table[random.integers(rows)]
    return [[f"P{item}" for item in random.permutation(np.flatnonzero(row))] for row in table]


def as_dict(sets, column="support"):
    frame = sets.to_frame()
    found = dict(zip((frozenset(label.split(";")) for label in frame["members"]), frame[column], strict=True))
    assert len(found) == len(sets), "a set is listed twice"
    return found


def as_rows(data):
    """Each purification as its bait and its set of proteins."""
    groups = data.to_frame().groupby("purification", sort=False)
    return [(group["bait"].iloc[0], set(group["protein"])) for _, group in groups]


def run_tapmine(*arguments, environment=None, **options):
    command = [sys.executable, "-m", "tapmine", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, env=os.environ | (environment or {}), **options
    )
