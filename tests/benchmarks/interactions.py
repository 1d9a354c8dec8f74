"""Interaction scores beside the peers', on real tables; and the FDR, with decoy baits and in simulations."""

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import digamma, polygamma
from scipy.stats import gmean

import tapmine
from tests.benchmarks import best_time, print_table
from tests.benchmarks.judging import average_precision, catalogued_studies, prepared_studies
from tests.rough_screens import DESIGNS, are_partners, rough_screen

# Interaction AP from a separate run of SAINTexpress 3.6.3, cRomppass and MiST, with all controls pooled.
# "SAINT, best" is the best of SaintScore, its odds, and SaintScore with fold change to break ties.
# "Best peer" is the highest of all that were measured there, fold change and moderated t included.
PEERS = pd.DataFrame.from_dict(
    {
        "tip49": (0.214, 0.353, 0.391),
        "chahp_spc": (0.213, 0.261, 0.297),
        "chahp_int": (0.235, 0.294, 0.333),
        "bioplex25": (0.121, 0.310, 0.354),
        "pombe_tf": (0.458, 0.733, 0.808),
        "tcr_0s": (0.051, 0.051, 0.051),
        "tcr_120s": (0.066, 0.076, 0.076),
        "yeast_rbp": (0.280, 0.286, 0.582),
        "yeast_rbp_rnase": (0.275, 0.282, 0.656),
    },
    "index",
    columns=["SaintScore", "SAINT, best", "Best peer"],
)
FDR = 0.05


def simple_scores(table, pairs):
    """Log fold change against the controls, and its t value under limma's moderation of the variances."""
    quantity = "count" if "count" in table else "intensity"
    wide = table.pivot_table(index="purification", columns="protein", values=quantity, aggfunc="max")
    logs = np.log2(wide.fillna(0) + 1 if quantity == "count" else wide.fillna(table[quantity].quantile(0.01)))
    runs = table.drop_duplicates("purification").set_index("purification")
    controls, scores = logs.loc[runs.index[runs["control"]]], {}
    for bait, own in runs[~runs["control"]].groupby("bait").groups.items():
        own = logs.loc[own]
        change, freedom = own.mean() - controls.mean(), len(own) + len(controls) - 2
        variance = (own.var(ddof=0) * len(own) + controls.var(ddof=0) * len(controls)) / freedom
        error = np.sqrt(moderated(variance, freedom) * (1 / len(own) + 1 / len(controls)))
        scores[bait] = pd.DataFrame({"Fold change": change, "Moderated t": change / error})
    return pd.concat(scores).reindex(pd.MultiIndex.from_frame(pairs[["bait", "protein"]]))


def moderated(variances, freedom):
    """Shrunk to a scaled inverse χ² prior, whose parameters come from the moments of the logarithms."""
    logs = np.log(variances[variances > 1e-9]) - digamma(freedom / 2) + np.log(freedom / 2)
    excess = max(logs.var() - polygamma(1, freedom / 2), 1e-3)
    half = brentq(lambda value: polygamma(1, value) - excess, 1e-3, 1e6)
    prior = np.exp(logs.mean() + digamma(half) - np.log(half))
    return (2 * half * prior + freedom * variances) / (2 * half + freedom)


def with_decoys(table):
    """A third of the controls, in twos, pose as baits."""
    controls = np.random.default_rng(0).permutation(table.loc[table["control"], "purification"].unique())
    names = {run: f"decoy{number // 2}" for number, run in enumerate(controls[: len(controls) // 6 * 2])}
    decoys = table["purification"].map(names)
    return table.assign(bait=decoys.fillna(table["bait"]), control=table["control"] & decoys.isna())


def judged(pairs, known):
    pairs = pairs[are_partners(pairs["bait"], pairs["bait"], known)]
    return pairs, are_partners(pairs["bait"], pairs["protein"], known)


def real_tables():
    ranking, calls = [], []
    for name, (data, known) in (prepared_studies() or catalogued_studies()).items():
        scored, seconds = best_time(tapmine.score_interactions, data)
        (pairs, is_true), table = judged(scored.to_frame(), known), data.to_frame()
        scores = {"tapmine": pairs["score"], **simple_scores(table, pairs)}
        row = {
            key: average_precision(each.to_numpy(), is_true, is_true.sum()) for key, each in scores.items()
        }
        ranking.append(
            {"Table": name, "True pairs": is_true.sum()} | row | dict(PEERS.loc[name]) | {"s": seconds}
        )
        if len(data.controls) >= 9:
            decoyed = with_decoys(table)
            scored = tapmine.score_interactions(decoyed).to_frame()
            pairs, is_true = judged(scored, known)
            by_bait = (scored["fdr"] <= FDR).groupby(scored["bait"]).sum()
            fake, real = by_bait.filter(like="decoy"), by_bait.drop(by_bait.filter(like="decoy").index)
            row = {"Recall": (pairs["fdr"][is_true] <= FDR).mean(), "Calls a bait": real.mean()}
            calls.append({"Table": name} | row | {"Calls a decoy": fake.mean()})
    ranking = pd.DataFrame(ranking)
    scores = ranking.drop(columns=["Table", "True pairs", "s"])
    print_table(ranking)
    print(
        "As a share of the best peer:",
        scores.div(scores["Best peer"], axis=0).apply(gmean).round(2).to_dict(),
    )
    print(f"\nAt FDR {FDR}:\n")
    print_table([*calls, {"Table": "mean"} | dict(pd.DataFrame(calls).mean(numeric_only=True))])


def batches_as_baits():
    """A harder decoy: controls that share a preparation pose as one bait, which so has no controls of its own."""
    rows = []
    for name, (data, _) in prepared_studies().items():
        table, calls = data.to_frame(), []
        batches = table["purification"].str.extract("(.*)_WT_", expand=False).where(table["control"])
        for batch in batches.dropna().unique():
            is_decoy = batches == batch
            decoyed = table.assign(
                bait=table["bait"].mask(is_decoy, "decoy"), control=table["control"] & ~is_decoy
            )
            pairs = tapmine.score_interactions(decoyed).to_frame()
            by_bait = (pairs["fdr"] <= FDR).groupby(pairs["bait"]).sum()
            calls.append({"Calls a bait": by_bait.drop("decoy").mean(), "Calls a batch": by_bait["decoy"]})
        if calls:
            rows.append({"Table": name} | dict(pd.DataFrame(calls).mean()))
    if rows:
        print_table(rows)


def simulations():
    rows = []
    for name, design in DESIGNS.items():
        calls = []
        for seed in range(100, 105 if design.baits > 3 else 130):
            table, planted = rough_screen(design, seed)
            pairs = tapmine.score_interactions(table).to_frame()
            calls.append((pairs["fdr"] <= FDR, are_partners(pairs["bait"], pairs["protein"], planted)))
        called, is_true = map(np.concatenate, zip(*calls, strict=True))
        false = (called & ~is_true).sum() / max(called.sum(), 1)
        rows.append(
            {"Simulated": name, "Calls": called.sum(), "True FDR": false, "Recall": called[is_true].mean()}
        )
    print_table(rows)


def main():
    real_tables()
    batches_as_baits()
    simulations()


if __name__ == "__main__":
    main()
