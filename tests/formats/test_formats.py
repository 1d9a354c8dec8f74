import openpyxl
import pytest

import tapmine
from tests.formats import samples
from tests.formats.screens import runs_of, tabs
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


def test_mitab_keeps_proteins_under_whole_names(write):
    rows = [samples.mitab("A", f"M{term}", f'psi-mi:"MI:{term}"') for term in ("0963", "0946", "0018")]
    rows += [
        samples.mitab("A", '"zgc:1"', "MI:0004"),
        samples.mitab("DNA", "A", "MI:0004", types=("0319", "0326")),
    ]
    rows += [samples.mitab("A", "other", "MI:0004", types=("0326", term)) for term in ("0328", "0324")]
    assert as_rows(tapmine.read_purifications(write("".join(rows)))) == [
        ("A", {"A", "M0963", "M0946", "zgc:1"})
    ]


BIOGRID_SPECIES = tabs("""
Official Symbol Interactor A|Official Symbol Interactor B|Experimental System|Pubmed ID|Organism Interactor A|Organism Interactor B
N|X|Affinity Capture-MS|PUBMED:1|11|9606
N|Y|Affinity Capture-MS|PUBMED:1|12|9606
""")


@pytest.mark.parametrize(
    "text",
    [
        BIOGRID_SPECIES,
        samples.mitab("N", "X", "MI:0004", taxa=(11, 9606))
        + samples.mitab("N", "Y", "MI:0004", taxa=(12, 9606)),
    ],
)
def test_one_symbol_in_two_organisms_is_two_proteins(write, text):
    assert as_rows(tapmine.read_purifications(write(text))) == [
        ("N@11", {"N@11", "X"}),
        ("N@12", {"N@12", "Y"}),
    ]


@pytest.mark.parametrize(
    ("header", "bait", "baits"),
    [
        ("Bait Name,AP Name,Prey Name", "CONTROL", ["A"]),
        ("Bait Name,AP Name,Prey Name", "C", ["A"]),
        ("bait,run,prey", "Control", ["A"]),
        ("bait,run,prey", "C", ["A", "C"]),
        ("bait,run,prey", "CTRL", ["A", "CTRL"]),  # a human gene
    ],
)
def test_baits_that_mark_controls(write, header, bait, baits):
    data = tapmine.read_purifications(write(f"{header},SPC\nA,a1,X,5\n{bait},c1,HSP,7\n"))
    assert list(data.run_baits) == baits
    assert baits != ["A"] or runs_of(data.controls, "count") == {"c1": {"HSP": 7}}


def test_an_upload_matrix_of_zeros(write):
    with pytest.raises(tapmine.InputError, match="all runs are zero"):
        tapmine.read_purifications(write("PROTID,A_1_INT,C_1_INT\nna,A,CONTROL\nP1,0,0\n"))


TAGGED = [
    "cRAP_P1",
    "cRAP-P1",
    "Cont_P1",
    "contam_P1",
    "CON__P1",
    "REV__P1",
    "rev_sp|P1|X",
    "sp|Cont_P1|X",
    "DECOY_P1",
]


@pytest.mark.parametrize(
    "template",
    [
        "A\t{tag}\tREV_HV1H2\nA\tREV1\n",
        "bait\tprey\nA\t{tag}\nA\tREV_HV1H2\nA\tREV1\n",
        "bait\tprey gene\tprey id\nA\tK\t{tag}\nA\tREV_HV1H2\tP2\nA\tREV1\tP3\n",
        "PROTID\tGENEID\tip\nna\tna\tA\n{tag}\tK\t2\nREV_HV1H2\t\t3\nP3\tREV1\t4\n",
        "Bait\tPrey\tPreyGene\tSpec\tSaintScore\nA\t{tag}\tK\t2\t1\nA\tREV_HV1H2\t\t2\t1\nA\tP3\tREV1\t2\t1\n",
    ],
)
@pytest.mark.parametrize("tag", TAGGED)
def test_tags_are_dropped_in_every_format(write, template, tag):
    assert list(tapmine.read_purifications(write(template.format(tag=tag))).proteins) == [
        "A",
        "REV1",
        "REV_HV1H2",
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["#N/A", 2], "the protein '#N/A'"),
        (["C", "#DIV/0!"], "'#DIV/0!' in column 'count'"),
        (["C", "#N/A"], "'#N/A' in column 'count'"),
        (["C", "=1+1"], "'#UNCALCULATED!' in column 'count'"),
    ],
)
def test_errors_in_a_workbook_name_their_cell(tmp_path, row, message):
    workbook = openpyxl.Workbook()
    for cells in (["bait", "prey", "count", "unused"], ["A", "B", 3, "=2+2"], ["A", *row]):
        workbook.active.append(cells)
    workbook.save(tmp_path / "screen.xlsx")
    with pytest.raises(tapmine.InputError, match=f"line 3: {message}"):
        tapmine.read_purifications(tmp_path / "screen.xlsx")
