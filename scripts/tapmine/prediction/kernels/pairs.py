"""Scores the pairs of proteins that share a trial, one protein at a time, and keeps each one's best."""

import math
from typing import NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step

NEIGHBOURS = 40
LEAST_COSINE = 0.04
# Columns of the cells, and of their sums for a pair.
PROFILE, PREY, FOUND, HIT = range(4)


class Cells(NamedTuple):
    """The trials' members by row, each row's bait first, and the same cells by protein."""

    offsets: Array
    proteins: Array
    rows: Array
    values: Array
    has_bait: Array  # by row
    column_offsets: Array
    by_protein: Array


class PairModel(NamedTuple):
    classes: Array
    expected_together: Array  # as preys, by the proteins' classes
    prey_weight: float
    least_evidence: float
    saturation: float


@step
def _sum_over_trials(cells: Cells, protein: int, sums: Array, partners: Array) -> int:
    """Add up the protein's products with every other, list those, and return their number."""
    count, values = 0, cells.values
    for position in range(cells.column_offsets[protein], cells.column_offsets[protein + 1]):
        own = cells.by_protein[position]
        row = cells.rows[own]
        first, last = cells.offsets[row], cells.offsets[row + 1]
        profile, prey = values[own, PROFILE], values[own, PREY]
        for cell in range(first, last):
            other = cells.proteins[cell]
            partners[count] = other
            count += sums[other, PROFILE] == 0
            sums[other, PROFILE] += profile * values[cell, PROFILE]
            sums[other, PREY] += prey * values[cell, PREY]
        if cells.has_bait[row]:
            for cell in range(first + 1, last) if own == first else range(own, own + 1):
                other = cells.proteins[cell if own == first else first]
                sums[other, FOUND] += values[cell, FOUND]
                sums[other, HIT] += values[cell, HIT]
    return count


@step
def _evidence(model: PairModel, protein: int, other: int, sums: Array) -> float:
    evidence = sums[other, FOUND] - model.least_evidence
    together = sums[other, PREY]
    expected = model.expected_together[model.classes[protein], model.classes[other]]
    if together > expected:  # the log-likelihood ratio of two Poisson rates
        evidence += model.prey_weight * (together * math.log(together / expected) - together + expected)
    return evidence


@kernel
def score_pairs(cells: Cells, model: PairModel, neighbours: Array, scores: Array) -> None:
    """Fill each protein's row with its best partners, and their strength, evidence and hits."""
    sums, partners = np.zeros((len(neighbours), 4)), np.empty(len(neighbours) + 1, np.int32)
    for protein in range(len(neighbours)):
        kept, left_out = 0, 0.0
        best = scores[protein]
        for index in range(_sum_over_trials(cells, protein, sums, partners)):
            other = partners[index]
            cosine = sums[other, PROFILE]
            if other != protein and cosine > LEAST_COSINE and cosine * model.saturation > left_out:
                evidence = _evidence(model, protein, other, sums)
                strength = cosine * evidence / (1 + evidence / model.saturation) if evidence > 0 else 0.0
                if strength > left_out:  # an insertion sort; the row has one spare place
                    place = kept
                    while place and best[place - 1, 0] < strength:
                        neighbours[protein, place] = neighbours[protein, place - 1]
                        for column in range(3):
                            best[place, column] = best[place - 1, column]
                        place -= 1
                    neighbours[protein, place] = other
                    best[place, 0], best[place, 1], best[place, 2] = strength, evidence, sums[other, HIT]
                    kept, left_out = min(kept + 1, NEIGHBOURS), best[NEIGHBOURS, 0]
            for column in range(4):
                sums[other, column] = 0
        for place in range(NEIGHBOURS + 1):  # partners that tie at the cut all go
            if best[place, 0] <= left_out:
                neighbours[protein, place] = -1
