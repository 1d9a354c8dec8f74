"""One small study is run once. Dry runs on its copies show what a change would run again."""

import json
import os
import re
import shutil
import time
from pathlib import Path

import pandas as pd
import pytest

from tapmine.formats.catalogue import checksum
from tapmine.methods import METHODS
from tapmine.runtime.installation import BUNDLE, source_files
from tests.helpers import run_workflow, with_path

FILES = {
    "rows.csv": "A,B,C\nB,A,C\nC,A\nD,E\n",
    "it's $x inter.dat": "r1\tA\tB\t3\nr2\tC\tD\t4\n",
    "it's $x bait.dat": "r1\tA\tT\nr2\tC\tT\n",
    "reference.txt": "A\tB\tC\nD\tE\n",
    "others.txt": "A\tB\n",
    "profile.yaml": "use-conda: true",
    "config.yaml": """
datasets:
  tap: {purifications: rows.csv, references: reference.txt, published: others.txt,
        error_model: {false_negative: 0.2}, title: "$x^$ {y}"}
  tap_1: {purifications: it's $x inter.dat, methods: {frequent: {min_support: 1, max_sets: [1, 100]}}}
methods:
  maximal: {min_support: [2, 3]}
  probabilistic: {candidates: 5}
""",
    # Each job notes the modules that it has loaded.
    "sitecustomize.py": """
import atexit, json, os, sys

@atexit.register
def note():
    if sys.argv[1:2] == ["step"]:
        files = [module.__file__ for name, module in sys.modules.items() if name.startswith("tapmine.")]
        with open(f"loaded-{os.getpid()}.json", "w") as file:
            json.dump([sys.argv[2], json.loads(sys.argv[4]).get("method"), files], file)
""",
}
SCORING = {"tap/score_predict", "tap/score_maximal", "tap/score_probabilistic", "tap/score_published"}
SHOWING = {"tap/plot_scores", "tap/write_report"}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    os.utime(folder / "rows.csv", (time.time() + 10**6,) * 2)  # from a computer whose clock is ahead
    printed = run_workflow(folder, "--profile", folder / "profile.yaml", environment=with_path(folder))
    (folder / "printed.txt").write_text(printed)
    return folder


@pytest.fixture
def copy(study, tmp_path):
    return shutil.copytree(study, tmp_path / "copy")


def to_run_again(folder, **options):
    return set(re.findall(r"log: results/logs/(\S+)\.log", run_workflow(folder, "--dry-run", **options)))


def edit_keeping_size_and_date(file, old, new):
    before = file.stat()
    file.write_text(file.read_text().replace(old, new))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_the_results(study):
    assert str(study / "results/tap/report.html") in (study / "printed.txt").read_text()
    scores = pd.read_csv(
        study / "results/tap/sensitivity_precision.tsv", sep="\t", index_col=["method", "file"]
    )
    assert scores.loc[("maximal", "min_support=2.tsv"), "pair_sensitivity"] == 0.75
    assert scores.loc[("others", "others.txt"), "pair_sensitivity"] == 0.25
    assert checksum(study / "it's $x bait.dat") in (study / "results/tap_1/report.html").read_text()


def test_a_point_past_a_limit_is_named_at_the_end_and_in_the_report(study):
    ending = (study / "printed.txt").read_text()
    for text in (ending, (study / "results/tap_1/report.html").read_text()):
        assert re.findall(r"frequent was skipped at (\S+)\. The answer is past", text) == [
            "min_support=1,max_sets=1"
        ]


def test_nothing_runs_again_without_a_change(copy):
    assert not to_run_again(copy)


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        (
            "config.yaml",
            "0.2",
            "0.1",
            {"tap/build_matrix", "tap/mine_probabilistic", "tap/score_probabilistic", *SHOWING},
        ),
        ("reference.txt", "C", "E", {"tap/predict_complexes", "tap/plot_results"} | SCORING | SHOWING),
        ("others.txt", "B", "C", {"tap/score_published", *SHOWING}),
        (
            "it's $x bait.dat",
            "C\tT",
            "C\tC",
            {
                f"tap_1/{job}"
                for job in (
                    "read_purifications",
                    "build_matrix",
                    "score_interactions",
                    "mine_frequent",
                    "predict_complexes",
                    "plot_results",
                    "write_report",
                )
            },
        ),
    ],
)
def test_results_follow_the_content_of_what_they_depend_on(copy, file, old, new, expected):
    edit_keeping_size_and_date(copy / file, old, new)
    assert to_run_again(copy) == expected


def test_an_older_screen_is_read_again(copy):
    (copy / "rows.csv").write_text("A,B\n")
    os.utime(copy / "rows.csv", (0, 0))
    assert "tap/read_purifications" in to_run_again(copy)


def test_changed_code_runs_only_the_jobs_that_use_it(copy, tmp_path):
    checkout = shutil.copytree(
        BUNDLE, tmp_path / "checkout", ignore=shutil.ignore_patterns(".*", "results", "tests")
    )

    def after_editing(file):
        with (checkout / "scripts/tapmine" / file).open("a") as source:
            source.write("\n")
        return to_run_again(copy, environment=with_path(checkout / "scripts"))

    reports = {"tap/write_report", "tap_1/write_report"}
    assert after_editing("report/templates/page.css") == reports
    probabilistic = {"tap/mine_probabilistic", "tap/score_probabilistic"}
    assert after_editing("miners/probabilistic/kernels/joining.py") == probabilistic | SHOWING | reports


def test_a_jobs_digest_covers_every_module_that_it_loaded(study):
    notes = [json.loads(file.read_text()) for file in study.glob("loaded-*.json")]
    assert len(notes) > 10
    for job, method, files in notes:
        covered = source_files(
            "tapmine.cli.step", job.partition(":")[0], *([METHODS[method].module] if method else [])
        )
        # The package's own names import the table of methods, whether or not a job uses it.
        assert {Path(file).resolve().name for file in files if Path(file).resolve() not in covered} <= {
            "methods.py"
        }, job
