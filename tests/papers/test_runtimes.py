import time

import pytest

import tapmine
from tapmine.papers.borgelt import datasets
from tapmine.papers.borgelt.figures import draw_runtimes
from tapmine.papers.borgelt.runtimes import measure_runtimes, time_limited

MATRIX = "gene\tdescription\tc1\tc2\tc3\nG1\tkinase\t0.3\t-0.5\t0.2\nG2\tunknown\t0,9\tNA\t-0,21\nG1\tprobe 2\t1\t1\t0\n"


def test_expression_in_either_orientation(write):
    def items(**settings):
        frame = tapmine.read_purifications(write(MATRIX), "expression", **settings).to_frame()
        return frame[frame["protein"] != ""].groupby("purification")["protein"].agg(" ".join).to_dict()

    assert items(transactions="columns") == {
        "c1": "G1#2:over G1:over G2:over",
        "c2": "G1#2:over G1:under",
        "c3": "G2:under",
    }
    assert items(transactions="rows", over=0.95, under=-0.4) == {"G1": "c2:under", "G1#2": "c1:over c2:over"}
    with pytest.raises(tapmine.InputError, match="set transactions"):
        items()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("nci60", (64, 13660, 296441, 6631365)),
        ("thrombin", (64, 39822, 71384, 209972)),
        ("webview", (497, 59602, 149639, 1779287)),
    ],
)
def test_inputs_are_derived_from_the_originals(public, name, expected):
    """The expected counts are those of a separate derivation."""
    data = getattr(datasets, name)(public(name))
    assert (len(data), len(data.proteins), len(data.members), (data.frequencies**2).sum()) == expected


def test_a_slow_point_is_stopped_and_marked():
    assert time_limited(lambda: time.sleep(600), 0.05) == {"status": "past the time limit"}


def test_all_miners_agree_on_a_users_matrix(write):
    table = measure_runtimes([write(MATRIX)], "yeast", [1, 2], time_limit=60)
    assert table.groupby("min_support")["sets"].unique().map(list).to_dict() == {1: [4], 2: [1]}
    assert len(draw_runtimes(table).legends[0].texts) == len(table) / 2
