import os
import shutil

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

from tests.helpers import run_tapmine, skip_unless
from tests.report.study import COMPLEXES, CONTROLS, ODD_CONDITION, ODD_MATCH, SHARED, STICKY

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    """The folder of a simulated study that `predict` has run on. The first complex has two conditions."""
    folder, random, rows = tmp_path_factory.mktemp("study"), np.random.default_rng(0), []
    samples = [("", [], "")] * len(CONTROLS)
    for index, members in enumerate(COMPLEXES):
        conditions = ["rest", ODD_CONDITION] if index == 0 else ["rest"]
        replicates = 30 if "TP53" in members else 2
        samples += [
            (bait, members, condition)
            for bait in members[:4]
            for condition in conditions
            for _ in range(replicates)
        ]
    for number, (bait, members, condition) in enumerate(samples):
        counts = {name: random.poisson(8) + 1 for name in STICKY}
        counts |= {f"N{each}": 1 for each in random.integers(300, size=6)}
        counts |= {name: random.poisson(60) for name in members}
        run = f"=run<{number}>" if bait else CONTROLS[number]
        rows += [(run, bait, name, count, not bait, condition) for name, count in counts.items()]
    table = pd.DataFrame(rows, columns=["purification", "bait", "protein", "count", "control", "condition"])
    table.to_csv(folder / "<i>screen.tsv", sep="\t", index=False)
    (folder / "aliases.tsv").write_text("YOL021C\tDIS3\nYOL021C\tRRP44\nTP53\tTP53\nTP53BP1\t53BP1\tTP53\n")
    known = [
        ("YOL021C", "DIS3", "Nuclear exosome"),
        ("YHR081W", "LRP1", "Nuclear exosome"),
        *((name, "", "Nuclear exosome") for name in ("RRP4", "RRP6", SHARED)),
        *((name, "", ODD_MATCH) for name in COMPLEXES[0]),
    ]
    pd.DataFrame(known, columns=["ORF", "Name", "Complex"]).to_csv(
        folder / "known.tsv", sep="\t", index=False
    )
    options = "--members members.tsv --reference known.tsv --identifiers aliases.tsv --report report.html"
    result = run_tapmine("predict", "<i>screen.tsv", "-o", "complexes.tsv", *options.split(), cwd=folder)
    assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    skip_unless(program, "needs chromium on PATH, or its path in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser, study):
    """Opens an address in a report, by default the study's. An error, a message or a request fails the test."""
    page, faults = browser.new_page(), []
    page.set_default_timeout(10_000)
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda fault: faults.append(fault))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request))

    def open_report(address="", path=study / "report.html"):
        page.goto(f"{path.as_uri()}#{address}")
        return page

    yield open_report
    page.close()
    assert not faults
