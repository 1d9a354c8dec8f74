import itertools
import math

import numpy as np
import pytest
from scipy.sparse import csr_array

from tapmine.prediction import constants
from tapmine.prediction.kernels import modules
from tapmine.prediction.kernels.neighbours import find_neighbours
from tapmine.prediction.ordering import canonical_order
from tapmine.prediction.sampling import Model, draw_chain
from tapmine.prediction.sightings import Sightings, View
from tapmine.runtime.arrays import rows_of


def partitions(items):
    if not items:
        yield []
        return
    for rest in partitions(items[1:]):
        yield [[items[0]], *rest]
        for index, part in enumerate(rest):
            yield [*rest[:index], [items[0], *part], *rest[index + 1 :]]


def likelihood_ratio(module, detectabilities, baits, clarity, chance, weights):
    """From the model's definition, over dense arrays of proteins × trials."""

    def at_level(level, trial):
        ratio = 1.0
        for protein, detectability in zip(module, detectabilities, strict=True):
            if protein != baits[trial]:
                missed, share, accident = (
                    math.exp(-level * detectability),
                    clarity[protein, trial],
                    chance[protein, trial],
                )
                ratio *= share * (1 - missed * (1 - accident)) / accident + (1 - share) * missed
        return ratio

    def over_trials(foreign):
        return math.prod(
            np.dot(
                weights[modules.OWN] if bait in module else foreign,
                [at_level(level, trial) for level in (*constants.LEVELS, 0)],
            )
            for trial, bait in enumerate(baits)
        )

    widespread = [*[modules.ITS_RATE / 3] * 3, 1 - modules.ITS_RATE]
    return (1 - modules.WIDESPREAD) * over_trials(
        weights[modules.FOREIGN]
    ) + modules.WIDESPREAD * over_trials(widespread)


@pytest.mark.parametrize("seed", range(4))
def test_the_sampler_equals_brute_force(seed, monkeypatch):
    random, count = np.random.default_rng(seed), 4
    baits = [0, 1, -1, 3, -1]
    is_bait = np.arange(count)[:, None] == baits
    clarity = np.where(is_bait, 1, random.choice([0, 0.5, 1], is_bait.shape))
    chance = np.where(is_bait, 1, random.uniform(0.1, 0.5, is_bait.shape))
    proteins, trials = np.nonzero(clarity)
    view, codes = View(clarity[clarity > 0], chance[clarity > 0]), np.arange(count)
    sightings = Sightings(
        len(baits), codes, codes, trials.astype(np.int32), proteins, is_bait[clarity > 0], view, view
    )
    model = Model.fitted(sightings)._replace(learns=False)

    together, total = np.zeros((count, count)), 0.0
    for partition in partitions(list(codes)):
        weight, labels = 1.0, np.empty(count)
        for module in partition:
            labels[module] = module[0]
            if len(module) > 1:
                choices = itertools.product(constants.DETECTABILITIES, repeat=len(module))
                ratios = [
                    likelihood_ratio(module, each, baits, clarity, chance, model.evidence.weights)
                    for each in choices
                ]
                weight *= math.exp(model.size_prior[len(module)]) * np.mean(ratios)
        together, total = together + weight * (labels[:, None] == labels), total + weight

    monkeypatch.setattr(constants, "DRAWS", 6000)
    others = np.array([np.delete(codes, protein) for protein in codes], np.int32)
    draws, expected = (
        draw_chain(model, len(baits), others, [seed]),
        np.take_along_axis(together / total, others, 1),
    )
    assert draws.together == pytest.approx(expected, abs=0.03)
    assert (draws.modules[:, :, None] == draws.modules[:, others]).mean(axis=0) == pytest.approx(
        expected, abs=0.04
    )


@pytest.mark.parametrize("seed", range(30))
def test_neighbours_equal_brute_force(seed):
    random = np.random.default_rng(seed)
    count, kept = random.integers(2, 20), random.integers(1, 5)
    profiles = random.choice([0, 0, 0.25, 0.5], (count, 6))
    neighbours, cosines = np.full((count, kept + 1), -1, np.int32), np.zeros((count, kept + 1))
    scratch = np.zeros(count), np.empty(count + 1, np.int32)
    find_neighbours(
        rows_of(csr_array(profiles)), rows_of(csr_array(profiles.T)), 0, count, *scratch, neighbours, cosines
    )
    for protein, products in enumerate(profiles @ profiles.T * (1 - np.eye(count))):
        cut = np.sort(np.append(products, np.zeros(kept)))[-kept - 1]
        listed = neighbours[protein][neighbours[protein] >= 0]
        assert set(listed) == set(np.flatnonzero(products > cut))
        assert cosines[protein, : len(listed)].tolist() == sorted(products[listed], reverse=True)


@pytest.mark.parametrize("seed", range(30))
def test_the_canonical_order_of_a_shuffle_equals_brute_force_relabelling(seed):
    random = np.random.default_rng(seed)
    block = random.choice([0, 1, 2], (random.integers(1, 5), random.integers(1, 5)))
    table = np.kron(np.eye(3, dtype=int), block)  # alike parts, which refinement alone cannot order

    def ordered(marks):
        ordering = canonical_order(*np.nonzero(marks), marks[marks > 0].astype(np.uint64), marks.shape)
        return marks[ordering.trials][:, ordering.proteins].tolist()

    assert ordered(random.permutation(random.permutation(table), axis=1)) == ordered(table)
