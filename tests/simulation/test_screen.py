import numpy as np
import pytest

import tapmine
from tests.helpers import as_rows


def test_the_seed_decides_everything():
    first, again, other = (
        tapmine.simulate_screen(protein_count=200, purification_count=100, seed=s) for s in (1, 1, 2)
    )
    assert as_rows(first.purifications) == as_rows(again.purifications) != as_rows(other.purifications)


def test_without_noise_a_run_is_its_baits_complexes():
    screen = tapmine.simulate_screen(protein_count=200, purification_count=150, depth=0, miss_rate=0)
    complexes = list(screen.complexes)
    for bait, proteins in as_rows(screen.purifications):
        assert proteins == {bait}.union(*(members for members in complexes if bait in members))


def test_default_screen_has_every_feature():
    data, complexes, false_negative, false_positive = tapmine.simulate_screen()
    assert (len(data), len(data.bait_names)) == (2200, 2024)
    assert false_negative == pytest.approx(0.35, abs=0.02)
    assert 0.5 < false_positive < 0.8
    assert data.frequencies.max() > 500
    assert np.count_nonzero(np.bincount(complexes.members) == 2) == 84


@pytest.mark.parametrize("quantity", ["count", "intensity"])
def test_quantities_replicates_and_controls(quantity):
    data = tapmine.simulate_screen(
        quantity=quantity,
        protein_count=300,
        purification_count=10,
        runs_per_bait=3,
        control_count=4,
        depth=200,
        repeats=0,
    ).purifications
    assert (len(data), len(data.bait_names), len(data.controls)) == (30, 10, 4)
    assert list(data.measures) == list(data.controls.measures) == [quantity]
    values = data.measures[quantity]
    assert np.median(values[data.is_bait]) > 10 * np.median(values[~data.is_bait])
