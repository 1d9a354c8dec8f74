import shutil

import pytest

import tapmine
from tests.helpers import skip_unless


def test_the_baseline_finds_clean_complexes():
    skip_unless(shutil.which("mcl"), "needs the program mcl")
    groups = {tuple(f"C{group}P{member}" for member in range(3)) for group in range(8)}
    assert (
        set(tapmine.socio_affinity_clusters([bait, *group] for group in groups for bait in group)) == groups
    )


def test_without_mcl_the_error_says_so(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(tapmine.InputError, match="needs the program mcl"):
        tapmine.socio_affinity_clusters([["A", "B"]])
