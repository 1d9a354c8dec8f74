"""Each kernel of the predictor against a dense twin."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage, to_tree
from scipy.spatial.distance import squareform

import tapmine
from tapmine.error_model.background import fit_background
from tapmine.prediction.affinity import pair_inputs
from tapmine.prediction.constants import Constants
from tapmine.prediction.cores import tree_nodes
from tapmine.prediction.kernels import pairs
from tapmine.prediction.kernels.ties import Graph, take_disjoint, tie_to_sets
from tapmine.prediction.trials import trials_of
from tapmine.runtime.arrays import offsets_of


def small_trials(seed):
    data = tapmine.simulate_screen(protein_count=120, purification_count=60, depth=1 + 15 * seed, seed=seed)[
        0
    ]
    return trials_of(data)


def random_graph(seed, count=14):
    random = np.random.default_rng(seed)
    values = np.triu(random.random((3, count, count)) * (random.random((count, count)) < 0.25), 1)
    values = (values + values.transpose(0, 2, 1)).transpose(1, 2, 0)
    firsts, seconds = np.nonzero(values[..., 0])
    offsets = offsets_of(np.bincount(firsts, minlength=count))
    return Graph(offsets, seconds.astype(np.int32), values[firsts, seconds], np.ones(count)), values


@pytest.mark.parametrize("seed", range(4))
def test_pair_scores(seed):
    trials = small_trials(seed)
    cells, model = pair_inputs(trials, Constants(least_evidence=-3.0 * (seed % 2)))
    width = len(trials.codes)
    dense = np.zeros((4, len(trials.baits), width))
    dense[:, cells.rows, cells.proteins] = cells.values.T
    baits = np.eye(width)[trials.baits]
    cosine, together = (dense[column].T @ dense[column] for column in (pairs.PROFILE, pairs.PREY))
    found, hits = (baits.T @ dense[column] + dense[column].T @ baits for column in (pairs.FOUND, pairs.HIT))
    expected = model.expected_together[np.ix_(model.classes, model.classes)]
    together = np.maximum(together, expected)
    evidence = found - model.least_evidence
    evidence += model.prey_weight * (together * np.log(together / expected) - together + expected)
    strength = (
        (cosine > pairs.LEAST_COSINE) * cosine * evidence.clip(0) / (1 + evidence.clip(0) / model.saturation)
    )
    np.fill_diagonal(strength, 0)

    neighbours = np.full((width, pairs.NEIGHBOURS + 1), -1, np.int32)
    pairs.score_pairs(cells, model, neighbours, scores := np.zeros((*neighbours.shape, 3)))
    for protein, (row, kept) in enumerate(zip(strength.round(10), neighbours >= 0, strict=True)):
        others = neighbours[protein, kept]
        assert set(others) == set(
            np.flatnonzero(row > np.sort(np.append(row, [0] * 50))[-1 - pairs.NEIGHBOURS])
        )
        assert (
            pytest.approx(np.array([strength, evidence, hits])[:, protein, others]) == scores[protein, kept].T
        )


def test_linkage_equals_scipy():
    for seed in range(50):
        graph, values = random_graph(seed)
        nodes = tree_nodes(graph, np.arange(len(values)))
        _, tree = to_tree(linkage(squareform(2 - values[..., 0], checks=False), "average"), rd=True)
        expected = {frozenset(node.pre_order()): 2 - node.dist for node in tree if 0 < node.dist < 2 - 1e-9}
        members = map(frozenset, np.split(nodes.members, nodes.offsets[1:-1]))
        assert dict(zip(members, nodes.columns["birth"], strict=True)) == pytest.approx(expected)


def test_ties_and_the_disjoint_choice():
    for seed in range(30):
        graph, values = random_graph(seed)
        random = np.random.default_rng(seed)
        sets = [random.permutation(len(values))[: random.integers(2, 5)] for _ in range(6)]
        offsets, members = offsets_of(np.array(list(map(len, sets)))), np.concatenate(sets).astype(np.int32)
        ties = tie_to_sets(graph, offsets, members, 0.5, 99)
        take_disjoint(
            offsets, members, np.arange(6), np.zeros(len(values), bool), chosen := np.zeros(6, bool)
        )
        for index, own in enumerate(sets):
            sums = values[own].sum(axis=0)
            assert ties.inner[offsets[index] : offsets[index + 1]] == pytest.approx(sums[own])
            assert ties.total[index] == pytest.approx(sums[:, 0].sum())
            least, sums[own] = 0.5 * sums[own, 0].sum() / (len(own) - 1), 0
            assert ties.strongest[index] == pytest.approx(sums[:, 0].max())
            listed = ties.outsiders[ties.sets == index]
            assert set(listed) == set(np.flatnonzero(sums[:, 0] > least))
            assert ties.outer[ties.sets == index] == pytest.approx(sums[listed])
            assert chosen[index] == all(
                set(own).isdisjoint(sets[other]) for other in np.flatnonzero(chosen[:index])
            )


@pytest.mark.parametrize("seed", range(3))
def test_a_shuffle_keeps_all_sums(seed):
    trials = small_trials(seed)
    mixed = trials.shuffled(seed)
    assert sorted(zip(mixed.preys, mixed.shares, strict=True)) == sorted(
        zip(trials.preys, trials.shares, strict=True)
    )
    before, after = (set(zip(each.owners, each.preys, strict=True)) for each in (trials, mixed))
    assert len(after) == len(before) > 1.5 * len(after & before)
    assert not after & set(enumerate(trials.baits))


def test_the_background_has_the_given_sums():
    cells = np.random.default_rng(0).random((200, 300)) < np.outer(
        np.linspace(0.2, 1, 200), np.geomspace(0.9, 0.01, 300)
    )
    background = fit_background(cells.sum(axis=1), cells.sum(axis=0), pseudocount=0.01)
    chances = background.at(*np.indices(cells.shape))
    assert chances.sum(axis=0) == pytest.approx(cells.sum(axis=0), rel=0.13, abs=0.1)
    assert chances.sum(axis=1) == pytest.approx(cells.sum(axis=1), rel=0.13)
