"""Tables of proteins × runs, and their sample sheets."""

import io

import numpy as np
import openpyxl
import pytest
from arro3.core import Array, DataType, Table
from arro3.io import write_parquet

import tapmine
from tests.formats.screens import noted, runs_of, tabs

SHEET = "run,bait,control\nip1,A,no\nmock,,yes\n"
# In each, ip1 holds A and B, and mock holds B. Any other protein is to be dropped.
TABLES = {
    "MaxQuant saved by R": """
Protein.IDs|Majority.protein.IDs|Gene.names|LFQ.intensity.ip1|LFQ.intensity.mock|Potential.contaminant
P1|P1|A|9|0|
P2|P2|B|5|2|
P3|P3|K|5|2|+
""",
    "MaxQuant with a column of decoys": """
Protein IDs|Majority protein IDs|Gene names|MS/MS Count ip1|MS/MS Count mock|Decoy
P1|P1|A|9|0|
P2|P2|B|5|2|
P3|P3||5|2|+
""",
    "MaxQuant with stray quotes and a long cell": f"""
Majority protein IDs|Protein names|Gene names|MS/MS count ip1|MS/MS count mock|Evidence IDs
P1|"Factor one|A|9|0|{"1;" * 70_000}
P2|Factor 2"|B|5|2|1
""",
    "Perseus": """
ip1|mock|Reverse|Score|Majority protein IDs|Gene names
#!{Type}E|E|C|N|T|T
#!{C:Group}A|ctrl||||
23.5|NaN||12|P1|A
-1.25|20||9|P2|B
21|22|+|3|P3|K
""",
    "Perseus for Excel": """
LFQ intensity ip1|LFQ intensity mock|C: Reverse|N: Peptides|T: Majority protein IDs|T: Gene names
23.5|NaN||4|P1|A
21|20||2|P2|B
21|22|+|3|P3|K
""",
    "old FragPipe": """
Protein|Protein ID|Gene Names|Summarized Razor Spectral Count|ip1 Razor Spectral Count|mock Razor Spectral Count
P1|P1|A|9|9|0
P2|P2|B|7|5|2
""",
    "DIA-NN": """
Protein.Group|Genes|N.Sequences|D:\\raw\\ip1.d|D:\\raw\\mock.d
P1|A|3|9|
P2|B|3|5|2
cRAP-P3|K|3|5|2
""",
    "DIA-NN's report": """
Run|Protein.Group|Genes|PG.MaxLFQ|Global.PG.Q.Value|Precursor.Id
ip1|P1|A|9|0|AK2
ip1|P1|A|9|0|CK2
ip1|P2|B|5|0.001|DK2
ip1|P3|K|5|0.2|EK2
ip1|Cont_P4|L|5|0|FK2
mock|P2|B|2|0.001|DK2
""",
    "Spectronaut": """
PG.Qvalue|PG.ProteinGroups|PG.Genes|[1] ip1.raw.PG.Quantity|[2] mock.raw.PG.Quantity|[1] ip1.raw.PG.CV|[2] mock.raw.PG.CV
0.001|P1|A|9.5|Filtered|3|3
0|P2|B|5.5|2.5|3|3
""",
    "Spectronaut's report": """
R.Condition|R.FileName|PG.ProteinGroups|PG.Genes|PG.Quantity
x|ip1|P1|A|9
x|ip1|P2|B|5
y|mock|P2|B|2
""",
    "Proteome Discoverer": """
Master|Contaminant|Accession|Gene Symbol|MW [kDa]|Abundance: ip1: Sample|Abundance: mock: Control|Found in Sample: ip1
Master Protein|FALSE|P1|A|44.1|9.5||High
Master Protein|FALSE|P2|B|4.1|5.5|2.5|High
Master Protein Candidate|FALSE|P3|B2|4.1|5.5|2.5|High
Master Protein|TRUE|P4|K|4.1|5.5|2.5|High
""",
    "PEAKS": """
Protein Group|Protein ID|Accession|-10lgP|Coverage (%) ip1|Area ip1|Area mock|#Unique|#Spec ip1|#Spec mock
1|11|A|80.5|3|9E4|0|2|9|0
2|12|B|70.5|3|5E4|2E4|2|5|2
2|13|B2|70.5|3|5E4|2E4|2|5|2
3|14|#CONTAM#K|70.5|3|5E4|2E4|2|5|2
""",
    "Scaffold": "".join(f"Setting {number}: on\n" for number in range(50))
    + """|||ip1|mock
#|Identified Proteins (3)|Accession Number|ip1|mock
1|Protein one|A|9|0
2|Protein two|B (+2)|5|2
3|Protein three|K-DECOY|5|2
END OF FILE
""",
    "plain, with totals": "what|ip1|mock|Total\nA|9|0|9\nB|5|2|7\nGrand Total|14|2|16\n",
    "with an unknown suffix": "Gene|ip1_norm|mock_norm\nA|9|0\nB|5|2\n",
    "plain, with R's row names": "ip1|mock\nA|9|0\nB|5|2\n",
}


@pytest.fixture
def read(write):
    def read_table(table, sheet=SHEET, **settings):
        content = table if isinstance(table, bytes) else tabs(table)
        return tapmine.read_purifications(write(content), samples=write(sheet, "sheet.csv"), **settings)

    return read_table


@pytest.mark.parametrize("name", TABLES)
def test_a_sample_sheet_opens_any_table(read, write, name):
    data = read(TABLES[name])
    assert (runs_of(data), runs_of(data.controls)) == ({"ip1": "A B"}, {"mock": "B"})
    with pytest.raises(tapmine.InputError, match=r"(?i)set samples"):
        tapmine.read_purifications(write(tabs(TABLES[name])))


def test_parquet(read):
    columns = {"Run": ["ip1", "ip1", "mock"], "Protein.Group": ["P1", "P2", "P2"], "Genes": ["A", "", ""]}
    arrays = {name: Array(cells, DataType.string()) for name, cells in columns.items()}
    content = io.BytesIO()
    write_parquet(
        Table.from_pydict(arrays | {"PG.MaxLFQ": Array(np.array([9.5, 5, 2]))}),
        content,
        compression="zstd(1)",
    )
    assert runs_of(read(content.getvalue()), "intensity") == {"ip1": {"A": 9.5, "P2": 5}}
    with pytest.raises(tapmine.InputError, match="cannot be read as Parquet"):
        read(content.getvalue()[:20] + content.getvalue()[-8:])


def test_counts_decide_and_intensities_are_kept(read):
    data = read(TABLES["PEAKS"])
    assert (runs_of(data, "count"), runs_of(data.controls, "intensity")) == (
        {"ip1": {"A": 9, "B": 5}},
        {"mock": {"B": 2e4}},
    )


def test_two_measures_of_a_kind_need_a_choice(read):
    table = "Gene|Area ip1|Area mock|Intensity ip1|Intensity mock\nB|5|2|7|1\n"
    with pytest.raises(tapmine.InputError, match="count_column to one of: area, intensity"):
        read(table)
    assert runs_of(read(table, count_column="Intensity"), "intensity") == {"ip1": {"B": 7}}


def test_a_sheet_may_name_whole_columns(read):
    sheet = "run,bait\nAbundance: ip1: Sample,P1\nAbundance: mock: Control,control\n"
    data = read(TABLES["Proteome Discoverer"], sheet, prey_column="Accession")
    assert runs_of(data, "intensity") == {"Abundance: ip1: Sample": {"P1": 9.5, "P2": 5.5}}
    assert noted(data, "left out: MW [kDa]")


@pytest.mark.parametrize(
    ("header", "runs"),
    [
        (
            "Reporter intensity corrected 1 a|Reporter intensity corrected 2 a|Reporter intensity corrected 1",
            ("1 a", "2 a"),
        ),
        ("Reporter intensity 1|Reporter intensity 2|Reporter intensity count 1", ("1", "2")),
        ("Reporter intensity 1|Reporter intensity 2|Score", ("Reporter intensity 1", "Reporter intensity 2")),
        ("Intensity H a|Intensity L a|Ratio H/L", ("H a", "L a")),
    ],
)
def test_each_channel_is_a_run(read, header, runs):
    table = f"Majority protein IDs|Peptides a|{header}\nA|3|9|0|9\nB|3|5|2|7\n"
    data = read(table, f"run,bait\n{runs[0]},A\n{runs[1]},control\n", format="maxquant")
    assert (runs_of(data), runs_of(data.controls)) == ({runs[0]: "A B"}, {runs[1]: "B"})


@pytest.mark.parametrize(
    ("header", "missing"),
    [("ip1|mock|other", "other"), ("ip1|mock|MW|ip2", "ip2"), ("Area ip1|Area mock|Area other", "other")],
)
def test_a_run_that_the_sheet_lacks_is_an_error_until_it_is_skipped(read, header, missing):
    table = f"Gene|{header}\nB{'|2' * len(header.split('|'))}\n"
    with pytest.raises(tapmine.InputError, match=f"missing from the sample sheet: {missing}\\."):
        read(table)
    assert list(read(table, f"{SHEET}{missing},,skip\n").runs) == ["ip1"]


@pytest.mark.parametrize(
    ("sheet", "settings", "conditions"),
    [
        ("sample\tgroup\nip1\tA\nmock\tbeads\n", {"controls": "beads"}, [""]),
        ("sample,group,condition\nip1,A,KO\nmock,ctrl,KO\n", {}, ["KO"]),
        ("file,sample,condition\nD:\\raw\\ip1.d,A_1,A\nD:\\raw\\mock.d,IgG_1,Control\n", {}, [""]),
        ("file,sample,condition,bait,control\nip1.d,A_1,A,A,no\nmock.d,IgG_1,IgG,,yes\n", {}, [""]),
        ("ip1\tA\nmock\tcontrol\n", {}, [""]),
        ("ip1\tA\tT\nmock\tGFP\tC\n", {}, [""]),
    ],
)
def test_kinds_of_sample_sheet(read, sheet, settings, conditions):
    data = read(TABLES["DIA-NN"], sheet, **settings)
    assert (runs_of(data), runs_of(data.controls, "intensity")) == ({"ip1": "A B"}, {"mock": {"B": 2}})
    assert (list(data.run_baits), list(data.label("condition"))) == (["A"], conditions)


def test_the_tab_of_a_sample_sheet_is_found(read):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Made on Monday"])
    tab = workbook.create_sheet("samples")
    for row in (["run", "bait", "control"], ["ip1", "A", False], ["mock", None, True]):
        tab.append(row)
    workbook.save(content)
    assert runs_of(read(TABLES["DIA-NN"], content.getvalue())) == {"ip1": "A B"}


def test_mist_input(read):
    table = "id|acc|peptides\nip1|B|9\nip1|decoy|1\nip2|A|7\nip2|decoy|1\n"
    data = read(table, "ip1\tA\nip2\tB\n", run_column="id", prey_column="acc")
    assert runs_of(data, "count") == {"ip1": {"B": 9}, "ip2": {"A": 7}}
    assert list(data.proteins) == ["A", "B"]


@pytest.mark.parametrize(
    ("table", "sheet", "message"),
    [
        ("Gene|x|y\nB|5.5|2\n", SHEET, r"runs \(ip1, mock\) name no column"),
        ("One|Two|ip1|mock\nB|b|5|2\n", SHEET, "Set prey_column to one of: One, Two"),
        ("ip1|mock\n5.5|2\n", SHEET, "no column names the proteins"),
        ("Gene|ip1|ip1|mock\nB|5|3|2\n", SHEET, "two columns are of the run 'ip1'"),
        ("Gene|ip1|mock\nB|0|\n", SHEET, "all zero or empty"),
        ("Gene|ip1|mock\nB|5|2\n", SHEET + "IP1,B,no\n", "line 4: run 'IP1' is listed twice"),
        ("Gene|ip1|mock\nB|5|2\n", SHEET.replace("A", ""), "line 2: run 'ip1' has no bait"),
    ],
)
def test_what_cannot_be_settled(read, table, sheet, message):
    with pytest.raises(tapmine.InputError, match=message):
        read(table, sheet)


@pytest.mark.parametrize("settings", [{}, {"prey_column": "Gene"}])
def test_an_annotation_is_not_a_run_of_a_plain_matrix(write, settings):
    file = write("Accession,Gene,MW [kDa],ip1\nP1,A,44.1,9\n")
    with pytest.raises(tapmine.InputError, match="Set samples"):
        tapmine.read_purifications(file, transactions="columns", **settings)


@pytest.mark.parametrize(
    "table",
    [
        "Gene|MW|1|2\nA|44|9|0\nB|30|1|2\n",
        "run|prey|count\n1|A|2\n1|B|1\n2|B|2\n",
        "1|x|A|2\n1|x|B|1\n2|y|B|2\n",
    ],
)
def test_runs_that_are_numbered(read, table):
    data = read(table, "run,bait\n1,A\n2,control\n")
    assert (runs_of(data), runs_of(data.controls)) == ({"1": "A B"}, {"2": "B"})


@pytest.mark.parametrize("delimiter", [", ", "; ", " | ", " "])
def test_spaces_around_the_delimiter(write, delimiter):
    table = "Gene|ip1|mock\nA|9.5|0\nB|5.5|2.5\n".replace("|", delimiter)
    data = tapmine.read_purifications(write(table), samples=write(SHEET, "sheet.csv"))
    assert runs_of(data, "intensity") == {"ip1": {"A": 9.5, "B": 5.5}}


def test_a_comma_in_a_quoted_name_leaves_spaces_the_delimiter(write):
    table = '"Gene" "Mass, kDa" "ip1" "mock"\n"A" 50 9.5 0\n"B" 60 5.5 2.5\n'
    data = tapmine.read_purifications(write(table), samples=write(SHEET, "sheet.csv"))
    assert runs_of(data, "intensity") == {"ip1": {"A": 9.5, "B": 5.5}}
