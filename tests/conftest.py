import fcntl
import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

import tapmine
from tapmine.formats.catalogue import catalogue
from tests.helpers import result_files, run_workflow, skip_unless

settings.register_profile("quick", deadline=None, derandomize=True, database=None, max_examples=150)
settings.register_profile("long", deadline=None, database=None, max_examples=3000)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def public():
    """The path of a public file, by its name or its path in the catalogue."""
    paths = {key: entry.path for entry in catalogue().values() for key in (entry.name, entry.path)}

    def locate(name):
        path = Path(os.environ.get("TAPMINE_DATA", "no-folder"), paths[name])
        skip_unless(path.is_file(), f"needs {paths[name]} under TAPMINE_DATA, which `make data` fills")
        return path

    return locate


@pytest.fixture(scope="session")
def screen(public):
    return cache(lambda name: tapmine.read_purifications(public(name)))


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
    """Where the bundled example has run, undisturbed. The first worker that needs it runs it for all."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "example"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "printed.txt").exists():
            folder.mkdir(exist_ok=True)
            (folder / "printed.txt").write_text(run_workflow(folder, "--cores", "2"))
    return folder


@pytest.fixture(scope="session")
def example_results(example_folder):
    return result_files(example_folder)
