import pytest

import tapmine
from tests.helpers import as_rows

TABLE = """run,bait,prey,count,confidence
1,A,X,5,0.9
1,A,HSP,1,0.2
2,A,X,5,0.9
2,A,HSP,9,0.6
3,A,Y,2,0.9
4,B,HSP,3,0.1
"""


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"replicates": "union"}, "A HSP X Y / B HSP"),
        ({"replicates": "majority"}, "A HSP X / B HSP"),
        ({"min_count": 3}, "A X / A HSP X / A / B HSP"),
        ({"min_confidence": 0.6}, "A X / A HSP X / A Y / B"),
        ({"max_frequency": 0.5}, "A X / A X / A Y / B"),
        ({"controls": "b, 3"}, "A HSP X / A HSP X"),
    ],
)
def test_filters(write, settings, expected):
    rows = as_rows(tapmine.read_purifications(write(TABLE), **settings))
    assert " / ".join(" ".join(sorted(row)) for _, row in rows) == expected


@pytest.mark.parametrize("content", ["hsp\nZ\n", "Gene\tCC1\tCC2\tCC3\nHSP\t4\t1\t0\nX\t0\t1\t0\n"])
def test_contaminants(write, content):
    data = tapmine.read_purifications(write(TABLE), contaminants=write(content, "contaminants.txt"))
    assert list(data.proteins) == ["A", "B", "X", "Y"]


def test_pooled_files_keep_their_runs_apart(write):
    data = tapmine.read_purifications([write("A,X\n", "first.csv"), write("a,Y\n", "second.csv")])
    assert as_rows(data) == [("A", {"A", "X"}), ("A", {"A", "Y"})]


def test_ambiguous_and_unmapped_names_are_listed(write):
    table = write("ORF1\tA\nORF1\tX\nORF2\tB\nORF3\tY\nORF4\tY\n", "identifiers.tsv")
    data = tapmine.read_purifications(write(TABLE), identifiers=table)
    assert list(data.proteins) == ["HSP", "ORF1", "ORF2", "Y"]
    assert "1 name is ambiguous in the identifier table, and kept: Y (ORF3 or ORF4)." in data.notes
    assert "1 name is missing from the identifier table, and kept: HSP." in data.notes
