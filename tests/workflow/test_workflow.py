import pandas as pd
import pytest

from tests.helpers import run_tapmine, run_workflow, with_path


def test_a_misspelt_key_gives_no_traceback(write, tmp_path):
    result = run_tapmine("run", "--configfile", write("metods: {}", "own.yaml"), "--directory", tmp_path)
    assert result.returncode != 0
    assert "'metods' was unexpected" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_replaced_config_keeps_the_bundled_targets(write, tmp_path):
    write("unknown: key", "config.yaml")
    entries = "--config", "methods={closed: {min_support: 3}}"
    assert "mine_closed" in run_workflow(
        tmp_path, "-n", "--replace-workflow-config", *entries, "--", "all", "thesis"
    )


@pytest.mark.parametrize("library", ["rdata", "py7zr"])
def test_the_runtimes_target_names_its_extra(write, tmp_path, library):
    write(f"import sys; sys.modules['{library}'] = None", "sitecustomize.py")
    result = run_tapmine(
        "run", "results/runtimes/figure_5.png", "-d", tmp_path, environment=with_path(tmp_path)
    )
    assert "pip install '.[runtimes]'" in result.stderr
    assert not (tmp_path / "results").exists()


def test_gav06_with_stated_rates_is_mined_as_given(write, tmp_path, public):
    public("purifications/gavin2006.csv")
    text = "datasets: {gav06: gav06}\nreferences: [mips, reguly]\nscoring: {baits_only: true}\nmethods: {maximal: }"
    text += "\nerror_model: {false_negative: 0.2, false_positive: 0.3}"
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
