import hashlib
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import tapmine
from tapmine.formats.catalogue import RETRIES, Entry, catalogue, checksum, fetch

CONTENT = b"A,B\n"
# An answer is a status, the length that is announced, and what is sent.
GOOD, BUSY, CUT, OTHER = (200, 4, CONTENT), (503, 0, b""), (200, 4, b"A"), (200, 4, b"C,D\n")


@pytest.fixture
def answers():
    """What the server is yet to answer."""
    return []


@pytest.fixture
def entry(tmp_path, monkeypatch, answers):
    """An entry that a server on loopback serves."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, length, content = answers.pop(0)
            self.send_response(status)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(content)

        do_CONNECT = do_GET

    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("TAPMINE_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    (tmp_path / "data").mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        url = f"http://127.0.0.1:{server.server_port}/rows.csv"
        yield Entry("rows", "Rows", "rows.csv", url, hashlib.sha256(CONTENT).hexdigest(), "", "")
        server.shutdown()


def test_a_download_is_retried_and_follows_the_umask(entry, answers, tmp_path):
    answers += [BUSY, CUT, GOOD]
    (mine := tmp_path / "data" / "rows.csv").write_text("mine")
    fetch(entry, target := tmp_path / "out" / "rows.csv")
    assert (target.read_bytes(), mine.read_text()) == (CONTENT, "mine")
    assert target.stat().st_mode == mine.stat().st_mode
    assert list(target.parent.iterdir()) == [target]


def test_uses_the_local_file(entry, tmp_path):
    (tmp_path / "data" / "rows.csv").write_bytes(CONTENT)
    fetch(entry, tmp_path / "out" / "rows.csv")
    assert (tmp_path / "out" / "rows.csv").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(BUSY, "503 Service Unavailable"), (CUT, "transfer was cut"), (OTHER, "wrong checksum")],
)
def test_failure_gives_the_cause_and_says_which_file_goes_where(entry, answers, tmp_path, answer, cause):
    answers += [answer] * (1 + RETRIES)
    with pytest.raises(tapmine.InputError, match=rf"{cause}.*data/rows\.csv does not exist.*TAPMINE_DATA"):
        fetch(entry, tmp_path / "out" / "rows.csv")
    assert not answers
    assert not list((tmp_path / "out").iterdir())


def test_a_proxy_that_refuses_is_named(entry, answers, tmp_path, monkeypatch):
    answers += [(407, 0, b"")] * (1 + RETRIES)
    monkeypatch.setenv("https_proxy", entry.url.removesuffix("/rows.csv"))
    with pytest.raises(tapmine.InputError, match=r"the proxy failed.*407"):
        fetch(entry._replace(url=entry.url.replace("http", "https")), tmp_path / "rows.csv")


def test_checksums_match_the_files(public):
    for entry in catalogue().values():
        assert checksum(public(entry.name)) == entry.sha256
