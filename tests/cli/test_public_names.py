"""A name of the catalogue works wherever a path does."""

import shutil

import pandas as pd
import pytest
from click.testing import CliRunner

import tapmine
from tapmine import cli
from tapmine.errors import InputError
from tapmine.formats import catalogue
from tapmine.pipeline.config import checked_config
from tapmine.pipeline.plan import plan_datasets


def invoke(text):
    return CliRunner().invoke(cli.tapmine, text.split(), catch_exceptions=False)


@pytest.fixture(autouse=True)
def offline(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(catalogue, "_download", lambda *_: pytest.fail("it would download"))


def test_screens_sheets_and_references(public):
    public("tip49-interactions"), public("corum"), public("chahp-maxquant"), public("chahp-samples")
    invoke("predict tip49-interactions --reference corum -o complexes.tsv")
    assert (
        pd.read_csv("complexes.tsv", sep="\t")
        .filter(like="match")
        .stack()
        .astype(str)
        .str.contains("INO80")
        .any()
    )
    assert (
        "pair_f1" in invoke("score complexes.tsv --reference CORUM --purifications tip49-interactions").output
    )
    assert (
        len(tapmine.read_purifications("chahp-maxquant", samples="chahp-samples", controls="RBC_ctrl")) == 6
    )


def test_a_file_of_that_name_wins(write):
    write("A,B\n", "gav06")
    assert list(tapmine.read_purifications("gav06").proteins) == ["A", "B"]


def test_what_is_missing_is_downloaded_once_with_its_companions(public, monkeypatch):
    names = ["tip49-interactions", "tip49-baits", "tip49-preys"]
    files = {name: public(name) for name in names}
    monkeypatch.delenv("TAPMINE_DATA")
    monkeypatch.setattr(catalogue, "_download", lambda entry, *_: files.pop(entry.name))
    assert [len(tapmine.read_purifications(names[0])) for _ in range(2)] == [35, 35]
    assert not files


def test_a_config_fetches_the_companions_too():
    config = checked_config({"datasets": {"a": "tip49-interactions"}})
    assert [file.rpartition("/")[2] for file in plan_datasets(config)["a"].files] == [
        "inter.dat",
        "bait.dat",
        "prey.dat",
    ]


def test_the_public_file_is_not_written_over(public, tmp_path, monkeypatch):
    (copy := tmp_path / catalogue.catalogue()["gav02"].path).parent.mkdir()
    shutil.copyfile(public("gav02"), copy)
    monkeypatch.setenv("TAPMINE_DATA", str(tmp_path))
    with pytest.raises(InputError, match="is an input"):
        invoke(f"convert gav02 -o {copy.relative_to(tmp_path)}")
