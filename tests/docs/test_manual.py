"""Runs the commands and the Python of each page, in order, in an empty folder."""

import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import click
import pandas as pd
import pytest
import yaml

import tapmine
from tapmine import cli
from tapmine.formats.catalogue import catalogue
from tapmine.pipeline.config import checked_config
from tapmine.pipeline.plan import plan_datasets
from tapmine.runtime.installation import BUNDLE

PAGES = {
    str(file.relative_to(BUNDLE)): file.read_text("utf-8")
    for pattern in ("README.md", "config/*.md", "docs/*.md")
    for file in sorted(BUNDLE.glob(pattern))
}


def blocks(page, *languages):
    found = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", PAGES[page])
    return [(language, code) for language, code in found if language in languages]


def script(page):
    """The page's blocks of Python share one process, which starts after its commands."""
    commands, python = ("".join(code for _, code in blocks(page, each)) for each in ("sh", "python"))
    commands = re.sub(r"(?m)^python3 -m venv \S+ && \S+/pip ", "pip ", commands)
    return commands + (f"\"$PYTHON\" - <<'END_OF_PYTHON'\n{python}END_OF_PYTHON\n" if python else "")


@pytest.fixture(scope="module")
def follow(request, tmp_path_factory, public):
    """Gives the folder in which a page was followed, and what that printed."""

    @cache
    def run(page):
        commands, folder = script(page), tmp_path_factory.mktemp("page")
        for name in catalogue().keys() & set(re.findall(r"[\w-]+", commands)):
            public(name)
        environment = {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHON": sys.executable,
            "BUNDLE": str(BUNDLE),
            "EXAMPLE": str(request.getfixturevalue("example_folder")) if "make run" in commands else "",
        }
        stand_ins = Path(__file__).with_name("stand_ins.sh").read_text("utf-8")
        result = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", stand_ins + commands],
            cwd=folder,
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        return folder, result

    return run


@pytest.mark.parametrize("page", [page for page in PAGES if script(page)])
def test_a_page_runs_as_written(follow, page):
    _, result = follow(page)
    assert result.returncode == 0, result.stdout


def complexes_in(file):
    return [set(label.split(";")) for label in pd.read_csv(file, sep="\t")["members"]]


def test_the_tutorial_finds_what_it_says(follow):
    folder, result = follow("docs/tutorial.md")
    for _, shown in blocks("docs/tutorial.md", "text"):
        assert shown in result.stdout
    for file in re.findall(r"`(results/[\w/.]+)`", PAGES["docs/tutorial.md"]):
        assert (folder / file).exists()
    found = complexes_in(folder / "results/chahp/complexes.tsv")
    assert found == complexes_in(folder / "complexes.tsv")
    (chahp,) = (members for members in found if {"Adnp", "Chd4", "Cbx1", "Cbx3"} <= members)
    (nurd,) = (members for members in found if {"Chd4", "Mta1", "Mta2", "Gatad2a", "Mbd3"} <= members)
    assert chahp & nurd == {"Chd4"}


def test_the_large_screen_has_its_exosome(follow):
    folder, _ = follow("docs/large-screen.md")
    table = pd.read_csv(folder / "complexes.tsv", sep="\t")
    assert table.loc[table["members"].str.contains("YCR035C"), "match"].str.contains("exosome").any()


def test_the_closed_sets_of_the_example_are_within_the_limit(example_folder):
    data = tapmine.read_purifications(example_folder / "results/example/purifications.tsv")
    assert len(tapmine.closed_itemsets(data, min_support=2))


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "yaml")])
def test_a_config_is_valid(page):
    for _, text in blocks(page, "yaml"):
        config = yaml.safe_load(text)
        assert plan_datasets(checked_config(config)).keys() >= config.get("datasets", {}).keys()


@pytest.mark.parametrize("page", PAGES)
def test_the_commands_and_options_within_sentences_exist(page):
    targets = re.findall(r"(?m)^([\w-]+):", (BUNDLE / "Makefile").read_text("utf-8"))
    assert set(re.findall(r"`(?:\w+=\S+ )?make ([\w-]+)", PAGES[page])) <= set(targets)
    for words in map(str.split, re.findall(r"`tapmine ([^`]+)`", PAGES[page])):
        context = click.Context(cli.tapmine)
        while isinstance(context.command, click.Group) and words and re.match("[a-z]", words[0]):
            command = context.command.get_command(context, words.pop(0))
            assert command is not None
            context = click.Context(command)
        if context.command.name != "run" and not isinstance(context.command, click.Group):
            flags = {flag for each in context.command.get_params(context) for flag in each.opts}
            assert {word for word in words if word.startswith("-")} <= flags
