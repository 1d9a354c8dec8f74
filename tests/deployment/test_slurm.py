"""The workflow through a real Slurm."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import result_files, skip_unless

PROGRAMS = ("slurmctld", "slurmd", "sbatch", "munged", "ip", "unshare")


@pytest.fixture
def submit(tmp_path, tmp_path_factory):
    """Runs the workflow in `tmp_path`, and gives its result and Slurm's record of the jobs."""
    skip_unless(
        all(map(shutil.which, PROGRAMS)) and os.geteuid() == 0, f"needs root and {', '.join(PROGRAMS)}"
    )
    isolate = ["unshare", "--net", "--mount"]
    skip_unless(subprocess.run([*isolate, "true"]).returncode == 0, "needs the right to make namespaces")

    def run(*arguments):
        cluster = tmp_path_factory.mktemp("slurm")
        command = [
            *isolate,
            Path(__file__).with_name("with_slurm.sh"),
            cluster,
            sys.executable,
            "-m",
            "tapmine",
        ]
        command += ["run", "--directory", tmp_path, *arguments]
        command += ["--slurm-init-seconds-before-status-checks", "1", "--seconds-between-status-checks", "1"]
        result = subprocess.run(command, capture_output=True, text=True, timeout=500)
        return result, (cluster / "jobs.txt").read_text()

    return run


def test_the_example_equals_a_local_run(submit, example_results, tmp_path):
    sweep = "methods={probabilistic: {max_size: 5, candidates: [100, 300, 1000, 3000]}}"
    result, jobs = submit(
        "--executor", "slurm", "--config", "slurm_partition=chosen", "slurm_account=0123", sweep
    )
    assert result.returncode == 0, result.stderr
    found = result_files(tmp_path)
    differing = {Path(name).stem for name in found if found[name] != example_results[name]}
    assert differing == {"report", "methods", "sensitivity_precision"}  # locally they show more methods
    assert set(re.findall(r"(?:Partition|Account|JobState)=(\S*)", jobs)) == {"chosen", "0123", "COMPLETED"}
    assert "localrule simulate_example" in next(tmp_path.glob(".snakemake/log/*.log")).read_text()


def test_a_failed_job_is_retried_with_more_and_then_reported(submit, write, tmp_path):
    write("bait,prey,count\nA,B,many\n", "broken.csv")
    write("datasets: {broken: broken.csv}", "config.yaml")
    result, jobs = submit("-e", "slurm", "--profile", write("retries: 1", "profile.yaml"))
    assert result.returncode != 0
    assert "line 2: 'many'" in result.stderr
    assert re.findall(r"JobState=(\w+)", jobs) == ["FAILED", "FAILED"]
    assert re.findall(r"TimeLimit=(\d+)", jobs) == ["10", "20"]
    assert not result_files(tmp_path)
