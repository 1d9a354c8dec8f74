import shutil

import pytest

import tapmine
from tapmine.baselines.socio_affinity import socio_affinities
from tests import naive
from tests.helpers import random_rows, skip_unless


def test_scores_equal_gavins_formula():
    for seed in range(40):
        rows = [row for row in random_rows(seed, 4 + seed, 8, 0.4) if row]  # most baits have several runs
        data = tapmine.Purifications.from_lists(rows)
        found, codes = socio_affinities(data).toarray(), list(data.proteins).index
        expected = naive.socio_affinities(rows)
        assert {pair: found[tuple(map(codes, pair))] for pair in expected} == pytest.approx(expected), seed


def test_the_baseline_finds_clean_complexes():
    skip_unless(shutil.which("mcl"), "needs the program mcl")
    groups = {tuple(f"C{group}P{member}" for member in range(3)) for group in range(8)}
    assert (
        set(tapmine.socio_affinity_clusters([bait, *group] for group in groups for bait in group)) == groups
    )


def test_without_mcl_the_error_says_so(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(tapmine.InputError, match="needs the program mcl"):
        tapmine.socio_affinity_clusters([["A", "B"]])
