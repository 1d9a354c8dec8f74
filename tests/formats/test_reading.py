import gzip

import pandas as pd
import pytest

import tapmine
from tapmine.formats.stored import load_matrix, save_matrix
from tests.formats.screens import runs_of
from tests.helpers import as_rows

ROWS = "Rvb1,Rvb2,Ino80\nIno80,Arp5,Rvb1,Protéine\nArp5\nRvb1,Rvb2\n"
LONG = "run,bait,prey\nr1,Rvb1,Rvb2\nr1,Rvb1,Ino80\nr2,Ino80,Arp5\nr2,Ino80,Rvb1\nr2,Ino80,Protéine\nr3,Arp5,Arp5\nr4,Rvb1,Rvb2\n"
EXPECTED = [
    ("Rvb1", {"Rvb1", "Rvb2", "Ino80"}),
    ("Ino80", {"Ino80", "Arp5", "Rvb1", "Protéine"}),
    ("Arp5", {"Arp5"}),
    ("Rvb1", {"Rvb1", "Rvb2"}),
]
SAVED_AS = {
    "clean": str,
    "gzip": lambda text: gzip.compress(text.encode()),
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces between": lambda text: text.replace(",", " "),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "decomposed accent": lambda text: text.replace("é", "e\u0301"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "title": lambda text: "Screen of May, second batch,,\n\n" + text,
    "title over semicolons": lambda text: "Screen of May, second batch\n" + text.replace(",", ";"),
    "footer": lambda text: text + "\nMeasured by our facility,,\n",
    "code fence": lambda text: f"```csv\n{text}```\n",
    "comment": lambda text: "# exported\n" + text,
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "empty rows": lambda text: text.replace("\n", "\n\n,,,\n\x85\n"),
    "trailing cells": lambda text: text.replace("\n", ",,,\n"),
    "empty first column": lambda text: "".join(f",{line}\n" for line in text.splitlines()),
    "padding": lambda text: text.replace(",", " , ").replace("\n", " \n"),
    "quotes": lambda text: "".join('"' + line.replace(",", '","') + '"\n' for line in text.splitlines()),
    "no last line end": str.rstrip,
    "letter case": lambda text: text.replace("Rvb1", "RVB1", 1).replace("bait,prey", "BAIT,Prey"),
}


@pytest.mark.parametrize("text", [ROWS, LONG], ids=["rows", "long"])
@pytest.mark.parametrize("variant", SAVED_AS)
def test_files_as_people_save_them(write, text, variant):
    assert as_rows(tapmine.read_purifications(write(SAVED_AS[variant](text)))) == EXPECTED


@pytest.mark.parametrize("header", ["", "bait\tprey\n"])
def test_names_are_text(write, header):
    names = ["NA", "null", "NAN1", "1", "DUR1,2", "IMP2'", "2-Sep", "=1+1"]
    body = (
        "".join(f"X\t{name}\n" for name in [*names, "A;B;C"]) if header else "\t".join(["X", *names, "A;B;C"])
    )
    data = tapmine.read_purifications(write(header + body))
    assert set(data.proteins) == {"X", "A", *names}
    assert any("dates" in note and "2-Sep" in note for note in data.notes)


def test_fimi_rows_have_no_bait(write):
    assert as_rows(tapmine.read_purifications(write("1 2 3 \n2 10\n"))) == [
        ("", {"1", "2", "3"}),
        ("", {"2", "10"}),
    ]


def test_replicate_labels_under_several_baits_are_separate_runs(write):
    data = tapmine.read_purifications(write("bait,replicate,prey\nA,1,X\nA,2,Y\nB,1,X\n"))
    assert as_rows(data) == [("A", {"A", "X"}), ("A", {"A", "Y"}), ("B", {"B", "X"})]


def test_counts_and_confidence(write):
    data = tapmine.read_purifications(
        write("bait;prey;count;score\nA;X;3;0,5\nA;Y;0;0,9\nA;Z;;1\nB;X;1,5;\n")
    )
    frame = data.to_frame().fillna(-1)
    assert frame[["protein", "confidence"]].to_numpy().tolist() == [["A", 1], ["X", 0.5], ["B", 1], ["X", -1]]


def test_a_score_that_is_no_probability_is_left_out(write):
    assert tapmine.read_purifications(write("bait,prey,score\nA,X,0\nA,Y,99.6\n")).measures == {}


def test_row_numbers_from_r(write):
    data = tapmine.read_purifications(write('"bait"\t"prey"\n"1"\t"A"\t"X"\n"2"\t"A"\t"Y"\n'))
    assert as_rows(data) == [("A", {"A", "X", "Y"})]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no purifications"),
        ("bait,prey\n", "no purifications"),
        ("bait,prey\nA,X\n\n,Y\n", "line 4: the bait is empty"),
        ("bait,prey\nA,X\nA,DUR1,2\n", "line 3: the row has more cells"),
        ("bait,prey,count\nA,X,many\n", "line 2: 'many' in column 'count'"),
        ("bait,prey,confidence\nA,X,0.5\nA,Y,0.9\nA,Z,#DIV/0!\n", "line 4: '#DIV/0!'"),
        ("bait,prey,count\nA,X,0\n", "all zero.*bait, prey"),
        ('bait,prey\nA,"X\nB,Y\n', "line 2: a quote"),
        ("A,B\n,C\n", "line 2: the first cell"),
        ("x,y,z\nA,B,0.5\nA,C,0.7\n", "line 2: '0.5' looks like a value"),
        ("".join(f"B{bait},P{prey}\n" for bait in range(3) for prey in range(3)), "bait-prey pairs"),
        ("run,bait,prey,condition\nr1,A,X,WT\nr1,A,Y,\n", "line 3: the condition is empty"),
        ("run,bait,prey,control\nr1,A,X,yes\nr1,A,Y,\n", "line 3: the control is empty"),
        ("bait;prey;count\nA;X;12\nA;Y;1.250\n", "line 3: '1.250'.*decimals or thousands"),
        ("bait;prey;intensity\nA;X;23,456\n", "line 2: '23,456'.*decimals or thousands"),
        ("A,B,C\nB,#REF!\n", "line 2: '#REF!'"),
        ('[{"bait": "A"}]', "JSON"),
        (b"\x00\x01\x02", "not a text table"),
        (gzip.compress(b"A,B\n" * 99, mtime=0)[:-9], "cannot be read"),
    ],
)
def test_bad_input_names_the_cause(write, content, message):
    with pytest.raises(tapmine.InputError, match=rf"input\.csv.*{message}"):
        tapmine.read_purifications(write(content))


def test_frames_and_stored_matrices_round_trip(write, tmp_path):
    data = tapmine.read_purifications(write(ROWS))
    pd.testing.assert_frame_equal(
        tapmine.Purifications.from_frame(data.to_frame()).to_frame(), data.to_frame()
    )
    save_matrix(tapmine.probability_matrix(data, 0.1, 0.4), tmp_path / "matrix.npz")
    matrix = load_matrix(tmp_path / "matrix.npz")
    assert as_rows(matrix.data) == EXPECTED
    assert matrix.dense()[0].tolist() == [0.1, 0.6, 0.1, 1.0, 0.6]


@pytest.mark.parametrize(
    ("name", "counts"),
    [("gav02", (585, 1390, 3537)), ("gav06", (2166, 2760, 22367)), ("krogan", (3575, 2822, 26711))],
)
def test_public_screens(screen, name, counts):
    assert (len(screen(name)), len(screen(name).proteins), len(screen(name).members)) == counts


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("1.500;7,5", [1500, 7.5]),
        ("1.234.567;2.000", [1234567, 2000]),
        ("1,234,567;2,000", [1234567, 2000]),
        ("1.500;2.250", [1.5, 2.25]),
        ("1 500;1,5E+03", [1500, 1500]),
    ],
)
def test_thousands_and_decimals(write, cells, values):
    first, second = cells.split(";")
    data = tapmine.read_purifications(write(f"bait;prey;count\nA;X;{first}\nA;Y;{second}\n"))
    assert list(runs_of(data, "count")["A"].values()) == values


@pytest.mark.parametrize(
    "row",
    [
        "Total,,,21",
        "Итого,,,21",
        ",,,21",
        ",,Grand total,21",
        "ip1,A,Sum,21",
        "A Total,,,",
        "Source: our lab,,,",
    ],
)
def test_totals_and_footers_are_no_purifications(write, row):
    data = tapmine.read_purifications(
        write(f"run,bait,prey,count\nip1,A,SUM1,12\nTotal lysate,B,A,9\n{row}\n")
    )
    assert runs_of(data) == {"ip1": "A SUM1", "Total lysate": "A B"}


@pytest.mark.parametrize(
    "text",
    [
        "Name,one,two\nA,5,0\nB,3,2\n",
        "x,y\n101,5\n102,7\n",
        "Gene,IP,Control\nA,5,0\nB,3,1\n",
        "S1,first set,A,B\nS2,second set,C\n",
        "These are the notes of the day\nand more is to come\n",
        "1 0 1\n0 0 1\n",
        "r1,A,T\nr2,B,C\n",
        "P1,A,true\nP2,B,false\n",
        "P1,A,first protein\nP2,B,second protein\n",
        "Accession,Alias\nP1,A\nP2,B\n",
        "\n".join("ABCDEFGHIJ"),
        "A|B|C\nB|A\n",
        "".join(f"r{run},B{run},P{prey}\n" for run in range(3) for prey in range(3)),
        "".join(f"P{number},G{number}\n" for number in range(50)),
    ],
)
def test_a_table_is_not_taken_for_rows(write, text):
    with pytest.raises(tapmine.InputError, match="no known header"):
        tapmine.read_purifications(write(text))
    assert len(tapmine.read_purifications(write(text), "rows"))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("A,B,C\nD,E,F\n", 2),
        ("A,B\n" * 30, 30),
        ("101,102,103\n104,101\n", 2),
        ("bait_1,prey_1,prey_2\nbait_2,prey_1,prey_3\n", 2),
        ("Bait,Prey 1,Prey 2\nHIT1,ID1,ORF8\nA,B,C\n", 2),
    ],
)
def test_lists_of_names_are_rows(write, text, count):
    data = tapmine.read_purifications(write(text))
    assert (data.notes[0], len(data)) == ("Format: rows.", count)


def test_too_many_names_are_refused_before_they_are_split(write, monkeypatch):
    monkeypatch.setattr("tapmine.formats.screens.rows.MAX_OBSERVATIONS", 10)
    assert len(tapmine.read_purifications(write("A,B,C,,,,,\n" * 3))) == 3
    monkeypatch.delattr("tapmine.formats.screens.rows.read_lists")
    with pytest.raises(tapmine.LimitError, match="keep fewer lines"):
        tapmine.read_purifications(write("A,B,C\n" * 4))


def test_titles_between_rows(write):
    assert runs_of(tapmine.read_purifications(write("A,B\nSecond batch,\nC,D\n"))) == {
        "run1": "A B",
        "run2": "C D",
    }


@pytest.mark.parametrize("text", ["run,protein,control\n1,A,0\n1,B,0\n", "run,bait,prey,taxon\n1,7,8,9606\n"])
def test_numbers_may_name_runs_and_baits(write, text):
    assert [len(names.split()) for names in runs_of(tapmine.read_purifications(write(text))).values()] == [2]
