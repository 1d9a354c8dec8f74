"""The user's options and profiles win over the defaults of `tapmine run`."""

import pytest
from snakemake.cli import parse_cores

from tapmine.cli.run import parse_with_defaults

MANY = 99  # no default, on any machine that runs these tests


@pytest.fixture
def parse(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SNAKEMAKE_PROFILE", raising=False)
    write(f"cores: {MANY}", "cores.yaml"), write(f"jobs: {MANY}", "jobs.yaml")
    write("executor: slurm\nretries: 0\nslurm-status-command: sacct", "cluster.yaml")
    return lambda text: parse_with_defaults(text.split())[0]


@pytest.mark.parametrize(
    "arguments",
    [
        "-j 99",
        "-j99",
        "-kc99",
        "--jobs=99",
        "--core 99",
        "-e local -j 99",
        "--profile cores.yaml",
        "--workflow-profile jobs.yaml",
    ],
)
def test_cores_in_any_spelling(parse, arguments):
    assert parse(arguments).cores == MANY


def test_all_cores_unless_the_environment_names_a_profile(parse, monkeypatch):
    assert parse("thesis").cores == parse_cores("all")
    monkeypatch.setenv("SNAKEMAKE_PROFILE", "cores.yaml")
    assert parse("thesis").cores == MANY
    assert parse("--profile none").cores == parse_cores("all")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("-e slurm", {"jobs": 50, "retries": 2, "max_threads": 2, "cores": None}),
        ("--executor=slurm -j99 -T0", {"jobs": MANY, "retries": 0, "latency_wait": 60}),
        ("-eslurm --restart-times 0 --output-wait 5", {"retries": 0, "latency_wait": 5}),
        ("-e slurm --profile jobs.yaml", {"jobs": MANY, "slurm_status_command": "squeue"}),
        ("--profile cluster.yaml", {"jobs": 50, "retries": 0, "slurm_status_command": "sacct"}),
        ("--profile cluster.yaml -e local", {"jobs": None, "max_threads": None}),
        ("-e slurm --set-threads mine_sets=8", {"max_threads": 8}),
        ("-e slurm --set-threads mine_sets=8 --max-threads 3", {"max_threads": 3}),
        ("--ignore-incomplete", {"rerun_incomplete": False}),
    ],
)
def test_defaults_fill_in_only_what_is_left_open(parse, arguments, expected):
    options = parse(arguments)
    assert {name: getattr(options, name) for name in expected} == expected
