"""The table of methods compared, with every setting and score spelt out."""

import re
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from tapmine.methods import method_label
from tapmine.settings import SETTINGS

_SCORES = {
    "matching_f1": (
        "Matching F1",
        "Pairs each prediction with at most one known complex, and rewards their overlap. "
        "1 is perfect. It means little against a list of pairs.",
    ),
    "pair_f1": ("Pair F1", "The harmonic mean of the next two."),
    "pair_sensitivity": (
        "Pair sensitivity",
        "The share of the known pairs of proteins that share a predicted set.",
    ),
    "pair_precision": ("Pair precision", "The share of the judged predicted pairs that are known."),
    "colocalisation": (
        "Co-localisation",
        "The share of a set's members that are in its commonest compartment.",
    ),
    "colocalisation_chance": ("By chance", "The co-localisation of random sets of the same sizes."),
}


class Comparison(NamedTuple):
    scores: pd.DataFrame
    figure: Path | None

    def best_points(self) -> pd.DataFrame:
        """For each reference: the whole prediction, and each other method at its best setting."""
        shown = [name for name in _SCORES if name in self.scores]
        if not shown:
            return pd.DataFrame()
        scores = self.scores.dropna(subset=["sets", *shown])
        ranks = scores[shown[0]].mask(scores["method"] == "predict", scores["sets"])
        best = scores.loc[ranks.groupby([scores["reference"], scores["method"]], sort=False).idxmax()]
        best = best.sort_values(["reference", shown[0]], ascending=[True, False], kind="stable")
        settings = (best["curve"] + ", " + best["mark"]).str.strip(", ")
        described = {
            "Method": best["method"].map(method_label),
            "Reference": best["reference"],
            "Setting": settings.mask(best["method"] == "predict", "the whole list"),
            "Sets": best["sets"].map("{:,.0f}".format),
        }
        return pd.DataFrame(described | {_SCORES[name][0]: best[name].map("{:.3f}".format) for name in shown})

    def terms(self) -> dict[str, str]:
        """What the scores mean, and the symbols of the table and the figure."""
        used = set(re.findall(r"([^\s,=]+)=", " ".join([*self.scores["curve"], *self.scores["mark"]])))
        symbols = {
            f"{setting.symbol or name} ({name})": setting.help
            for name, setting in SETTINGS.items()
            if (setting.symbol or name) in used
        }
        return dict(term for name, term in _SCORES.items() if name in self.scores) | symbols
