"""A screen keeps what was measured, through pooling, merging, tables, DataFrames and archives."""

import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from click.testing import CliRunner

import tapmine
from tapmine.cli.convert import convert
from tapmine.formats.stored import load_matrix, save_purifications
from tapmine.pipeline.config import checked_config
from tapmine.pipeline.plan import plan_datasets
from tests.formats import samples
from tests.formats.screens import assert_same_screen, noted, runs_of

VERSION_1 = Path(__file__).with_name("version_1")
MEASURED = """run,bait,prey,count,intensity,confidence,control,condition
r1,A,A,20,1e7,,no,WT
r1,A,B,4,1234.5678901234567,0.123456789012345,no,WT
r1,A,C,0,50,0.5,no,WT
r2,A,B,2,,0.9,no,WT
r1,A,C,7,300,0.8,no,KO
r3,B,A,1,20,0.7,no,wt
mock,,C,3,40,,yes,KO
beads,,,,,,yes,WT
"""
ROWS = "A,B,D\nD\n"


def test_a_long_table_fills_measures_and_labels(write):
    data = tapmine.read_purifications(write(MEASURED))
    assert runs_of(data, "count") == {
        "WT:r1": {"A": 20, "B": 4},
        "r2": {"B": 2},
        "KO:r1": {"C": 7},
        "r3": {"A": 1},
    }
    assert runs_of(data, "intensity")["WT:r1"] == {"A": 1e7, "B": 1234.5678901234567}
    assert list(data.label("condition")) == ["WT", "WT", "KO", "WT"]
    assert "(1 run is a replicate)" in data.summary()
    assert runs_of(data.controls, "intensity") == {"mock": {"C": 40}, "beads": {}}
    assert list(data.controls.label("condition")) == ["KO", "WT"]


def test_choosing_an_intensity_leaves_the_counts_out(write):
    data = tapmine.read_purifications(write(MEASURED), count_column="intensity")
    assert "count" not in data.measures
    assert (runs_of(data)["WT:r1"], runs_of(data)["r2"]) == ("A B C", "A")


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("x", (3, 40), "count"),
        ("x", (3.5, 40), "intensity"),
        ("x", (30000, 4000), "intensity"),
        ("x", (-3, 4), "intensity"),
        ("Area", (3, 40), "intensity"),
        ("AvgSpec", (3.5, 40), "count"),
        ("Peptides intensity", (3, 40), "intensity"),
    ],
)
def test_the_kind_of_a_column(write, name, values, kind):
    file = write(f"bait,prey,{name}\nA,X,{values[0]}\nA,Y,{values[1]}\nA,Z,0\n")
    data = tapmine.read_purifications(file, count_column=name)
    assert (list(data.measures), runs_of(data, kind)) == ([kind], {"A": {"X": values[0], "Y": values[1]}})


@pytest.mark.parametrize("name", ["AvgSpec", "Total peptides", "Abundance"])
def test_a_quantity_is_known_by_its_name(write, name):
    assert runs_of(tapmine.read_purifications(write(f"Bait,Prey,{name}\nA,X,3\nA,Y,0\n"))) == {"A": "A X"}


@pytest.mark.parametrize("format", [*samples.SELF_CONTAINED, "fragpipe", "maxquant"])
def test_every_format_keeps_counts(write, format):
    sheet = None if format in samples.SELF_CONTAINED else write(samples.SHEET, "sheet.csv")
    data = tapmine.read_purifications(
        write((samples.SELF_CONTAINED | samples.NEED_SHEET)[format]), samples=sheet
    )
    assert [run["B"] for run in runs_of(data, "count").values() if "Q99999" in run] == [3]
    assert list(runs_of(data.controls, "count").values()) == [{"HSP": 6}]
    assert ("intensity" in data.measures) == (format == "maxquant")


def test_the_zeroed_bait_of_a_saint_list_is_unknown(write):
    data = tapmine.read_purifications(write("Bait\tPrey\tSpec\tSaintScore\nA\tA\t0\t0\nA\tB\t4\t1\n"))
    assert (runs_of(data), runs_of(data, "count")) == ({"1": "A B"}, {"1": {"B": 4}})


def test_pooled_files_are_screens_by_position(write):
    own = write("bait,prey,screen\nA,B,old\nA,C,new\n", "own.csv")
    data = tapmine.read_purifications([write(MEASURED), own, write(ROWS, "rows.csv")])
    assert list(data.label("screen")) == ["1"] * 4 + ["2:old", "2:new", "3", "3"]
    assert list(data.controls.label("screen")) == ["1", "1"]


def test_replicates_merge_within_a_condition(write):
    data = tapmine.read_purifications(write(MEASURED), replicates="union")
    assert runs_of(data, "count") == {"WT:A": {"A": 10, "B": 3}, "KO:A": {"C": 7}, "WT:B": {"A": 1}}
    assert runs_of(data, "intensity")["WT:A"]["B"] == 1234.5678901234567
    assert runs_of(data, "confidence")["WT:A"]["B"] == 0.9


def test_a_majority_names_the_baits_that_had_one_run(write):
    data = tapmine.read_purifications(write("A,X,Y\nA,X\nB,X,Z,W\n"), replicates="majority")
    assert runs_of(data) == {"A": "A X", "B": "B W X Z"}
    assert noted(data, "1 bait has only one run, so no vote dropped a prey: B.")


@pytest.mark.parametrize(
    ("texts", "settings"),
    [
        ([MEASURED], {}),
        ([MEASURED], {"controls": "B", "min_count": 3}),
        ([MEASURED, ROWS], {}),
        (["bait,prey,count\nA,B,3\nE,A,2\n", ROWS], {"replicates": "union"}),
        ([MEASURED, "bait,prey,intensity\nA,B,-1.5\nA,C,2\n"], {}),
        (["1 2\n\n2 3 4\n\n"], {}),
        (["run,bait,prey\n1,=A,-x\n1,B,DUR1\n"], {}),
        ([samples.SELF_CONTAINED["saint-list"]], {}),
    ],
)
def test_tables_frames_and_archives_give_the_same_screen(write, tmp_path, texts, settings):
    files = [write(text, f"{number}.txt") for number, text in enumerate(texts)]
    data = tapmine.read_purifications(files, **settings)
    options = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    for table in (tmp_path / "clean.tsv", tmp_path / "clean.csv.gz"):
        CliRunner().invoke(convert, [*map(str, files), *options, "-o", str(table)], catch_exceptions=False)
        assert_same_screen(data, tapmine.read_purifications(table))
    assert_same_screen(data, tapmine.Purifications.from_frame(data.to_frame()))
    save_purifications(data, tmp_path / "screen.npz")
    assert_same_screen(data, tapmine.read_purifications(tmp_path / "screen.npz"))


def test_what_the_first_release_wrote_opens_whole():
    data, matrix = (
        tapmine.read_purifications(VERSION_1 / "purifications.npz"),
        load_matrix(VERSION_1 / "matrix.npz"),
    )
    expected = {"r1": {"A": 1, "B": 0.9, "C": 0.25}, "r2": {"A": 0.5, "B": 1}}
    assert (runs_of(data, "confidence"), runs_of(data.controls)) == (expected, {"mock": "C"})
    assert data.notes[0] == "Format: long."
    assert_same_screen(data, matrix.data)
    assert matrix.dense().tolist() == [[1, 0.9, 0.25], [0.5, 1, 0.6]]
    assert runs_of(tapmine.read_purifications(VERSION_1 / "purifications.tsv"), "confidence") == expected
    assert list(tapmine.read_sets(VERSION_1 / "closed.tsv")) == [("A", "B", "C")]


def test_a_config_of_the_first_release_names_the_same_screen(monkeypatch):
    monkeypatch.chdir(VERSION_1)
    dataset = plan_datasets(checked_config(yaml.safe_load(Path("config.yaml").read_text())))["first"]
    assert runs_of(tapmine.read_purifications(dataset.files, **dataset.reading)) == {
        "r1": "A B C",
        "r2": "A B C",
    }


@pytest.mark.parametrize(
    ("text", "reading", "settings"),
    [
        (MEASURED.replace("5678901234567", "5"), {}, {"min_count": 2}),
        ("Bait,Prey,Count\n7,11,0\n7,12,3\n7,,\n", {}, {}),
        ("bait,prey,intensity\nA,B,2.5\nA,C,-inf\nTotal,7,\n", {}, {}),
        ("bait,prey\nA,B\nA,C\n", {"index_col": [0, 1]}, {}),
        (ROWS, {"header": None}, {}),
        (samples.MATRIX, {"index_col": 0}, {"transactions": "columns"}),
        (samples.NEED_SHEET["maxquant"], {"sep": "\t"}, {"samples": pd.read_csv(io.StringIO(samples.SHEET))}),
    ],
)
def test_a_frame_is_read_as_its_file_is(write, text, reading, settings):
    file = write(text)
    frame = pd.read_csv(file, **reading)
    assert_same_screen(
        tapmine.read_purifications(file, **settings), tapmine.read_purifications(frame, **settings)
    )


def test_a_miner_reads_a_frame_as_a_file():
    frame = pd.DataFrame({"bait": ["A", "A"], "prey": ["B", "C"], "count": [2, 0]}, index=[7, 3])
    assert list(tapmine.closed_itemsets(frame, min_support=1)) == [("A", "B")]
    with pytest.raises(tapmine.InputError, match=r"DataFrame, line 3: '-1'"):
        tapmine.closed_itemsets(frame.assign(count=[2, -1]))


@pytest.mark.parametrize("make", [np.array, lambda rows: np.array(rows, bool), list, pd.DataFrame])
def test_zeros_and_ones_are_not_names(make):
    with pytest.raises(tapmine.InputError, match="transactions"):
        tapmine.closed_itemsets(make([[1, 0, 1], [1, 1, 0]]))


@pytest.mark.parametrize("names", [["A", "X", "X"], {"b": "X", "C": "X"}])
def test_renaming_keeps_everything(write, names):
    data = tapmine.read_purifications(write(MEASURED)).renamed(names)
    assert runs_of(data, "confidence")["KO:r1"] == {"A": 1, "X": 0.8}
    assert runs_of(data.controls, "count")["mock"] == {"X": 3}
    assert list(data.label("condition")) == ["WT", "WT", "KO", "WT"]


def test_lists_and_options_need_no_pandas():
    code = (
        "import sys, tapmine.formats.options; from tapmine.data.purifications import as_purifications; "
        "as_purifications([['A', 'B']]); sys.exit('pandas' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
