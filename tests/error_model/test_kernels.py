import math

import numpy as np
import pytest
from scipy.sparse import csr_array

from tapmine.error_model.kernels.references import sum_over_references
from tapmine.error_model.kernels.witnesses import hear_witnesses
from tapmine.runtime.arrays import Rows, rows_of


def random_cells(seed):
    """Which cells there are, their values with some zeros among them, and weights between the trials."""
    random = np.random.default_rng(seed)
    trials, proteins = random.integers(1, 8, 2)
    held = random.random((trials, proteins)) < 0.6
    values = random.random(held.shape) * held * (random.random(held.shape) < 0.8)
    weights = random.random((trials, trials)) * (random.random((trials, trials)) < 0.5)
    return held, values, weights, Rows(*rows_of(csr_array(held))[:2], values[held])


@pytest.mark.parametrize("seed", range(30))
def test_sums_over_references_equal_brute_force(seed):
    held, values, weights, cells = random_cells(seed)
    sums = np.empty((held.sum(), 3))
    sum_over_references(cells, rows_of(csr_array(weights)), np.zeros((held.shape[1], 3)), sums)
    assert np.allclose(sums.T, [(weights @ each)[held] for each in (values > 0, values, values**2)])


@pytest.mark.parametrize("seed", range(30))
def test_testimony_equals_brute_force(seed):
    held, chances, weights, cells = random_cells(seed)
    sums, rate = np.empty((held.sum(), 3)), 0.6
    hear_witnesses(cells, rows_of(csr_array(weights)), rate, np.zeros((held.shape[1], 3)), sums)
    for (trial, protein), found in zip(np.argwhere(held), sums, strict=True):
        ratio, finders, asked = 1.0, 0.0, 0.0
        for witness, weight in enumerate(weights[trial]):
            chance = chances[witness, protein]
            if chance:
                ratio *= 1 - weight + weight * (rate + (1 - rate) * chance) / chance
            elif not held[witness, protein]:
                ratio *= 1 - weight + weight * (1 - rate)
            finders += weight * (chance > 0)
            asked += weight * (chance > 0 or not held[witness, protein])
        assert found == pytest.approx([math.log(ratio), finders, asked])
