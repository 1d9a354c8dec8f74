import json

import pytest

from tests.helpers import run_tapmine


def test_convert_mine_and_score(write, tmp_path):
    rows, reference = write("A,B,C\nB,A\nA,C\n"), write("a\tb\n", "reference.txt")
    converted = run_tapmine("convert", rows, "-o", tmp_path / "clean.tsv")
    assert "3 purifications, 2 baits (1 run is a replicate)" in converted.stderr
    assert (
        (tmp_path / "clean.tsv")
        .read_text()
        .startswith("purification\tbait\tprotein\nrun1\tA\tA\nrun1\tA\tB\n")
    )
    for seed in "12":  # the second process loads the kernels from the cache
        run_tapmine(
            "mine",
            "maximal",
            tmp_path / "clean.tsv",
            "-o",
            tmp_path / "sets.tsv",
            environment={"PYTHONHASHSEED": seed},
            check=True,
        )
        assert (tmp_path / "sets.tsv").read_text() == "members\tsize\tsupport\nA;B\t2\t2\nA;C\t2\t2\n"
    scored = run_tapmine(
        "score", tmp_path / "sets.tsv", "--reference", reference, "--purifications", rows, "--json"
    )
    assert json.loads(scored.stdout)["pair_f1"] == 1


def test_an_empty_result_has_its_header(write, tmp_path):
    run_tapmine("mine", "closed", write("P,Q\nR,S\n"), "-o", tmp_path / "sets.tsv", check=True)
    assert (tmp_path / "sets.tsv").read_text() == "members\tsize\tsupport\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine", "closed", "input.csv", "-o", "out.tsv", "--min-support", "0"], "min_support must be"),
        (["mine", "closed", "missing.csv", "-o", "out.tsv"], "missing.csv: cannot be read"),
        (["convert", "input.csv", "-o", "input.csv"], "is an input"),
        (["convert", "input.csv", "-o", "input.csv/out.tsv"], "cannot be written"),
    ],
)
def test_a_mistake_gives_one_message_and_no_file(write, tmp_path, arguments, message):
    rows = write("A,B\n")
    result = run_tapmine(*arguments, cwd=tmp_path)
    assert result.returncode != 0
    assert message in result.stderr
    assert result.stderr.count("\n") == 1
    assert list(tmp_path.iterdir()) == [rows]
    assert rows.read_text() == "A,B\n"


def test_init_never_overwrites(tmp_path):
    assert run_tapmine("init", tmp_path).returncode == 0
    assert "exists already" in run_tapmine("init", tmp_path).stderr
