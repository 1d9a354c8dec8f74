"""The report, in a real browser."""

import os
import shutil

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

from tests.helpers import run_tapmine, skip_unless

ODD_NAMES = ["<b>x", "$x$", "=1+1", "</script><script>alert(1)</script>"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    skip_unless(program, "needs chromium on PATH, or its path in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a report. An error, a message or a request fails the test."""
    page, faults = browser.new_page(), []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda fault: faults.append(fault))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request))

    def open_report(path):
        page.goto(path.as_uri())
        return page

    yield open_report
    assert not faults


def column(page, number):
    return page.locator(f".complex > td:nth-child({number})").all_inner_texts()


def test_search_sort_filter_and_evidence(visit, example_folder):
    folder = example_folder / "results" / "example"
    page, table = visit(folder / "report.html"), pd.read_csv(folder / "complexes.tsv", sep="\t")
    assert column(page, 1) == [str(rank) for rank in range(1, 51)]
    page.click("#more")
    assert len(column(page, 1)) == min(100, len(table))

    page.get_by_role("button", name="Size").click()
    assert list(map(int, column(page, 3))) == table["size"].nlargest(50).tolist()
    page.get_by_role("button", name="Size").click()
    assert list(map(int, column(page, 3))) == table["size"].nsmallest(50).tolist()

    page.select_option("#fdr", "0.05")
    assert page.inner_text("#count") == f"{sum(table['fdr'] <= 0.05)} of {len(table)} complexes"
    members = table["members"][0].split(";")
    page.fill("#search", " ".join(members).lower())
    assert column(page, 1) == ["1"]
    assert "Planted complexes" in column(page, 8)[0]

    page.click(".complex")
    assert sorted(page.locator(".grid thead span").all_inner_texts()) == members
    cells = pd.read_csv(folder / "purifications.tsv", sep="\t")
    own = cells[(cells["bait"] == cells["protein"]) & cells["bait"].isin(members)]
    assert page.locator(".grid .bait").count() == len(own)
    page.click(".complex")
    assert not page.locator(".grid").count()
    assert "tapmine predict" in page.inner_text("#methods")
    assert page.locator("#methods img").evaluate("image => image.naturalWidth") > 1000


def test_names_stay_text(visit, write, tmp_path):
    groups = [ODD_NAMES, *([f"P{group}x{member}" for member in range(4)] for group in range(20))]
    rows = ["\t".join([bait, *group]) for group in groups for bait in group]
    file = write("\n".join(rows), "<i>screen.tsv")
    run_tapmine("predict", file, "-o", tmp_path / "out.tsv", "--report", tmp_path / "report.html", check=True)
    page = visit(tmp_path / "report.html")
    page.fill("#search", "<b>")
    assert sorted(column(page, 2)[0].split(", ")) == sorted(ODD_NAMES)
    page.click(".complex")
    assert sorted(page.locator(".grid thead span").all_inner_texts()) == sorted(ODD_NAMES)
    assert page.inner_text("h1") == "<i>screen.tsv"
    assert not page.locator("b, i").count()


def test_a_screen_with_no_complex(visit, write, tmp_path):
    run_tapmine(
        "predict",
        write("A\nB\n"),
        "-o",
        tmp_path / "out.tsv",
        "--report",
        tmp_path / "report.html",
        check=True,
    )
    assert visit(tmp_path / "report.html").inner_text("#count") == "0 of 0 complexes"
