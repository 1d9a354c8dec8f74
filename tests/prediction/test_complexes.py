import numpy as np
import pandas as pd
import pytest

import tapmine
from tests.helpers import as_dict, as_rows, disguised, random_rows, shared_subunits_found, shuffled
from tests.rough_screens import Design, are_partners, rough_screen


@pytest.fixture(scope="module")
def simulated():
    screen = tapmine.simulate_screen(seed=3)
    return screen, tapmine.predict_complexes(screen.purifications, max_fdr=1)


@pytest.mark.parametrize("baits", [True, False])
def test_clean_complexes_are_found_whole(baits):
    groups = [tuple(f"C{group}P{member}" for member in range(3 + group % 5)) for group in range(15)]
    rows = [[bait, *group] for group in groups for bait in group]
    frame = tapmine.predict_complexes(tapmine.Purifications.from_lists(rows, baits)).to_frame()
    assert set(frame["members"]) == set(map(";".join, groups))
    assert frame["support"].tolist() == frame["size"].tolist()
    assert frame["baits"].tolist() == (frame["size"] * baits).tolist()


def test_a_simulated_screen(simulated):
    screen, complexes = simulated
    assert tapmine.score(complexes, screen.complexes, screen.purifications)["matching_f1"] > 0.7
    assert shared_subunits_found(complexes, screen.complexes.of_size(5)) > 0.5


def test_the_default_list_can_be_trusted(simulated):
    screen, candidates = simulated
    listed = tapmine.predict_complexes(screen.purifications)
    assert list(listed) == list(candidates.take(candidates.columns["fdr"] <= 0.1))
    shared = listed.matrix() @ screen.complexes.within(listed.proteins).matrix().T
    assert 0.05 < (shared.max(axis=1).toarray() < 2).mean() <= 0.12
    assert candidates.to_frame()["fdr"].is_monotonic_increasing
    assert candidates.to_frame()["probability"].is_monotonic_decreasing


def test_the_prior_follows_the_screen():
    """A lone sighting is mostly noise where complexes are rare, and often true where they are common."""
    doubtful = []
    for share in (0.15, 0.9):
        screen = tapmine.simulate_screen(in_complexes=share, seed=1)
        complexes = tapmine.predict_complexes(screen.purifications, max_fdr=1).to_frame()
        doubtful.append(complexes.query("size == 2 and support == 1")["probability"].median())
    assert doubtful[1] > 3 * doubtful[0]


def test_one_bait_with_one_sure_partner_is_listed():
    table, planted = rough_screen(Design(baits=1, controls=3), seed=3)
    partners = next(members for members in planted if table["bait"][0] in members) - {table["bait"][0]}
    best = table[table["protein"].isin(partners)].groupby("protein")["count"].sum().idxmax()
    found = tapmine.predict_complexes(table[~table["protein"].isin(partners - {best})])
    assert list(map(set, found)) == [{table["bait"][0], best}]


def test_pairs_are_calibrated():
    tables = []
    for seed in range(
        4
    ):  # the pairs of one doubtful subunit are right or wrong together, so one screen is few
        screen = tapmine.simulate_screen(seed=seed)
        pairs = tapmine.score_pairs(screen.purifications).to_frame()
        tables.append(
            pairs.assign(true=are_partners(pairs["protein_a"], pairs["protein_b"], screen.complexes))
        )
    pairs = pd.concat(tables, ignore_index=True)
    fifths = pairs.groupby(np.minimum(pairs["probability"] // 0.2, 4))[["probability", "true"]].mean()
    assert (fifths["true"] - fifths["probability"]).abs().max() < 0.15


def test_pairs_include_two_preys(simulated):
    screen, complexes = simulated
    pairs = complexes.pairs.to_frame()
    pairs["true"] = are_partners(pairs["protein_a"], pairs["protein_b"], screen.complexes)
    assert pairs["score"].is_monotonic_decreasing
    preys = ~pairs[["protein_a", "protein_b"]].isin(screen.purifications.bait_names).any(axis=1)
    assert pairs[preys & (pairs["probability"] > 0.9)]["true"].sum() > 100


@pytest.mark.parametrize("kind", ["presence", "counts"])
def test_names_row_order_and_threads_do_not_matter(kind):
    presence = tapmine.simulate_screen(protein_count=900, purification_count=300, depth=1).purifications
    table = presence.to_frame() if kind == "presence" else rough_screen(Design(related=True, proteins=600))[0]
    other, names = disguised(table)
    first, second = (
        tapmine.predict_complexes(table, max_fdr=1),
        tapmine.predict_complexes(other, max_fdr=1, threads=1),
    )
    assert len(first) > 3
    assert {
        frozenset(map(names.get, members)): score for members, score in as_dict(second, "score").items()
    } == as_dict(first, "score")
    pairs = [each.pairs.to_frame().replace(names).to_numpy() for each in (first, second)]
    assert len({frozenset((frozenset(row[:2]), *row[2:]) for row in rows) for rows in pairs}) == 1


def test_repeating_every_run_adds_no_evidence(simulated):
    screen, complexes = simulated
    rows = [[bait, *sorted(row)] for bait, row in as_rows(screen.purifications)]
    doubled = tapmine.predict_complexes(2 * rows, max_fdr=1)
    assert as_dict(doubled, "score") == as_dict(complexes, "score")
    assert as_dict(doubled, "baits") == as_dict(complexes, "baits")


def test_independent_replicates_add_evidence():
    table, planted = rough_screen(Design("presence"), seed=0)
    found = tapmine.predict_complexes(table)
    assert len(found) >= 10
    assert all(any(len(members & set(each)) > len(each) / 2 for members in planted) for each in found)
    assert len(tapmine.predict_complexes(table[table["run"].str.endswith("_0")])) < len(found) / 2


def test_confidence_weighs_observations(simulated):
    screen, complexes = simulated
    best, frame = next(iter(complexes)), screen.purifications.to_frame()
    doubted = frame.assign(confidence=np.where(frame["protein"].isin(best), 0.0, 1.0))
    assert all(len(set(best) & set(members)) < 2 for members in tapmine.predict_complexes(doubted))


def test_one_bait_with_controls_gives_its_complex():
    table, planted = rough_screen(Design(baits=1, controls=3), seed=1)
    (found,) = tapmine.predict_complexes(table)
    assert table["bait"][0] in found
    assert any(set(found) <= members for members in planted)


def test_a_bait_stays_with_its_strong_preys_that_other_baits_show_faintly():
    random, rows = np.random.default_rng(0), []
    for trial in range(16):
        bait = f"B{trial}" if trial < 12 else "control"
        counts = {f"N{each}": 4 for each in range(600)}
        if trial < 12:
            counts |= {bait: 300, f"P{trial}a": 200, f"P{trial}b": 200}
        if 0 < trial < 5:
            counts |= {"P0a": 12, "P0b": 12}
        rows += [
            (f"{trial}.{run}", bait, name, 1 + random.poisson(mean))
            for run in range(3)
            for name, mean in counts.items()
        ]
    complexes = tapmine.predict_complexes(pd.DataFrame(rows, columns=["run", "bait", "protein", "count"]))
    assert ("B0", "P0a", "P0b") in list(complexes)
    assert complexes.members_frame().query("protein == 'B0'")["probability"].max() > 0.5


def test_rare_background_in_two_replicates_is_no_accident():
    screen = tapmine.simulate_screen(protein_count=1000, purification_count=300, runs_per_bait=3)
    frame = tapmine.score_interactions(screen.purifications).to_frame()
    rare = frame[frame.groupby("protein")["bait"].transform("size") <= 4].query(
        "runs_seen == 2 and runs == 3"
    )
    is_true = are_partners(rare["bait"], rare["protein"], screen.complexes)
    assert abs(rare["probability"].mean() - is_true.mean()) < 0.04


def test_a_large_complex_is_sure_of_all_its_members():
    random, members = np.random.default_rng(0), [f"P{number}" for number in range(55)]
    rows = [(run, "", f"N{each}", 1 + random.poisson(5)) for run in range(9) for each in range(2000)]
    rows += [(run, "", name, random.poisson(200)) for run in range(3) for name in members]
    table = pd.DataFrame(rows, columns=["run", "bait", "protein", "count"])
    complexes = tapmine.predict_complexes(table.assign(bait=np.where(table["run"] < 3, "P0", "control")))
    assert list(map(set, complexes)) == [set(members)]
    assert complexes.member_columns["confidence"].min() > 0.8


@pytest.mark.filterwarnings("error")
def test_hundreds_of_replicates():
    random, groups = (
        np.random.default_rng(0),
        [tuple(f"C{group}P{each}" for each in range(4)) for group in range(6)],
    )
    rows = [[*group, *map(str, random.integers(5000, size=20))] for group in groups for _ in range(600)]
    assert sorted(tapmine.predict_complexes(rows)) == groups


def test_conditions_are_not_mixed():
    def table(condition, partners):
        groups = [
            [f"B{group}", *(f"{partners}{group}x{member}" for member in range(3))] for group in range(12)
        ]
        rows = [(bait, prey) for group in groups for bait in group for prey in group]
        return pd.DataFrame(rows, columns=["bait", "protein"]).assign(condition=condition)

    complexes = tapmine.predict_complexes(pd.concat([table("WT", "P"), table("KO", "Q")]))
    frame = complexes.to_frame().query("members.str.startswith('B0;')")
    assert frame[["members", "condition", "support"]].to_numpy().tolist() == [
        ["B0;P0x0;P0x1;P0x2", "WT", 4],
        ["B0;Q0x0;Q0x1;Q0x2", "KO", 4],
    ]
    assert set(complexes.pairs.to_frame().query("protein_b.str.startswith('Q')")["condition"]) == {"KO"}
    member = complexes.members_frame().query("protein == 'B0' and condition == 'KO'")
    assert member[["as_bait", "as_prey", "member_runs", "all_runs", "complexes"]].to_numpy().tolist() == [
        [1, 3, 3, 8, 2]
    ]


@pytest.mark.parametrize(
    ("rows", "advice"),
    [
        ([["A", "B", "C"]], "One bait with no controls"),
        ([["A"], ["B"]], "No prey stands out"),
        ([["A", "B"], ["C", "D"], ["E", "F"]], "would help"),
    ],
)
def test_an_empty_result_says_why(rows, advice):
    complexes = tapmine.predict_complexes(rows, max_fdr=0.01)
    assert not len(complexes)
    assert advice in complexes.notes[0]


def test_the_advised_fdr_lists_something():
    rows = [[f"B{number}", f"P{number}"] for number in range(50)]
    (note,) = tapmine.predict_complexes(rows).notes
    assert len(tapmine.predict_complexes(rows, max_fdr=float(note.split("max_fdr of ")[1].split()[0])))


@pytest.mark.filterwarnings("error")
def test_tiny_and_odd_screens_end_well():
    for seed in range(40):
        complexes = tapmine.predict_complexes(
            tapmine.Purifications.from_lists(random_rows(seed), baits=seed % 2), max_fdr=1
        )
        frame = complexes.to_frame()
        assert frame["members"].is_unique
        assert (frame["size"] >= 2).all()
        assert np.isfinite(frame["score"]).all()
        assert complexes.members_frame()["probability"].between(0, 1).all()


def test_shuffled_screens_give_next_to_nothing(simulated):
    screen, complexes = simulated
    listed = (complexes.columns["fdr"] <= 0.1).sum()
    assert len(tapmine.predict_complexes(shuffled(screen.purifications))) <= 0.03 * listed
