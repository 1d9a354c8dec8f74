import pickle
import shutil
from dataclasses import replace

import numpy as np
import pytest

import tapmine
from tapmine import Itemsets
from tapmine.methods import METHODS
from tapmine.runtime.arrays import offsets_of
from tests.helpers import random_rows, skip_unless

ROWS = random_rows(1, 30, 9, 0.5)


def with_confidence(lists, confidence, **columns):
    return replace(Itemsets.from_lists(lists, **columns), member_columns={"confidence": np.array(confidence)})


@pytest.mark.parametrize("method", METHODS)
def test_all_that_a_user_sees_is_in_one_sorted_order(method):
    skip_unless(method != "socio-affinity" or shutil.which("mcl"), "needs the program mcl")
    data = tapmine.simulate_screen(protein_count=40, purification_count=60, depth=1).purifications
    sets = METHODS[method].function(data)
    frame, listed = sets.to_frame(), list(sets)
    assert len(sets) > 1
    assert frame["members"].tolist() == list(map(";".join, listed))
    assert sets.sizes.tolist() == list(map(len, listed))
    assert all(frame[name].tolist() == values.tolist() for name, values in sets.columns.items())
    assert list(sets.take([-1, 0])) == [listed[-1], listed[0]]
    values = sets.columns.get(sets.ranked_by, np.zeros(len(sets)))
    keys = [(-value, -len(members), sorted(members)) for value, members in zip(values, listed, strict=True)]
    assert keys == sorted(keys)
    assert all(list(members) == sorted(members) for members in listed)


def test_each_set_is_beside_its_own_support():
    sets = pickle.loads(pickle.dumps(tapmine.closed_itemsets(ROWS)))
    assert sets.columns["support"].tolist() == [sum(set(own) <= set(row) for row in ROWS) for own in sets]


def test_a_result_is_sorted_once_and_only_when_it_is_read(monkeypatch):
    calls, in_order = [], Itemsets._in_order
    monkeypatch.setattr(Itemsets, "_in_order", lambda *given: calls.append(given) or in_order(*given))
    sets = tapmine.merged_itemsets(ROWS)
    assert len(sets) == len(sets.as_found().sizes)
    assert not calls
    assert len(list(sets)) == len(sets.to_frame()) == len(sets.columns["support"])
    assert len(calls) == 1


def test_lists_keep_their_order():
    sets = Itemsets.from_lists([["Z"], ["B", "A"]], name=["one", "two"])
    assert list(zip(sets, sets.columns["name"], strict=True)) == [(("Z",), "one"), (("A", "B"), "two")]


def test_concatenate_goes_by_name():
    first = with_confidence([["B", "c"]], [0.1, 0.2], name=["one"], note=["only here"])
    second = with_confidence([["A", "C"], ["D"]], [0.3, 0.4, 0.5], name=["two", "three"])
    assert Itemsets.concatenate([first, second]).to_frame().values.tolist() == [
        ["B;C", 2, "one", "0.1;0.2"],
        ["A;C", 2, "two", "0.3;0.4"],
        ["D", 1, "three", "0.5"],
    ]


def test_renamed_unites_proteins_and_keeps_their_values():
    sets = with_confidence([["A", "B", "C"], ["C"]], [0.1, 0.9, 0.5, 0.3], name=["one", "two"])
    assert sets.renamed(["Z", "Y", "z"]).to_frame().values.tolist() == [
        ["Y;Z", 2, "one", "0.9;0.5"],
        ["Z", 1, "two", "0.3"],
    ]
    for wrong in (["Z"], dict.fromkeys("ABC", "Z")):
        with pytest.raises(tapmine.InputError, match="a list of 3 names"):
            sets.renamed(wrong)


@pytest.mark.parametrize("proteins", [3, 40, 9000])
def test_order_equals_brute_force(proteins, monkeypatch):
    monkeypatch.setattr("tapmine.data.itemsets.MEMBERS_AT_ONCE", 200)
    names = np.array([f"P{code:04}" for code in range(proteins)], object)
    for seed in range(20):
        random = np.random.default_rng(seed)
        used = random.permutation(proteins)[
            : random.choice([5, 16, 200])
        ]  # few give ties past a key's length
        sizes = random.integers(len(used) + 1, size=3)
        lists = [random.permutation(used)[: random.choice(sizes)] for _ in range(1 + 7 * seed)]
        values = random.integers(-1, 2, len(lists)) * [1, 70_000, 0.5][seed % 3]
        columns = {"support": values, "place": np.arange(len(lists))}
        sets = Itemsets(names, offsets_of(np.array(list(map(len, lists)))), np.concatenate(lists), columns)
        rows = sorted(
            (-values[place], -len(own), sorted(names[own]), place) for place, own in enumerate(lists)
        )
        expected = [[";".join(own), -size, -value, place] for value, size, own, place in rows]
        assert sets.sorted(1 + seed % 2).to_frame().values.tolist() == expected
        parts = sets.sorted(1 + seed % 2).map_parts(lambda part: part.to_frame().values.tolist())
        assert [row for part in parts for row in part] == expected
        firsts = {tuple(own): place for _, _, own, place in sorted(rows, key=lambda row: -row[-1])}
        assert dict(zip(sets.distinct(), sets.distinct().columns["place"], strict=True)) == firsts
