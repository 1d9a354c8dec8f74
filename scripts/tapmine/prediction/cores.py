"""The disjoint cores of complexes: the groups of proteins that are tied to each other, and to little else."""

from typing import Any

import numpy as np
from scipy.sparse import coo_array, triu
from scipy.sparse.csgraph import connected_components

from tapmine.prediction.posterior import Posterior
from tapmine.runtime.arrays import Array, incidence, owners_of

_FAINTEST_TIE, _WEAKEST_LINK = 0.01, 0.08


def ties_of(sharpened: Posterior) -> Any:
    """Proteins × proteins, sparse and symmetric.

    A tie is the probability of sharing a module, times the pair's cosine as a share of the best that either has.
    """
    pairs, best = triu(sharpened.cosines, 1).tocoo(), sharpened.cosines.max(axis=1).toarray()
    ties = sharpened.together(*pairs.coords) * pairs.data / np.maximum(best[pairs.row], best[pairs.col])
    pairs.data = np.round(ties * (ties > _FAINTEST_TIE) * 2**16) / 2**16  # so that sums are exact
    return (pairs + pairs.T).tocsr()


def cores_of(ties: Any, least_merit: float) -> Any:
    """Cores × proteins, sparse: the nodes of the average-linkage tree that give their members the most merit.

    A node's merit is its mean tie, times the share of its members' ties that stay within it. That is
    about the overlap to be expected with the true complex. Sums of the ties must be exact.
    """
    count = ties.shape[0]
    clusters, cores = np.arange(count), np.arange(count)  # by protein
    gains, sizes, next_core = np.zeros(count), np.ones(count), count  # by cluster
    while len(parents := _join_nearest(ties, sizes)) and parents.max() + 1 < len(sizes):
        joining = incidence(np.arange(len(sizes) + 1), parents, parents.max() + 1)
        ties, clusters = (joining.T @ ties @ joining).tocsr(), parents[clusters]
        sizes, gains, within = np.bincount(parents, sizes), np.bincount(parents, gains), ties.diagonal()
        merits = within**2 / np.maximum(sizes * (sizes - 1) * ties.sum(axis=1), 1e-9)
        whole = np.round(sizes * (merits - least_merit) * 2**20) / 2**20
        cores = np.where((whole > gains)[clusters], next_core + clusters, cores)
        gains, next_core = np.maximum(whole, gains), next_core + len(sizes)
    members = np.flatnonzero(np.bincount(cores)[cores] > 1)
    labels, owners = np.unique(cores[members], return_inverse=True)
    return coo_array((np.ones(len(members)), (owners, members)), (len(labels), count)).tocsr()


def _join_nearest(ties: Any, sizes: Array) -> Array:
    """Each cluster's parent. Those that are each other's nearest join, and all at once if several are as near."""
    first, second = owners_of(ties.indptr), ties.indices
    links, nearest = (first != second) * ties.data / (sizes[first] * sizes[second]), np.zeros(len(sizes))
    np.maximum.at(nearest, first, links)
    joins = (links == nearest[first]) & (links == nearest[second]) & (links > _WEAKEST_LINK)
    graph = coo_array((links[joins], (first[joins], second[joins])), ties.shape)
    return connected_components(graph, directed=False)[1]
