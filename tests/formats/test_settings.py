"""A setting is used or refused."""

import pytest

import tapmine
from tapmine.formats.stored import save_purifications
from tests.formats import samples
from tests.formats.screens import runs_of

COUNTED, ROWS = "bait,prey,count\nA,B,1\nA,C,5\n", "A,B,D\nB,A\n"


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        (ROWS, {"min_count": 2}),
        (ROWS, {"bait_column": "x"}),
        (ROWS, {"sheet": "data"}),
        (ROWS, {"contaminant_share": 0.9}),
        ("1 2\n2 3\n", {"replicates": "union"}),
        (COUNTED, {"transactions": "rows"}),
        (COUNTED, {"max_bfdr": 0}),
        (samples.MATRIX, {"over": 1.0, "transactions": "rows"}),
        (samples.SELF_CONTAINED["crapome"], {"count_column": "A_1"}),
        (samples.SELF_CONTAINED["saint-list"], {"run_column": "Bait"}),
        (samples.DATABASES["biogrid"], {"prey_column": "#ID"}),
    ],
)
def test_a_setting_that_no_input_uses(write, text, settings):
    with pytest.raises(tapmine.InputError, match=f"{next(iter(settings))} was given"):
        tapmine.read_purifications(write(text), **settings)


def test_saint_files_have_no_column_of_confidences(write):
    files = [write(text, name) for name, text in samples.SAINT.items()]
    with pytest.raises(tapmine.InputError, match="confidence_column was given"):
        tapmine.read_purifications(files, confidence_column="x")


def test_archives(write, tmp_path):
    archive = tmp_path / "screen.npz"
    save_purifications(tapmine.read_purifications(write(COUNTED)), archive)
    assert runs_of(tapmine.read_purifications(archive, min_count=2)) == {"A": "A C"}
    save_purifications(tapmine.read_purifications(write(ROWS)), archive)
    for name, value in {"min_count": 2, "format": "rows", "delimiter": "tab", "prey_column": "x"}.items():
        with pytest.raises(tapmine.InputError, match=f"{name} was given"):
            tapmine.read_purifications(archive, **{name: value})


def test_in_a_pool_a_setting_applies_where_it_can(write):
    files = [write(COUNTED.replace("prey", "found")), write(ROWS, "rows.csv")]
    data = tapmine.read_purifications(files, min_count=2, prey_column="found", controls="2:run2")
    assert (runs_of(data), runs_of(data.controls)) == ({"1:A": "A C", "2:run1": "A B D"}, {"2:run2": "A"})


def test_pooled_files_must_share_names(write):
    files = [write(ROWS), write("P1,P2\n", "other.csv")]
    with pytest.raises(tapmine.InputError, match=r"share only 0 proteins.*A, B, D.*P1, P2.*identifiers"):
        tapmine.read_purifications(files)
    assert len(tapmine.read_purifications(files, identifiers=write("A\tP1\n", "map.tsv"))) == 3
