import pytest

import tapmine
from tapmine.methods import METHODS


@pytest.fixture(scope="module")
def simulated():
    return tapmine.simulate_screen(
        quantity="count",
        protein_count=300,
        purification_count=30,
        runs_per_bait=2,
        control_count=4,
        depth=300,
    )


@pytest.mark.parametrize("method", [name for name in METHODS if name != "socio-affinity"])
def test_every_method_mines_the_fitted_matrix(simulated, method):
    mine, data = METHODS[method].function, simulated.purifications
    settings = (
        {"max_size": 2, "candidates": 50}
        if method == "probabilistic"
        else {"min_support": 4}
        if "tolerant" in method or method == "frequent"
        else {}
    )
    sets = mine(data, fitted=True, **settings)
    assert list(sets) == list(mine(tapmine.fit_error_model(data).matrix, **settings))
    assert tapmine.score(sets, simulated.complexes, data)["pair_precision"] > 0.7


def test_a_fitted_matrix_takes_no_rates(simulated):
    with pytest.raises(tapmine.InputError, match="has its error rates already"):
        tapmine.probabilistic_itemsets(simulated.purifications, fitted=True, false_negative=0.1)


def test_excess_discounts_sticky_proteins():
    rows = [[f"B{bait}", "HSP1", "HSP2", *(["X", "Y"] if bait < 5 else [])] for bait in range(40)]
    plain, excess = (
        tapmine.probabilistic_itemsets(rows, max_size=2, rank_by=by) for by in ("expectation", "excess")
    )
    assert (next(iter(plain)), next(iter(excess))) == (("HSP1", "HSP2"), ("X", "Y"))
    assert set(plain) == set(excess)
