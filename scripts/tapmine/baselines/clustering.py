"""Clusters of similar purifications: a stand-in for Krause et al., whose clusters could not be obtained."""

import numpy as np
lazy from scipy.cluster.hierarchy import fcluster, linkage
lazy from scipy.sparse import coo_array

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Data
from tapmine.error_model.matrix import ProbabilityMatrix, as_mined
from tapmine.errors import LimitError
from tapmine.settings import checked

MAX_PURIFICATIONS = 15_000  # the linkage holds all their distances


@checked
def cluster_purifications(
    data: Data | ProbabilityMatrix, *, min_similarity: float = 0.2, min_size: int = 2, fitted: bool = False
) -> Itemsets:
    """A baseline: purifications clustered by average linkage on their Jaccard similarity.

    A cluster's complex is the proteins that are in more than half of its purifications.
    """
    data = as_mined(data, fitted)
    if len(data) > MAX_PURIFICATIONS:
        raise LimitError(f"Clustering is limited to {MAX_PURIFICATIONS:,} purifications. Use predict.")
    matrix, clusters = data.matrix(), np.zeros(len(data), int)
    if len(data) > 1:
        distances = []
        for row in range(len(data) - 1):
            shared = (matrix @ matrix[[row]].toarray()[0])[row + 1 :]
            distances.append(1 - shared / np.maximum(data.sizes[row] + data.sizes[row + 1 :] - shared, 1))
        clusters = fcluster(linkage(np.concatenate(distances), "average"), 1 - min_similarity, "distance") - 1
    supports = np.bincount(clusters, minlength=1)
    grouping = coo_array(
        (np.ones(len(data), int), (clusters, np.arange(len(data)))), (len(supports), len(data))
    )
    votes = (grouping.tocsr() @ matrix).tocsr()
    votes.data = (2 * votes.data > np.repeat(supports, np.diff(votes.indptr))).astype(int)
    votes.eliminate_zeros()
    return Itemsets.from_matrix(data.proteins, votes, support=supports).of_size(min_size).distinct().sorted()
