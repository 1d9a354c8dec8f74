"""The cases and the scores of the accuracy benchmarks. docs/model.md and docs/interactions.md define the scores."""

import os
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import rdata

import tapmine
from tapmine.runtime.arrays import values_at
from tapmine.scoring.complexes import complex_scores
from tapmine.scoring.scores import Judge
from tests.benchmarks import public_file, public_screen
from tests.helpers import CHAHP_SHEET

REFERENCES = {
    "gav02": ["mips", "cyc2008"],
    "gav06": ["mips", "cyc2008"],
    "krogan": ["mips", "cyc2008"],
    "hein": ["corum"],
}


def ranked_hits(scores, is_true):
    """At the end of each group of ties: how many true pairs are listed, and how many in all."""
    order = np.argsort(-np.nan_to_num(scores, nan=-np.inf), kind="stable")
    ends = np.flatnonzero(np.append(scores[order][1:] != scores[order][:-1], True))
    return np.cumsum(is_true[order])[ends], ends + 1


def average_precision(scores, is_true, true_count):
    hits, listed = ranked_hits(scores, is_true)
    return float(np.diff(hits, prepend=0) @ (hits / listed) / true_count)


class Case:
    """A screen and the complexes that it is judged by."""

    def __init__(self, data, reference):
        self.data, self.judge = data, Judge(reference, data)

    @cached_property
    def model(self):
        return tapmine.fit_error_model(self.data)

    @cached_property
    def _together(self):
        members = self.judge.reference.matrix()
        return (members.T @ members).tocsr()

    def pair_scores(self, first, second, scores):
        """Average precision, and the best F1 along the ranking. A true pair that is not listed is never found."""
        is_known = self._together.diagonal() > 0
        judged = is_known[first] & is_known[second]
        is_true = values_at(self._together, first[judged], second[judged]) > 0
        true_count = (self._together.nnz - is_known.sum()) / 2
        hits, listed = ranked_hits(scores[judged], is_true)
        return average_precision(scores[judged], is_true, true_count), (
            2 * hits / (true_count + listed)
        ).max()

    def bait_matching_f1(self, complexes):
        is_bait = np.isin(np.arange(len(self.data.proteins)), self.data.baits)
        known = self.judge.complexes.take(self.judge.complexes.matrix() @ is_bait > 0)
        judged = complexes.take(
            complexes.matrix() @ (is_bait & (known.matrix().sum(axis=0) > 0)) > 0
        ).distinct()
        scores = complex_scores(judged, known)
        return 2 * scores["mmr"] * scores["references"] / (scores["references"] + len(judged))


def large_screens(references=REFERENCES):
    """By screen and reference. Only presence is kept, as that is all that the peers read."""
    screens = {name: replace(public_screen(name), measures={}) for name in references}
    return {
        (name, known): Case(screens[name], public_file(known))
        for name in screens
        for known in references[name]
    }


def catalogued_studies():
    """The quantitative studies that anyone can fetch, by name: the data, and the known complexes."""
    for name in ("tip49-baits", "tip49-preys"):
        public_file(name)
    sheet = Path("results/public/chahp-sheet.tsv")
    sheet.write_text(CHAHP_SHEET)
    table = rdata.read_rda(public_file("bioplex25"))["comppass.test.data"].astype({"Bait": str, "Prey": str})
    runs = table["Experiment.ID"].astype(str) + table["Replicate"].astype(str)
    columns = {"run": runs, "bait": table["Bait"], "protein": table["Prey"], "count": table["Spectral.Count"]}
    screens = {
        "tip49": public_screen("tip49-interactions"),
        "chahp_spc": tapmine.read_purifications(public_file("chahp-fragpipe"), samples=sheet),
        "chahp_int": tapmine.read_purifications(
            public_file("chahp-maxquant"), samples=sheet, count_column="LFQ intensity"
        ),
        "bioplex25": tapmine.read_purifications(pd.DataFrame(columns | {"control": table["Bait"] == "GFP"})),
    }
    corum = list(tapmine.read_sets(public_file("corum-human")))
    return {name: (data, corum) for name, data in screens.items()}


def prepared_studies():
    """The nine long tables under `studies` in TAPMINE_DATA, likewise. The catalogue cannot offer them."""
    folder = Path(os.environ.get("TAPMINE_DATA", "results/public"))
    studies = {}
    for file in sorted(folder.glob("studies/*.tsv.gz")):
        name = file.name.split(".")[0]
        if name.startswith("yeast"):
            table = pd.read_csv(public_file("cyc2008"), sep="\t", usecols=[0, 1, 2])
            known = table.iloc[:, 1].fillna(table.iloc[:, 0]).groupby(table.iloc[:, 2]).agg(list)
        elif name.startswith("pombe"):
            known = (
                pd.read_csv(folder / "references/pombase.tsv", sep="\t")
                .groupby("complex")["protein"]
                .agg(list)
            )
        else:
            known = tapmine.read_sets(public_file("corum-human"))
        studies[name] = tapmine.read_purifications(file), list(known)
    return studies
