"""Scores over whole complexes."""

import math
from typing import Any

import numpy as np
from scipy.sparse import coo_array, eye_array, hstack
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from tapmine.data.itemsets import Itemsets
from tapmine.scoring.pairs import ratio

MATCHING_OVERLAP = 0.25
_SETS_AT_ONCE = 50_000


def complex_scores(sets: Itemsets, references: Itemsets) -> dict[str, float]:
    """Both are over the universe, without duplicates, and hold sets of two or more."""
    predicted, known = sets.matrix(), references.matrix()
    judged = int(np.count_nonzero(predicted @ (known.sum(axis=0) > 0).astype(np.int32) >= 2))
    best_for_reference = np.zeros(len(references))
    best_total, shared_total, matches = 0, 0, []
    for first in range(0, len(sets) or 1, _SETS_AT_ONCE):
        shared = (predicted[first : first + _SETS_AT_ONCE] @ known.T).tocoo()
        np.maximum.at(best_for_reference, shared.col, shared.data.astype(float))
        best_total += shared.max(axis=1).sum() if shared.nnz else 0
        shared_total += shared.data.sum()
        overlaps = overlap(shared.data, sets.sizes[shared.row + first], references.sizes[shared.col])
        matches.append(
            [array[overlaps > MATCHING_OVERLAP] for array in (overlaps, shared.col, shared.row + first)]
        )
    overlaps, matched, matching = map(np.concatenate, zip(*matches, strict=True))
    weight = _best_matching(coo_array((overlaps, (matched, matching)), shape=(len(references), len(sets))))
    sensitivity = ratio(best_for_reference.sum(), references.sizes.sum())
    return {
        "references": len(references),
        "judged": judged,
        "accuracy": math.sqrt(sensitivity * ratio(best_total, shared_total)),
        "fraction_matched": ratio(len(np.unique(matched)), len(references)),
        "mmr": ratio(weight, len(references)),
        "matching_f1": ratio(2 * weight, len(references) + judged),
    }


def overlap(shared: Any, first_size: Any, second_size: Any) -> Any:
    """ω. Two sets match if it is above MATCHING_OVERLAP."""
    return shared.astype(float) ** 2 / (first_size * second_size)


def _best_matching(overlaps: Any) -> float:
    """The total of the heaviest one-to-one matching."""
    if not overlaps.nnz:
        return 0.0
    # SciPy matches every row. So each gets a spare column of weight 1, and all weights rise by 1.
    overlaps.data += 1
    padded = hstack([overlaps, eye_array(overlaps.shape[0])], format="csr")
    rows, columns = min_weight_full_bipartite_matching(padded, maximize=True)
    return math.fsum(padded[rows, columns] - 1)
