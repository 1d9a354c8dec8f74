from fractions import Fraction

import pytest

import tapmine
from tests import naive
from tests.helpers import as_dict, random_rows

FIGURE_4_1 = {
    "a": ["abcde", "abcde", "abde", "abde", "ab"],
    "b": ["abcd"] * 5,
    "c": ["abcde"] * 4 + [""],
    "d": ["abce", "acde", "abde", "abcd", "bcde"],
}
TABLE_4_1 = [list(row) for row in ("ab", "ac", "ad", "bc", "bd", "cd")]


def expected_sets(qualifying, every, smallest, largest):
    return naive.of_size(qualifying if every else naive.outermost(qualifying), smallest, largest)


@pytest.mark.parametrize("every", [False, True], ids=["maximal", "all"])
@pytest.mark.parametrize("algorithm", ["complete", "apriori", "constraint-apriori"])
def test_fault_tolerant_equals_brute_force(algorithm, every):
    for seed in range(300):
        rows, support, tolerance, item_support = random_rows(seed, items=8), 1 + seed % 5, seed % 3, seed % 7
        smallest, largest = 1 + seed // 3 % 6, None if seed % 4 else 6
        found = tapmine.fault_tolerant_itemsets(
            rows, support, tolerance=tolerance, min_item_support=item_support, min_size=smallest, max_size=largest,
            algorithm=algorithm, all=every, threads=1 + seed % 2,
        )  # fmt: skip
        qualifying = naive.fault_tolerant(rows, support, tolerance, item_support, algorithm)
        assert as_dict(found) == expected_sets(qualifying, every, smallest, largest), seed


@pytest.mark.parametrize("every", [False, True], ids=["maximal", "all"])
@pytest.mark.parametrize("weak", [False, True], ids=["strong", "weak"])
def test_error_tolerant_equals_brute_force(weak, every):
    for seed in range(200):
        rows, support, item_support = random_rows(seed, items=8), 1 + seed % 5, seed % 4
        error = Fraction(("0", "0.2", "0.25", "1/3", "0.4", "0.5", "0.7")[seed % 7])
        smallest, largest = 1 + seed % 3, None if seed % 6 else 4
        settings = {"error": float(error), "min_item_support": item_support, "weak": weak, "all": every}
        settings |= {"min_size": smallest, "max_size": largest}
        qualifying = naive.error_tolerant(rows, support, error, item_support, weak)
        found = as_dict(tapmine.error_tolerant_itemsets(rows, support, **settings))
        assert found == expected_sets(qualifying, every, smallest, largest), seed
        greedy = as_dict(tapmine.error_tolerant_itemsets(rows, support, algorithm="greedy", **settings))
        assert greedy.items() <= qualifying.items(), seed
        if not every and largest is None:
            exact = naive.of_size(naive.maximal(rows, max(support, item_support)), smallest)
            assert all(any(own <= other for other in greedy) for own in exact), seed


@pytest.mark.parametrize(
    ("panel", "strong", "weak"),
    [("a", False, True), ("b", False, False), ("c", False, True), ("d", True, True)],
)
def test_figure_4_1(panel, strong, weak):
    """Each panel is 80% full. Only (d) spreads its errors over rows and items alike."""
    rows = [*map(list, FIGURE_4_1[panel]), ["e"]]

    def is_found(miner, **settings):
        return tuple("abcde") in list(miner(rows, 5, min_item_support=2, **settings))

    assert is_found(tapmine.fault_tolerant_itemsets, tolerance=1) == strong
    for algorithm in ("exhaustive", "greedy"):
        assert is_found(tapmine.error_tolerant_itemsets, error=0.2, algorithm=algorithm) == strong
        assert is_found(tapmine.error_tolerant_itemsets, error=0.2, algorithm=algorithm, weak=True) == weak


def test_table_4_1():
    assert list(tapmine.error_tolerant_itemsets(TABLE_4_1, 6, error=0.5, min_size=1, all=True)) == [
        tuple("abcd")
    ]
    assert list(tapmine.fault_tolerant_itemsets(TABLE_4_1, 6, tolerance=2, min_size=3)) == [tuple("abcd")]
    pairs = tapmine.fault_tolerant_itemsets(TABLE_4_1, 5, tolerance=1, min_size=2, all=True)
    assert (pairs.sizes.tolist(), pairs.columns["support"].tolist()) == ([2] * 6, [5] * 6)


@pytest.mark.parametrize("miner", ["fault_tolerant_itemsets", "error_tolerant_itemsets"])
def test_maximal_sets_are_found_without_their_subsets(miner):
    rows = [[f"P{index}" for index in range(40)]] * 2
    assert getattr(tapmine, miner)(rows).sizes.tolist() == [40]
    with pytest.raises(tapmine.LimitError, match="min_support"):
        getattr(tapmine, miner)(rows, all=True)


def test_a_long_search_that_finds_little_is_stopped():
    with pytest.raises(tapmine.LimitError, match="tested sets"):
        tapmine.fault_tolerant_itemsets(random_rows(0, 100, 100, 0.7), 16, min_size=19, max_sets=1000)


@pytest.mark.parametrize(("support", "count"), [(6, 6243), (5, 25291), (4, 522217)])
def test_check_values(screen, support, count):
    assert (
        len(tapmine.fault_tolerant_itemsets(screen("gav02"), support, min_item_support=support - 1, all=True))
        == count
    )
