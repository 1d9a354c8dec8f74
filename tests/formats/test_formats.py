import openpyxl
import pytest

import tapmine
from tests.formats import samples
from tests.helpers import as_rows


def assert_is_the_screen(data, format):
    assert data.notes[0] == f"Format: {format}."
    assert as_rows(data) == samples.EXPECTED
    assert as_rows(data.controls) == [("", {"HSP"})]


@pytest.mark.parametrize("format", samples.SELF_CONTAINED)
def test_formats_that_name_their_baits(write, format):
    assert_is_the_screen(tapmine.read_purifications(write(samples.SELF_CONTAINED[format])), format)


@pytest.mark.parametrize("format", samples.NEED_SHEET)
def test_search_engines_need_a_whole_sample_sheet(write, format):
    file = write(samples.NEED_SHEET[format])
    assert_is_the_screen(tapmine.read_purifications(file, samples=write(samples.SHEET, "sheet.csv")), format)
    with pytest.raises(tapmine.InputError, match=r"does not reveal its bait.*A_1, A_2, B_1, beads"):
        tapmine.read_purifications(file)
    with pytest.raises(tapmine.InputError, match="missing from the sample sheet: B_1"):
        tapmine.read_purifications(file, samples=write(samples.SHEET.replace("B_1,B,no\n", ""), "sheet.csv"))


def test_an_empty_measure_names_the_others(write):
    file = write(samples.NEED_SHEET["maxquant"].replace("\t1\t1\t1\t1\t", "\t0\t0\t0\t0\t"))
    with pytest.raises(tapmine.InputError, match=r"all zero.*MS/MS count"):
        tapmine.read_purifications(
            file, samples=write(samples.SHEET, "sheet.csv"), count_column="LFQ intensity"
        )


def test_saint_files_in_any_order_or_side_by_side(write):
    files = [write(text, name) for name, text in samples.SAINT.items()]
    for given in (files, files[::-1], files[0]):
        assert_is_the_screen(tapmine.read_purifications(given), "saint")


def test_a_matrix_needs_its_orientation(write):
    file, sheet = write(samples.MATRIX), write(samples.SHEET, "sheet.csv")
    assert_is_the_screen(tapmine.read_purifications(file, samples=sheet, transactions="columns"), "matrix")
    with pytest.raises(tapmine.InputError, match="set transactions"):
        tapmine.read_purifications(file)


@pytest.mark.parametrize("format", samples.DATABASES)
def test_databases_keep_affinity_purifications(write, format):
    assert as_rows(tapmine.read_purifications(write(samples.DATABASES[format]))) == samples.EXPECTED[:1]


def test_excel_with_the_data_on_a_later_sheet(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Each bait and each prey is a gene"])
    workbook.active.append(["See the next sheet"])
    sheet = workbook.create_sheet("data")
    for line in samples.SELF_CONTAINED["long"].splitlines():
        sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split("\t")])
    workbook.save(tmp_path / "screen.xlsx")
    assert_is_the_screen(tapmine.read_purifications(tmp_path / "screen.xlsx"), "long")


@pytest.mark.parametrize("title", ["List of bait and prey", "Bait, prey, count"])
def test_a_title_that_names_columns_is_no_header(write, title):
    assert_is_the_screen(
        tapmine.read_purifications(write(f"{title}\n{samples.SELF_CONTAINED['long']}")), "long"
    )


@pytest.mark.parametrize("format", samples.REFERENCES)
def test_named_references(write, format):
    frame = tapmine.read_sets(write(samples.REFERENCES[format])).to_frame()
    assert frame[["members", "name"]].to_numpy().tolist() == [["A;B;C", "First"], ["D;E", "Second"]]


def test_complex_portal_keeps_proteins(write):
    assert list(tapmine.read_sets(write(samples.PORTAL))) == [("P11111", "P22222", "P33333", "P44444")]
