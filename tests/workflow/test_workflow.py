import re

import pandas as pd

from tests.helpers import run_tapmine

CONFIG = """
datasets:
  tap: rows.csv
  tap_1: {purifications: it's $x.csv, title: "$x^$ {y}"}
references: [reference.txt]
error_model: {false_negative: NU}
methods:
  maximal: {min_support: [2, 3]}
  frequent: {max_sets: [1, 100]}
  probabilistic: {candidates: 5}
"""


def run_workflow(folder, *arguments):
    result = run_tapmine("run", *arguments, "--directory", folder, "--cores", "2")
    assert result.returncode == 0, result.stderr
    return result.stderr + result.stdout


def test_own_data_and_a_changed_setting(write, tmp_path):
    write("A,B,C\nB,A,C\nC,A\nD,E\n", "rows.csv")
    write("A,B\nC,D\n", "it's $x.csv")
    write("A\tB\tC\nD\tE\n", "reference.txt")
    write(CONFIG.replace("NU", "0.2"), "config.yaml")
    assert str(tmp_path / "results" / "tap" / "sensitivity_precision.png") in run_workflow(tmp_path)

    scores = pd.read_csv(tmp_path / "results" / "tap" / "sensitivity_precision.tsv", sep="\t").set_index(
        ["method", "file"]
    )
    assert scores.loc[("maximal", "min_support=2.tsv"), "pair_sensitivity"] == 0.75
    assert "past the limit" in scores.loc[("frequent", "max_sets=1.tsv"), "status"]
    assert (
        tmp_path / "results/tap_1/sets/maximal/min_support=2.tsv"
    ).read_text() == "members\tsize\tsupport\n"
    assert "Nothing to be done" in run_workflow(tmp_path)

    write(CONFIG.replace("NU", "0.1"), "config.yaml")
    rerun = set(re.findall(r"log: results/logs/tap/(\w+)\.log", run_workflow(tmp_path, "--dry-run")))
    assert rerun == {
        "build_matrix",
        "mine_probabilistic",
        "score_probabilistic",
        "plot_scores",
        "write_report",
    }


def test_a_misspelt_key_gives_no_traceback(write, tmp_path):
    result = run_tapmine("run", "--configfile", write("metods: {}", "own.yaml"), "--directory", tmp_path)
    assert result.returncode != 0
    assert "'metods' was unexpected" in result.stderr
    assert "Traceback" not in result.stderr


def test_gav06_goes_through_the_same_rules(write, tmp_path, public):
    public("purifications/gavin2006.csv")
    text = "datasets: {gav06: gav06}\nreferences: [mips, reguly]\nscoring: {baits_only: true}\nmethods: {maximal: }"
    run_workflow(tmp_path, "--configfile", write(text, "own.yaml"))
    scores = pd.read_csv(tmp_path / "results" / "gav06" / "sensitivity_precision.tsv", sep="\t")
    assert scores.query("method == 'maximal'")["true_positives"].tolist() == [749, 1450]


SMALL_THESIS = """
thesis:
  experiments:
    "4_4": {sizes: [10, 20], repeats: 2}
    "4_5": {sizes: [10, 20], decoy_sizes: [10], repeats: 2}
  datasets:
    gav02:
      methods:
        fault-tolerant: {tolerance: [1], min_item_support: [6]}
        error-tolerant: {min_item_support: [6]}
        probabilistic: {candidates: [30]}
    gav06:
      methods: {maximal: {min_support: [20]}, merged: {min_support: [20]}, clustering: {min_similarity: [0.3]}}
"""


def test_the_thesis_target_draws_every_figure(write, tmp_path, public):
    public("purifications/gavin2002.csv")
    run_workflow(tmp_path, "thesis", "--configfile", write(SMALL_THESIS, "small.yaml"))
    drawn = {file.name for file in (tmp_path / "results" / "thesis").glob("figure_*")}
    assert drawn == {f"figure_4_{number}.{kind}" for number in range(2, 10) for kind in ("png", "pdf", "tsv")}
