"""Real screens, with defaults."""

import pandas as pd
import pytest

import tapmine
from tests.helpers import CHAHP_SHEET

BACKGROUND = {"YML085C": "TUB1", "YFL037W": "TUB2", "YAL038W": "CDC19", "YBR127C": "VMA2"}


def predicted(data):
    return list(map(set, tapmine.predict_complexes(data)))


def apart(complexes, *cores):
    """For each of these cores, a complex that holds it and nothing of the others."""
    return [
        next(each for each in complexes if core <= each and each.isdisjoint(set().union(*cores) - core))
        for core in cores
    ]


@pytest.mark.parametrize(
    ("file", "column"),
    [("chahp-fragpipe", None), ("chahp-maxquant", None), ("chahp-maxquant", "LFQ intensity")],
)
def test_chahp_and_nurd(public, write, file, column):
    data = tapmine.read_purifications(public(file), samples=write(CHAHP_SHEET), count_column=column)
    chahp, nurd = apart(predicted(data), {"Adnp", "Cbx3"}, {"Mta1", "Mta2", "Gatad2a", "Mbd3"})
    assert "Chd4" in chahp & nurd


def test_ncor1_with_hdac3(screen):
    assert any({"HDAC5", "NCOR1", "HDAC3"} <= members for members in predicted(screen("reprint-hdac5")))


@pytest.mark.parametrize(
    ("file", "settings"), [("tip49-interactions", {}), ("tip49-list", {}), ("tip49-list", {"max_bfdr": 0.05})]
)
def test_tip60_srcap_and_ino80(public, file, settings):
    complexes = predicted(tapmine.read_purifications(public(file), **settings))
    found = apart(complexes, {"KAT5", "EP400", "TRRAP"}, {"SRCAP", "ACTR6"}, {"ACTR5", "ACTR8", "NFRKB"})
    assert not [name for members in found for name in members if name.startswith("TUB")]


@pytest.fixture(scope="module")
def gav06(screen, public):
    """The complexes down to an FDR of 0.5, and the default list under gene names."""
    table = pd.read_csv(public("cyc2008"), sep="\t", usecols=[0, 1]).dropna()
    genes = dict(table.to_numpy()) | BACKGROUND
    assert set(BACKGROUND) <= set(screen("gav06").proteins)
    complexes = tapmine.predict_complexes(screen("gav06"), max_fdr=0.5)
    listed = complexes.take(complexes.columns["fdr"] <= 0.1)
    return complexes, [{genes.get(name, name) for name in members} for members in listed]


def test_complexes_that_share_subunits(gav06):
    saga, tfiid = apart(gav06[1], {"SPT7", "GCN5", "ADA2"}, {"TAF1", "TAF7", "TAF11"})
    assert "TAF5" in saga & tfiid
    first, third = apart(gav06[1], {"RPA190", "RPA135"}, {"RPO31", "RET1", "RPC82"})
    assert "RPB5" in first & third


def test_background_that_rises_and_falls_together_is_no_complex(gav06):
    assert all(len(members & set(BACKGROUND.values())) < 2 for members in gav06[1])


def test_gav06_against_tuned_mcl(gav06, screen, public):
    assert tapmine.score(gav06[0], public("cyc2008"), screen("gav06"))["matching_f1"] > 1.08 * 0.551
