"""Each real example file reads to its known counts."""

import pytest

import tapmine
from tapmine.formats.files import open_source
from tests.formats.screens import noted
from tests.helpers import CHAHP_SHEET, as_rows


def counts(data):
    return len(data), len(data.bait_names), len(data.controls or ())


@pytest.mark.parametrize(
    ("file", "expected", "note"),
    [
        ("purifications/Hein_2015.csv", (1125, 1125, 0), "Format: long"),
        ("purifications/bioplex_3.0.csv", (8995, 8995, 0), "confidence = 'pInt'"),
        ("formats/excel/Stoichiometries_Hein.xlsx", (1330, 1125, 0), "'cell.line.ID'"),
        ("formats/crapome_reprint/userCase_3_HDAC5_mod.tsv", (2, 1, 2), "of 1,031 protein groups"),
        ("formats/saint_input/inter.dat", (35, 27, 9), "Format: saint."),
        ("formats/saint_list/list.txt", (35, 27, 9), "5,521 rows"),
    ],
)
def test_runs_baits_and_controls(public, file, expected, note):
    data = tapmine.read_purifications(public(file))
    assert counts(data) == expected
    assert noted(data, note)


def test_the_long_form_of_gav06_differs_in_three_names(public, screen):
    data = tapmine.read_purifications(public("purifications/gavin_raw.txt"))
    assert (len(data), data.measures) == (2166, {})
    assert set(data.proteins) ^ set(screen("gav06").proteins) == {"BLM3", "YFL007W", "Q0080"}


def test_saint_input_and_output_hold_the_same_screen(public):
    files = [public(f"formats/saint_input/{name}.dat") for name in ("prey", "inter", "bait")]
    given, listed = map(tapmine.read_purifications, (files, public("formats/saint_list/list.txt")))
    assert len(set(given.proteins) - set(given.bait_names)) == 1207 - 26
    assert sorted((bait, sorted(row)) for bait, row in as_rows(given)) == sorted(
        (bait, sorted(row)) for bait, row in as_rows(listed)
    )
    filtered = tapmine.read_purifications(public("formats/saint_list/list.txt"), max_bfdr=0.05)
    assert noted(filtered, "1,666 of 5,521 rows")


@pytest.mark.parametrize(("column", "groups"), [(None, 198), ("LFQ intensity", 268)])
def test_maxquant(public, write, column, groups):
    # Without gene names, each protein group is an item of its own.
    lines = open_source(public("formats/maxquant/1356_proteinGroups.txt")).text
    file = write(lines.replace("\tGene names\t", "\tOther names\t", 1), "proteinGroups.txt")
    data = tapmine.read_purifications(file, samples=write(CHAHP_SHEET), count_column=column)
    assert counts(data) == (6, 2, 3)
    assert data.sizes[list(data.runs).index("Adnp_IP04")] - 1 == groups
    assert noted(data, "Dropped 78 of 463")


@pytest.mark.parametrize(
    ("file", "note"),
    [
        ("maxquant/1356_proteinGroups.txt", "same gene became one"),
        ("fragpipe_combined/combined_protein.tsv", "Dropped 37 of 453"),
    ],
)
def test_search_engines_give_gene_names(public, write, file, note):
    data = tapmine.read_purifications(public(f"formats/{file}"), samples=write(CHAHP_SHEET))
    assert counts(data) == (6, 2, 3)
    assert noted(data, note)
    assert not noted(data, "never appear as a prey")


def test_diann(public, write):
    runs = [
        f"LFQ_Orbitrap_AIF_Condition_{condition}_Sample_{sample}_01,{condition}\n"
        for condition in "AB"
        for sample in ("Alpha", "Beta", "Gamma")
    ]
    file = public("formats/diann/PXD028735.pg_matrix.tsv")
    data = tapmine.read_purifications(file, samples=write("run,bait\n" + "".join(runs)))
    assert counts(data) == (6, 2, 0)
    assert noted(data, "of 12,261 protein groups")
    assert noted(data, f"{1 - 22143 / (6 * 12261):.0%} of all cells are filled")


def test_databases(public):
    assert noted(tapmine.read_purifications(public("formats/biogrid_tab3/biogrid_test.txt")), "Kept 8 of 50")
    assert noted(tapmine.read_purifications(public("formats/mitab27/10075675.txt")), "Kept 2 of 3")
    with pytest.raises(tapmine.InputError, match=r"none of the 43 rows.*two hybrid"):
        tapmine.read_purifications(public("formats/mitab27/P74565_2H_interactions_imex_tab27.tsv"))


def test_the_yeast_crapome_is_controls_or_contaminants(public):
    crapome, gav02 = (
        public("formats/crapome_db/Yeast_CRAPome_v1-1.txt"),
        public("purifications/gavin2002.csv"),
    )
    identifiers = public("identifiers/yeastmappings_080415.txt")
    pooled = tapmine.read_purifications([gav02, crapome], identifiers=identifiers)
    assert counts(pooled) == (585, 585, 17)
    assert noted(pooled, "of 1,408 protein groups")
    cleaned = tapmine.read_purifications(gav02, contaminants=crapome, identifiers=identifiers)
    assert len(cleaned) == 585
    assert len(cleaned.members) < len(pooled.members)


@pytest.mark.parametrize(
    ("file", "count"),
    [
        ("references/CYC2008_complex.txt", 408),
        ("references/559292.tsv", 617),
        ("references/coreComplexes.txt", 2417),
        ("formats/corum_txt/corum_complexes.txt.zip", 3684),
        ("formats/gmt/hsapiens.CORUM.name.gmt", 2885 - 1),  # without its root
    ],
)
def test_named_references(public, file, count):
    assert len(tapmine.read_sets(public(file)).columns["name"]) == count


def test_gav06_scores_against_complex_portal_once_mapped(public, screen):
    arguments = public("published/gavin_core.txt"), public("references/559292.tsv"), screen("gav06")
    with pytest.raises(tapmine.InputError, match=r"share only 0 proteins.*identifiers"):
        tapmine.score(*arguments)
    scores = tapmine.score(*arguments, identifiers=public("identifiers/yeastmappings_080415.txt"))
    assert scores["shared_proteins"] > 1200
    assert scores["pair_precision"] > 0.8


def test_a_published_sheet_whose_groups_name_the_baits(public):
    file, sheet = (public(f"formats/maxquant/1356_{name}.txt") for name in ("proteinGroups", "sampleAnnot"))
    data = tapmine.read_purifications(file, samples=sheet, controls="RBC_ctrl")
    assert counts(data) == (6, 2, 3)
    assert set(data.controls.measures) == {"count", "intensity"}
