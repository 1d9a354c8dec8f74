import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

import tapmine
from tests.helpers import result_files, run_tapmine

settings.register_profile("quick", deadline=None, derandomize=True, database=None, max_examples=150)
settings.register_profile("long", deadline=None, database=None, max_examples=3000)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def public():
    """The path of a public file, below TAPMINE_DATA."""

    def locate(name):
        path = Path(os.environ.get("TAPMINE_DATA", "no-folder"), name)
        if not path.is_file():
            pytest.skip(f"needs the public file {name} under TAPMINE_DATA")
        return path

    return locate


@pytest.fixture(scope="session")
def screen(public):
    files = {
        "gav02": "gavin2002.csv",
        "gav06": "gavin2006.csv",
        "krogan": "krogan_highconf.txt",
        "hein": "Hein_2015.csv",
    }
    return cache(lambda name: tapmine.read_purifications(public(f"purifications/{files[name]}")))


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a scratch file, and returns its path."""

    def write_file(content, name="input.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture(scope="session")
def example_folder(tmp_path_factory):
    """Where the bundled example has run, undisturbed."""
    folder = tmp_path_factory.mktemp("example")
    result = run_tapmine("run", "--directory", folder, "--cores", "2")
    assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture(scope="session")
def example_results(example_folder):
    return result_files(example_folder)
