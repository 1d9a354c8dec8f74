"""How far a set's expectation under D̂ exceeds what background alone would give it."""

from dataclasses import replace

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.error_model.background import background_of
from tapmine.error_model.matrix import ProbabilityMatrix


def ranked_by_excess(sets: Itemsets, matrix: ProbabilityMatrix) -> Itemsets:
    """Under the background each prey turns up independently, and then has its mean value in D̂."""
    data, preys = matrix.data, ~matrix.data.is_bait
    row_classes, protein_classes, chances = background_of(data)
    totals, counts = (
        np.bincount(data.members, weights, len(data.proteins)) for weights in (matrix.observed * preys, preys)
    )
    gains = totals / np.maximum(counts, 1) - matrix.unobserved
    members, by_chance = sets.matrix(), np.zeros(len(sets))
    for runs, row in zip(np.bincount(row_classes), chances, strict=True):
        values = matrix.unobserved + row[protein_classes] * gains
        by_chance += runs * np.exp(members @ np.log(np.maximum(values, 1e-300)))
    excess = sets.columns["expectation"] - by_chance
    return replace(sets, columns={**sets.columns, "excess": excess}, ranked_by="excess")
