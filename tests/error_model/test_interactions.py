from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import threadpoolctl

import tapmine
from tapmine.error_model import fitted
from tapmine.error_model.amounts import logarithm_base
from tests.helpers import CHAHP_SHEET, disguised, random_rows
from tests.rough_screens import DESIGNS, Design, are_partners, rough_screen


def scored(table):
    return tapmine.score_interactions(table).to_frame()


@pytest.fixture(scope="module")
def small():
    return rough_screen(Design(baits=4, controls=4, proteins=600))[0]


def fdr_and_recall(name):
    false = called = partners = 0
    for seed in range(max(2, 20 // DESIGNS[name].baits)):
        table, complexes = rough_screen(DESIGNS[name], seed)
        rows = scored(table)
        true, is_called = are_partners(rows["bait"], rows["protein"], complexes), rows["fdr"] <= 0.05
        false, called, partners = (
            false + (is_called & ~true).sum(),
            called + is_called.sum(),
            partners + true.sum(),
        )
    return false / called, (called - false) / partners


@pytest.mark.parametrize("name", [name for name in DESIGNS if not name.startswith(("odd", "presence, one"))])
def test_the_true_fdr_is_near_the_stated_one(name):
    fdr, recall = fdr_and_recall(name)
    assert fdr <= 0.075
    assert recall > 0.4


def test_replicates_count_less_where_the_outliers_of_the_controls_recur():
    fdr, recall = fdr_and_recall("odd preparations")
    assert fdr < 0.125
    assert recall > 0.4


def test_a_prey_seen_once_is_less_expected_where_most_proteins_are_never_background():
    def chance(baits_seen):
        rows = [[f"B{n}", f"P{n}", f"B{n + 1}" if n < baits_seen else f"Q{n}"] for n in range(200)]
        ((trials, verdicts),) = tapmine.fit_error_model(rows).screens
        return np.median(verdicts.chance[trials.is_prey])

    assert 3 * chance(20) < chance(150)


def test_the_table_has_every_observed_prey_best_first(small):
    rows, preys = scored(small), small[~small["control"] & (small["bait"] != small["protein"])]
    assert list(rows)[:6] == ["bait", "protein", "score", "probability", "fdr", "log2_enrichment"]
    counts = preys.pivot_table("count", ["bait", "protein"], preys["run"].str[-1], fill_value=0)
    assert rows.set_index(["bait", "protein"])["by_run"].to_dict() == {
        pair: "|".join(f"{count:g}" for count in values) for pair, values in counts.iterrows()
    }
    assert all(rows[name].is_monotonic_decreasing for name in ("score", "probability"))
    assert rows["fdr"].is_monotonic_increasing
    assert rows["score"].head(30).is_unique
    assert rows["fdr"].iloc[-1] == pytest.approx(1 - rows["probability"].mean(), abs=1e-5)


def test_names_and_row_order_do_not_matter(small):
    table, names = disguised(small)
    again = scored(table).replace(names).set_index(["bait", "protein"]).drop(columns="by_run")
    expected = scored(small).set_index(["bait", "protein"]).drop(columns="by_run")
    pd.testing.assert_frame_equal(again.sort_index(), expected.sort_index())


@pytest.mark.parametrize("change", [np.log2, np.log10, lambda x: np.log2(x) - 21.03, lambda x: x * 1e-12])
def test_logarithms_and_units_do_not_matter(change):
    table = rough_screen(Design("intensity", baits=3, proteins=600))[0]
    plain, changed = scored(table), scored(table.assign(intensity=change(table["intensity"])))
    assert changed["protein"].head(20).tolist() == plain["protein"].head(20).tolist()
    assert changed["probability"].to_numpy() == pytest.approx(plain["probability"].to_numpy(), abs=0.01)
    assert logarithm_base(table["intensity"].to_numpy()) is None


def test_a_deeper_run_makes_no_interactions():
    table = rough_screen(Design("intensity", baits=1, proteins=600))[0]
    deeper = table.assign(intensity=table["intensity"] * np.where(table["control"], 1, 20))
    assert (scored(deeper)["fdr"] <= 0.05).sum() == (scored(table)["fdr"] <= 0.05).sum() > 0


def test_conditions_have_rows_of_their_own(small):
    best = scored(small).iloc[0]
    lost = small[~((small["bait"] == best["bait"]) & (small["protein"] == best["protein"]))]
    rows = scored(pd.concat([small.assign(condition="WT"), lost.assign(condition="KO")]))
    pair = rows[(rows["bait"] == best["bait"]) & (rows["protein"] == best["protein"])]
    assert pair[["condition", "runs"]].to_numpy().tolist() == [["WT", 3]]
    assert pair["probability"].item() > 0.9
    assert (rows.query("condition == 'KO'")["fdr"] <= 0.05).sum() > 10


def test_each_pooled_screen_has_its_own_background(small):
    other = rough_screen(Design("intensity", baits=4, proteins=600), seed=1)[0]
    pooled = scored(pd.concat([small.assign(screen="one"), other.assign(screen="two")]))
    alone = pd.concat([scored(small), scored(other)]).merge(pooled, on=["bait", "protein"], validate="1:1")
    assert len(alone) == len(pooled)
    assert alone["score_x"].tolist() == pytest.approx(alone["score_y"].tolist(), rel=0.02, abs=0.02)


@pytest.mark.parametrize("quantities", [["count"], []])
def test_a_given_confidence_counts(small, quantities):
    table, best = small[["run", "bait", "protein", "control", *quantities]], scored(small)["protein"][0]
    rows = scored(table.assign(confidence=np.where(table["protein"] == best, 0.0, 0.9)))
    assert rows.query("protein == @best")["probability"].max() < 0.5 < rows["probability"].iloc[0]


def test_one_bait_needs_controls_or_a_confidence():
    table = pd.DataFrame({"bait": "A", "protein": ["B", "C"], "count": [9, 2]})
    with pytest.raises(tapmine.InputError, match=r"One bait with no controls.*Add control runs"):
        scored(table)
    assert scored(table.assign(confidence=[0.2, 0.9]))[["protein", "probability"]].to_numpy().tolist() == [
        ["C", 0.9],
        ["B", 0.2],
    ]
    with pytest.raises(tapmine.InputError, match="name no baits"):
        scored(tapmine.Purifications.from_lists([["A", "B"], ["B"]], baits=False))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("quantity", ["count", "intensity", "confidence", None])
def test_tiny_and_odd_screens_end_well(quantity):
    for seed in range(40):
        random, data = np.random.default_rng(seed), tapmine.Purifications.from_lists(random_rows(seed))
        controls = tapmine.Purifications.from_lists(random_rows(seed + 1, rows=1 + seed % 3), baits=False)
        table = replace(data, controls=controls if seed % 2 else None).to_frame()
        if quantity:
            table[quantity] = random.integers(1, 1 + 10 ** (seed % 4), len(table)) / (
                10**3 if quantity == "confidence" else 1
            )
        if len(data.members):
            model = tapmine.fit_error_model(table)
            assert model.is_blind or ((model.matrix.observed >= 0) & (model.matrix.observed <= 1)).all()
            assert tapmine.predict_complexes(model, max_fdr=1).to_frame()["score"].notna().all()


def test_fitting_uses_one_thread(small, monkeypatch):
    threads, judge = [], fitted._judge

    def watched(trials):
        threads.extend(pool["num_threads"] for pool in threadpoolctl.threadpool_info())
        return judge(trials)

    monkeypatch.setattr(fitted, "_judge", watched)
    tapmine.fit_error_model(small)
    assert set(threads) == {1}


def test_the_rates_of_a_simulated_screen():
    screen = tapmine.simulate_screen(seed=3)
    model = tapmine.fit_error_model(screen.purifications)
    assert model.false_negative == pytest.approx(screen.false_negative, abs=0.05)
    assert model.false_positive == pytest.approx(screen.false_positive, abs=0.05)


def test_controls_clear_a_frequent_protein():
    data = tapmine.Purifications.from_lists([f"B{bait}", "HUB", "HSP", f"P{bait}"] for bait in range(20))
    controls = tapmine.Purifications.from_lists([["HSP"]] * 9, baits=False)
    stickiness = pd.Series(
        tapmine.fit_error_model(replace(data, controls=controls)).stickiness, data.proteins
    )
    assert stickiness["HUB"] < 0.2 < 0.9 < stickiness["HSP"]


@pytest.mark.parametrize("file", ["chahp-maxquant", "chahp-fragpipe"])
def test_adnp_binds_chd4(public, write, file):
    rows = scored(tapmine.read_purifications(public(file), samples=write(CHAHP_SHEET)))
    assert {"Chd4", "Cbx3"} <= set(rows.query("bait == 'Adnp' and fdr <= 0.01")["protein"].head(5))


def test_merged_sets_of_the_fitted_gav06(screen, public):
    sets = tapmine.merged_itemsets(screen("gav06"), fitted=True)
    assert tapmine.score(sets, public("cyc2008"), screen("gav06"))["matching_f1"] >= 0.4
