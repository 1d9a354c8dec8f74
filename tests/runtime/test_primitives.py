import numba
import numpy as np

from tapmine.runtime.primitives import extract_bit_by_bit, extract_bits


def test_extracted_bits_equal_brute_force():
    portable = numba.njit(extract_bit_by_bit)
    both = numba.njit(lambda word, mask: (extract_bits(word, mask), portable(word, mask)))
    for word, mask in np.random.default_rng(0).integers(2**64, size=(50, 2), dtype=np.uint64):
        places = [place for place in range(64) if int(mask) >> place & 1]
        expected = sum((int(word) >> place & 1) << rank for rank, place in enumerate(places))
        assert both(word, mask) == (expected, expected)
