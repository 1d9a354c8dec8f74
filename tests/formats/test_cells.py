import random

import numpy as np
import pytest

from tapmine.formats.cells import cut_into_cells
from tapmine.formats.kernels.cutting import cut
from tapmine.formats.source import Source

PIECES = ["A", "b", "é", "12345678", "123456789", " ", " ", ",", ",", "\t", "\xa0", "\0"]


@pytest.mark.parametrize("delimiter", [",", " ", "\t"])
def test_cells_equal_brute_force(delimiter):
    source = Source("lines", "")
    for seed in range(200):
        draw = random.Random(seed)
        pieces = PIECES[: draw.choice([9, 12])]
        quoted = [f'{delimiter}"x{delimiter}y"'] if seed % 4 == 0 else [""]
        lines = ["A" + "".join(draw.choices(pieces, k=draw.randrange(9)) + quoted) for _ in range(seed % 7)]
        rows = cut_into_cells(source, lines, np.arange(len(lines)) + 1, delimiter)
        assert list(rows) == [list(filter(None, source.split(line, delimiter))) for line in lines]


def test_a_vocabulary_that_must_grow_equals_brute_force():
    names = [f"protein{number % 70_000}" for number in range(80_000)]
    offsets, codes, texts = cut([",".join(names), ""], ",")
    assert offsets.tolist() == [0, 80_000, 80_001]
    assert [texts[code] for code in codes] == [*names, ""]
    assert len(texts) == 70_001
