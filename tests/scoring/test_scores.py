import pytest

import tapmine
from tapmine.scoring.complexes import complex_scores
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


@pytest.mark.parametrize(
    ("sets", "reference", "expected"),
    [
        ("gavin_core.txt", "mips_complexes.txt", [0.3942, 157, 100, 0.6544, 0.4968, 0.3214, 0.3927]),
        ("BT_409.txt", "CYC2008_complex.txt", [0.7320, 290, 181, 0.7474, 0.6828, 0.4690, 0.5775]),
    ],
)
def test_complex_check_values(screen, public, sets, reference, expected):
    scores = tapmine.score(public(f"published/{sets}"), public(f"references/{reference}"), screen("gav06"))
    names = ("pair_f1", "references", "judged", "accuracy", "fraction_matched", "mmr", "matching_f1")
    assert [scores[name] for name in names] == pytest.approx(expected, abs=5e-5)


def test_accuracy_without_filters_equals_procope(public):
    sets, known = map(
        tapmine.read_sets, (public("published/gavin_all.txt"), public("references/mips_complexes.txt"))
    )
    scores = complex_scores(sets.within(known.proteins), known)
    assert scores["accuracy"] == pytest.approx((0.51673 * 0.55479) ** 0.5, abs=1e-5)


def test_colocalisation_needs_no_reference(write):
    places = write(
        "yORF localization summary\nA bud neck\nB nucleus,bud neck\nC nucleus\nD ambiguous\nE ER\nF ER\n"
    )
    scores = tapmine.score(
        rows_of("A,B,C,D / E,F / A,G"), None, rows_of("A,B,C,D,E,F,G"), localisation=places
    )
    assert scores["colocalisation"] == (2 + 2) / (3 + 2)
    assert scores["colocalisation_chance"] < scores["colocalisation"]
