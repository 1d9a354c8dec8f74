"""No input may end in anything but a result or an InputError."""

import contextlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import tapmine
from tapmine.formats.identifiers import read_identifiers
from tapmine.formats.localisation import read_compartments
from tests.formats import samples
from tests.formats.screens import tabs
from tests.formats.test_wide_tables import SHEET, TABLES

PIECES = st.sampled_from(
    [*'\t\n,; "|#0-+\r\x85\x0cé', "\n\n", "\t\t", "1e999", "nan", "0,5", "bait", "C", "A"]
)
CASES = {
    **{name: (text, tapmine.read_purifications) for name, text in samples.SELF_CONTAINED.items()},
    **{name: (text, tapmine.read_purifications) for name, text in samples.DATABASES.items()},
    **{name: (text, tapmine.read_sets) for name, text in samples.REFERENCES.items()},
    **{
        name: (text, lambda file: tapmine.read_purifications(file, samples=file.with_name("sheet.csv")))
        for name, text in samples.NEED_SHEET.items()
    },
    **{
        name: (text, lambda file: tapmine.read_purifications(file.with_name("inter.dat")))
        for name, text in samples.SAINT.items()
    },
    "sheet.csv": (
        samples.SHEET,
        lambda file: tapmine.read_purifications(file.with_name("wide"), samples=file),
    ),
    "contaminants": (
        "Gene\tCC1\tCC2\nA\t4\t1\n",
        lambda file: tapmine.read_purifications(file.with_name("inter.dat"), contaminants=file),
    ),
    **{
        name: (
            tabs(TABLES[name]),
            lambda file: tapmine.read_purifications(file, samples=file.with_name("ips.csv")),
        )
        for name in ("Perseus", "PEAKS", "Spectronaut", "DIA-NN's report", "plain, with totals")
    },
    "measured": (
        "run,bait,prey,count,intensity,control,condition\nr1,A,B,4,9.5,no,WT\nr1,A,C,1,2,no,KO\nm,,C,3,4,yes,WT\n",
        lambda file: tapmine.read_purifications(file, replicates="majority"),
    ),
    "labelled": ("First one\tA\tB\nSecond one\tC\tD\n", tapmine.read_sets),
    "subunits": ("complex,subunits\none,A B\ntwo,C D\n", tapmine.read_sets),
    "rows": ("A,B,C\nB,A\nC\n", tapmine.read_purifications),
    "fimi": ("1 2 3\n2 3\n", tapmine.read_purifications),
    "pairs": ("A B\nB C\n", lambda file: tapmine.read_purifications(file, "pairs")),
    "matrix": (samples.MATRIX, lambda file: tapmine.read_purifications(file, transactions="columns")),
    "expression": (
        samples.MATRIX,
        lambda file: tapmine.read_purifications(file, "expression", transactions="rows"),
    ),
    "portal": (samples.PORTAL, tapmine.read_sets),
    "sets": ("members\tsize\nA;B\t2\n", tapmine.read_sets),
    "lists": ("A\tB\tC\nD\tE\n", tapmine.read_sets),
    "identifiers": ("ORF1\tA\nORF2\tB;C\n", read_identifiers),
    "localisation": ("A bud neck,nucleus\nB nucleus\n", read_compartments),
}


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        length = draw(st.sampled_from([0, 0, 1, 1, 3, 12, len(text)]))
        text = text[:start] + draw(PIECES | st.text(max_size=2)) + text[start + length :]
    return text.encode()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", CASES)
@settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=settings().max_examples // 3
)
@given(data=st.data())
def test_damaged_files(write, name, data):
    for other, text in (
        samples.SAINT | {"sheet.csv": samples.SHEET, "ips.csv": SHEET, "wide": samples.NEED_SHEET["diann"]}
    ).items():
        write(text, other)
    text, read = CASES[name]
    signature = st.sampled_from([b"", b"\x1f\x8b", b"PK\x03\x04", b"\xff\xfe", b"\xd0\xcf\x11\xe0"])
    content = data.draw(damaged(text) | damaged(text) | st.builds(bytes.__add__, signature, st.binary()))
    with contextlib.suppress(tapmine.InputError):
        assert read(write(content, name)) is not None
