import re

import pytest
import yaml
from snakemake.cli import parse_config

import tapmine
from tapmine.pipeline.config import checked_config, load_yaml
from tapmine.pipeline.plan import plan_datasets
from tapmine.prediction.complexes import MAX_FDR
from tapmine.runtime.installation import BUNDLE


def plan(text):
    return plan_datasets(checked_config(yaml.safe_load(text)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dataset: {}", "'dataset' was unexpected"),
        ("datasets: {a: {purifications: gav02, refrences: [mips]}}", "'refrences' was unexpected"),
        ("datasets: {a: {references: [mips]}}", "'purifications' is missing"),
        ("datasets: {a: nowhere.csv}", "'nowhere.csv' is no file"),
        ("datasets: {thesis: gav02}", "name must be"),
        ("datasets: {../a: gav02}", "name must be"),
        ("methods: {maximl: {}}", "'maximl' was unexpected"),
        ("methods: {maximal: {min_suport: 2}}", "Unknown setting 'min_suport'"),
        ("methods: {maximal: {min_support: [2, 0]}}", "min_support must be"),
        ("methods: {probabilistic: {false_negative: 0.1}}", "under error_model"),
        ("error_model: {false_negative: 2}", "error_model.false_negative"),
    ],
)
def test_a_wrong_config_names_its_fault(text, message):
    with pytest.raises(tapmine.InputError, match=message):
        plan(text)


def test_the_example_runs_only_without_datasets():
    assert "example" in plan("datasets:")
    assert "example" not in plan("datasets: {mine: gav06}")


def test_the_commented_values_are_the_defaults():
    text = (BUNDLE / "config" / "config.yaml").read_text()
    shown = yaml.safe_load(re.sub(r"(?m)^# (?=\w+:|  )", "", text))
    assert (
        shown["methods"]
        == load_yaml("workflow/schemas/config.schema.yaml")["properties"]["methods"]["default"]
    )
    assert shown["error_model"] == plan("datasets:")["example"].error_model
    assert shown["predict"] == {"max_fdr": MAX_FDR}


@pytest.mark.parametrize(
    ("entry", "value"),
    [
        ("slurm_account=0123", "0123"),
        ("slurm_partition=1_0", "1_0"),
        ("predict={max_fdr: 0.05}", {"max_fdr": 0.05}),
        ("scoring={baits_only: false, organism: '9606'}", {"baits_only": False, "organism": "9606"}),
        (
            "methods={maximal: {min_support: [2, 3]}, closed: }",
            {"maximal": {"min_support": [2, 3]}, "closed": None},
        ),
        ("datasets={2024: gav02}", {"2024": "gav02"}),
    ],
)
def test_an_entry_of_the_command_line_means_what_it_says(entry, value):
    assert checked_config(parse_config([entry]), entries=[entry])[entry.split("=")[0]] == value


def test_an_account_in_a_file_keeps_its_zero(write):
    file = write("slurm_account: 0123", "config.yaml")
    assert checked_config(yaml.safe_load(file.read_text()), [file])["slurm_account"] == "0123"
