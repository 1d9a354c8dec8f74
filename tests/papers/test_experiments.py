import pytest

import tapmine
from tapmine.papers.thesis import squares
from tapmine.papers.thesis.chance import log10_chance, square_bound
from tapmine.papers.thesis.experiments import example_matrix
from tapmine.papers.thesis.noisy_blocks import noisy_block, recovery
from tapmine.pipeline.jobs.thesis import run_experiment
from tests import naive
from tests.helpers import as_dict, rows_of


def test_the_worked_example_of_the_chance_formula():
    assert log10_chance(500, 2000, 0.15, 0.2, 0.2, 5) == pytest.approx(-214.89, abs=0.005)


def test_proposition_1():
    assert square_bound(256, 0.5) == pytest.approx(2 * 8 - 2 * 3)


def test_figure_4_3():
    grid = example_matrix(0.2, 0.3).pivot(index="bait", columns="protein", values="probability")
    assert grid.loc["a"].tolist() == [1, 0.7, 0.7, 0.2, 0.7]
    assert grid.loc["d"].tolist() == [0.7, 0.2, 0.7, 1, 0.2]


def test_largest_square_equals_brute_force():
    for seed in range(60):
        table, _ = noisy_block(1 + seed % 13, 0, (0.05, 0.3, 0.6, 0.95)[seed % 4], [seed])
        assert squares.largest_square(table) == (naive.largest_square(table), True), seed


def test_a_square_that_is_not_proven_says_so():
    side, proven = squares.largest_square(noisy_block(150, 0, 0.1, [0])[0])
    assert (side > 25, proven) == (True, False)


def test_recovery_is_seeded_and_decoys_can_make_it_fail():
    first, again = (
        recovery([20], [30], 0.3, [5], 2, seed=1, threads=2).drop(columns="seconds") for _ in range(2)
    )
    assert first.equals(again)
    assert first["true_share"].tolist()[:2] == [1, 1]
    assert (first["true_share"][2:] < 1).all()


@pytest.mark.parametrize(
    ("number", "settings"),
    [
        (
            "4_2",
            {"rows": 50, "columns": 20, "density": 0.1, "support": 0.2, "errors": [0.2], "largest_size": 3},
        ),
        ("4_3", {"false_negative": 0.2, "false_positive": 0.3}),
        ("4_4", {"sizes": [5, 10], "noises": [0.3], "repeats": 2, "seed": 0}),
        (
            "4_5",
            {
                "sizes": [5, 10],
                "decoy_sizes": [5],
                "noise": 0.3,
                "candidates": [2, 5],
                "repeats": 2,
                "seed": 0,
            },
        ),
    ],
)
def test_each_figure_comes_with_its_table(tmp_path, number, settings):
    run_experiment([tmp_path / f"figure.{kind}" for kind in ("png", "pdf", "tsv")], number, settings, 1)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["figure.pdf", "figure.png", "figure.tsv"]


def test_clustering_takes_each_clusters_majority():
    sets = tapmine.cluster_purifications(rows_of("A,B,C / B,A,C,X / C,A / D,E / E,D / F"))
    assert as_dict(sets) == {frozenset("ABC"): 3, frozenset("DE"): 2}
