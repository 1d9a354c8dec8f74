import os
import subprocess
import sys

import numpy as np
import pytest

import tapmine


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
    rows = np.split(data.proteins[data.members], data.offsets[1:-1])
    return list(zip(data.run_baits, map(set, rows), strict=False))


def run_tapmine(*arguments, environment=None, **options):
    command = [sys.executable, "-m", "tapmine", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, env=os.environ | (environment or {}), **options
    )


def run_workflow(folder, *arguments, **options):
    """All that a successful run prints."""
    result = run_tapmine("run", "--directory", folder, *arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stderr + result.stdout


def with_path(folder):
    """An environment in which Python looks in this folder first."""
    return {"PYTHONPATH": os.pathsep.join(filter(None, (str(folder), os.environ.get("PYTHONPATH"))))}


def skip_unless(available, reason):
    """Where CI has every program and public file, it sets this variable so that no test is passed over."""
    if not available:
        (pytest.fail if os.environ.get("TAPMINE_TEST_EVERYTHING") else pytest.skip)(reason)


def result_files(folder):
    """The content of all that a workflow has left, but for logs and times."""
    files = {
        str(file.relative_to(folder)): file for file in (folder / "results").rglob("*") if file.is_file()
    }
    return {
        name: file.read_bytes()
        for name, file in files.items()
        if not name.startswith("results/logs") and file.name not in ("times.tsv", ".snakemake_timestamp")
    }


def shuffled(data, seed=0):
    """Preys swapped between runs, which keeps row and column sums. It shares no code with the predictor."""
    random = np.random.default_rng(seed)
    rows = [row - {bait} for bait, row in as_rows(data)]
    baits = data.proteins[data.baits]
    cells = [(run, prey) for run, row in enumerate(rows) for prey in sorted(row)]
    for first, second in random.integers(len(cells), size=(10 * len(cells), 2)).tolist():
        (run, prey), (other_run, other) = cells[first], cells[second]
        if (
            other not in rows[run]
            and prey not in rows[other_run]
            and other != baits[run]
            and prey != baits[other_run]
        ):
            rows[run] ^= {prey, other}
            rows[other_run] ^= {prey, other}
            cells[first], cells[second] = (run, other), (other_run, prey)
    return tapmine.Purifications.from_lists([bait, *row] for bait, row in zip(baits, rows, strict=True))


def shared_subunits_found(predicted, planted):
    """The share of the subunits of two complexes that are in the best match of each."""
    predicted, found = list(map(set, predicted)), {}
    for members in map(set, planted):
        overlap, best = max(
            (len(members & each) ** 2 / len(members) / len(each), index)
            for index, each in enumerate(predicted)
        )
        for protein in members:
            found.setdefault(protein, []).append(
                best if overlap > 0.25 and protein in predicted[best] else None
            )
    return np.mean([None not in each and len(set(each)) == 2 for each in found.values() if len(each) == 2])


CHAHP_SHEET = "run,bait,control\n" + "".join(
    f"{group}_IP0{first + number},{bait}\n"
    for group, first, bait in (("RBC_ctrl", 1, ",yes"), ("Adnp", 4, "Adnp,no"), ("Chd4BF", 7, "Chd4,no"))
    for number in range(3)
)


def disguised(table, seed=0):
    """A long table with its rows shuffled and its proteins renamed, and the way back to their names."""
    random = np.random.default_rng(seed)
    names = sorted({*table["protein"], *table["bait"]} - {""})
    masks = dict(zip(names, (f"X{number}" for number in random.permutation(len(names))), strict=True)) | {
        "": ""
    }
    table = table.assign(bait=table["bait"].map(masks), protein=table["protein"].map(masks))
    return table.iloc[random.permutation(len(table))], {mask: name for name, mask in masks.items()}
