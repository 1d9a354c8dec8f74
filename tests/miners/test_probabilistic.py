import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import tapmine
from tapmine.runtime.arrays import owners_of
from tests import naive
from tests.helpers import as_dict, random_rows

RATES = [(0.2, 0.3), (0.0, 0.0), (0.5, 0.75), (0.3, 0.0), (0.0, 0.4)]


def floats(expected):
    return {own: float(value) for own, value in expected.items()}


@pytest.mark.parametrize("algorithm", ["queue", "greedy", "exhaustive"])
def test_equals_brute_force(algorithm):
    for seed in range(60):
        rows, (nu, phi), candidates = random_rows(seed, 3 + seed % 30, 8), RATES[seed % 5], 1 + seed % 7
        found = tapmine.probabilistic_itemsets(
            rows,
            false_negative=nu,
            false_positive=phi,
            candidates=candidates,
            min_size=1,
            max_size=6,
            algorithm=algorithm,
        )
        expected = naive.probabilistic(rows, nu, phi, None if algorithm == "exhaustive" else candidates, 6)
        assert as_dict(found, "expectation") == floats(expected), seed


def test_a_value_for_each_cell():
    rows = random_rows(3, 20, 9, 0.4)
    data = tapmine.Purifications.from_lists(rows)
    confidence = np.random.default_rng(0).integers(0, 101, len(data.members)) / 100
    values = dict(
        zip(zip(owners_of(data.offsets), data.proteins[data.members], strict=True), confidence, strict=True)
    )
    found = tapmine.probabilistic_itemsets(
        replace(data, measures={"confidence": confidence}), candidates=6, min_size=1, max_size=7
    )
    assert as_dict(found, "expectation") == floats(naive.probabilistic(rows, 0.2, 0.3, 6, 7, values))


def test_threads_rows_and_algorithm_change_nothing():
    data = tapmine.simulate_screen(protein_count=400, purification_count=300).purifications
    first = tapmine.probabilistic_itemsets(data, candidates=400, threads=1).to_frame()
    shuffled = data.take(np.random.default_rng(0).permutation(len(data)))
    for algorithm in ("queue", "greedy"):
        again = tapmine.probabilistic_itemsets(shuffled, candidates=400, threads=3, algorithm=algorithm)
        pd.testing.assert_frame_equal(again.to_frame(), first, check_exact=True)


def test_size_500_does_not_underflow(tmp_path):
    rows = [[f"P{index}"] for index in range(500)] * 2
    sets = tapmine.probabilistic_itemsets(rows, candidates=2, min_size=500, max_size=500)
    assert sets.columns["log10_expectation"] == pytest.approx([3 + 499 * math.log10(0.2)], abs=1e-9)
    tapmine.write_sets(sets, tmp_path / "sets.tsv")
    assert (tmp_path / "sets.tsv").read_text().split()[-1] == "1.636695304e-346"  # 1000 × 2^499 / 10^499


def test_exhaustive_refuses_what_it_cannot_list():
    with pytest.raises(tapmine.LimitError, match="max_size"):
        tapmine.probabilistic_itemsets([[f"P{index}" for index in range(60)]] * 2, algorithm="exhaustive")


def test_check_values(screen):
    by_size = dict(list(tapmine.probabilistic_itemsets(screen("gav02")).to_frame().groupby("size")))
    assert by_size[3].iloc[0][["members", "expectation"]].tolist() == ["YKR002W;YLR115W;YLR277C", 9.476]
    assert by_size[2]["members"][:3].tolist() == ["YKR002W;YLR115W", "YKR002W;YLR277C", "YLR115W;YLR277C"]
    assert by_size[2]["expectation"][:3].tolist() == [29.67] * 3
    assert by_size[5]["expectation"].iloc[0] == pytest.approx(2.33365, abs=5e-6)
