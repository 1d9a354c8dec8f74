"""Closed sets from file to file: `tapmine mine` beside a script around pyfim, each as a whole process.

The script has pyfim's fastest algorithm for the job. Beside each ratio is that of the kernels alone, as in `exact`.
Name groups or datasets to run only those.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import fim
import numpy as np

import tapmine
from tapmine.papers.borgelt.runtimes import PYFIM_ALGORITHMS, as_transactions
from tests.benchmarks import best_time, print_table, public_file
from tests.benchmarks.exact import compare, load, report

GROUPS = {
    "large": [("nci60", 20), ("chess", 1300), ("retail", 3), ("webview", 2)],
    "small": [("gav06", 2), ("mushroom", 5), ("simulated connect", 30_000), ("simulated baskets", 20)],
    "long": [("nci60", 17), ("chess", 900)],
}
ONE_KERNEL = "import numba\n\n@numba.njit(cache=True)\ndef add(x):\n    return x + 1\n\nadd(1)\n"
# The peak of a child's memory starts at its parent's, so a small process launches the one that is measured.
PEAK = "import resource as r, subprocess, sys; subprocess.run(sys.argv[1:], check=True); print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"  # noqa: E501


def python(*arguments):
    """A whole process. Its first run leaves bytecode and compiled kernels for the others."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, check=True).stdout


def plain_file(name, folder):
    """A file that the script can read: Gav06 as published, and any other as FIMI."""
    if name == "gav06":
        return public_file(name)
    lines = (" ".join(map(str, row)) + "\n" for row in as_transactions(load(name))[:-1])
    (folder / "input.dat").write_text("".join(lines))
    return folder / "input.dat"


def mining(source, support, output):
    return "-m", "tapmine", "mine", "closed", source, "--min-support", support, "--threads", 2, "-o", output


def count_lines(path):
    return np.count_nonzero(np.fromfile(path, np.uint8) == ord("\n"))


def file_to_file(name, support, folder):
    kernels = compare(name, support, "closed", ["auto"], PYFIM_ALGORITHMS[::-1], (2,))
    source, ours, theirs = plain_file(name, folder), folder / "ours.tsv", folder / "theirs.tsv"
    script = Path(__file__).with_name("pyfim_script.py")
    peer_seconds = best_time(python, script, kernels["pyfim"], source, support, theirs)[1]
    seconds = best_time(python, *mining(source, support, ours))[1]
    assert count_lines(ours) - 1 == count_lines(theirs) == kernels["sets"]
    row = {key: kernels[key] for key in ("data", "support", "sets", "pyfim")}
    row |= {"script s": peer_seconds, "tapmine s": seconds}
    return row | {"file to file ×": peer_seconds / seconds, "kernel ×": kernels["auto ×"]}


def in_python(name):
    """Mining and `to_frame`, beside the list of names that pyfim's fastest algorithm returns."""
    data = load(name)
    rows = [data.proteins[row].tolist() for row in as_transactions(data)]
    settings = {"target": "c", "supp": -2, "zmin": 1, "report": "a"}
    peer = min(best_time(getattr(fim, each), rows, **settings, repeats=3)[1] for each in PYFIM_ALGORITHMS)
    seconds = best_time(lambda: tapmine.closed_itemsets(data, 2, threads=2).to_frame())[1]
    return {"data": name, "pyfim's list s": peer, "to_frame s": seconds, "×": peer / seconds}


def overheads(folder):
    (folder / "one_kernel.py").write_text(ONE_KERNEL)
    start = best_time(python, folder / "one_kernel.py")[1]
    command = *mining(plain_file("chess", folder), 810, folder / "o.tsv"), "--max-sets", 20_000_000
    peak, seconds = best_time(python, "-c", PEAK, sys.executable, *command, repeats=2)
    print(f"A process that calls one cached numba kernel takes {start:.2f} s.")
    print(
        f"{count_lines(folder / 'o.tsv') - 1:,} sets of Chess take {seconds:.1f} s and {int(peak) >> 10:,} MB."
    )


def main(chosen, folder):
    for group, cases in GROUPS.items():
        cases = [case for case in cases if not chosen or {group, case[0]} & chosen]
        report(group, [file_to_file(*case, folder) for case in cases])
    if not chosen or "python" in chosen:
        print_table([in_python(name) for name in ("gav06", "krogan")])
    if not chosen or "overheads" in chosen:
        overheads(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(set(sys.argv[1:]), Path(scratch))
