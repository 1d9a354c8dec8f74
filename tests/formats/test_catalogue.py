import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import tapmine
from tapmine.formats.catalogue import Entry, catalogue, checksum, fetch

CONTENT = b"A,B\n"


@pytest.fixture
def entry(tmp_path, monkeypatch):
    """An entry that a server on loopback serves."""
    monkeypatch.setenv("TAPMINE_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    for folder in ("served", "data"):
        (tmp_path / folder).mkdir()
    (tmp_path / "served" / "rows.csv").write_bytes(CONTENT)
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        url = f"http://127.0.0.1:{server.server_port}/rows.csv"
        yield Entry("rows", "Rows", "rows.csv", url, hashlib.sha256(CONTENT).hexdigest(), "", "")
        server.shutdown()


def test_downloads_and_leaves_a_wrong_local_file_alone(entry, tmp_path):
    (tmp_path / "data" / "rows.csv").write_text("mine")
    fetch(entry, tmp_path / "out" / "rows.csv")
    assert (tmp_path / "out" / "rows.csv").read_bytes() == CONTENT
    assert (tmp_path / "data" / "rows.csv").read_text() == "mine"


def test_uses_the_local_file(entry, tmp_path):
    (tmp_path / "served" / "rows.csv").rename(tmp_path / "data" / "rows.csv")
    fetch(entry, tmp_path / "out" / "rows.csv")
    assert (tmp_path / "out" / "rows.csv").read_bytes() == CONTENT


@pytest.mark.parametrize("damage", [lambda file: file.unlink(), lambda file: file.write_text("changed")])
def test_failure_says_which_file_goes_where(entry, tmp_path, damage):
    damage(tmp_path / "served" / "rows.csv")
    with pytest.raises(tapmine.InputError, match=r"data/rows\.csv does not exist.*TAPMINE_DATA"):
        fetch(entry, tmp_path / "out" / "rows.csv")
    assert not list((tmp_path / "out").iterdir())


def test_checksums_match_the_files(public):
    for entry in catalogue().values():
        assert checksum(public(entry.path)) == entry.sha256
