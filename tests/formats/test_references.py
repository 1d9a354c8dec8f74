import pandas as pd
import pytest

import tapmine


@pytest.mark.parametrize(
    "content",
    [
        "A\tB\nB\tC\n",
        "A B 0.9\nB C 1\n",
        "A\tB\tTwo hybrid\nB\tC\tAffinity capture\n",
        "Protein 1,Protein 2,Method\nA,B,x\nB,C,y\n",
        "Protein A,Protein B,score\nA,B,0.5\nB,C,1\nTotal,,1.5\n",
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


@pytest.mark.parametrize(
    "content",
    [
        "acc\tGO_name\tsystematic_id\tsymbol\tevidence\nGO:1\tone\tS1\tA\tIPI\nGO:1\tone\tB\t\tIPI\n"
        "GO:1\tone\tS3\tC\tIPI\nGO:2\ttwo\tS4\tD\tIDA\nGO:2\ttwo\tS5\tE\tIDA\n",
        "Gene symbol,Complex ID,Complex name\nA,1,same\nB,1,same\nC,1,same\nD,2,same\nE,2,same\n",
        "HuMAP2_ID,Confidence,Uniprot_ACCs,genenames\nH_1,1,P1 P2 P3,A B C\nH_2,2,P4 P5,D E\n",
        "Complex\tSubunits\none\tA, B, C\ntwo\tD, E\n",
        "Complex\tGene\none\tA|B|C\ntwo\tD|E\n",
        "cluster,members\n1,\"['A', 'B', 'C']\"\n2,\"['D', 'E']\"\n",
        "Cluster,Size,Density,Members\n1,3,0.5,A B C\n2,2,1,D E\n",
        "Complex,Member 1,Member 2,Member 3\none,A,B,C\ntwo,D,E,\n",
        "First complex\tA\tB\tC\nSecond complex\tD\tE\n",
        "First complex\tA;B;C\nSecond complex\tD;E\n",
        "C1: A B C\nC2: D E\n",
        "GO:1\tA\nGO:1\tB\nGO:1\tC\nGO:2\tD\nGO:2\tE\n",
        "ComplexName\tOrganism\tsubunits(UniProt IDs)\tsubunits(Gene name)\none\tHuman\tP1;P2;P3\tA;B; B2;C\n"
        "two\tHuman\tP4;P5\tD; E\n",
    ],
)
def test_tables_of_complexes(write, content):
    assert list(tapmine.read_sets(write(content))) == [("A", "B", "C"), ("D", "E")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[\n  {"complex_name": "one"}\n]', "JSON, which is not read"),
        ("set_id,thing,evidence\nS1,A,IPI\nS1,B,IPI\n", "'set_id' looks like the name of a column"),
        ("complex,protein\none,A\n,B\n", "line 3: the complex is empty"),
    ],
)
def test_other_tables_are_refused(write, content, message):
    with pytest.raises(tapmine.InputError, match=message):
        tapmine.read_sets(write(content))


def test_frames():
    sets = tapmine.read_sets(pd.DataFrame({"complex": [1, 1, 2, 2], "protein": ["A", "B", "C", "D E"]}))
    assert list(sets) == list(tapmine.read_sets(sets.to_frame())) == [("A", "B"), ("C", "D E")]
