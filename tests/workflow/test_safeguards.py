"""The workflow loses no file of the user's, and takes nothing from another run."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tapmine.errors import InputError
from tapmine.pipeline.recovery import clear_remains
from tapmine.runtime.installation import BUNDLE
from tapmine.runtime.outputs import check_outputs
from tests.helpers import result_files, run_tapmine, run_workflow, with_path

SCREEN = "A,B\nB,A\n"


def place(file, text=SCREEN):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


@pytest.mark.parametrize(
    ("file", "config"),
    [
        ("results/s/purifications.tsv", "datasets: {s: FILE}"),
        ("results/t/complexes.tsv", "datasets: {t: {purifications: rows.csv, references: FILE}}"),
        (
            "results/a/sets/maximal/x.tsv",
            "datasets: {a: rows.csv, b: {purifications: rows.csv, published: FILE}}",
        ),
        ("results/logs/s/write_report.log", "datasets: {s: {purifications: rows.csv, samples: FILE}}"),
        ("results/runtimes/figure_5.tsv", "runtimes: {yeast_file: FILE}"),
        ("results/public/purifications/gavin2002.csv", "datasets: {edited: FILE}"),
    ],
)
def test_an_input_that_a_rule_would_replace_is_refused(tmp_path, file, config):
    (
        place(tmp_path / file),
        place(tmp_path / "rows.csv"),
        place(tmp_path / "config.yaml", config.replace("FILE", file)),
    )
    result = run_tapmine("run", "--directory", tmp_path)
    assert f"{file} is an input" in result.stderr
    assert result.returncode
    assert "Traceback" not in result.stderr
    assert [each.read_text() for each in (tmp_path / "results").rglob("*") if each.is_file()] == [SCREEN]


def test_plain_snakemake_does_not_delete_the_config(tmp_path):
    config = place(tmp_path / "results/s/sets/maximal/config.yaml", "datasets: {s: gav02}")
    command = [sys.executable, "-m", "snakemake", "-s", BUNDLE / "Snakefile", "--delete-all-output"]
    result = subprocess.run([*command, "--configfile", config], cwd=tmp_path, capture_output=True, text=True)
    assert "config.yaml is an input" in result.stderr
    assert config.exists()


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_links_hide_no_clash(tmp_path, link):
    output, other = place(tmp_path / "results/sets/a.tsv"), place(tmp_path / "other.tsv")
    link(alias := tmp_path / "alias.tsv", output)
    (tmp_path / "folder").symlink_to(tmp_path / "results")
    for outputs, inputs in (([output], [alias]), ([alias], [output]), ([tmp_path / "folder/sets"], [alias])):
        check_outputs(outputs, [other], "")
        with pytest.raises(InputError, match="is an input"):
            check_outputs(outputs, inputs, "")
    with pytest.raises(InputError, match="the same file"):
        check_outputs([tmp_path / "results/new.tsv", tmp_path / "folder/new.tsv"], [], "")


def test_other_files_under_results_are_plain_inputs(tmp_path, public):
    files = (
        "results/example/purifications.tsv",
        "results/example/simulated/complexes.tsv",
        "results/own/raw.csv",
    )
    for file in files:
        place(tmp_path / file)
    fetched = place(tmp_path / "results/public/purifications/gavin2002.csv")
    shutil.copyfile(public("gav02"), fetched)
    config = f"datasets: {{own: {{purifications: {fetched}, references: {list(files)}}}}}\nmethods: {{}}"
    place(tmp_path / "config.yaml", config)
    planned = run_workflow(tmp_path, "--dry-run", "--forceall")
    assert "output: results/own/purifications.npz" in planned
    assert "output: results/example" not in planned


def test_a_forced_fetch_needs_no_download(tmp_path, public):
    target = "results/public/purifications/gavin2002.csv"
    shutil.copyfile(public("gav02"), place(tmp_path / target))
    hook = place(tmp_path / "sitecustomize.py", "import sys; sys.modules['pooch'] = None")
    run_workflow(tmp_path, "--force", target, environment=with_path(hook.parent) | {"TAPMINE_DATA": ""})
    assert (tmp_path / target).read_bytes() == public("gav02").read_bytes()


HOLDER = """
from pathlib import Path
from tapmine.runtime.outputs import whole
from tapmine.runtime.owners import this_process

Path(".snakemake/locks/0.output.lock").write_text(f"results/table.tsv\\n{this_process()}\\n")
with whole(Path("results/table.tsv")) as partial:
    partial.write_text("half")
    print(flush=True)
    input()
"""


def test_only_what_an_ended_process_left_is_cleared(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    foreign = {
        place(tmp_path / ".snakemake/locks/1.output.lock", "another/workflow.txt\n"),
        place(tmp_path / ".snakemake/locks/2.output.lock", "results/x\n@another-host@4000000@\n"),
    }
    with subprocess.Popen(
        [sys.executable, "-c", HOLDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        clear_remains()
        holder.kill()

    def remains():
        return set(tmp_path.glob(".snakemake/locks/*")) - foreign, list(result_files(tmp_path).values())

    held = {tmp_path / ".snakemake/locks/0.output.lock"}, [b"half"]
    assert remains() == held
    run_workflow(tmp_path, "-n"), run_workflow(tmp_path, "--executor", "dryrun")
    assert remains() == held
    run_workflow(tmp_path, "results/example/simulated/complexes.tsv")
    assert set(tmp_path.glob(".snakemake/locks/*")) == foreign
    assert not list(tmp_path.glob("results/.partial-*"))
