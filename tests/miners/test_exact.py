import typing
from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import tapmine
from tapmine.methods import METHODS
from tapmine.miners.exact.itemsets import Algorithm
from tests import naive
from tests.helpers import as_dict, random_rows, rows_of

ALGORITHMS = typing.get_args(Algorithm)
TARGETS = ["frequent", "closed", "maximal"]


def mine(target, *arguments, **settings):
    return getattr(tapmine, f"{target}_itemsets")(*arguments, **settings)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("target", TARGETS)
def test_equals_brute_force(target, algorithm):
    for seed in range(150):
        rows, support = random_rows(seed), 1 + seed % 4
        smallest, largest = (1, None) if seed % 3 else (2, 2 + seed % 4)
        found = mine(
            target,
            rows,
            support,
            min_size=smallest,
            max_size=largest,
            algorithm=algorithm,
            threads=1 + seed % 2,
        )
        assert as_dict(found) == naive.of_size(getattr(naive, target)(rows, support), smallest, largest), seed


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("rows", "items", "density"), [(400, 16, 0.17), (9, 300, 0.4), (90, 200, 0.04), (130, 10, 0.7)]
)
def test_closed_and_maximal_over_several_words(algorithm, rows, items, density):
    for support in (1, 2, 4):
        table = random_rows(support, rows, items, density)
        expected = naive.closed(table, support)
        assert as_dict(mine("closed", table, support, algorithm=algorithm)) == expected
        assert as_dict(mine("maximal", table, support, algorithm=algorithm)) == naive.outermost(expected)


@pytest.mark.parametrize(
    ("target", "text", "support", "expected"),
    [
        ("maximal", "P,Q / P,R / P,R / R / R", 1, {"P;Q": 1, "P;R": 2}),
        ("closed", "P,Q / R,S", 2, {}),
        ("frequent", "P,P,Q / Q,R", 2, {"Q": 2}),
        ("closed", "A,B / A,B / A,B", 2, {"A;B": 3}),
    ],
)
def test_cases_that_broke_other_tools(target, text, support, expected):
    frame = mine(target, rows_of(text), support).to_frame()
    assert list(frame.columns) == ["members", "size", "support"]
    assert dict(zip(frame["members"], frame["support"], strict=True)) == expected


@pytest.mark.parametrize(
    "method", [name for name, each in METHODS.items() if each.function.__name__.endswith("_itemsets")]
)
def test_fraction_is_exact(method):
    rows = [["P", "Q"]] * 7 + [[f"X{index}"] for index in range(43)]
    assert ("P", "Q") in list(
        METHODS[method].function(
            rows, min_fraction=0.14, min_size=2, **({"tolerance": 0} if method == "fault-tolerant" else {})
        )
    )


def test_forty_proteins_in_two_rows():
    rows = [[f"P{index}" for index in range(40)]] * 2
    assert mine("maximal", rows).sizes.tolist() == [40]
    assert len(mine("frequent", rows, min_size=39)) == 41
    assert len(mine("frequent", rows, max_size=2)) == 820
    with pytest.raises(tapmine.LimitError, match=r"10,000,000 sets.*max_size"):
        mine("frequent", rows)


def test_limit_is_exact():
    rows = random_rows(1, 30, 8, 0.6)
    count = len(mine("closed", rows))
    assert len(mine("closed", rows, max_sets=count)) == count
    with pytest.raises(tapmine.LimitError):
        mine("closed", rows, max_sets=count - 1)


@pytest.mark.parametrize(
    "settings",
    [{"min_support": 0}, {"min_support": 0.5}, {"min_fraction": 0}, {"min_support": 2, "min_fraction": 0.1},
     {"algorithm": "x"}, {"threads": 0}, {"min_size": 3, "max_size": 2}],
)  # fmt: skip
def test_bad_settings_are_refused(settings):
    with pytest.raises(tapmine.InputError, match=next(iter(settings))):
        mine("closed", rows_of("A,B"), **settings)


def test_order_depends_only_on_the_sets():
    rows = random_rows(5, 200, 40, 0.15)
    first = mine("closed", rows, threads=1).to_frame()
    for algorithm in ALGORITHMS:
        pd.testing.assert_frame_equal(
            mine("closed", rows[::-1], threads=3, algorithm=algorithm).to_frame(), first
        )
    keys = [(-row.support, -row.size, row.members.split(";")) for row in first.itertuples()]
    assert keys == sorted(keys)


@pytest.mark.parametrize(
    ("name", "support", "closed", "maximal"),
    [("gav02", 2, 1447, 513), ("gav02", 3, 954, 385), ("gav02", 5, 395, 199), ("gav06", 2, 246478, 16418),
     ("gav06", 3, 230098, 39476), ("gav06", 5, 146135, 39003), ("krogan", 2, 200769, 12185)],
)  # fmt: skip
def test_check_values(screen, name, support, closed, maximal):
    assert [len(mine(target, screen(name), support)) for target in ("closed", "maximal")] == [closed, maximal]


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(
    ("common", "rare", "density"), [(3, 8, 0.1), (6, 3, 0.5), (0, 11, 0.35), (2, 40, 0.02)]
)
def test_tall_data_equal_brute_force(target, common, rare, density):
    """Rows that merge into weights of several powers, and frames that get narrower."""
    for seed in range(4):
        random = np.random.default_rng(seed)
        table = random.random((600 << seed % 2, common + rare)) < [0.9] * common + [density] * rare
        table[:, -1] |= table[:, -2] & table[:, 0]
        table = np.repeat(table, random.choice([1, 2, 100], len(table), p=[0.79, 0.2, 0.01]), axis=0)
        rows = [[f"P{item}" for item in np.flatnonzero(row)] for row in table]
        support = [1, 2, 9, 150][seed]
        counts = Counter(
            frozenset(subset)
            for row in rows
            for size in range(len(row))
            for subset in combinations(row, size + 1)
        )
        expected = {own: count for own, count in counts.items() if count >= support}
        for own, count in list(expected.items()) if target != "frequent" else ():
            for item in own:
                if target == "maximal" or counts[own - {item}] == count:
                    expected.pop(own - {item}, None)
        assert as_dict(mine(target, rows, support, threads=1 + seed % 2)) == expected
