"""Kills, signals and full disks."""

import os
import resource
import signal
import subprocess
import sys
import time

import pytest

from tests.helpers import random_rows, result_files, run_tapmine


def start(*arguments, **options):
    command = [sys.executable, "-m", "tapmine", *map(str, arguments)]
    return subprocess.Popen(command, start_new_session=True, **options)


def test_a_killed_workflow_resumes(tmp_path, example_results):
    for log in ("read_purifications", "mine_probabilistic", "write_report"):
        process = start("run", "--directory", tmp_path, "--cores", "2", stderr=subprocess.DEVNULL)
        while not (tmp_path / "results" / "logs" / "example" / f"{log}.log").exists():
            assert process.poll() is None
            time.sleep(0.05)
        time.sleep(0.5)
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    run_tapmine("run", "--directory", tmp_path, "--cores", "2", check=True)
    assert result_files(tmp_path) == example_results


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_a_search_and_leaves_no_file(write, tmp_path, sent):
    rows = write("\n".join(map(",".join, random_rows(0, 400, 400, 0.5))))
    endless = ["mine", "maximal", rows, "--min-size", "30", "-o", tmp_path / "sets.tsv"]
    with start(*endless, stderr=subprocess.PIPE) as process:
        assert b"mining" in process.stderr.read(8)  # the progress bar
        process.send_signal(sent)
        assert process.wait() == -sent
    assert list(tmp_path.iterdir()) == [rows]


def test_a_write_that_fails_keeps_the_old_file(write, tmp_path):
    rows, output = write("\n".join(f"B{n},P{n},Q{n}" for n in range(999))), write("old", "out.tsv")
    result = run_tapmine(
        "convert",
        rows,
        "--format=rows",
        "-o",
        output,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)),
    )
    assert "out.tsv: cannot be written" in result.stderr
    assert sorted(tmp_path.iterdir()) == [rows, output]
    assert output.read_text() == "old"
