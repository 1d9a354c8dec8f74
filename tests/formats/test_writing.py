import gzip
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.sparse import csr_array

import tapmine
from tapmine.formats.files import MAIN_SHEET
from tapmine.formats.writing import write_table
from tests.helpers import as_rows

NAMES = ["=1+1", "SEPT2", "007", "1e5", 'a, "b"', "é", "http://x.y", "<r>&</r>", "{=A1}"]
SETS = tapmine.Itemsets.from_lists([NAMES[:2], NAMES[2:], NAMES[1:4]])
ENDINGS = [".tsv", ".CSV", ".xlsx", ".txt", ".tsv.gz", ".csv.zip", ".gz", "", "_fdr0.05"]


@pytest.mark.parametrize("ending", [*ENDINGS, ".gmt.gz", ".graphml", ".graphml.zip"])
def test_sets_read_back_in_their_order(tmp_path, ending):
    for sets in (SETS, SETS.take(slice(0))):
        tapmine.write_sets(sets, tmp_path / f"sets{ending}")
        assert list(tapmine.read_sets(tmp_path / f"sets{ending}")) == list(sets)


def test_of_several_sheets_the_complexes_read_back(tmp_path):
    pairs = pd.DataFrame({"protein_a": ["A"], "protein_b": ["B"]})
    write_table({MAIN_SHEET: SETS, "Pairs": pairs}, tmp_path / "all.xlsx")
    assert list(tapmine.read_sets(tmp_path / "all.xlsx")) == list(SETS)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_screen_reads_back(tmp_path, ending):
    data = tapmine.Purifications.from_lists(SETS)
    write_table(data.to_frame(), tmp_path / f"screen{ending}")
    assert as_rows(tapmine.read_purifications(tmp_path / f"screen{ending}")) == as_rows(data)


def test_a_file_is_what_its_name_says(tmp_path):
    table = pd.DataFrame({"=run": pd.Categorical(["-x"]), "value": [-0.5]})
    for name in ("a.csv", "a.tsv.gz", "a.csv.zip"):
        write_table({"First": table, "Second": pd.DataFrame()}, tmp_path / name)
    assert (tmp_path / "a.csv").read_bytes() == b"'=run,value\n'-x,-0.5\n"
    assert gzip.decompress((tmp_path / "a.tsv.gz").read_bytes()) == b"'=run\tvalue\n'-x\t-0.5\n"
    assert zipfile.Path(tmp_path / "a.csv.zip", "a.csv").read_bytes() == (tmp_path / "a.csv").read_bytes()


@pytest.mark.parametrize(("ending", "delimiter"), [(".tsv", "\t"), (".csv", ",")])
def test_tables_are_written_as_pandas_writes_them(tmp_path, ending, delimiter):
    texts = ["a,b", "a\tb", 'a"b', "a\nb", "a\rb", " a ", "", None, "é", "x=1"]
    table = pd.DataFrame({"text": texts, "whole": pd.array([1, None] * 5), "flag": [True, False] * 5})
    table = table.assign(category=pd.Categorical(texts), mixed=[1, "a"] * 5, number=[0.25, np.nan] * 5)
    for part in (table, table[["text"]], table[:0]):
        write_table(part, tmp_path / f"a{ending}")
        expected = part.to_csv(sep=delimiter, index=False, lineterminator="\n")
        assert (tmp_path / f"a{ending}").read_bytes() == expected.encode()


def test_parts_join_up(tmp_path, monkeypatch):
    write_table(SETS, tmp_path / "whole.tsv")
    monkeypatch.setattr("tapmine.data.itemsets.MEMBERS_AT_ONCE", 2)
    write_table(SETS, tmp_path / "parts.tsv")
    assert (tmp_path / "parts.tsv").read_text() == (tmp_path / "whole.tsv").read_text()


@pytest.mark.parametrize("name", ["a.xls", "a.json", "a.parquet", "a.tsv.bz2", "a.xlsx.gz", "a.gmt", "a.npz"])
def test_an_ending_that_cannot_be_honoured_is_refused(tmp_path, name):
    with pytest.raises(tapmine.InputError, match="cannot be written as"):
        write_table(pd.DataFrame({"a": [1]}), tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_workbook_has_a_sheet_for_each_table_and_text_stays_text(tmp_path):
    values = pd.DataFrame(
        {"=a": [1.5, np.nan, np.inf], "b": pd.array([1, None, 3]), "c": [True, False, True]}
    )
    write_table({"Sets": SETS, "Names": pd.DataFrame({"name": NAMES}), "Values": values}, tmp_path / "a.xlsx")
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert book.sheetnames == ["Sets", "Names", "Values"]
    cells = [(cell.value, cell.data_type, cell.hyperlink) for cell in book["Names"]["A"][1:]]
    assert cells == [(name, "s", None) for name in NAMES]
    assert list(book["Values"].values) == [
        ("=a", "b", "c"),
        (1.5, 1, True),
        (None, None, False),
        ("inf", 3, True),
    ]
    assert book["Values"]["A1"].data_type == "s"


@pytest.mark.parametrize(
    ("cells", "message"), [(range(2**20), "1,048,576 rows"), (["x" * 2**15], "characters")]
)
def test_what_excel_cannot_hold_is_refused(tmp_path, cells, message):
    with pytest.raises(tapmine.LimitError, match=rf"{message}.*Excel's limit.*\.tsv"):
        write_table({"Fits": SETS, "Large": pd.DataFrame({"a": cells})}, tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("ending", [".tsv", ".csv"])
def test_lines_of_sets_equal_brute_force(tmp_path, ending, monkeypatch):
    monkeypatch.setattr("tapmine.data.itemsets.MEMBERS_AT_ONCE", 16)
    odd = [*NAMES, "-1", "'@x", "'", "a\tb", "a\nb", "a\rb", "\0", " ", "", "x" * 15, "y" * 16, "ü" * 40]
    for seed in range(20):
        random = np.random.default_rng(seed)
        names = np.array(sorted(odd[index] for index in random.permutation(len(odd))[: 2 + seed]), object)
        table = csr_array(random.random((3 * seed, len(names))) < 0.2)
        sets = tapmine.Itemsets.from_matrix(names, table, support=random.integers(-1, 2, 3 * seed) * 7**seed)
        write_table(sets.sorted(), tmp_path / f"sets{ending}")
        frame = sets.sorted().to_frame()
        assert frame["members"].tolist() == list(map(";".join, sets.sorted()))
        write_table(frame, tmp_path / f"frame{ending}")
        assert (tmp_path / f"sets{ending}").read_bytes() == (tmp_path / f"frame{ending}").read_bytes()
