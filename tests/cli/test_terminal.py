"""What `tapmine run` and `--help` print."""

import logging
import re

import pytest
from click.testing import CliRunner

from tapmine import cli
from tapmine.cli.terminal import Terminal, cause_in
from tapmine.pipeline.dataset import Dataset
from tapmine.pipeline.summary import summary
from tests.helpers import run_tapmine, run_workflow


def test_the_example_prints_little_and_logs_the_rest(example_folder):
    printed = (example_folder / "printed.txt").read_text()
    assert len(printed.splitlines()) <= 30
    assert re.search(r"^(\d+) of \1 jobs done$", printed, re.M)
    assert f"Report: {example_folder / 'results/example/report.html'}" in printed
    assert "rule write_report" in min(example_folder.glob(".snakemake/log/*.log")).read_text()


def test_a_run_with_nothing_to_do_names_the_report_again(example_folder):
    printed = run_workflow(example_folder)
    assert printed.startswith("Nothing to be done")
    assert "Report: " in printed


def test_the_cause_of_a_failure_comes_first(write, tmp_path):
    write("bait,prey,count\nA,B,many\n", "broken.csv"), write("datasets: {a: broken.csv}", "config.yaml")
    result = run_tapmine("run", "--retries", "1", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith("Error: broken.csv, line 2: 'many'")
    assert result.stderr.count("Error") == 1
    assert str(tmp_path / "results/logs/a/read_purifications.log") in result.stderr


def test_a_wrong_config_gives_one_line_and_verbose_gives_snakemakes_own(write, tmp_path):
    write("datasets: {a: {purifications: gav06, samples: lost.csv}}", "config.yaml")
    (line,) = run_tapmine("run", cwd=tmp_path).stderr.splitlines()
    assert line.startswith("Error: Config, at a: 'lost.csv' is no file")
    assert "WorkflowError in file" in run_tapmine("run", "--verbose", cwd=tmp_path).stderr


@pytest.fixture
def terminal():
    logger = logging.Logger("snakemake")
    logger.addHandler(logging.NullHandler())
    logger.addFilter(terminal := Terminal(logger))
    return terminal


def test_the_messages_of_what_is_no_run_are_its_result(terminal, capsys):
    logger = terminal.logger
    logger.info("Unlocked working directory.")
    terminal.finish(succeeded=True)
    assert capsys.readouterr().err == "Unlocked working directory.\n"


def test_jobs_that_ctrl_c_ends_are_no_errors(terminal, capsys):
    logger = terminal.logger
    logger.info("Job stats", extra={"event": "run_info", "stats": {"total": 1}})
    logger.error("RuleException:\nCommand 'job' died with <Signals.SIGINT: 2>.")
    logger.error("Error in rule job", extra={"event": "job_error", "rule_name": "job", "log": []})
    terminal.finish(succeeded=False)
    assert capsys.readouterr().err == "Stopped. The same command resumes the run.\n"


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("Read 3 runs.\nError: a.csv: empty.\n", "Error: a.csv: empty."),
        ("mining: 5%\r    \rError: too many.", "Error: too many."),
        ("Traceback (most recent call last):\n  File x\nKeyError: 3\n", "Error: KeyError: 3"),
        ("Read 3 runs.\n", ""),
    ],
)
def test_the_cause_in_a_log(write, log, cause):
    assert cause_in(write(log, "job.log")).partition("\n")[0] == cause


def test_each_dataset_has_its_findings_and_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "results/a").mkdir(parents=True)
    (folder / "findings.txt").write_text("Warning: no controls.\n2 complexes.\n")
    datasets = {"a": Dataset("Study A", [], {}), "b": Dataset("Not asked for", [], {})}
    assert list(summary(datasets, ["results/a/report.html", "results/a/pairs.tsv", "other.png"], [])) == [
        "\nStudy A",
        "  Warning: no controls.",
        "  2 complexes.",
        f"  Report: {folder / 'report.html'}",
        f"  Tables and figures: {folder}",
        "\nResults:",
        f"  {tmp_path / 'other.png'}",
    ]


@pytest.mark.parametrize("command", ["predict", "mine closed", "convert"])
def test_help_groups_the_options(command):
    sections = CliRunner().invoke(cli.tapmine, [*command.split(), "--help"]).output.split("\n\n")
    under = {
        flag: text.partition(":")[0] for text in sections for flag in re.findall(r"(?m)^  (-[-\w]+)", text)
    }
    assert (under["-o"], under["--samples"], under["--min-count"]) == (
        "Output",
        "Runs, controls and names",
        "Filters on the input",
    )
