"""Results in a notebook, and DataFrames in place of files."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import tapmine
from tapmine.errors import InputError
from tests.helpers import as_rows, random_rows, rows_of

MARKUP = r"<img src=x>$\a&b$"


@pytest.fixture(scope="module")
def results():
    """Of a simulated screen, whose first bait has a name that is markup."""
    data = tapmine.simulate_screen(
        protein_count=60,
        purification_count=12,
        quantity="count",
        depth=60.0,
        runs_per_bait=2,
        control_count=3,
    ).purifications
    complexes = tapmine.predict_complexes(data, max_fdr=1.0)
    data = data.renamed({next(name for name in complexes[0] if name in data.bait_names): MARKUP})
    complexes = tapmine.predict_complexes(data, max_fdr=1.0)
    return {
        "screen": data,
        "sets": tapmine.closed_itemsets(data, 4),
        "complexes": complexes,
        "pairs": complexes.pairs,
        "interactions": tapmine.score_interactions(data),
    }


@pytest.fixture(params=["screen", "sets", "complexes", "pairs", "interactions"])
def result(request, results):
    return results[request.param]


def test_positions_slices_and_masks(result):
    rows = list(result)
    assert len(rows) == len(result) > 1
    assert (result[0], result[np.int64(-1)]) == (rows[0], rows[-1])
    assert list(result[::-2]) == rows[::-2]
    assert list(result[[1, 0]]) == [rows[1], rows[0]]
    assert list(result[pd.Series(range(len(rows))) > 0]) == rows[1:]
    assert type(result[[]]) is type(result)
    with pytest.raises(IndexError, match="is not among"):
        result[len(result)]
    with pytest.raises(InputError, match="use containing"):
        result[["A", "B"]]


def test_a_search_finds_whole_names_in_any_case(result):
    assert MARKUP.upper() in result
    assert list(result[MARKUP]) == [row for row in result if MARKUP in row]
    assert MARKUP[:4] not in result
    assert len(result["unknown"]) == 0
    assert result[0][::-1] in result


@pytest.mark.parametrize("seed", range(5))
def test_containing_against_a_loop(seed):
    rows = random_rows(seed, rows=30, items=5)
    sets = tapmine.Itemsets.from_lists(rows)
    assert list(map(set, sets.containing("P0", "p1"))) == [
        set(row) for row in rows if {"P0", "P1"} <= set(row)
    ]
    assert (("P0", "P1") in sets) == ({"P0", "P1"} in map(set, rows))


def test_a_protein_of_the_screen_that_is_in_no_set():
    assert "C" not in tapmine.closed_itemsets(rows_of("A,B / A,B,C"))


def test_a_table_in_which_names_stay_text(result):
    found = result[result.run_baits == MARKUP] if hasattr(result, "runs") else result[MARKUP]
    page = BeautifulSoup(found._repr_html_(), "html.parser")
    assert MARKUP in page.table.text
    assert page.img is None
    assert len(BeautifulSoup(result._repr_html_(), "html.parser").tbody("tr")) == min(10, len(result))


def test_a_plot_shows_without_pyplot(result):
    assert result[MARKUP][:3].plot()._repr_png_().startswith(b"\x89PNG")  # as a formula, the name would fail
    assert result[:0].plot().axes


def test_one_bait_gets_its_enrichment_plot(results):
    assert results["interactions"].plot(MARKUP).axes[0].get_xlabel().startswith("Enrichment")
    with pytest.raises(InputError, match="kind must be one of dots, enrichment"):
        results["interactions"].plot(kind="pie")
    with pytest.raises(InputError, match="are for interactions"):
        results["pairs"].plot(MARKUP)


def test_an_empty_result_says_why():
    complexes = tapmine.predict_complexes(rows_of("A,B,C"))
    assert "One bait with no controls" in complexes._repr_html_()


SCREEN = pd.DataFrame({"run": list("1112233"), "protein": list("ABKBCKC"), "count": 3})


@pytest.mark.parametrize(
    ("setting", "table"),
    [
        ("identifiers", {"name": ["Z"], "alias": ["B"]}),
        ("contaminants", {"protein": ["K"]}),
    ],
)
def test_a_frame_reads_as_its_file(tmp_path, setting, table):
    sheet = pd.DataFrame({"run": [1, 2, 3], "bait": list("ABC")})
    pd.DataFrame(table).to_csv(file := tmp_path / "table.csv", index=False)
    plain, of_file, of_frame = (
        as_rows(tapmine.read_purifications(SCREEN, samples=sheet, **{setting: each}))
        for each in (None, file, pd.DataFrame(table))
    )
    assert of_frame == of_file != plain


def test_frames_of_sets_are_scored(results):
    data, complexes = results["screen"], results["complexes"]
    places = pd.DataFrame({"protein": data.proteins, "place": "nucleus"})
    scores = tapmine.score(complexes.to_frame(), complexes, data.to_frame(), localisation=places)
    assert scores == tapmine.score(complexes, complexes, data, localisation=places)
    assert scores["pair_f1"] == 1
    assert len(scores) > len(tapmine.score(complexes, complexes, data))
