"""False-discovery rates, from the cores that the same search finds in shuffled data."""

from collections.abc import Sequence

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.runtime.arrays import Array

_SURE = 0.1


def false_discovery_rates(cores: Itemsets, decoys: Sequence[Itemsets]) -> Array:
    """For each core, best first: the least FDR of a list that holds it.

    A shuffle turns true observations into noise too, so counting all decoys overstates the rate. A second
    pass leaves out those that could not have arisen, since half their members are in better, sure cores.
    """
    scores, pooled = cores.columns["score"], Itemsets.concatenate(decoys)
    sure = cores.take(_rates(scores, pooled.columns["score"], len(decoys)) <= _SURE)
    claims = np.zeros(len(cores.proteins))
    np.maximum.at(claims, sure.members, np.repeat(sure.columns["score"], sure.sizes))
    claimed = claims[pooled.members] > np.repeat(pooled.columns["score"], pooled.sizes)
    possible = 2 * np.add.reduceat(claimed.astype(int), pooled.offsets[:-1]) < pooled.sizes
    return _rates(scores, pooled.columns["score"][possible], len(decoys))


def _rates(scores: Array, decoy_scores: Array, shuffles: int) -> Array:
    false = len(decoy_scores) - np.searchsorted(np.sort(decoy_scores), scores * (1 - 1e-9))
    rates = np.minimum(1, false / shuffles / np.arange(1, len(scores) + 1))
    return np.minimum.accumulate(rates[::-1])[::-1]
