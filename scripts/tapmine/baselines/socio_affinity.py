"""The usual route, as a baseline: socio-affinity scores (Gavin et al. 2006), a threshold, then MCL."""

import shutil
import subprocess
from typing import Any

import numpy as np
lazy from scipy.sparse import triu

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Data, Purifications
from tapmine.error_model.matrix import ProbabilityMatrix, as_mined
from tapmine.errors import InputError, LimitError
from tapmine.settings import checked

MAX_PAIRS = 200_000_000  # of preys within a purification, summed; all their scores are held at once


def socio_affinities(data: Purifications) -> Any:
    """For each pair seen together, the log-odds of one retrieving the other and of both being preys.

    The upper triangle of a sparse matrix.
    """
    preys = data.matrix((~data.is_bait).astype(float))
    preys.eliminate_zeros()
    depths, shares = preys.sum(axis=1), preys.sum(axis=0) / max(preys.nnz, 1)
    if (pair_count := (depths * (depths - 1)).sum() / 2) > MAX_PAIRS:
        raise LimitError(f"Socio-affinity is limited to {MAX_PAIRS:,} pairs of preys. Set max_frequency.")
    baits = data.bait_matrix()
    spokes, together = (baits.T @ preys).tocoo(), triu(preys.T @ preys, 1)
    retrieved = baits.sum(axis=0) * (baits.T @ depths)
    spokes.data = np.log(spokes.data / (retrieved[spokes.row] * shares[spokes.col]))
    together.data = np.log(together.data / (shares[together.row] * shares[together.col] * pair_count))
    return triu(spokes + spokes.T + together, 1)


@checked
def socio_affinity_clusters(
    data: Data | ProbabilityMatrix,
    *,
    edges_per_protein: float = 1.0,
    inflation: float = 2.0,
    fitted: bool = False,
) -> Itemsets:
    """A baseline: the best socio-affinity scores, clustered by the program mcl, which must be installed."""
    if not (program := shutil.which("mcl")):
        raise InputError("This baseline needs the program mcl. On Debian or Ubuntu: apt install mcl.")
    data = as_mined(data, fitted)
    scores = socio_affinities(data)
    worse = len(scores.data) - max(1, round(edges_per_protein * len(data.proteins)))
    kept = (scores.data > 0) & (scores.data >= (np.partition(scores.data, worse)[worse] if worse > 0 else 0))
    edges = zip(scores.row[kept], scores.col[kept], scores.data[kept], strict=True)
    graph = "".join(f"{first}\t{second}\t{score:.6g}\n" for first, second, score in edges)
    command = [program, "-", "--abc", "-I", str(inflation), "-o", "-"]
    output = (
        subprocess.run(command, input=graph, capture_output=True, text=True, check=True).stdout
        if graph
        else ""
    )
    clusters = ([data.proteins[int(code)] for code in line.split()] for line in output.splitlines())
    return Itemsets.from_lists(clusters).of_size(2).sorted()
