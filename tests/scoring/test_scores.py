import pytest

import tapmine
from tests import naive
from tests.helpers import random_rows, rows_of

PAIR_COUNTS = ("true_positives", "predicted_pairs", "reference_pairs")


def test_equals_brute_force():
    universe = {f"P{index}" for index in range(8)}
    for seed in range(100):
        sets, reference = (
            {frozenset(row) for row in random_rows(seed + shift, 5, 10, 0.35)} for shift in (0, 999)
        )
        reference.add(frozenset(["P0", "P1"]))
        scores = tapmine.score([*sets, ["P0"]], reference, [sorted(universe)])
        assert tuple(scores[name] for name in PAIR_COUNTS) == naive.pair_counts(sets, reference, universe)
        kept = {own & universe for own in reference if len(own & universe) >= max(2, len(own) / 2)}
        cut = {own & universe for own in sets if len(own & universe) >= 2}
        judged = sum(len(own & naive.items_of(kept)) >= 2 for own in cut)
        assert scores["matching_f1"] == pytest.approx(
            2 * naive.matching_weight(cut, kept) / (len(kept) + judged)
        )


def test_names_are_normalised_on_both_sides():
    scores = tapmine.score(
        [["YHR039CA", "abc"]], [["yhr039c-a", "ABC", "yhr039c"]], rows_of("YHR039CA,Abc,YHR039C")
    )
    assert [scores[name] for name in PAIR_COUNTS] == [1, 1, 3]


def test_no_sets_score_zero():
    scores = tapmine.score([], [["A", "B"]], rows_of("A,B"))
    assert (scores["pair_f1"], scores["matching_f1"], scores["accuracy"], scores["references"]) == (
        0,
        0,
        0,
        1,
    )


def test_two_kinds_of_identifier_are_an_error():
    with pytest.raises(tapmine.InputError, match=r"share only 0 .* A, B.* X, Y.*identifiers"):
        tapmine.score([["A", "B"]], [["X", "Y"]], rows_of("A,B"))


@pytest.mark.parametrize(
    ("name", "reference", "expected"),
    [
        ("gav02", "mips_complexes.txt", [94, 123, 347]),
        ("gav02", "yeast_LIT_Reguly.txt", [175, 363, 646]),
        ("gav06", "mips_complexes.txt", [749, 1806, 1667]),
        ("gav06", "yeast_LIT_Reguly.txt", [1450, 7307, 3641]),
    ],
)
def test_pair_check_values(screen, public, name, reference, expected):
    sets = tapmine.maximal_itemsets(screen(name))
    scores = tapmine.score(sets, public(f"references/{reference}"), screen(name), baits_only=True)
    assert [scores[name] for name in PAIR_COUNTS] == expected
