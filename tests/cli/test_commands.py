import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from click.testing import CliRunner

import tapmine
from tapmine import cli
from tests.helpers import as_rows, run_tapmine


def test_convert_mine_and_score(write, tmp_path):
    rows, reference = write("A,B,C\nB,A\nA,C\n"), write("a\tb\n", "reference.txt")
    converted = run_tapmine("convert", rows, "-o", tmp_path / "clean.tsv")
    assert "3 purifications, 2 baits (1 run is a replicate)" in converted.stderr
    assert (
        (tmp_path / "clean.tsv")
        .read_text()
        .startswith("purification\tbait\tprotein\nrun1\tA\tA\nrun1\tA\tB\n")
    )
    for seed in "12":  # the second process loads the kernels from the cache
        run_tapmine(
            "mine",
            "maximal",
            tmp_path / "clean.tsv",
            "-o",
            tmp_path / "sets.tsv",
            environment={"PYTHONHASHSEED": seed},
            check=True,
        )
        assert (tmp_path / "sets.tsv").read_text() == "members\tsize\tsupport\nA;B\t2\t2\nA;C\t2\t2\n"
    scored = run_tapmine(
        "score", tmp_path / "sets.tsv", "--reference", reference, "--purifications", rows, "--json"
    )
    assert json.loads(scored.stdout)["pair_f1"] == 1


def test_an_empty_result_has_its_header(write, tmp_path):
    run_tapmine("mine", "closed", write("P,Q\nR,S\n"), "-o", tmp_path / "sets.tsv", check=True)
    assert (tmp_path / "sets.tsv").read_text() == "members\tsize\tsupport\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine", "closed", "input.csv", "-o", "out.tsv", "--min-support", "0"], "min_support must be"),
        (["mine", "closed", "missing.csv", "-o", "out.tsv"], "missing.csv: cannot be read"),
        (["convert", "input.csv", "-o", "input.csv"], "is an input"),
        (["convert", "input.csv", "-o", "input.csv/out.tsv"], "cannot be written"),
        (["convert", "input.csv", "-o", "out.gmt"], "cannot be written as .gmt"),
        (["predict", "input.csv", "-o", "out.tsv", "--report", "out.pdf"], "cannot be written as .pdf"),
        (["predict", "input.csv", "-o", "out.tsv", "--report", "input.csv/page.html"], "cannot be written"),
        (["simulate", "-o", "out.tsv", "--complexes", "new/../out.tsv"], "are the same file"),
    ],
)
def test_a_mistake_gives_one_message_and_no_file(write, tmp_path, arguments, message):
    rows = write("A,B\n")
    result = run_tapmine(*arguments, cwd=tmp_path)
    assert result.returncode != 0
    assert message in result.stderr
    assert result.stderr.count("\n") == 1
    assert list(tmp_path.iterdir()) == [rows]
    assert rows.read_text() == "A,B\n"


@pytest.mark.parametrize(
    "command",
    [
        "convert inter.dat -o bait.dat",  # found beside the interactions
        "mine closed inter.dat -o prey.dat",
        "predict inter.dat -o out.tsv --report link.html",
        "convert rows.csv --identifiers names.tsv -o names.tsv",
        "mine maximal rows.csv --contaminants names.tsv -o hard.tsv",
    ],
)
def test_no_command_writes_over_a_file_that_it_reads(write, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    write("r1\tA\tB\t3\n", "inter.dat"), write("B\t100\tB\n", "prey.dat"), write("A,B\n", "rows.csv")
    (tmp_path / "link.html").symlink_to(write("r1\tA\tT\n", "bait.dat"))
    (tmp_path / "hard.tsv").hardlink_to(write("A\talias\n", "names.tsv"))
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert "is an input" in str(CliRunner().invoke(cli.tapmine, command).exception)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_standard_output_can_be_the_output(write):
    with write("earlier\n", "log.txt").open("a") as log:
        command = [sys.executable, "-m", "tapmine", "convert", write("A,B\n"), "-o", "/dev/stdout"]
        subprocess.run(command, stdout=log, check=True)
    assert Path(log.name).read_text().startswith("earlier\npurification\tbait\tprotein")


def test_simulate_writes_a_screen_and_its_complexes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = (
        "simulate -o screen.csv --complexes planted.gmt --protein-count 50 --purification-count 30 --seed 4"
    )
    result = CliRunner().invoke(cli.tapmine, command, catch_exceptions=False)
    screen = tapmine.simulate_screen(protein_count=50, purification_count=30, seed=4)
    assert f"ν = {screen.false_negative:.3f}" in result.stderr
    assert as_rows(tapmine.read_purifications("screen.csv")) == as_rows(screen.purifications)
    assert list(tapmine.read_sets("planted.gmt")) == list(screen.complexes)


def test_init_never_overwrites(tmp_path):
    assert run_tapmine("init", tmp_path).returncode == 0
    assert "exists already" in run_tapmine("init", tmp_path).stderr


def test_mining_a_list_loads_no_heavy_library(write, tmp_path):
    arguments = "mine", "closed", write("A,B,C\nB,A\n"), "-o", tmp_path / "sets.tsv"
    for _ in range(2):  # the first may have to compile
        result = run_tapmine(*arguments, environment={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "numba" in loaded
    # A package that is loaded by name is not listed itself, but its modules are.
    assert not [name for name in loaded if name.startswith(("pandas", "scipy.linalg", "scipy.sparse", "bs4"))]


def test_interactions_and_every_table_of_predict(tmp_path):
    simulation = "--quantity intensity --protein-count 300 --purification-count 20 --runs-per-bait 2 --control-count 4 --depth 200"
    for command in (
        f"simulate -o screen.tsv --complexes planted.gmt {simulation}",
        "interactions screen.tsv -o interactions.csv",
        "predict screen.tsv -o all.xlsx --members members.tsv --pairs pairs.graphml --reference planted.gmt",
    ):
        run_tapmine(*command.split(), cwd=tmp_path, check=True)
    sheets = list(pd.read_excel(tmp_path / "all.xlsx", None, engine="openpyxl").values())
    complexes, members, pairs, interactions = sheets
    assert (complexes["overlap"] > 0.25).mean() > 0.8
    pd.testing.assert_frame_equal(members, pd.read_csv(tmp_path / "members.tsv", sep="\t"))
    pd.testing.assert_frame_equal(interactions, pd.read_csv(tmp_path / "interactions.csv"))
    assert (
        members.groupby("complex")["protein"].agg(lambda names: ";".join(sorted(names))).tolist()
        == complexes["members"].tolist()
    )
    edges = ElementTree.parse(tmp_path / "pairs.graphml").findall("{*}graph/{*}edge")
    assert len(edges) == (pairs["probability"] >= 0.1).sum() > 0
