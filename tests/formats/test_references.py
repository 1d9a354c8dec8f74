import pytest

import tapmine


@pytest.mark.parametrize(
    "content",
    [
        "A\tB\nB\tC\n",
        "A B 0.9\nB C 1\n",
        "A\tB\tTwo hybrid\nB\tC\tAffinity capture\n",
        "Protein 1,Protein 2,Method\nA,B,x\nB,C,y\n",
        "members\tsize\nA;B\t2\nB;C\t2\n",
    ],
)
def test_pairs(write, content):
    assert list(tapmine.read_sets(write(content))) == [("A", "B"), ("B", "C")]


def test_complex_list(write):
    sets = tapmine.read_sets(write("ybr127c\tyhr039c-a\tq0080\t\nb\tc\td\n"))
    assert list(sets) == [("YBR127C", "YHR039C-A", "q0080"), ("b", "c", "d")]


def test_formulas_are_written_as_text_and_read_back(tmp_path):
    sets = tapmine.Itemsets.from_lists([["=1+1", "A"], ["@x", "B"]])
    tapmine.write_sets(sets, tmp_path / "sets.tsv")
    assert (tmp_path / "sets.tsv").read_text() == "members\tsize\n'=1+1;A\t2\n'@x;B\t2\n"
    assert list(tapmine.read_sets(tmp_path / "sets.tsv")) == list(sets)


def test_public_references(public):
    assert len(tapmine.read_sets(public("references/mips_complexes.txt"))) == 214
    pairs = tapmine.read_sets(public("references/yeast_LIT_Reguly.txt")).of_size(2).distinct()
    assert (len(pairs), len(set(pairs.members))) == (11334, 3289)
    multiple = tapmine.read_sets(public("references/Yeast_LC_Multiple.txt"))
    assert (len(multiple), sum(multiple.sizes == 1)) == (2925, 81)
