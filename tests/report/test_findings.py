"""Faults are planted in the real ChAHP study, which has none of its own."""

import pandas as pd
import pytest

import tapmine
from tapmine.report.findings import findings_of
from tests.helpers import CHAHP_SHEET


@pytest.fixture(scope="module")
def chahp(public, tmp_path_factory):
    sheet = tmp_path_factory.mktemp("chahp") / "samples.csv"
    sheet.write_text(CHAHP_SHEET)
    return (
        tapmine.read_purifications(public("chahp-maxquant"), samples=sheet)
        .to_frame()
        .drop(columns="intensity")
    )


def lines_on(table, skipped=()):
    model = tapmine.fit_error_model(table)
    return findings_of(model, tapmine.predict_complexes(model), skipped).lines()


def of_run(table, run):
    return table["purification"] == run


def without_bait(table):
    return table[table["protein"] != "Adnp"]


def without_bait_once(table):
    return table[~(of_run(table, "Adnp_IP04") & (table["protein"] == "Adnp"))]


def failed(table):
    return table[~of_run(table, "Adnp_IP05") | (table["count"] > table["count"].quantile(0.97))]


def crowded(table):
    names = [f"extra{number}" for number in range(1000)]
    extra = table[of_run(table, "Adnp_IP05")].iloc[[0] * len(names)].assign(protein=names)
    return pd.concat([table, extra])


def swapped(table):
    table = table.copy()
    table.loc[of_run(table, "Adnp_IP06"), "bait"] = "Chd4"
    return table


def unlike(table):
    other = of_run(table, "Adnp_IP05") & (table["protein"] != "Adnp")
    return table.assign(protein=table["protein"].mask(other, table["protein"] + "x"))


@pytest.mark.parametrize(
    ("fault", "warning"),
    [
        (without_bait, "1 bait was not recovered in any run: Adnp."),
        (without_bait_once, "The bait was not recovered in 1 run: Adnp_IP04."),
        (failed, "1 run may have failed, with no prey or far fewer than usual: Adnp_IP05"),
        (crowded, "1 run is an outlier, with over 4 times the proteins of the replicates: Adnp_IP05"),
        (swapped, "1 run is more like another sample than like the replicates: Adnp_IP06 (like Adnp_IP0"),
        (unlike, "The replicates of 1 bait disagree: Adnp."),
        (lambda table: table[~of_run(table, "RBC_ctrl_IP01")], "Too few controls: with 2 control runs"),
        (lambda table: table[~table["control"]], "No controls, and only 2 baits"),
    ],
)
def test_a_fault_is_named_first(chahp, fault, warning):
    assert lines_on(fault(chahp))[0].startswith(f"Warning: {warning}")


def test_a_sound_study_has_only_results(chahp):
    lines = lines_on(chahp)
    assert not [line for line in lines if line.startswith("Warning")]
    assert lines[0].startswith(f"{len(tapmine.predict_complexes(chahp))} complexes of")
    hits = tapmine.score_interactions(chahp).to_frame().query("fdr <= 0.05")["bait"].value_counts()
    assert (
        f"{hits.sum()} interactions pass an FDR of 5%: {hits['Adnp']} with Adnp, {hits['Chd4']} with Chd4."
        in lines
    )


def test_what_the_input_cannot_show_is_not_passed_as_sound(chahp):
    for table, count in ((chahp, 0), ([["A", "B"], ["B", "A"]], 2)):
        model = tapmine.fit_error_model(table)
        assert len(findings_of(model, tapmine.predict_complexes(model)).unchecked) == count


def test_an_empty_result_says_why_and_states_no_unknown_rate():
    lines = lines_on([["A"], ["B"]], ["closed was\nskipped."])
    assert lines[-2:] == ["Warning: closed was skipped.", "No complex was found."]
    assert any("No prey stands out" in line for line in lines)
