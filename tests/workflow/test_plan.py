import re

import pytest
import yaml

import tapmine
from tapmine.pipeline.plan import load_yaml, plan_datasets
from tapmine.runtime.installation import BUNDLE


def plan(text):
    return plan_datasets(load_yaml("config/thesis.yaml") | yaml.safe_load(text))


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
    assert plan(yaml.safe_dump(shown))["example"].error_model == {
        "false_negative": 0.2,
        "false_positive": 0.3,
    }
