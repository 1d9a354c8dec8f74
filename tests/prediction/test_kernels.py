import itertools
import math

import numba
import numpy as np
import pytest
from scipy.sparse import csr_array

from tapmine.prediction import constants
from tapmine.prediction.cores import cores_of
from tapmine.prediction.kernels import modules
from tapmine.prediction.kernels.neighbours import find_neighbours
from tapmine.prediction.ordering import canonical_order
from tapmine.prediction.sampling import Model, draw_chain, new_scratch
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


def likelihood_ratio(module, detectabilities, baits, clarity, chance, evidence):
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

    weights, is_own = evidence.weights, np.isin(baits, module)
    on = np.array(
        [
            weights[modules.OWN if own else modules.FOREIGN, :3]
            @ [at_level(level, trial) for level in constants.LEVELS]
            for trial, own in enumerate(is_own)
        ]
    )

    def on_and_off(rate):
        return np.where(is_own, on, rate * on), np.where(is_own, weights[modules.OWN, 3], 1 - rate)

    by_rate = weights[modules.RATES] * [sum(on_and_off(rate)).prod() for rate in evidence.rates]
    ratio, terms = by_rate.sum(), on_and_off(np.average(evidence.rates, weights=by_rate))
    for protein in module:
        as_prey = clarity[protein] * np.not_equal(baits, protein)
        count, explained = as_prey.sum() + 0.5, (as_prey * (1 - chance[protein])) @ (terms[0] / sum(terms))
        if explained > 1 and count > 2:
            ratio *= math.gamma(count - explained) / math.gamma(count) * (count - 1) ** explained
    return ratio


def random_sightings(random, count, baits, chances):
    is_bait = np.arange(count)[:, None] == baits
    clarity = np.where(is_bait, 1, random.choice([0, 0.5, 1], is_bait.shape))
    chance = np.where(is_bait, 1, random.uniform(*chances, is_bait.shape))
    proteins, trials = np.nonzero(clarity)
    view, codes = View(clarity[clarity > 0], chance[clarity > 0], clarity[clarity > 0]), np.arange(count)
    cells = trials.astype(np.int32), proteins, is_bait[clarity > 0]
    return Sightings(len(baits), codes, codes, *cells, view, view), clarity, chance


@pytest.mark.parametrize("seed", range(20))
def test_the_likelihood_equals_brute_force(seed):
    random = np.random.default_rng(seed)
    count, baits = (
        random.integers(2, 7),
        random.permutation(np.append([0, 1], np.full(random.integers(18), -1))),
    )
    sightings, clarity, chance = random_sightings(random, count, baits, (0.001, 0.02))
    evidence, classes = Model.fitted(sightings).evidence, random.integers(3, size=count).astype(np.int8)
    module = np.arange(count, dtype=np.int32)
    found = weigh_module(evidence, new_scratch(len(baits)), module, classes)
    expected = likelihood_ratio(
        module, np.take(constants.DETECTABILITIES, classes), baits, clarity, chance, evidence
    )
    assert found == pytest.approx(math.log(expected))


def test_the_likelihood_of_many_sure_preys_does_not_overflow():
    codes, ones = np.arange(60, dtype=np.int32), np.ones(60)
    view = View(ones, 1e-9 * ones, 0 * ones)
    evidence = Model.fitted(Sightings(1, codes, codes, 0 * codes, codes, ones == 0, view, view)).evidence
    found = [weigh_module(evidence, new_scratch(1), codes[:size], ones.astype(np.int8)) for size in (59, 60)]
    assert found[1] - found[0] == pytest.approx(math.log(-math.expm1(-constants.LEVELS[-1]) * 1e9))


@numba.njit
def weigh_module(evidence, scratch, members, classes):
    return modules.log_likelihood(evidence, scratch, members, len(members), classes, False)


@pytest.mark.parametrize("seed", range(4))
def test_the_sampler_equals_brute_force(seed, monkeypatch):
    random, count = np.random.default_rng(seed), 4
    baits = [0, 1, -1, 3, -1]
    (sightings, clarity, chance), codes = random_sightings(random, count, baits, (0.1, 0.5)), np.arange(count)
    model = Model.fitted(sightings)._replace(pulls=None)

    together, total = np.zeros((count, count)), 0.0
    for partition in partitions(list(codes)):
        weight, labels = 1.0, np.empty(count)
        for module in partition:
            labels[module] = module[0]
            if len(module) > 1:
                choices = itertools.product(constants.DETECTABILITIES, repeat=len(module))
                ratios = [
                    likelihood_ratio(module, each, baits, clarity, chance, model.evidence) for each in choices
                ]
                weight *= math.exp(model.size_prior[len(module)]) * np.mean(ratios)
        together, total = together + weight * (labels[:, None] == labels), total + weight

    monkeypatch.setattr(constants, "DRAWS", 6000)
    monkeypatch.setattr(constants, "FULL_SWEEPS", range(0, 6000, 4))
    others = np.array([np.delete(codes, protein) for protein in codes], np.int32)
    draws, expected = (
        draw_chain(model, len(baits), others, [seed]),
        np.take_along_axis(together / total, others, 1),
    )
    assert draws.together == pytest.approx(expected, abs=0.03)
    assert (draws.modules[:, :, None] == draws.modules[:, others]).mean(axis=0) == pytest.approx(
        expected, abs=0.04
    )


def best_nodes(ties, least_merit):
    """One merger at a time. Each cluster carries the best nodes below it, and their gain."""
    clusters = {(protein,): (0, []) for protein in range(len(ties))}
    while len(clusters) > 1:
        link, first, second = max(
            (ties[np.ix_(a, b)].mean(), a, b) for a, b in itertools.combinations(clusters, 2)
        )
        if link <= 0.08:
            break
        node = first + second
        size, within = len(node), ties[np.ix_(node, node)].sum()
        merit = within / (size * (size - 1)) * within / ties[list(node)].sum()
        (gain, nodes), (other_gain, other_nodes) = clusters.pop(first), clusters.pop(second)
        clusters[node] = max(
            (gain + other_gain, nodes + other_nodes), (size * (merit - least_merit), [sorted(node)])
        )
    return sorted(node for _, nodes in clusters.values() for node in nodes)


@pytest.mark.parametrize("seed", range(30))
def test_cores_equal_brute_force(seed):
    random = np.random.default_rng(seed)
    groups = random.integers(4, size=random.integers(2, 18))
    ties = np.triu(random.random((len(groups),) * 2) ** np.where(groups[:, None] == groups, 1, 12), 1)
    ties = np.round((ties + ties.T) * 2**16) / 2**16
    found = cores_of(csr_array(ties), 0.2).toarray()
    assert sorted(np.flatnonzero(core).tolist() for core in found) == best_nodes(ties, 0.2)


def test_cores_favour_none_of_equal_proteins():
    star = np.zeros((4, 4))
    star[0, 1:] = star[1:, 0] = 1
    assert cores_of(csr_array(star), 0.2).toarray().tolist() == [[1, 1, 1, 1]]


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
