import shutil

import grimp
import pytest

from tapmine.runtime import installation
from tapmine.runtime.installation import PACKAGE, source_digest, source_files


def test_every_import_that_a_parser_finds_is_followed():
    graph = grimp.build_graph("tapmine", cache_dir=None)
    for module in graph.modules:
        expected = set(map(installation._file_of, graph.find_upstream_modules(module)))
        assert expected <= source_files(module), module


def test_templates_and_resources_count_only_where_they_are_used():
    def names(module):
        return {file.name for file in source_files(module)}

    assert {"page.css", "catalogue.tsv"} <= names("tapmine.report.page")
    assert not {"page.css", "style.py"} & names("tapmine.miners.exact.merged")
    assert "catalogue.tsv" not in names("tapmine.figures.style")


@pytest.fixture
def forget():
    def clear_caches():
        source_digest.cache_clear()
        installation._needs.cache_clear()

    yield clear_caches
    clear_caches()


def test_a_digest_follows_the_content_and_not_the_place(tmp_path, monkeypatch, forget):
    module = "tapmine.miners.exact.kernels.enumeration"
    original = source_digest(module)
    copy = shutil.copytree(PACKAGE, tmp_path / "tapmine", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(installation, "PACKAGE", copy)

    def digest_after_editing(file):
        (copy / file).write_text((copy / file).read_text() + "\n")
        forget()
        return source_digest(module)

    assert digest_after_editing("figures/style.py") == original
    assert digest_after_editing("runtime/primitives.py") != original
