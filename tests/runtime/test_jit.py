"""The kernel cache, and bounds checks. Each case needs processes of its own."""

import os
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tapmine.runtime.jit import _CompilingNote
from tapmine.runtime.primitives import bit

PROGRAM = """
import sys
import numpy as np
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import raw

@step
def cell(table, index):
    return raw(table)[index]

@kernel
def look_up(table, index):
    return cell(table, index)

value = look_up(np.arange(6).reshape(2, 3), int(sys.argv[1]))
print(value, "loaded" if look_up.stats.cache_hits else "compiled")
"""


@pytest.fixture
def run(write, tmp_path):
    program = write(PROGRAM, "program.py")

    def run_program(index=5, preexec_fn=None, **variables):
        environment = os.environ | {"TAPMINE_CACHE": str(tmp_path / "cache")} | variables
        command = [sys.executable, program, str(index)]
        result = subprocess.run(
            command, env=environment, capture_output=True, text=True, preexec_fn=preexec_fn
        )
        return (result.stdout + result.stderr).strip()

    return run_program


def zero_some_code(content):
    start = content.index(b"\x7fELF") + 40
    return content[:start] + bytes(200) + content[start + 200 :]


def test_a_damaged_cache_is_compiled_again_and_mended(run, tmp_path):
    with ThreadPoolExecutor(2) as pool:  # jobs that start together share the cache
        assert set(pool.map(run, [5, 5])) <= {"5 compiled", "5 loaded"}
    for pattern, damage in (
        ("*.nbi", lambda _: b""),
        ("*.nbc", lambda old: old[:999]),
        ("*.nbc", zero_some_code),
    ):
        for file in tmp_path.rglob(pattern):
            file.write_bytes(damage(file.read_bytes()))
        assert run() == "5 compiled"
    assert run() == "5 loaded"


def test_a_full_or_unwritable_cache_is_done_without(run, tmp_path):
    assert run(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))) == "5 compiled"
    assert run(TAPMINE_CACHE=str(tmp_path / "program.py" / "cache")) == "5 compiled"
    assert not list(tmp_path.rglob("*.nb*"))


def test_bounds_checks_cover_pointers(run):
    assert run(5, NUMBA_BOUNDSCHECK="1") == "5 compiled"
    assert "IndexError" in run(6, NUMBA_BOUNDSCHECK="1")


def test_a_long_wait_for_the_compiler_is_explained_once(capsys):
    note, started = _CompilingNote(), SimpleNamespace(data={"dispatcher": bit})
    for expected in [0] * 6 + [1, 0]:
        note.on_start(started)
        assert capsys.readouterr().err.count("Compiling") == expected
