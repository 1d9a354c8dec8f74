"""Time and memory of each feature through Python, the command and the workflow, from tiny to ten times Gav06."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import tapmine
from tapmine.formats.writing import write_table
from tests.benchmarks import best_time, print_table, public_file
lazy from tapmine.report.page import write_report

SIZES = {"tiny": (60, 40), "simulated 1×": (2760, 2166), "simulated 10×": (27600, 21660)}


def call_for(feature, file, reference):
    if feature == "read":
        return partial(tapmine.read_purifications, file)
    data = tapmine.read_purifications(file)
    if feature == "score":
        return partial(tapmine.score, tapmine.predict_complexes(data), reference, data)
    if feature == "report":
        model = tapmine.fit_error_model(data)
        arguments = Path("report.html"), "", model, tapmine.predict_complexes(model)
        return partial(write_report, *arguments, settings={}, inputs=[file])
    names = {"D̂": "fit_error_model", "interactions": "score_interactions", "predict": "predict_complexes"}
    return partial(getattr(tapmine, names.get(feature, f"{feature}_itemsets")), data)


def apart(function, *arguments, **settings):
    """Keeps this process small, since its children inherit its peak of memory."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments, **settings).result()


def measure(feature, file, reference):
    result, seconds = best_time(call_for(feature, file, reference), repeats=3)
    sets = f", {len(result):,} sets" if feature in ("closed", "maximal") else ""
    return f"{seconds:.3f} s, {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB{sets}"


def as_command(*arguments):
    started = time.perf_counter()
    command = [sys.executable, "-m", "tapmine", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return f"{time.perf_counter() - started:.2f} s, {usage.ru_maxrss >> 10} MB"


def column(name, file, reference):
    features = ("read", "D̂", "interactions", "predict", "score", "report", "closed", "maximal")
    cells = {f"Python: {feature}": apart(measure, feature, file, reference) for feature in features}
    commands = {
        "convert": ["convert", file, "-o", "clean.tsv"],
        "interactions": ["interactions", file, "-o", "interactions.tsv"],
        "predict": ["predict", file, "-o", "complexes.tsv"],
        "predict --report": ["predict", file, "-o", "complexes.tsv", "--report", "report.html"],
        "score": ["score", "complexes.tsv", "--reference", reference, "--purifications", file],
        **{
            f"mine {method}": ["mine", method, file, "-o", "sets.tsv"]
            for method in ("closed", "maximal", "merged")
        },
        "mine probabilistic": ["mine", "probabilistic", file, "-o", "sets.tsv"],
        "run": [
            "run",
            "--directory",
            name,
            "--config",
            f"datasets={{screen: '{file}'}}",
            f"references={reference}",
        ],
    }
    if name == "tiny":  # compiles the kernels
        for arguments in list(commands.values())[:-1]:
            as_command(*arguments)
    return cells | {f"tapmine {label}": as_command(*arguments) for label, arguments in commands.items()}


def simulated(name, proteins, purifications, **settings):
    screen = tapmine.simulate_screen(protein_count=proteins, purification_count=purifications, **settings)
    files = Path(f"{name}.tsv").resolve(), Path(f"{name} complexes.tsv").resolve()
    write_table(screen.purifications.to_frame(), files[0])
    tapmine.write_sets(screen.complexes, files[1])
    return files


def main():
    gav06, known, bioplex = (public_file(name).resolve() for name in ("gav06", "cyc2008", "bioplex"))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        inputs = [(name, apart(simulated, name, *size)) for name, size in SIZES.items()]
        inputs.insert(1, ("Gav06", (gav06, known)))
        columns = {name: column(name, *files) for name, files in inputs}
        print_table(
            {"": row} | {name: cells[row] for name, cells in columns.items()} for row in columns["tiny"]
        )
        print("tapmine --help:", as_command("--help").split(",")[0])
        print("tapmine predict, BioPlex:", as_command("predict", bioplex, "-o", "complexes.tsv"))
        design = {"quantity": "count", "runs_per_bait": 3, "control_count": 30, "depth": 12000}
        deep, _ = apart(simulated, "deep", 8000, 1000, **design)
        print(f"Reading {deep.read_bytes().count(10):,} rows of counts:", apart(measure, "read", deep, None))
        print("Scoring their interactions, once loaded:", apart(measure, "interactions", deep, None))
        for command in ("interactions", "predict"):
            print(f"tapmine {command} on them:", as_command(command, deep, "-o", "out.tsv"))


if __name__ == "__main__":
    main()
