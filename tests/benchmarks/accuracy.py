"""predict beside socio-affinity + MCL, tuned on each reference; and what each part of the model adds."""

import itertools
from dataclasses import replace
from unittest import mock

import numpy as np
import pandas as pd
from scipy.stats import gmean

import tapmine
from tapmine.baselines import socio_affinity
from tapmine.prediction.complexes import find_complexes
from tapmine.prediction.constants import Constants
from tapmine.scoring.scores import Judge
from tests.benchmarks import print_table, public_file, public_screen
from tests.helpers import as_rows, shared_subunits_found, shuffled

MAIN = [*itertools.product(["gav02", "gav06", "krogan"], ["mips", "cyc2008"]), ("hein", "corum")]
WITHOUT = {
    "nothing": {},
    "attachments": {"attachment": np.inf, "shared_evidence": np.inf},
    "the rule for shared subunits": {"shared_evidence": np.inf},
    "prey-prey evidence": {"prey_weight": 0.0},
    "hit rates": {"hit_rate": 0.0, "attachment_hit_rate": 0.0},
    "the floor under the background": {"least_chance": 0.0},
    "saturation of evidence": {"saturation": 1e9},
    "local scaling": {"local_scaling": 0.0},
    "trimmed candidates": {"core_share": 0.0},
    "cores within cores": {"inner_margin": np.inf},
    "the preference for large cores": {"size_preference": 0.0},
}


def unfiltered(data, depth=170):
    """A real screen under simulated background, from its own proteins and 1,500 more."""
    random = np.random.default_rng(2)
    names = random.permutation([*data.proteins, *(f"SIM{number}" for number in range(1500))])
    stickiness = (np.arange(len(names)) + 30.0) ** -1.2
    return tapmine.Purifications.from_lists(
        [
            bait,
            *row,
            *random.choice(
                names, random.poisson(random.gamma(4, depth / 4)), p=stickiness / stickiness.sum()
            ),
        ]
        for bait, row in as_rows(data)
    )


def compare(cases):
    """Prints a table, and returns tuned MCL's scores."""
    rows = []
    for name, (data, judge) in cases.items():
        ours = judge(complexes := tapmine.predict_complexes(data))
        with mock.patch.object(
            socio_affinity, "socio_affinities", return_value=socio_affinity.socio_affinities(data)
        ):
            grid = itertools.product([0.25, 0.5, 0.75, 1, 1.5, 2, 4], [1.4, 1.7, 2, 2.5, 3, 5])
            runs = [
                judge(tapmine.socio_affinity_clusters(data, edges_per_protein=e, inflation=i))
                for e, i in grid
            ]
        mcl = max(runs, key=lambda scores: scores["matching_f1"])
        row = {"Data": name, "Complexes": len(complexes)}
        for score in ("matching_f1", "pair_f1"):
            row |= {
                score: ours[score],
                f"MCL {score}": mcl[score],
                f"{score} ratio": ours[score] / mcl[score],
            }
        rows.append(row)
    print_table(rows)
    table = pd.DataFrame(rows)
    print("Geometric means:", *gmean(table.filter(like="ratio")).round(3), "\n")
    return table[["MCL matching_f1", "MCL pair_f1"]].to_numpy()


def ablations(cases, baseline):
    def ratios(predict):
        scores = pd.DataFrame([judge(predict(data)) for data, judge in cases.values()])
        return dict(
            zip(("matching_f1", "pair_f1"), gmean(scores[["matching_f1", "pair_f1"]] / baseline), strict=True)
        )

    print_table(
        {"Without": part} | ratios(lambda data, changes=changes: find_complexes(data, Constants(**changes)))
        for part, changes in WITHOUT.items()
    )
    print_table(
        {"max_fdr": rate} | ratios(lambda data, rate=rate: tapmine.predict_complexes(data, max_fdr=rate))
        for rate in (0.05, 0.1, 0.2, 0.3, 0.5, 1)
    )


def simulations():
    rows = []
    for seed in range(5):
        data, planted, nu, phi = tapmine.simulate_screen(seed=seed)
        complexes = tapmine.predict_complexes(data)
        model = tapmine.fit_error_model(data, complexes)
        false = (complexes.matrix() @ planted.within(data.proteins).matrix().T).max(axis=1).toarray() < 2
        row = {"ν": nu, "fitted ν": model.false_negative, "φ": phi, "fitted φ": model.false_positive}
        row["matching_f1"] = tapmine.score(complexes, planted, data)["matching_f1"]
        row["shared subunits"] = shared_subunits_found(complexes, planted)
        row["between complexes of 5 or more"] = shared_subunits_found(complexes, planted.of_size(5))
        rows.append(
            row
            | {f"false at FDR {rate}": false[complexes.columns["fdr"] <= rate].mean() for rate in (0.1, 0.5)}
        )
    print_table([*rows, pd.DataFrame(rows).mean().to_dict()])


def on_gav06(data, judge):
    complexes = tapmine.predict_complexes(data)
    model = tapmine.fit_error_model(data, complexes)
    print(
        f"Gav06: ν = {model.false_negative:.2f}, φ = {model.false_positive:.2f}; {len(complexes)} complexes;"
    )
    print("in shuffles:", [len(tapmine.predict_complexes(shuffled(data, seed))) for seed in range(5)])
    print(tapmine.score(complexes, None, data, localisation=public_file("huh")), "\n")
    rows = []
    for (name, matrix), rank_by in itertools.product(
        {"thesis": data, "fitted": model.matrix}.items(), ("expectation", "excess")
    ):
        sets = tapmine.probabilistic_itemsets(matrix, max_size=5, rank_by=rank_by).sorted()
        top, whole = judge(sets.take(np.arange(200))), judge(sets)
        rows.append(
            {
                "D̂": name,
                "Ranked by": rank_by,
                "Precision of the top 200": top["pair_precision"],
                "pair_f1 of all": whole["pair_f1"],
            }
        )
    print_table(rows)


def main():
    names = ("gav02", "gav06", "krogan", "hein", "bioplex")
    screens = {name: replace(public_screen(name), measures={}) for name in names}
    screens |= {f"{name} + background": unfiltered(screens[name]) for name in ("gav02", "gav06", "krogan")}

    def judged(pairs):
        return {
            f"{name}, {known}": (screens[name], Judge(public_file(known), screens[name]))
            for name, known in pairs
        }

    main_cases = judged(MAIN)
    ablations(main_cases, compare(main_cases))
    others = judged([("bioplex", "corum"), *((name, "cyc2008") for name in screens if "+" in name)])
    for depth in (7, 250):
        data, planted, *_ = tapmine.simulate_screen(
            depth=depth, purification_count=2200 if depth < 50 else 1200
        )
        others[f"simulated, {len(data.members) // len(data)} proteins a run"] = data, Judge(planted, data)
    compare(others)
    simulations()
    on_gav06(*main_cases["gav06, cyc2008"])


if __name__ == "__main__":
    main()
