"""Fills in the page."""

import base64
import platform
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import numpy as np
import pandas as pd
import yaml

from tapmine.data.complexes import Complexes
from tapmine.error_model.fitted import ErrorModel
from tapmine.formats.catalogue import catalogue, checksum
from tapmine.methods import method_label
from tapmine.prediction.complexes import MAX_FDR
from tapmine.report.complex_table import complex_table
from tapmine.runtime.outputs import whole
from tapmine.scoring.scores import Judge

_STICKIEST = 15
_PACKAGES = ("tapmine", "numba", "numpy", "pandas", "scipy", "snakemake")
_SCORES = {
    "sets": "Sets",
    "matching_f1": "Matching F1",
    "pair_f1": "Pair F1",
    "pair_sensitivity": "Pair sensitivity",
    "pair_precision": "Pair precision",
    "colocalisation": "Co-localisation",
    "colocalisation_chance": "by chance",
}


class Comparison(NamedTuple):
    scores: pd.DataFrame
    figure: Path | None


def write_report(
    path: Path,
    title: str,
    model: ErrorModel,
    complexes: Complexes,
    *,
    settings: Mapping[str, Any],
    inputs: Sequence[Path],
    genes: Mapping[str, str],
    judges: Mapping[str, Judge],  # by the reference's label
    comparison: Comparison | None = None,
    skipped: Sequence[str] = (),  # points of sweeps that are past a limit
) -> None:
    """`complexes` are a result of `predict_complexes`, and `genes` gives proteins their everyday names."""
    data = model.data
    stickiest = [
        (
            name,
            genes.get(name, ""),
            model.stickiness[code],
            data.frequencies[code],
            data.control_frequencies[code],
        )
        for code in np.argsort(-model.stickiness, kind="stable")[:_STICKIEST]
        for name in [data.proteins[code]]
    ]
    credits = {entry.sha256: entry.citation for entry in catalogue().values()}
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("tapmine.report"), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    settings = {**settings, "predict": {"max_fdr": MAX_FDR, **settings.get("predict", {})}}
    page = environment.get_template("page.html").render(
        title=title,
        data=data,
        complexes=complexes,
        model=model,
        stickiest=stickiest,
        skipped=skipped,
        judges={label: judge for label, judge in judges.items() if label},
        methods=_best_points(comparison.scores) if comparison else None,
        figure=comparison and comparison.figure and base64.b64encode(comparison.figure.read_bytes()).decode(),
        table=complex_table(data, complexes, genes),
        settings=yaml.safe_dump(settings, sort_keys=False, allow_unicode=True, default_flow_style=None),
        versions={"Python": platform.python_version()} | {name: version(name) for name in _PACKAGES},
        inputs=[(file, digest, credits.get(digest, "")) for file in inputs for digest in [checksum(file)]],
    )
    with whole(path) as partial:
        partial.write_text(page, "utf-8")


def _best_points(scores: pd.DataFrame) -> pd.DataFrame:
    """For each reference: the whole prediction, and each other method at its best setting."""
    shown = [name for name in _SCORES if name in scores]
    if len(shown) < 2:
        return pd.DataFrame()
    scores = scores.dropna(subset=shown)
    ranks = scores[shown[1]].mask(scores["method"] == "predict", scores["sets"])
    best = scores.loc[ranks.groupby([scores["reference"], scores["method"]], sort=False).idxmax()]
    best = best.sort_values(["reference", shown[1]], ascending=[True, False], kind="stable")
    described = {
        "Reference": best["reference"],
        "Method": best["method"].map(method_label),
        "Setting": (best["curve"] + " " + best["mark"]).mask(best["method"] == "predict", "as listed above"),
        "Sets": best["sets"].map("{:,.0f}".format),
    }
    return pd.DataFrame(described | {_SCORES[name]: best[name].map("{:.3f}".format) for name in shown[1:]})
