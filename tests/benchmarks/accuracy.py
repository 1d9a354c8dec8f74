"""predict beside socio-affinity + MCL, which gets its best setting for each reference and each score."""

import itertools
from unittest import mock

import numpy as np
import pandas as pd
from scipy.stats import gmean

import tapmine
from tapmine.baselines import socio_affinity
from tapmine.prediction.complexes import MAX_FDR
from tests.benchmarks import print_table, public_file, public_screen
from tests.benchmarks.judging import Case, large_screens, prepared_studies
from tests.helpers import shuffled

MCL_GRID = list(itertools.product([0.25, 0.5, 0.75, 1, 1.5, 2, 4], [1.4, 1.7, 2, 2.5, 3, 5]))


def against_mcl(name, cases):
    """For each reference of one screen: a row on its complexes, and one on its pairs."""
    data = next(iter(cases.values())).data
    affinities, complexes = (
        socio_affinity.socio_affinities(data),
        tapmine.predict_complexes(data, max_fdr=0.5),
    )
    with mock.patch.object(socio_affinity, "socio_affinities", return_value=affinities):
        runs = [tapmine.socio_affinity_clusters(data, edges_per_protein=e, inflation=i) for e, i in MCL_GRID]
    for known, case in cases.items():
        mcl, label = pd.DataFrame(map(case.judge, runs)).max(), {"Data": f"{name}, {known}"}
        lists = {
            rate: case.judge(complexes.take(complexes.columns["fdr"] <= rate)) for rate in (MAX_FDR, 0.5)
        }
        whole = {"MCL matching_f1": mcl["matching_f1"]}
        for rate, scores in lists.items():
            whole[f"to FDR {rate}"] = scores["matching_f1"]
            whole[f"ratio at {rate}"] = scores["matching_f1"] / mcl["matching_f1"]
        whole |= {"pair_f1": lists[MAX_FDR]["pair_f1"], "MCL pair_f1": mcl["pair_f1"]}
        ours = case.pair_scores(
            complexes.pairs.first, complexes.pairs.second, complexes.pairs.columns["score"]
        )
        theirs = case.pair_scores(affinities.row, affinities.col, affinities.data)
        pairs = {"Pair AP": ours[0], "socio-affinity's": theirs[0], "ratio": ours[0] / theirs[0]}
        yield label | whole, label | pairs | {"Best pair F1": ours[1], "socio-affinity's best": theirs[1]}


def compare(cases):
    rows = []
    for name, group in itertools.groupby(cases.items(), lambda entry: entry[0][0]):
        rows += against_mcl(name, {known: case for (_, known), case in group})
    for table in map(pd.DataFrame, zip(*rows, strict=True)):
        print_table(table)
        print("Geometric means:", table.filter(like="ratio").apply(gmean).round(3).to_dict(), "\n")


def small_studies():
    rows = []
    for name, study in prepared_studies().items():
        complexes = tapmine.predict_complexes(study[0])
        f1 = Case(*study).bait_matching_f1(complexes)
        rows.append({"Table": name, "Complexes": len(complexes), "Bait matching F1": f1})
    if rows:
        print_table(
            [*rows, {"Table": "mean", "Bait matching F1": np.mean([row["Bait matching F1"] for row in rows])}]
        )


def yeast_screens():
    gav06, known = public_screen("gav06"), public_file("cyc2008")
    pooled = tapmine.read_purifications([public_file("gav06"), public_file("krogan")])
    lists = {
        "Gav06 and Krogan pooled, to FDR 0.5": (tapmine.predict_complexes(pooled, max_fdr=0.5), pooled),
        "Gav06, merged sets of the fitted D̂": (tapmine.merged_itemsets(gav06, fitted=True), gav06),
    }
    print_table(
        {"Against CYC2008": name, "matching_f1": tapmine.score(sets, known, data)["matching_f1"]}
        for name, (sets, data) in lists.items()
    )
    model = tapmine.fit_error_model(gav06)
    complexes = tapmine.predict_complexes(model)
    print(
        f"Gav06: ν = {model.false_negative:.2f}, φ = {model.false_positive:.2f}; {len(complexes)} complexes;"
    )
    print("in shuffles:", [len(tapmine.predict_complexes(shuffled(gav06, seed))) for seed in range(5)])
    print(tapmine.score(complexes, None, gav06, localisation=public_file("huh")), "\n")


def main():
    small_studies()
    yeast_screens()
    compare(large_screens())
    print("No constant was chosen with this screen in view:\n")
    compare(large_screens({"bioplex": ["corum"]}))


if __name__ == "__main__":
    main()
