"""The report, in a real browser."""

import re
from urllib.parse import urlencode
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect

import tapmine
from tapmine.pipeline.dataset import Dataset
from tapmine.pipeline.jobs.report import report_on
from tapmine.pipeline.tables import read_table
from tests.report.study import CONTROLS, ODD_CONDITION, ODD_MATCH, ODD_NAMES, SHARED

LISTS = ["overview", "complexes", "baits", "dots", "proteins", "runs", "methods"]
PHONE = {"width": 375, "height": 700}


@pytest.fixture(scope="module")
def complexes(study):
    return read_table(study / "complexes.tsv").rename(lambda row: row + 1)


@pytest.fixture(scope="module")
def interactions(study):
    return tapmine.score_interactions(tapmine.read_purifications(study / "<i>screen.tsv")).to_frame()


def rank_of(complexes, protein):
    return next(rank for rank, members in complexes["members"].items() if protein in members.split(";"))


def column(page, name, table=""):
    within = f"[data-table={table}] " if table else "#view "
    return page.locator(f'{within}td[data-label="{name}"]').all_inner_texts()


def ranks(page):
    return [int(text.split()[1]) for text in column(page, "Complex")]


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value.path()


def downloaded_table(page):
    return read_table(download(page, page.get_by_role("button", name="Download table").first))


def odd_addresses(complexes):
    odd = urlencode({"name": ODD_NAMES[3]})
    return [*LISTS, f"complex?rank={rank_of(complexes, ODD_NAMES[0])}", f"bait?{odd}", f"protein?{odd}"]


def test_the_first_screen_has_findings_complexes_and_a_picture(visit, complexes):
    page = visit()
    assert page.inner_text("#problems h2") == "No problem was found in the data"
    assert page.inner_text("#results li").startswith(f"{len(complexes)} complexes of")
    assert page.locator(".card").count() == 3
    assert page.locator(".dots td .hit").count() > 20


@pytest.mark.parametrize(
    ("query", "holding", "marked"),
    [
        ("tp53", ["TP53"], {"TP53"}),
        ("RRP44", ["YOL021C"], {"DIS3"}),
        ("lrp1", ["YHR081W"], {"LRP1"}),
        ("AIR1, mdm2;USP7 typo", ["TP53", "AIR1"], {"AIR1", "MDM2", "USP7"}),
        ("TP53*", ["TP53RK", "TP53"], {"TP53", "TP53RK", "53BP1"}),
        ("nuclear exo", ["RRP4"], set()),
    ],
)
def test_search(visit, complexes, query, holding, marked):
    page = visit()
    page.fill("#search", query)
    assert ranks(page) == [rank_of(complexes, protein) for protein in holding]
    assert set(page.locator("mark").all_inner_texts()) == marked


def test_a_sticky_protein_is_told_from_a_typo(visit):
    page = visit("complexes?q=HSPA9")
    assert page.inner_text(".unknown") == "No purification holds a protein named HSPA9."
    page.fill("#search", "HSPA8")
    assert re.fullmatch(
        r"HSPA8 is in (\d+) of \1 runs and 3 of 3 controls, and in no complex.", page.inner_text(".found")
    )
    page.click(".found a")
    expect(page.locator(".why")).to_contain_text("It is in no complex. It is a hit of no bait")
    assert "It is sticky" in page.inner_text(".why")


def test_filters_sorting_and_the_download_agree(visit, complexes):
    page = visit("complexes")
    page.select_option("[name=kind]", "known")
    assert ranks(page) == complexes.query("match != ''").index.tolist()
    page.select_option("[name=kind]", "grown")
    assert ranks(page) == [rank_of(complexes, "SKI7")]
    assert re.findall(r"(\w+)new", column(page, "Members")[0]) == ["SKI7"]
    page.select_option("[name=kind]", "new")
    page.fill("[name=support]", "9")
    page.select_option("[name=fdr]", "0.01")
    page.get_by_role("button", name="Runs").click()
    expected = complexes.query("match == '' and support >= 9 and fdr <= 0.01")
    expected = expected.sort_values("support", ascending=False, kind="stable")
    assert 0 < len(expected) < len(complexes)
    assert ranks(page) == expected.index.tolist()
    table = downloaded_table(page)
    assert table["complex"].tolist() == expected.index.tolist()
    assert [sorted(each.split(";")) for each in table["members"]] == expected["members"].str.split(
        ";"
    ).tolist()


def test_reload_and_back_keep_controls_and_results_together(visit, complexes):
    page = visit("complexes")
    page.select_option("[name=kind]", "known")
    known = ranks(page)
    page.click("td a >> nth=0")
    page.reload()
    assert page.inner_text("#view h2").startswith(f"Complex {known[0]}")
    page.go_back()
    expect(page.locator("[name=kind]")).to_have_value("known")
    assert ranks(page) == known
    page.locator("#search").press_sequentially("RRP4")
    assert ranks(page) == [rank_of(complexes, "RRP4")]
    page.go_back()
    expect(page.locator("#search")).to_have_value("")
    assert ranks(page) == known
    page.go_back()
    expect(page.locator("[name=kind]")).to_have_value("")
    assert ranks(page) == complexes.index.tolist()


@pytest.mark.parametrize("address", ["complex?rank=999", "bait?name=HSPA8", "protein?name=%", "constructor"])
def test_a_wrong_address_says_so(visit, address):
    assert visit(address).inner_text("#view h2") == "Not in this report"


def test_the_keyboard_reaches_a_complex_and_no_key_is_swallowed(visit):
    page = visit("complexes")
    page.evaluate("addEventListener('keydown', (event) => { window.swallowed ||= event.defaultPrevented; })")
    page.focus("thead button >> nth=-1")
    for key in ("Tab", "Control+c", "Tab", "Shift+Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_text(re.compile(r"^Complex 1\b"))
    assert page.url.endswith("#complex?rank=1")
    assert page.evaluate("window.swallowed") is False


def test_each_grid_has_the_runs_that_its_row_counts(visit, study, complexes):
    members = read_table(study / "members.tsv")
    for rank in {rank_of(complexes, protein) for protein in (ODD_NAMES[0], "RRP4", "AIR1", "TP53")}:
        page = visit(f"complex?rank={rank}&evidence.rows=1000")
        assert page.locator(".evidence .supporting").count() == complexes["support"][rank]
        assert page.locator(".evidence .control").count() == len(CONTROLS)
        own = members[members["complex"] == rank]
        assert column(page, "Found by other members") == list(
            map("{} of {}".format, own["as_prey"], own["member_runs"], strict=True)
        )


def test_long_evidence_goes_on_under_its_labels(visit, complexes):
    page = visit(f"complex?rank={rank_of(complexes, 'TP53')}")
    assert page.locator(".evidence .supporting").count() == 100
    page.get_by_role("button", name="Show more").click()
    assert page.locator(".evidence .supporting").count() == 120
    page.locator(".frame").evaluate("frame => { frame.scrollTop = 1000; }")
    assert page.locator(".evidence thead th").last.bounding_box()["y"] == pytest.approx(
        page.locator(".frame").bounding_box()["y"], abs=1
    )


def test_a_complex_shows_its_quantities_and_neighbours(visit, study, complexes):
    page = visit(f"complex?rank={rank_of(complexes, 'AIR1')}")
    given = read_table(study / "<i>screen.tsv").set_index(["purification", "protein"])["count"]
    run, names = page.inner_text(".supporting .faint"), page.locator(".evidence thead a").all_inner_texts()
    cells = page.locator(".supporting").first.locator("td").all_inner_texts()
    assert [int(cell.removeprefix("B ")) for cell in cells] == [given[run, name] for name in names]
    assert column(page, "Shared members") == [SHARED]
    assert "Nuclear exosome" in column(page, "Complex", "neighbours")[0]
    page.click(f".evidence thead >> text={SHARED}")
    expect(page.locator(".why .card")).to_have_count(2)
    assert "The other members found it in 8 of their 8 runs as baits." in page.inner_text(".why")


def test_a_bait_has_its_preys_and_a_plot_with_the_hits_named(visit, interactions):
    page, own = visit("baits?baits.rows=100"), interactions.query("bait == 'TRF4'")
    page.click('td[data-label="Bait"] >> text=TRF4')
    hits = own.query("fdr <= 0.05")["protein"].tolist()
    expect(page.locator("svg circle")).to_have_count(len(own))
    assert column(page, "Prey") == hits
    assert sorted(page.locator("svg .name").all_text_contents()) == sorted(hits)
    page.select_option("[name=preys]", "all")
    table, same = downloaded_table(page), ["bait", "protein", "fdr", "runs_seen", "controls_seen", "by_run"]
    assert sorted(table[same].to_numpy().tolist()) == sorted(own[same].to_numpy().tolist())


def test_the_dot_plot_has_conditions_side_by_side(visit, interactions):
    page, baits = visit("dots"), [ODD_NAMES[0], "TRF4"]
    page.fill("[name=baits]", "; ".join(baits))
    assert page.locator(".dots tbody th").all_inner_texts() == [
        f"{baits[0]}, {ODD_CONDITION}",
        f"{baits[0]}, rest",
        "TRF4, rest",
    ]
    hits = interactions[interactions["bait"].isin(baits) & (interactions["fdr"] <= 0.05)]
    assert page.locator(".dots .hit").count() == len(hits)


def test_names_stay_text_in_every_view_and_download(visit, complexes):
    for address in odd_addresses(complexes):
        page = visit(address)
        page.reload()  # Chromium lets one page start only ten downloads in a burst
        assert page.inner_text("h1") == "<i>screen.tsv"
        assert not page.locator("b, i").count()
        assert page.inner_text("#view") != "Not in this report"
        for button in page.get_by_role("button", name="Download table").all():
            table = pd.read_csv(download(page, button), sep="\t").select_dtypes(exclude=["number", "bool"])
            assert not [cell for cell in table.to_numpy().ravel() if re.match(r"[-=+@]", str(cell))], address
    assert page.inner_text("#view h2") == ODD_NAMES[3]
    assert ODD_MATCH in page.inner_text(".why")
    assert set(downloaded_table(page)["bait"]) == set(ODD_NAMES[:3])
    page.click("text=See it as a bait")
    plot = ElementTree.parse(download(page, page.get_by_role("button", name="Download plot").first))
    assert set(ODD_NAMES[:3]) <= set(plot.getroot().itertext())


def test_no_view_is_wider_than_a_phone(visit, complexes):
    visit().set_viewport_size(PHONE)
    for address in odd_addresses(complexes):
        widths = (
            visit(address).locator("html, .scroll").evaluate_all("all => all.map((each) => each.scrollWidth)")
        )
        assert max(widths) <= PHONE["width"], address


def test_print_shows_every_prey_and_no_frame_cuts_them_off(visit, complexes):
    page = visit(f"complex?rank={rank_of(complexes, 'TP53')}")
    page.emulate_media(media="print")
    preys = page.locator(".evidence .prey").all_inner_texts()
    assert len(preys) == 300
    assert all(preys)
    assert page.locator(".frame").evaluate("frame => frame.scrollHeight <= frame.clientHeight")
    assert not page.is_visible("nav")
    visit("dots?preys=40").evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(".dots").bounding_box()["width"] < 720


@pytest.mark.parametrize("rows", [[["A"], ["B"]], [["A", "B", "C"]]])
def test_every_view_of_an_empty_result(visit, tmp_path, rows):
    model, path = tapmine.fit_error_model(rows), tmp_path / "report.html"
    report_on(Dataset("Empty", [], {}), model, tapmine.predict_complexes(model), path, {})
    for address in [*LISTS, "bait?name=A", "protein?name=B"]:
        assert not re.search(
            r"NaN|nan\b|undefined|null|false(?![- ])", visit(address, path).inner_text("main")
        ), address
    assert visit("complexes", path).inner_text(".count") == "0 of 0 complexes"
    assert visit("", path).inner_text("#problems h2") == "Check before you go on"


def test_the_workflow_compares_methods_and_writes_texts_and_figures(visit, example_folder):
    folder = example_folder / "results" / "example"
    page = visit("methods", folder / "report.html")
    assert "tapmine predict" in page.inner_text("#comparison")
    assert page.locator("#comparison img").evaluate("image => image.naturalWidth") > 1000
    explained = {term.split()[0] for term in page.locator("#comparison dt").all_inner_texts()}
    assert set() < set(re.findall(r"(\S+)=", page.inner_text("#comparison table"))) <= explained
    page.set_viewport_size(PHONE)
    assert page.locator("#comparison .scroll").evaluate("each => each.scrollWidth") <= PHONE["width"]

    methods, findings = (
        (folder / f"{name}.txt").read_text("utf-8").splitlines() for name in ("methods", "findings")
    )
    assert page.locator("#paragraph p").all_inner_texts() == methods
    said = page.locator(".findings li").all_text_contents()
    assert said == [line.removeprefix("Warning: ") for line in findings]
    assert {file.name for file in (folder / "figures").iterdir()} == {
        f"{name}.{kind}" for name in ("dot_plot", "enrichment", "complexes") for kind in ("png", "pdf", "tsv")
    }
