import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import tapmine
from tests.helpers import as_dict, as_rows, random_rows, shared_subunits_found, shuffled


@pytest.fixture(scope="module")
def simulated():
    screen = tapmine.simulate_screen(seed=3)
    return screen, tapmine.predict_complexes(screen.purifications)


def rows_with_bait_first(data):
    return [[bait, *sorted(row)] for bait, row in as_rows(data)]


@pytest.mark.parametrize("baits", [True, False])
def test_clean_complexes_are_found_whole(baits):
    groups = [tuple(f"C{group}P{member}" for member in range(3 + group % 5)) for group in range(15)]
    rows = [[bait, *group] for group in groups for bait in group]
    frame = tapmine.predict_complexes(tapmine.Purifications.from_lists(rows, baits)).to_frame()
    assert set(frame["members"]) == set(map(";".join, groups))
    assert frame["support"].tolist() == frame["size"].tolist()
    assert frame["baits"].tolist() == (frame["size"] * baits).tolist()


def test_a_simulated_screen(simulated):
    screen, complexes = simulated
    model = tapmine.fit_error_model(screen.purifications, complexes)
    assert model.false_negative == pytest.approx(screen.false_negative, abs=0.05)
    assert model.false_positive == pytest.approx(screen.false_positive, abs=0.05)
    assert tapmine.score(complexes, screen.complexes, screen.purifications)["matching_f1"] > 0.7
    assert shared_subunits_found(complexes, screen.complexes.of_size(5)) > 0.5


def test_the_fdr_is_near_the_true_one(simulated):
    screen, complexes = simulated
    shared = complexes.matrix() @ screen.complexes.within(complexes.proteins).matrix().T
    false = shared.max(axis=1).toarray() < 2
    assert false[complexes.columns["fdr"] <= 0.1].mean() == pytest.approx(0.1, abs=0.07)
    assert complexes.to_frame()["fdr"].is_monotonic_increasing


def test_names_row_order_and_threads_do_not_matter(simulated):
    screen, complexes = simulated
    random = np.random.default_rng(0)
    names = dict(zip(complexes.proteins, random.permutation(complexes.proteins), strict=True))
    rows = [[names[name] for name in row] for row in rows_with_bait_first(screen.purifications)]
    again = tapmine.predict_complexes([rows[index] for index in random.permutation(len(rows))], threads=1)
    renamed = {frozenset(map(names.get, members)): fdr for members, fdr in as_dict(complexes, "fdr").items()}
    assert as_dict(again, "fdr") == renamed


def test_repeating_every_run_adds_no_evidence(simulated):
    screen, complexes = simulated
    doubled = tapmine.predict_complexes(2 * rows_with_bait_first(screen.purifications))
    assert as_dict(doubled, "score") == as_dict(complexes, "score")
    assert as_dict(doubled, "baits") == as_dict(complexes, "baits")


def test_confidence_weighs_observations(simulated):
    screen, complexes = simulated
    best, frame = next(iter(complexes)), screen.purifications.to_frame()
    doubted = frame.assign(confidence=np.where(frame["protein"].isin(best), 0.0, 1.0))
    assert all(len(set(best) & set(members)) < 2 for members in tapmine.predict_complexes(doubted))


def test_controls_clear_a_frequent_protein():
    data = tapmine.Purifications.from_lists([f"B{bait}", "HUB", "HSP", f"P{bait}"] for bait in range(20))
    controls = tapmine.Purifications.from_lists([["HSP"]] * 9, baits=False)
    stickiness = pd.Series(
        tapmine.fit_error_model(replace(data, controls=controls)).stickiness, data.proteins
    )
    assert stickiness["HUB"] < 0.2 < 0.9 < stickiness["HSP"]


def test_tiny_and_odd_screens_end_well():
    for seed in range(100):
        data = tapmine.Purifications.from_lists(random_rows(seed), baits=seed % 2)
        frame = tapmine.predict_complexes(data, max_fdr=1).to_frame()
        assert frame["members"].is_unique
        assert (frame["size"] >= 2).all()
        assert frame["score"].map(math.isfinite).all()


def test_the_fitted_matrix_doubts_sticky_proteins(simulated):
    screen, complexes = simulated
    data = screen.purifications
    model = tapmine.fit_error_model(data, complexes)
    values, counts = model.matrix.observed[~data.is_bait], data.frequencies[data.members[~data.is_bait]]
    assert values.mean() == pytest.approx(1 - model.false_positive)
    assert values[counts > 200].max() < np.median(values[counts < 10])

    def precision(matrix):
        sets = tapmine.probabilistic_itemsets(matrix, max_size=2, candidates=300).sorted()
        return tapmine.score(sets.take(np.arange(50)), screen.complexes, data)["pair_precision"]

    assert precision(data) < 0.5 < precision(model.matrix)


def test_excess_discounts_sticky_proteins():
    rows = [[f"B{bait}", "HSP1", "HSP2", *["X", "Y"] * (bait < 5)] for bait in range(40)]
    plain, excess = (
        tapmine.probabilistic_itemsets(rows, max_size=2, rank_by=by) for by in ("expectation", "excess")
    )
    assert (next(iter(plain)), next(iter(excess))) == (("HSP1", "HSP2"), ("X", "Y"))
    assert set(plain) == set(excess)


def test_gav06_and_its_shuffle(screen, public):
    complexes = tapmine.predict_complexes(screen("gav06"))
    scores = tapmine.score(complexes, public("references/CYC2008_complex.txt"), screen("gav06"))
    assert scores["matching_f1"] > 1.1 * 0.551  # MCL's, tuned on this reference
    assert len(tapmine.predict_complexes(shuffled(screen("gav06")))) < 0.05 * len(complexes)
