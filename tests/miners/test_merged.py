import pytest

import tapmine
from tests import naive
from tests.helpers import as_dict, random_rows


def test_equals_brute_force():
    for seed in range(120):
        rows, support, overlap = random_rows(seed, 14, 25, 0.2), 1 + seed % 2, 1 + seed % 5
        found = tapmine.merged_itemsets(rows, support, min_overlap=overlap, threads=1 + seed % 3)
        assert as_dict(found) == naive.merged(rows, support, overlap), seed


@pytest.mark.parametrize(("overlap", "count", "largest"), [(2, 97, 329), (3, 157, 162), (5, 230, 57)])
def test_check_values(screen, overlap, count, largest):
    sets = tapmine.merged_itemsets(screen("gav02"), min_overlap=overlap)
    assert (len(sets), sets.sizes.max()) == (count, largest)
