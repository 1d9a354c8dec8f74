"""The chance of seeing a protein by accident: 1 - exp(-depth of the purification × stickiness of the protein)."""

from typing import NamedTuple

import numpy as np

from tapmine.data.purifications import Purifications
from tapmine.runtime.arrays import Array, owners_of

_CLASSES_PER_E_FOLD = 8
_ROUNDS = 15


class Background(NamedTuple):
    """Rows of like depth share a class, as do proteins of like stickiness, so the table stays small."""

    row_classes: Array
    protein_classes: Array
    chances: Array  # by row class and protein class

    def at(self, rows: Array, proteins: Array) -> Array:
        return self.chances[self.row_classes[rows], self.protein_classes[proteins]]


def fit_background(depths: Array, counts: Array, pseudocount: float = 1.0) -> Background:
    """Chances that add up to these counts of each protein, and over each row in proportion to its depth."""
    row_classes, row_numbers, row_totals = _classes(depths + 0.1)
    protein_classes, protein_numbers, protein_totals = _classes(
        np.minimum(counts + pseudocount, 0.98 * len(depths))
    )
    total = (protein_totals * protein_numbers).sum()
    row_totals *= total / (row_totals * row_numbers).sum()
    depth, stickiness = row_totals.copy(), protein_totals / total

    def chances() -> Array:
        return -np.expm1(-np.outer(depth, stickiness))

    for _ in range(_ROUNDS):
        stickiness *= protein_totals / (row_numbers[:, None] * chances()).sum(axis=0)
        depth *= row_totals / (protein_numbers * chances()).sum(axis=1)
    return Background(row_classes, protein_classes, chances())


def _classes(totals: Array) -> tuple[Array, Array, Array]:
    """Each one's class, and each class's size and mean."""
    grades = np.round(np.log(totals) * _CLASSES_PER_E_FOLD)
    _, classes, numbers = np.unique(grades, return_inverse=True, return_counts=True)
    return classes, numbers, np.bincount(classes, totals) / numbers


def background_shares(data: Purifications) -> Array:
    """For each protein, the share of its observations that counts towards its stickiness.

    That is all of them, unless controls lack the protein. Then it is the posterior mean under an exponential
    prior, so a few controls clear a frequent protein, and say little about a rare one.
    """
    if not data.controls:
        return np.ones(len(data.proteins))
    return np.minimum(
        1, (1 + data.control_frequencies) / (1 + len(data.controls) * data.frequencies / len(data))
    )


def background_of(data: Purifications) -> Background:
    """With a row for each run."""
    preys = ~data.is_bait
    depths = np.bincount(owners_of(data.offsets), preys, len(data))
    counts = np.bincount(data.members, preys, len(data.proteins))
    return fit_background(depths, counts * background_shares(data))
